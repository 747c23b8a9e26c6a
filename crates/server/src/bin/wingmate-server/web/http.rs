//! Serves the site's files, which the build has already compressed, and its boards.

use super::BoardSite;
use crate::tcp;
use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::Service;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::collections::HashMap;
use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tower_http::services::ServeDir;
use tower_http::services::fs::ServeFileSystemResponseBody;
use wingmate_protocol::Origin;

/// Well under the usual limit on open files, with one file for each.
const MAX_CONNECTIONS: usize = 256;
/// A browser opens six.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 48;
const MAX_REQUEST_BYTES: usize = 32 << 10;
/// For the TLS handshake, and for each request.
const TIME_TO_ASK: Duration = Duration::from_secs(5);
/// The whole site, at 100 kbit/s.
const LONGEST_CONNECTION: Duration = Duration::from_secs(300);

/// The page states the same policy itself, for other hosts.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        include_str!("../../../../../web/site/policy.txt").trim_ascii(),
    ),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
];

#[derive(Clone)]
struct Content {
    files: ServeDir,
    boards: Option<BoardSite>,
}

pub async fn serve(
    listener: TcpListener,
    folder: PathBuf,
    boards: Option<BoardSite>,
    tls: Option<TlsAcceptor>,
) {
    let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
    let content = Content { files, boards };
    let mut addresses = OpenConnections::default();
    let serve = |stream: TcpStream, peer| {
        let (counted, content, tls) = (addresses.count(peer), content.clone(), tls.clone());
        async move {
            let _counted = counted?;
            stream.set_nodelay(true).ok()?;
            match tls {
                Some(tls) => {
                    speak_http(timeout(TIME_TO_ASK, tls.accept(stream)).await.ok()?.ok()?, content)
                        .await
                }
                None => speak_http(stream, content).await,
            }
        }
    };
    tcp::serve_each(listener, MAX_CONNECTIONS, LONGEST_CONNECTION, serve).await;
}

async fn speak_http(stream: impl AsyncRead + AsyncWrite + Unpin, content: Content) -> Option<()> {
    let service = hyper::service::service_fn(|request| answer(request, content.clone()));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_ASK).max_buf_size(MAX_REQUEST_BYTES);
    http.serve_connection(TokioIo::new(stream), service).await.ok()
}

async fn answer(
    request: Request<Incoming>,
    Content { files, boards }: Content,
) -> Result<Response<Either<ServeFileSystemResponseBody, Full<Bytes>>>, Infallible> {
    // The build names that folder's contents by their hash.
    let never_changes = request.uri().path().starts_with("/assets/");
    let mut response = match boards.filter(|_| BoardSite::has(&request)) {
        Some(boards) => boards.answer(request.uri()).await.map(|body| Either::Right(body.into())),
        None => TowerToHyperService::new(files).call(request).await?.map(Either::Left),
    };
    let caching = match never_changes && response.status() != StatusCode::NOT_FOUND {
        true => "public, max-age=31536000, immutable",
        false => "no-cache",
    };
    for (name, value) in HEADERS.into_iter().chain([(header::CACHE_CONTROL, caching)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

/// Each connection holds a reference to its address's entry.
#[derive(Default)]
struct OpenConnections(HashMap<Origin, Weak<()>>);

impl OpenConnections {
    /// `None` if the address is at its limit. A proxy nearby speaks for many, and has none.
    fn count(&mut self, peer: SocketAddr) -> Option<Arc<()>> {
        let is_near = match peer.ip().to_canonical() {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private(),
            IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local(),
        };
        self.0.retain(|_, entry| entry.strong_count() > 0);
        let entry = self.0.entry(Origin::of(peer)).or_default();
        let counted = entry.upgrade().unwrap_or_default();
        *entry = Arc::downgrade(&counted);
        (is_near || entry.strong_count() <= MAX_CONNECTIONS_PER_ADDRESS).then_some(counted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_distant_address_cannot_take_every_connection_but_a_proxy_can() {
        let mut open = OpenConnections::default();
        let mut take = |address: &str| -> Vec<_> {
            (0..MAX_CONNECTIONS).filter_map(|_| open.count(address.parse().unwrap())).collect()
        };
        let held = take("192.0.2.1:1");
        assert_eq!((held.len(), take("192.0.2.1:2").len()), (MAX_CONNECTIONS_PER_ADDRESS, 0));
        assert_eq!(
            (take("192.0.2.2:1").len(), take("10.0.0.1:1").len()),
            (held.len(), MAX_CONNECTIONS)
        );
        drop(held);
        assert_eq!(take("192.0.2.1:1").len(), MAX_CONNECTIONS_PER_ADDRESS);
    }
}
