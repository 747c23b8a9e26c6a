//! Follows the secret in `server.key`, which another server of the same folder may replace.

use super::blocking_task::BlockingTask;
use super::key_file::KeyFile;
use std::path::PathBuf;
use tokio::sync::{Mutex, watch};
use tokio::time::Instant;
use wingmate_protocol::Secret;

pub struct StoredSecret {
    path: PathBuf,
    secret: watch::Sender<Secret>,
    last_reading: Mutex<Reading>,
}

struct Reading {
    began: Instant,
    has_failed: bool,
}

impl StoredSecret {
    pub fn new(path: PathBuf, secret: watch::Sender<Secret>) -> StoredSecret {
        let last_reading = Mutex::new(Reading { began: Instant::now(), has_failed: false });
        StoredSecret { path, secret, last_reading }
    }

    /// Reads the file, and calls `revoke` with the old secret and the new if they differ. While the
    /// file can't be read, the secret stays as it was.
    pub async fn refresh(&self, revoke: impl FnOnce(Secret, Secret)) {
        let asked = Instant::now();
        let mut last = self.last_reading.lock().await;
        // All who come during one reading share the next.
        if last.began > asked {
            return;
        }
        let (began, path) = (Instant::now(), self.path.clone());
        let stored = BlockingTask::start(move || KeyFile::load(&path).map(|file| file.secret))
            .finish()
            .await;
        let old = *self.secret.borrow();
        match &stored {
            Ok(new) if *new != old => {
                revoke(old, *new);
                self.secret.send_replace(*new);
                tracing::info!("the secret has been replaced, so this server's invite has changed");
            }
            Err(error) if !last.has_failed => {
                tracing::warn!("the invite stays as it is: {error:#}")
            }
            _ => {}
        }
        *last = Reading { began, has_failed: stored.is_err() };
    }
}
