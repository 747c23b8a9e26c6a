//! From a replay's bytes to a verdict.

use crate::framing::ReadError;
use crate::playback::{Playback, Stop};
use serde::Serialize;
use std::io::Read;
use wingmate_sim::{Difficulty, Ending, StateHash, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Verified,
    /// Of another state revision, and right in every outcome.
    VerifiedOutcomes,
    Diverged,
    Damaged,
    #[default]
    Unreadable,
    /// Right as far as it goes.
    Unfinished,
}

/// Whatever couldn't be read is `None`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub ticks: Tick,
    pub final_hash: Option<StateHash>,
    /// Recomputed, for the whole team.
    pub score: Option<u64>,
    pub first_mismatch: Option<Tick>,
    pub error: Option<String>,
    pub game: Option<String>,
    pub rules_hash: Option<String>,
    pub seed: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub practice: Option<bool>,
    pub ending: Option<Ending>,
    pub players: Vec<String>,
    pub bots: usize,
}

impl From<ReadError> for Report {
    fn from(error: ReadError) -> Report {
        let verdict = if matches!(error, ReadError::Damaged { .. }) {
            Verdict::Damaged
        } else {
            Verdict::Unreadable
        };
        Report { verdict, error: Some(error.to_string()), ..Report::default() }
    }
}

/// Takes a `&[u8]` as readily as a file.
pub fn verify(source: impl Read) -> Report {
    let mut playback = match Playback::open(source) {
        Ok(playback) => playback,
        Err(error) => return error.into(),
    };
    let stop = loop {
        if let Err(stop) = playback.advance() {
            break stop;
        }
    };
    let of = |verdict| Report { verdict, ..Report::default() };
    let judged = match stop {
        Stop::Finished if playback.checks_hashes() => of(Verdict::Verified),
        Stop::Finished => of(Verdict::VerifiedOutcomes),
        Stop::Unfinished => of(Verdict::Unfinished),
        Stop::Diverged(tick) => Report { first_mismatch: Some(tick), ..of(Verdict::Diverged) },
        Stop::Damaged(error) => error.into(),
    };
    let (world, pilots) = (&playback.world, playback.pilots.iter().flatten());
    Report {
        ticks: world.tick,
        final_hash: Some(world.hash()),
        score: Some(world.team_score()),
        game: Some(playback.rules.name.clone()),
        rules_hash: Some(playback.rules_hash.to_string()),
        seed: Some(world.setup.seed),
        difficulty: Some(world.setup.difficulty),
        practice: Some(world.setup.is_practice()),
        ending: world.ending,
        players: pilots.clone().map(|pilot| pilot.name.clone()).collect(),
        bots: pilots.filter(|pilot| pilot.bot).count(),
        ..judged
    }
}
