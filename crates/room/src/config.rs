//! What a room is opened with.

use crate::{DaySecrets, OfferedGame, Signer};
use anyhow::Result;
use std::str::FromStr;
use std::sync::Arc;
use wingmate_content::{Pack, RunOptions};
use wingmate_protocol::{RoomId, Secret, Site, Time};
use wingmate_sim::{InputLog, Seat, Setup, Tick};

#[derive(Clone)]
pub struct RoomConfig {
    pub game: Arc<OfferedGame>,
    /// For the first run.
    pub setup: Setup,
    /// Later runs have the same seed too; otherwise each takes the next number.
    pub keeps_seed: bool,
    /// The first run starts once this many have joined, ready or not.
    pub start_with: Option<u8>,
    /// Up to so many take empty seats, until the owner asks for another number.
    pub bots: u8,
    /// The room plays one run, up to this tick at most, and then closes.
    pub last_tick: Option<Tick>,
    pub full_snapshot_rate: SnapshotRate,
    /// The first run goes on from where these inputs leave it.
    pub prefix: InputLog,
    /// If there are any, the prefix is from a replay: every run goes on from it after a countdown,
    /// and these seats are given out first, in this order. Bots fly those that nobody takes.
    pub taken_over_seats: Vec<Seat>,
    /// Where `setup` starts, as it was written.
    pub from: Option<String>,
    /// The names that the room's owner may choose from. That of `game` is added if it is missing.
    pub games: Vec<String>,
    /// Whether hazards allow for the players' latency, and hit them as their screens show.
    pub fair_hits: bool,
    /// Whether a tick waits a moment for inputs that haven't come.
    pub waits_for_inputs: bool,
    /// Whether hazards make no allowance for a player who is much further off than most.
    pub leaves_out_far_off: bool,
    pub limits: RoomLimits,
    /// Otherwise it remembers only the last minute's.
    pub keeps_inputs: bool,
    pub closes_when_empty: bool,
    pub id: RoomId,
    pub name: String,
    /// It is listed, and the server's invite admits to it.
    pub is_public: bool,
    /// That of its own invite.
    pub secret: Option<Secret>,
    /// If its server takes browsers.
    pub site: Option<Site>,
    /// A room that is played across a network signs its runs.
    pub signer: Option<Signer>,
    /// If its server has them. Seeds are then drawn at random, and there is a daily one.
    pub boards: Option<DaySecrets>,
}

#[derive(Clone, Copy, Debug)]
pub struct RoomLimits {
    pub spectators: usize,
    /// A run ends at this tick.
    pub run: Option<Tick>,
    /// It closes when nobody has come, spoken or played for this long.
    pub idle: Option<Time>,
}

impl RoomLimits {
    pub const USUAL_SPECTATORS: u16 = 16;
}

impl RoomConfig {
    pub fn new(pack: Arc<Pack>, run: impl Into<RunOptions>) -> Result<RoomConfig> {
        let run = run.into();
        Ok(RoomConfig {
            setup: run.setup(&pack.rules)?,
            keeps_seed: run.keeps_seed,
            game: OfferedGame::new(pack),
            start_with: None,
            bots: 0,
            last_tick: None,
            full_snapshot_rate: SnapshotRate::BytesPerSecond(1000),
            prefix: InputLog::default(),
            taken_over_seats: Vec::new(),
            from: run.from,
            games: Vec::new(),
            fair_hits: true,
            waits_for_inputs: true,
            leaves_out_far_off: true,
            limits: RoomLimits {
                spectators: RoomLimits::USUAL_SPECTATORS.into(),
                run: None,
                idle: None,
            },
            keeps_inputs: true,
            closes_when_empty: false,
            id: RoomId::default(),
            name: String::new(),
            is_public: true,
            secret: None,
            site: None,
            signer: None,
            boards: None,
        })
    }
}

/// How much of each client's traffic may go on full snapshots that nobody asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotRate {
    BytesPerSecond(u32),
    /// As often as deltas.
    Unlimited,
}

impl FromStr for SnapshotRate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SnapshotRate, Self::Err> {
        let lower = text.trim().to_lowercase();
        if lower == "unlimited" {
            return Ok(SnapshotRate::Unlimited);
        }
        let amount = lower.trim_end_matches("/s").trim_end_matches('b');
        let scaled = [("k", 1e3), ("m", 1e6), ("", 1.0)].into_iter().find_map(|(prefix, scale)| {
            Some(amount.strip_suffix(prefix)?.trim().parse::<f64>().ok()? * scale)
        });
        let bytes = scaled.filter(|bytes| (0.0..=1e9).contains(bytes));
        bytes
            .map(|bytes| SnapshotRate::BytesPerSecond(bytes as u32))
            .ok_or("give bytes a second, such as 500 or 4kB, or `unlimited`")
    }
}
