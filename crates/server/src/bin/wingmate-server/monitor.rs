//! `/metrics` and `/health`, over HTTP.

use crate::health::Health;
use crate::tcp;
use anyhow::Result;
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use wingmate_protocol::parse_address_or;
use wingmate_server::Metrics;

const DEFAULT_PORT: u16 = 7461;
const MAX_CONNECTIONS: usize = 32;
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const MAX_REQUEST_BYTES: usize = 16 << 10;

/// `true` is the usual address.
pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = if text.trim().eq_ignore_ascii_case("true") { "127.0.0.1" } else { text };
    parse_address_or(DEFAULT_PORT, text)
        .or(Err("give an address and a port, such as 127.0.0.1:7461"))
}

pub fn bind(address: SocketAddr) -> Result<TcpListener> {
    let listener = tcp::bind(address, "--metrics")?;
    tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
    Ok(listener)
}

pub async fn serve(listener: TcpListener, metrics: Arc<Metrics>, health: Health) {
    let serve = |stream, _| {
        let (metrics, health) = (metrics.clone(), health.clone());
        let service = hyper::service::service_fn(move |request| {
            answer(request, metrics.clone(), health.clone())
        });
        let mut http = http1::Builder::new();
        http.keep_alive(false).max_buf_size(MAX_REQUEST_BYTES);
        http.serve_connection(TokioIo::new(stream), service)
    };
    tcp::serve_each(listener, MAX_CONNECTIONS, TIME_TO_ASK, serve).await;
}

async fn answer<B>(
    request: Request<B>,
    metrics: Arc<Metrics>,
    health: Health,
) -> hyper::http::Result<Response<String>> {
    let (status, text) = match request.uri().path() {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            (StatusCode::METHOD_NOT_ALLOWED, "use GET\n".into())
        }
        "/metrics" => (StatusCode::OK, metrics.render()),
        "/health" => match health.check().await {
            Ok(()) => (StatusCode::OK, "ok\n".into()),
            Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, format!("{cause}\n")),
        },
        _ => (StatusCode::NOT_FOUND, "try /metrics or /health\n".into()),
    };
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
        .body(text)
}
