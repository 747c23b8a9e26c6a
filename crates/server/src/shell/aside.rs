//! Does slow work off the threads that rooms share.

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::{JoinHandle, spawn_blocking};
use tracing::Span;

pub enum Aside<T> {
    Done(T),
    UnderWay(JoinHandle<T>),
}

impl<T: Send + 'static> Aside<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Aside<T> {
        // Only tests in virtual time have such a runtime, and another thread would race with it.
        if Handle::current().runtime_flavor() == RuntimeFlavor::CurrentThread {
            return Aside::Done(work());
        }
        let span = Span::current();
        Aside::UnderWay(spawn_blocking(move || span.in_scope(work)))
    }

    /// A panic in the work goes on from here.
    pub async fn finish(self) -> T {
        let ended = match self {
            Aside::Done(done) => return done,
            Aside::UnderWay(work) => work.await,
        };
        match ended.map_err(|failure| failure.try_into_panic()) {
            Ok(done) => done,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            Err(Err(_cancelled)) => std::future::pending().await,
        }
    }
}
