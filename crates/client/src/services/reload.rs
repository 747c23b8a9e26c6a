//! Loads an author's files again whenever they are saved.

use super::Task;
use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use wingmate_view::platform::{Channel, Reloads};

/// Editors save in several steps, so a change counts once it has been quiet for this long.
const SETTLE: Duration = Duration::from_millis(40);

/// Files that an author is editing.
pub trait Reloadable {
    type Loaded;

    /// Each is a file or a folder.
    fn paths(&self) -> Vec<PathBuf>;

    fn load(&self) -> Result<Self::Loaded>;
}

pub struct Reloader<D: Reloadable> {
    files: D,
    saves: SaveWatcher,
    view: Channel<Result<D::Loaded>, ()>,
}

impl<D: Reloadable> Reloader<D> {
    pub fn start(files: D) -> Result<(Reloader<D>, Reloads<D::Loaded>)> {
        let (saves, (view, reloads)) = (SaveWatcher::start(&files.paths())?, Channel::pair());
        Ok((Reloader { files, saves, view }, reloads))
    }
}

impl<D: Reloadable> Task for Reloader<D> {
    fn poll(&mut self) -> bool {
        if self.saves.was_saved() {
            // A map may have come to use other files.
            let paths = self.files.paths();
            if paths != self.saves.paths
                && let Ok(saves) = SaveWatcher::start(&paths)
            {
                self.saves = saves;
            }
            self.view.send(self.files.load());
        }
        self.view.try_receive().is_ok()
    }
}

struct SaveWatcher {
    paths: Vec<PathBuf>,
    _watcher: RecommendedWatcher,
    touched: Arc<AtomicBool>,
    last_touch: Option<Instant>,
}

impl SaveWatcher {
    fn start(given: &[PathBuf]) -> Result<SaveWatcher> {
        let paths = given.iter().map(|path| path.canonicalize()).collect::<Result<Vec<_>, _>>()?;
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
        Ok(SaveWatcher { paths: given.into(), _watcher: watcher, touched, last_touch: None })
    }

    /// True once after each save.
    fn was_saved(&mut self) -> bool {
        if self.touched.swap(false, Ordering::Relaxed) {
            self.last_touch = Some(Instant::now());
        }
        self.last_touch.take_if(|touch| touch.elapsed() >= SETTLE).is_some()
    }
}
