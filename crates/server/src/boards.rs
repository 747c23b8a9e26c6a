//! What a server asks of its leaderboards, whether it keeps them or another server does.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint, Ranking, Secret};
use wingmate_replay::Day;

/// A day's play with the largest pack.
pub const MAX_RANKED_BYTES: usize = 64 << 20;

pub type OnRanked = Box<dyn Fn(Ranking) + Send>;

/// All but `day_secret` may wait for a disk or a network.
pub trait Boards: Send + Sync {
    /// Once it has returned, the run outlasts a crash.
    fn submit(&self, replay: &[u8], on_ranked: OnRanked) -> Result<()>;
    fn answer(&self, request: &BoardRequest) -> BoardAnswer;
    fn day_secret(&self, day: Day) -> Option<Secret>;
    /// Whether this is the secret of the fleet whose boards this server keeps.
    fn trusts(&self, secret: Secret) -> bool;
    /// For the trusted server that has this key.
    fn serve_fleet(&self, server: Fingerprint, request: FleetRequest) -> Result<FleetAnswer>;
}

#[derive(Serialize, Deserialize)]
pub enum FleetRequest {
    Rank(ByteBuf),
    /// Today's and tomorrow's, so that the daily run outlasts an outage.
    DaySecrets,
    Boards(BoardRequest),
}

#[derive(Serialize, Deserialize)]
pub enum FleetAnswer {
    Ranked(Ranking),
    DaySecrets([(Day, Secret); 2]),
    Boards(BoardAnswer),
}
