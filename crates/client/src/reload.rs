//! Notices when an author saves.

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wingmate_protocol::Time;

/// Editors save in several steps, so a change counts once it has been quiet for this long.
const SETTLE: Time = Time::millis(40);

pub struct Reloader {
    _watcher: RecommendedWatcher,
    touched: Arc<AtomicBool>,
    last_touch: Option<Time>,
}

impl Reloader {
    pub fn watch(path: &Path) -> Result<Reloader> {
        let path = path.canonicalize()?;
        let touched = Arc::new(AtomicBool::new(false));
        let (flag, wanted) = (touched.clone(), path.clone());
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|e| {
                    !e.kind.is_access() && e.paths.iter().any(|path| path.starts_with(&wanted))
                }) {
                    flag.store(true, Ordering::Relaxed);
                }
            })?;
        // Many editors replace a file instead of writing to it, so a file is watched through its folder.
        let watched = match path.parent().filter(|_| path.is_file()) {
            Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive),
            None => watcher.watch(&path, RecursiveMode::Recursive),
        };
        watched.with_context(|| format!("can't watch {} for changes", path.display()))?;
        Ok(Reloader { _watcher: watcher, touched, last_touch: None })
    }

    /// True once after each save.
    pub fn was_saved(&mut self, now: Time) -> bool {
        if self.touched.swap(false, Ordering::Relaxed) {
            self.last_touch = Some(now);
        }
        self.last_touch.take_if(|touch| now - *touch >= SETTLE).is_some()
    }
}
