//! Notices when an author saves.

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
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
    /// Each path is a file or a folder.
    pub fn watch(paths: &[PathBuf]) -> Result<Reloader> {
        let paths = paths.iter().map(|path| path.canonicalize()).collect::<Result<Vec<_>, _>>()?;
        let touched = Arc::new(AtomicBool::new(false));
        let (flag, wanted) = (touched.clone(), paths.clone());
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let is_wanted =
                    |path: &PathBuf| wanted.iter().any(|wanted| path.starts_with(wanted));
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_wanted))
                {
                    flag.store(true, Ordering::Relaxed);
                }
            })?;
        for path in &paths {
            // Many editors replace a file instead of writing to it, so a file is watched through its folder.
            let watched = match path.parent().filter(|_| path.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive),
                None => watcher.watch(path, RecursiveMode::Recursive),
            };
            watched.with_context(|| format!("can't watch {} for changes", path.display()))?;
        }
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
