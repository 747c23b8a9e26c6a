//! Deletes servers' old replays, for an operator who has asked for that.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wingmate_replay::RecordedBy;

const HOUR: Duration = Duration::from_secs(3600);

/// Once before it returns, since that may make the space to start in, and then every hour.
pub fn delete_old_replays(folder: PathBuf, days: u32) {
    let oldest = HOUR * 24 * days;
    sweep(&folder, oldest);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(HOUR).await;
            let folder = folder.clone();
            let _ = tokio::task::spawn_blocking(move || sweep(&folder, oldest)).await;
        }
    });
}

fn sweep(folder: &Path, oldest: Duration) {
    let mut deleted = 0;
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, metadata) =
            (entry.path(), entry.metadata().ok().filter(|metadata| metadata.is_file()));
        let age = metadata.and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        if RecordedBy::of(&path) == RecordedBy::Server && age > Some(oldest) {
            match std::fs::remove_file(&path) {
                Ok(()) => deleted += 1,
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => tracing::warn!(?path, %error, "an old replay can't be deleted"),
            }
        }
    }
    if deleted > 0 {
        tracing::info!(deleted, "old replays have been deleted");
    }
}
