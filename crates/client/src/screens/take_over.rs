//! Flying on from a moment of a replay, alone or as a host.

use super::play::{Play, party};
use super::solo::Solo;
use crate::app::Context;
use crate::cli::PilotArgs;
use crate::film::Film;
use anyhow::{Context as _, Result};
use std::sync::Arc;
use wingmate_content::store::RunArgs;
use wingmate_content::{Pack, PackFiles};
use wingmate_server::RoomConfig;
use wingmate_sim::{Seat, World};

pub struct TakeOver(RoomConfig);

impl TakeOver {
    /// From `world`, which is a moment of `film`, with the player in `seat`.
    pub fn new(film: &Film, world: &World, seat: Seat) -> Result<TakeOver> {
        let pack = Arc::new(pack_of(film).context("this replay can't be taken over")?);
        // Friends get the ships that are in the fight before they get new ones.
        let others = world.present().map(|player| player.seat).filter(|&other| other != seat);
        Ok(TakeOver(RoomConfig {
            setup: world.setup,
            keeps_seed: true,
            prefix: film.footage().reel.inputs_until(world.tick),
            taken_over_seats: [seat].into_iter().chain(others).collect(),
            ..RoomConfig::new(pack, &RunArgs::default())?
        }))
    }

    pub fn alone(self, context: &Context) -> Result<Play> {
        let pilot = PilotArgs::default();
        let (solo, connection) = Solo::in_room(self.0, party(&pilot, false)?, context);
        Ok(Play::solo(solo, connection, pilot, context))
    }

    pub fn with_friends(self, context: &Context) -> Result<Play> {
        Play::host_room(self.0, &context.host, PilotArgs::default(), context)
    }
}

/// The replay's own rules, since the game may have been rebalanced, with what art there is.
fn pack_of(film: &Film) -> Result<Pack> {
    let rules = PackFiles::from_bundle(&film.header.rules)?;
    let dressed = film.media.as_ref().and_then(|media| {
        let files = rules.with_art_of(&media.files).ok()?;
        Pack::compile(files).ok()
    });
    dressed.map_or_else(|| Ok(Pack::compile(rules)?), Ok)
}
