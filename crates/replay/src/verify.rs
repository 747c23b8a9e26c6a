//! From a replay's bytes to a verdict.

use crate::attendance::Attendance;
use crate::demands::Demands;
use crate::input_check::InputCheck;
use crate::playback::{Playback, Stop};
use crate::ranking;
use crate::read_error::ReadError;
use crate::signed_run::Signing;
use serde::Serialize;
use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};
use wingmate_content::mode_of;
use wingmate_sim::rules::{Id, Stage};
use wingmate_sim::{
    Controls, Difficulty, Ending, MAX_SEATS, StateHash, Tick, World, codec, printable,
};

/// Later ones are left out, so that memory doesn't grow with a replay's length.
const MAX_SPLITS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    /// Right, but not fit for a leaderboard, or not as [`Demands`] ask.
    NotRanked,
    /// Right as far as there was time to play it.
    OverTime,
}

impl Verdict {
    /// By its hashes or by its outcomes.
    pub fn is_verified(self) -> bool {
        matches!(self, Verdict::Verified | Verdict::VerifiedOutcomes)
    }
}

/// Its name in JSON.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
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
    /// `None` too if the game has no modes.
    pub mode: Option<String>,
    pub practice: Option<bool>,
    pub taken_over_at: Option<Tick>,
    pub ending: Option<Ending>,
    pub players: Vec<String>,
    /// How many ships flew.
    pub ships: usize,
    /// How many seats a bot flew.
    pub bots: usize,
    /// How many times a ship was taken out of play.
    pub drop_outs: u32,
    /// The most ticks by which hazards were held back for a player's connection.
    pub most_latency: u8,
    /// The same for a copy, whatever names it is given.
    pub inputs_hash: Option<StateHash>,
    pub build: Option<String>,
    /// Each stage, in the order of play.
    pub splits: Vec<Split>,
    pub signature: Signing,
    /// Why it is not fit for a leaderboard.
    pub refusals: Vec<String>,
}

/// How a run stood on its last tick in a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Split {
    pub stage: String,
    pub tick: Tick,
    pub score: u64,
}

impl Report {
    /// As a leaderboard would judge it.
    pub fn ranked(self) -> Report {
        let is_sound = self.verdict.is_verified() || self.verdict == Verdict::Unfinished;
        if is_sound && !self.refusals.is_empty() {
            return Report { verdict: Verdict::NotRanked, ..self };
        }
        self
    }

    fn of(verdict: Verdict) -> Report {
        Report { verdict, ..Report::default() }
    }
}

impl From<ReadError> for Report {
    fn from(error: ReadError) -> Report {
        let is_damage = matches!(error, ReadError::Damaged { .. });
        let verdict = if is_damage { Verdict::Damaged } else { Verdict::Unreadable };
        Report { error: Some(error.to_string()), ..Report::of(verdict) }
    }
}

/// Takes a `&[u8]` as readily as a file.
pub fn verify(source: impl Read) -> Report {
    verify_while(source, || true)
}

/// Asks `has_time` before each tick and each read, and gives up once it says no.
pub fn verify_while(source: impl Read, has_time: impl Fn() -> bool) -> Report {
    verify_against(source, &Demands::default(), has_time)
}

