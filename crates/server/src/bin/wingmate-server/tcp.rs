//! Takes TCP connections, so many at a time.

use anyhow::{Context, Result};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

/// `flag` is the one that chose the address.
pub async fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let failed = || format!("can't listen on TCP {address} (choose another address with {flag})");
    TcpListener::bind(address).await.with_context(failed)
}

/// Each is served for `longest` at most. Past `most` of them, the next waits.
pub async fn serve_each<F: Future + Send + 'static>(
    listener: TcpListener,
    most: usize,
    longest: Duration,
    mut serve: impl FnMut(TcpStream, SocketAddr) -> F,
) {
    let permits = Arc::new(Semaphore::new(most));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await; // Out of files, most likely.
            continue;
        };
        let served = timeout(longest, serve(stream, peer));
        tokio::spawn(async move {
            let _ = served.await;
            drop(permit);
        });
    }
}
