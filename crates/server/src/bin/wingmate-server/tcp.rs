//! Takes TCP connections, so many at a time.

use anyhow::{Context, Result};
use socket2::SockRef;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const BACKLOG: u32 = 1024;

/// `flag` is the one that chose the address.
pub fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let failed = || format!("can't listen on TCP {address} (choose another address with {flag})");
    listen(address).with_context(failed)
}

/// `[::]` takes IPv4 as well, which on Windows it wouldn't by itself.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv6() { TcpSocket::new_v6()? } else { TcpSocket::new_v4()? };
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(false)?;
    }
    // For a quick restart. On Windows it would share the port with a server that is running.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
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