/// The same, but a run that fails any of the `demands` is [`Verdict::NotRanked`].
pub fn verify_against(source: impl Read, demands: &Demands, has_time: impl Fn() -> bool) -> Report {
    let is_over = Cell::new(false);
    let may_go_on = || {
        is_over.set(is_over.get() || !has_time());
        !is_over.get()
    };
    let mut playback = match Playback::open(CancellableReader { source, may_go_on: &may_go_on }) {
        Ok(playback) => playback,
        Err(_) if is_over.get() => return Report::of(Verdict::OverTime),
        Err(error) => return error.into(),
    };
    let (mut audit, mut attendance) = (InputAudit::default(), Attendance::default());
    let mut inputs = InputCheck::for_format(playback.format());
    let mut splits = Vec::new();
    let judged = loop {
        if !may_go_on() {
            break Report::of(Verdict::OverTime);
        }
        match playback.advance() {
            Ok(()) => {
                audit.note(&playback.world);
                note_split(&mut splits, &playback.world);
                attendance.note(&playback.input, &playback.world);
                inputs.note(&playback.input, &playback.world);
            }
            Err(_) if is_over.get() => break Report::of(Verdict::OverTime),
            Err(stop) => break judge(stop, playback.checks_hashes()),
        }
    };
    let Playback { world, header, roster, rules, .. } = &playback;
    let mut refusals = demands.unmet(&playback);
    let is_judged = demands.is_ranked || !refusals.is_empty();
    let unfit = ranking::refusals(&playback, &inputs, &attendance, demands);
    refusals.retain(|reason| !unfit.contains(reason));
    refusals.extend(unfit);
    let named = |(stage, tick, score)| {
        Some(Split { stage: printable(&rules.stages.get(stage)?.name), tick, score })
    };
    let report = Report {
        ticks: world.tick,
        final_hash: Some(world.hash()),
        score: Some(world.team_score()),
        game: Some(playback.rules.name.clone()),
        rules_hash: Some(playback.rules_hash.to_string()),
        seed: Some(world.setup.seed),
        difficulty: Some(world.setup.difficulty),
        mode: mode_of(&world.setup, &playback.rules).map(|mode| printable(&mode.name)),
        practice: Some(world.setup.is_practice()),
        taken_over_at: header.taken_over_at,
        ending: world.ending,
        players: roster.names(),
        bots: roster.bots(),
        drop_outs: attendance.drop_outs,
        most_latency: audit.most_latency,
        inputs_hash: Some(StateHash(audit.inputs_hash)),
        build: Some(printable(&header.build)),
        ships: world.players.len(),
        splits: splits.into_iter().filter_map(named).collect(),
        signature: playback.signing().clone(),
        refusals,
        ..judged
    };
    if is_judged { report.ranked() } else { report }
}

fn note_split(splits: &mut Vec<(Id<Stage>, Tick, u64)>, world: &World) {
    splits.pop_if(|(stage, ..)| *stage == world.stage);
    if splits.len() < MAX_SPLITS {
        splits.push((world.stage, world.tick, world.team_score()));
    }
}

fn judge(stop: Stop, checked_hashes: bool) -> Report {
    match stop {
        Stop::Finished if checked_hashes => Report::of(Verdict::Verified),
        Stop::Finished => Report::of(Verdict::VerifiedOutcomes),
        Stop::Unfinished => Report::of(Verdict::Unfinished),
        Stop::Diverged(tick) => {
            Report { first_mismatch: Some(tick), ..Report::of(Verdict::Diverged) }
        }
        Stop::Damaged(error) => error.into(),
    }
}

/// A file can hold any number of chunks with no tick in them, so reading needs its own check.
struct CancellableReader<R, F> {
    source: R,
    may_go_on: F,
}

impl<R: Read, F: Fn() -> bool> Read for CancellableReader<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.may_go_on)() {
            self.source.read(buffer)
        } else {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
}

/// What the players did. It goes by the controls that took effect, so that padding a copy with
/// inputs that change nothing, or that follow the run's end, doesn't disguise it.
#[derive(Default)]
struct InputAudit {
    held: [Option<Controls>; MAX_SEATS],
    inputs_hash: u64,
    most_latency: u8,
}

impl InputAudit {
    fn note(&mut self, world: &World) {
        self.most_latency = self.most_latency.max(world.latency);
        for player in world.players.iter().filter(|_| world.ending.is_none()) {
            let (now, held) =
                (player.present.then_some(player.controls), &mut self.held[player.seat.index()]);
            if std::mem::replace(held, now) != now {
                self.inputs_hash = codec::digest(&(self.inputs_hash, world.tick, player.seat, now));
            }
        }
    }
}
