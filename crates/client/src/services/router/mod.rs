//! Keeps the host's UDP port open on the home router, through UPnP, on a thread of its own.

mod fault;
mod gateway;
mod lease;
#[cfg(test)]
pub mod mock;
#[cfg(test)]
mod real_router;
mod search;
#[cfg(test)]
mod tests;

pub use fault::RouterFault;
pub use search::Search;

use lease::Lease;
use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::watch;

/// A lease outlasts a few renewals that go unanswered.
const RENEWALS_IN_A_LEASE: u32 = 4;

pub type Port = wingmate_view::platform::Port<RouterFault>;

/// Dropping it has the port closed, without waiting for that.
pub struct Forwarding {
    port: watch::Receiver<Port>,
    stop: Sender<()>,
}

impl Forwarding {
    pub fn port(&self) -> Port {
        self.port.borrow().clone()
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        let _ = self.stop.send(());
    }
}

/// Holds one port open at a time. Dropping it waits until that has been closed.
pub struct Router {
    search_time: Duration,
    /// After a crash, the port stays open for no longer than this.
    lease_time: Duration,
    worker: Cell<Option<Worker>>,
}

impl Default for Router {
    fn default() -> Router {
        // Routers are allowed three seconds to answer a search.
        let (search_time, lease_time) = (Duration::from_secs(5), Duration::from_secs(600));
        Router { search_time, lease_time, worker: Cell::new(None) }
    }
}

impl Router {
    pub fn forward(&self, search: Search) -> Forwarding {
        let (announce, port) = watch::channel(Port::Opening);
        let (stop, stopped) = mpsc::channel();
        let (earlier, Router { search_time, lease_time, .. }) = (self.worker.take(), self);
        let (search_time, lease_time) = (*search_time, *lease_time);
        let thread = std::thread::spawn(move || {
            drop(earlier); // Its closing must not overtake our opening of the same port.
            let held = search.find(search_time).and_then(|(gateway, inside)| {
                if stopped.try_recv() != Err(TryRecvError::Empty) {
                    return Ok(());
                }
                hold(Lease::take(gateway, inside, lease_time)?, lease_time, &stopped, &announce)
            });
            if let Err(fault) = held {
                announce.send_replace(Port::Failed(fault));
            }
        });
        self.worker.set(Some(Worker { stop: stop.clone(), thread: Some(thread) }));
        Forwarding { port, stop }
    }
}

fn hold(
    mut lease: Lease,
    lease_time: Duration,
    stopped: &Receiver<()>,
    announce: &watch::Sender<Port>,
) -> Result<(), RouterFault> {
    let mut misses = 0;
    announce.send_replace(lease.port());
    while stopped.recv_timeout(lease_time / RENEWALS_IN_A_LEASE) == Err(RecvTimeoutError::Timeout) {
        match lease.renew() {
            Ok(()) => misses = 0,
            Err(fault) if misses == RENEWALS_IN_A_LEASE => return Err(fault),
            Err(_) => misses += 1,
        }
        announce.send_replace(lease.port());
    }
    Ok(())
}

struct Worker {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        self.thread.take().map(JoinHandle::join);
    }
}
