//! A replay as something to look at: loaded in the background, and shown from any tick.

mod details;
mod player;

pub use details::{ReplayDetails, ReplayOutline};
pub use player::ReplayPlayer;

use crate::ui::text_format;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use wingmate_content::{Pack, PackFiles, PackHash};
use wingmate_replay::seek::{KEYFRAME_BYTES, MAX_HOURS, SeekIndex};
use wingmate_replay::{Day, Header, KnownPilot, Playback, ReadError, SignedRun, Signing, Stop};
use wingmate_sim::{Rules, Tick};

/// Dropping it stops the loading.
pub struct LoadedReplay {
    pub path: PathBuf,
    pub header: Header,
    pub rules: Arc<Rules>,
    /// The pack whose art and sound it borrows.
    pub media: Option<Pack>,
    /// Otherwise it is from another state revision, and only its outcomes can be checked.
    checks_hashes: bool,
    loaded: Arc<Mutex<LoadedTicks>>,
}

/// As much of the replay as has been played through and checked.
pub struct LoadedTicks {
    pub index: SeekIndex,
    /// `None` while it is loading.
    pub end: Option<ReplayEnd>,
    /// `None` while it is loading.
    pub final_score: Option<u64>,
    /// Known once it has loaded, and only if it is whole.
    signing: Signing,
    /// What the file says, before its ticks are checked.
    claimed_length: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplayEnd {
    Finished,
    Unfinished,
    /// Why it can't be played on.
    Fault(String),
}

impl From<Stop> for ReplayEnd {
    fn from(stop: Stop) -> ReplayEnd {
        match stop {
            Stop::Finished => ReplayEnd::Finished,
            Stop::Unfinished => ReplayEnd::Unfinished,
            Stop::Diverged(tick) => ReplayEnd::Fault(format!("it diverges at tick {tick}")),
            Stop::Damaged(error) => ReplayEnd::Fault(error.to_string()),
        }
    }
}

impl LoadedTicks {
    /// Counts what is still to be loaded.
    pub fn length(&self) -> Tick {
        if self.end.is_some() {
            self.index.end()
        } else {
            self.claimed_length.max(self.index.end())
        }
    }

    /// Whether waiting would bring it no nearer to `tick`.
    pub fn is_ready_for(&self, tick: Tick) -> bool {
        self.end.is_some() || tick <= self.index.end()
    }

    /// How it ends, if it does so at `tick`.
    pub fn end_at(&self, tick: Tick) -> Option<&ReplayEnd> {
        self.end.as_ref().filter(|_| tick == self.index.end())
    }
}

/// Plays a replay through, for its [`LoadedReplay`]. The platform runs it, on a thread or between frames.
pub struct ReplayLoader<R> {
    playback: Playback<R>,
    loaded: Weak<Mutex<LoadedTicks>>,
    /// What the file says, if the platform can look ahead. Otherwise the timeline grows as it loads.
    pub claimed_length: Tick,
}

impl LoadedReplay {
    /// It reads only the header. `find_art` is given the game's name and its pack's hash.
    pub fn open<R: Read>(
        path: PathBuf,
        source: R,
        find_art: impl FnOnce(&str, PackHash) -> Option<Pack>,
    ) -> Result<(LoadedReplay, ReplayLoader<R>), ReadError> {
        let playback = Playback::open(source)?;
        let index = SeekIndex::new(&playback, KEYFRAME_BYTES);
        let replay = LoadedReplay {
            path,
            header: playback.header.clone(),
            rules: playback.rules.clone(),
            media: find_art(&playback.rules.name, playback.header.pack),
            checks_hashes: playback.checks_hashes(),
            loaded: Arc::new(Mutex::new(LoadedTicks {
                index,
                end: None,
                final_score: None,
                signing: Signing::Unsigned,
                claimed_length: Tick(0),
            })),
        };
        let loaded = Arc::downgrade(&replay.loaded);
        Ok((replay, ReplayLoader { playback, loaded, claimed_length: Tick(0) }))
    }

    /// In a word or two.
    pub fn verdict(&self) -> &'static str {
        match self.loaded().end {
            None => "checking…",
            Some(ReplayEnd::Finished) if self.checks_hashes => "verified",
            Some(ReplayEnd::Finished) => "outcomes verified",
            Some(ReplayEnd::Unfinished) => "unfinished",
            Some(ReplayEnd::Fault(_)) => "not verified",
        }
    }

    /// The start of its server's fingerprint, if it has a signature.
    pub fn signer(&self) -> Option<String> {
        match &self.loaded().signing {
            Signing::Unsigned => None,
            Signing::Broken => Some("broken".into()),
            Signing::Signed(run) => Some(run.server.tag()),
        }
    }

    pub fn signing_in_words(&self) -> Option<String> {
        let loaded = self.loaded();
        let SignedRun { server, statement, .. } = match &loaded.signing {
            Signing::Unsigned => return None,
            Signing::Broken => {
                return Some("This replay has been changed since it was signed.".into());
            }
            Signing::Signed(run) => run,
        };
        let pilots: Vec<_> = statement.pilots.iter().take(4).map(KnownPilot::label).collect();
        let (day, pauses) = (Day::at(statement.began), statement.timing.pauses);
        let pauses = text_format::counted(pauses, "pause");
        Some(format!(
            "Server {} timed this on {day}, with {pauses}: {}.",
            server.tag(),
            pilots.join(", ")
        ))
    }

    /// Its own rules, since the game may have been rebalanced, with what art there is.
    pub fn playable_pack(&self) -> anyhow::Result<Pack> {
        let rules = PackFiles::from_bundle(&self.header.rules)?;
        let dressed = self.media.as_ref().and_then(|media| rules.with_art_of(&media.files).ok());
        Ok(Pack::compile_lenient(dressed.unwrap_or(rules))?.without_unused_media())
    }

    /// Tells a platform that holds its bytes when to let them go.
    pub fn is_still_open(&self) -> impl Fn() -> bool + use<> {
        let loaded = Arc::downgrade(&self.loaded);
        move || loaded.strong_count() > 0
    }

    /// Loading waits while this is held.
    pub fn loaded(&self) -> MutexGuard<'_, LoadedTicks> {
        lock(&self.loaded)
    }
}

fn lock(loaded: &Mutex<LoadedTicks>) -> MutexGuard<'_, LoadedTicks> {
    loaded.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<R: Read> ReplayLoader<R> {
    /// False once there is no more to load, or nobody to load it for.
    pub fn load_tick(&mut self) -> bool {
        let Some(loaded) = self.loaded.upgrade() else { return false };
        let played = self.playback.advance();
        let mut loaded = lock(&loaded);
        loaded.claimed_length = self.claimed_length;
        loaded.end = match played {
            Ok(()) if loaded.index.add_tick(&self.playback) => None,
            Ok(()) => {
                Some(ReplayEnd::Fault(format!("only its first {MAX_HOURS} hours can be shown")))
            }
            Err(stop) => Some(stop.into()),
        };
        loaded.final_score = loaded.end.is_some().then(|| self.playback.world.team_score());
        if loaded.end == Some(ReplayEnd::Finished) {
            loaded.signing = self.playback.signing().clone();
        }
        loaded.end.is_none()
    }
}
