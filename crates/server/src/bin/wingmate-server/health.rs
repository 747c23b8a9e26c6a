//! Whether the server can do its job.

use std::sync::Arc;
use tokio::sync::{Mutex, watch};
use wingmate_server::{ReplayFolder, ServerStatus};

#[derive(Clone)]
pub struct Health {
    status: watch::Receiver<ServerStatus>,
    /// Locked while it is tried, so that a disk that hangs holds only one thread.
    replays: Arc<Mutex<ReplayFolder>>,
}

impl Health {
    pub fn new(status: watch::Receiver<ServerStatus>, replays: ReplayFolder) -> Health {
        Health { status, replays: Arc::new(Mutex::new(replays)) }
    }

    /// The error names no path, since anyone may ask.
    pub async fn check(&self) -> Result<(), String> {
        if self.status.borrow().is_stopping {
            return Err("stopping".into());
        }
        let replays = self.replays.clone().lock_owned().await;
        let tried = tokio::task::spawn_blocking(move || replays.check()).await;
        let tried = tried.unwrap_or_else(|failure| Err(failure.into()));
        tried.map_err(|error| format!("runs can't be recorded: {}", error.root_cause()))
    }
}
