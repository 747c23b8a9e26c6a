//! Requests to the sidecar's REST interface.

use anyhow::{Context, Result, ensure};
use http_body_util::{BodyExt, Limited};
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::timeout;

const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Rest(pub SocketAddr);

impl Rest {
    pub async fn game_server(self) -> Result<Value> {
        self.call(Method::GET, "/gameserver", &Value::Null).await
    }

    /// An error never quotes the answer, which may hold the invite.
    pub async fn call(self, method: Method, path: &str, body: &Value) -> Result<Value> {
        let exchange = async {
            let stream = TokioIo::new(TcpStream::connect(self.0).await?);
            let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
            tokio::spawn(connection);
            let request =
                Request::builder().method(&method).uri(path).header(HOST, self.0.to_string());
            let body = if body.is_null() { String::new() } else { body.to_string() };
            let response = sender
                .send_request(request.header(CONTENT_TYPE, "application/json").body(body)?)
                .await?;
            ensure!(response.status().is_success(), "it answered {}", response.status());
            let bytes = Limited::new(response.into_body(), MAX_ANSWER_BYTES)
                .collect()
                .await
                .map_err(anyhow::Error::from_boxed)?;
            Ok(serde_json::from_slice(&bytes.to_bytes()).unwrap_or_default())
        };
        let outcome = timeout(TIME_TO_ANSWER, exchange).await.context("it didn't answer").flatten();
        outcome.with_context(|| format!("{method} {path} to the Agones sidecar failed"))
    }
}
