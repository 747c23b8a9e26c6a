//! What a replay holds.

use crate::read_error::ReadError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wingmate_content::{PackFiles, PackHash};
use wingmate_sim::{
    InputLog, STATE_REVISION, Seat, Setup, StateHash, TICKS_PER_SECOND, Tick, World, codec,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chunk {
    /// First, and only once.
    Header(Header),
    /// Who flies a seat from here on.
    Pilot(Pilot),
    Second(Second),
    /// Last, once the run has ended.
    Footer(Footer),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub build: String,
    pub state_revision: u32,
    /// Its mode is stored apart, so that a header without one keeps the bytes of format 1.
    #[serde(with = "without_mode")]
    pub setup: Setup,
    /// The ticks up to this one were copied from another replay.
    pub taken_over_at: Option<Tick>,
    /// Of the whole pack, so that a viewer can find its art.
    pub pack: PackHash,
    /// A bundle of the pack's rule files.
    pub rules: ByteBuf,
}

mod without_mode {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use wingmate_sim::Setup;

    pub fn serialize<S: Serializer>(setup: &Setup, to: S) -> Result<S::Ok, S::Error> {
        let Setup { seed, difficulty, start, rank, harmless, mode: _ } = setup;
        (seed, difficulty, start, rank, harmless).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Setup, D::Error> {
        let (seed, difficulty, start, rank, harmless) = Deserialize::deserialize(from)?;
        Ok(Setup { seed, difficulty, start, rank, harmless, mode: None })
    }
}

impl Header {
    pub fn new(files: &PackFiles, setup: Setup) -> Header {
        Header {
            build: env!("CARGO_PKG_VERSION").into(),
            state_revision: STATE_REVISION,
            setup,
            taken_over_at: None,
            pack: files.hash(),
            rules: files.to_rules_bundle().into(),
        }
    }

    pub fn rule_files(&self) -> Result<PackFiles, ReadError> {
        PackFiles::from_bundle(&self.rules).map_err(|error| ReadError::Rules(error.to_string()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pilot {
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
}

impl Pilot {
    pub fn bot(seat: Seat) -> Pilot {
        Pilot { seat, name: format!("Bot {}", seat.index() + 1), bot: true }
    }
}

/// Up to a second of the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Second {
    pub inputs: InputLog,
    /// The low 16 bits of the state hash after each tick.
    pub tick_hashes: Vec<[u8; 2]>,
    pub last_hash: StateHash,
    pub outcome: [u8; 4],
}

impl Second {
    pub(crate) fn is_well_formed(&self) -> bool {
        (1..=TICKS_PER_SECOND).contains(&self.inputs.ticks())
            && self.tick_hashes.len() == self.inputs.ticks() as usize
            && self.inputs.is_well_formed()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footer {
    pub ticks: Tick,
}

pub(crate) fn short_hash(hash: StateHash) -> [u8; 2] {
    (hash.0 as u16).to_le_bytes()
}

/// A digest of how the game stands, which doesn't depend on how its state is laid out.
pub(crate) fn outcome(world: &World) -> [u8; 4] {
    let players: Vec<_> =
        world.players.iter().map(|p| (p.seat, p.score, p.health, p.position)).collect();
    (codec::digest(&(players, world.actors.len() as u32, world.bullets.count())) as u32)
        .to_le_bytes()
}
