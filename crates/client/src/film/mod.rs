//! A replay as something to look at: loaded in the background, and shown from any tick.

mod projector;
mod survey;

pub use projector::Projector;
pub use survey::Survey;

use anyhow::{Context, Result};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use wingmate_content::Pack;
use wingmate_content::disk::Library;
use wingmate_replay::seek::{KEYFRAME_BYTES, MAX_HOURS, SeekIndex};
use wingmate_replay::{Header, Playback, ReadError, Stop};
use wingmate_sim::{Rules, Tick};

/// Dropping it stops the loading.
pub struct Film {
    pub path: PathBuf,
    pub header: Header,
    pub rules: Arc<Rules>,
    /// The pack whose art and sound it borrows.
    pub media: Option<Pack>,
    footage: Arc<Mutex<Footage>>,
}

/// As much of the replay as has been played through and checked.
pub struct Footage {
    pub reel: SeekIndex,
    /// `None` while it is loading.
    pub end: Option<End>,
    /// What the file says, before its ticks are checked.
    claimed_length: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Unfinished,
    /// Why it can't be played on.
    Fault(String),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> End {
        match stop {
            Stop::Finished => End::Finished,
            Stop::Unfinished => End::Unfinished,
            Stop::Diverged(tick) => End::Fault(format!("it diverges at tick {tick}")),
            Stop::Damaged(error) => End::Fault(error.to_string()),
        }
    }
}

impl Footage {
    /// Counts what is still to be loaded.
    pub fn length(&self) -> Tick {
        if self.end.is_some() { self.reel.end() } else { self.claimed_length.max(self.reel.end()) }
    }

    /// Whether waiting would bring it no nearer to `tick`.
    pub fn is_ready_for(&self, tick: Tick) -> bool {
        self.end.is_some() || tick <= self.reel.end()
    }

    /// How it ends, if it does so at `tick`.
    pub fn end_at(&self, tick: Tick) -> Option<&End> {
        self.end.as_ref().filter(|_| tick == self.reel.end())
    }
}

pub type FilePlayback = Playback<BufReader<File>>;

pub fn play_file(path: &Path) -> Result<FilePlayback, ReadError> {
    Playback::open(BufReader::new(File::open(path)?))
}

impl Film {
    pub fn open(path: &Path, library: &Library) -> Result<Film> {
        let playback = play_file(path)?;
        let reel = SeekIndex::new(&playback, KEYFRAME_BYTES);
        let film = Film {
            path: path.into(),
            header: playback.header.clone(),
            rules: playback.rules.clone(),
            media: library.art_for(&playback.rules.name, playback.header.pack),
            footage: Arc::new(Mutex::new(Footage { reel, end: None, claimed_length: Tick(0) })),
        };
        let (path, footage) = (film.path.clone(), Arc::downgrade(&film.footage));
        std::thread::Builder::new()
            .name("replay".into())
            .spawn(move || load(&path, playback, &footage))
            .context("there is no thread to load it on")?;
        Ok(film)
    }

    /// Loading waits while this is held.
    pub fn footage(&self) -> MutexGuard<'_, Footage> {
        lock(&self.footage)
    }
}

fn lock(footage: &Mutex<Footage>) -> MutexGuard<'_, Footage> {
    footage.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(path: &Path, mut playback: FilePlayback, footage: &Weak<Mutex<Footage>>) {
    // A pipe can be read only once, so its timeline grows as it loads.
    let claimed_length = if path.is_file() { Survey::of(path).length } else { Tick(0) };
    while let Some(footage) = footage.upgrade() {
        let played = playback.advance();
        let mut footage = lock(&footage);
        footage.claimed_length = claimed_length;
        footage.end = Some(match played {
            Ok(()) if footage.reel.add_tick(&playback) => continue,
            Ok(()) => End::Fault(format!("only its first {MAX_HOURS} hours can be shown")),
            Err(stop) => stop.into(),
        });
        return;
    }
}
