//! Does slow work off the threads that rooms share.

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::{JoinHandle, spawn_blocking};
use tracing::Span;

pub enum BlockingTask<T> {
    Done(T),
    UnderWay(JoinHandle<T>),
}

impl<T: Send + 'static> BlockingTask<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> BlockingTask<T> {
        // Only tests in virtual time have such a runtime, and another thread would race with it.
        if Handle::current().runtime_flavor() == RuntimeFlavor::CurrentThread {
            return BlockingTask::Done(work());
        }
        let span = Span::current();
        BlockingTask::UnderWay(spawn_blocking(move || span.in_scope(work)))
    }

    /// A panic in the work goes on from here.
    pub async fn finish(self) -> T {
        let ended = match self {
            BlockingTask::Done(done) => return done,
            BlockingTask::UnderWay(work) => work.await,
        };
        match ended.map_err(|failure| failure.try_into_panic()) {
            Ok(done) => done,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            Err(Err(_cancelled)) => std::future::pending().await,
        }
    }
}
