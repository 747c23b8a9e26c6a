//! Playing offline: a room in this thread, and for an author, its reloading.

use super::Pilots;
use crate::frame::Context;
use crate::online::{Connection, LocalRoom};
use crate::platform::Reloads;
use wingmate_protocol::{Party, Secret};
use wingmate_room::RoomConfig;
use wingmate_sim::{Ending, InputLog, Rules, Setup, Stepper, World};

pub struct Solo {
    /// What a fresh start opens.
    config: RoomConfig,
    party: Party,
    reloads: Option<Reloads<RoomConfig>>,
    /// Why the last save wasn't loaded.
    pub problems: Option<String>,
    pub was_reloaded: bool,
}

impl Solo {
    pub fn new(config: RoomConfig, reloads: Option<Reloads<RoomConfig>>, pilots: &Pilots) -> Solo {
        let party = Party { token: Secret::NONE, names: pilots.tidy_names(), bot: pilots.is_bot };
        Solo { config, party, reloads, problems: None, was_reloaded: false }
    }

    pub fn connect(&self, context: &Context) -> Connection {
        self.open(self.config.clone(), context)
    }

    /// A new room, whose run has another seed unless one was asked for.
    pub fn restart(&mut self, context: &Context) -> Connection {
        if !self.config.keeps_seed {
            self.config.setup.seed = context.new_seed();
        }
        self.was_reloaded = false;
        self.connect(context)
    }

    fn open(&self, config: RoomConfig, context: &Context) -> Connection {
        let pack = config.game.pack.clone();
        let config = RoomConfig { start_with: Some(1), last_tick: context.last_tick, ..config };
        let room = LocalRoom::open(config, self.party.clone(), &context.platform);
        Connection::alone(room, pack, context.last_tick)
    }

    /// After a save, replaces `connection` with one that has played the same inputs under the new
    /// rules, and so is at the same tick.
    pub fn reload_if_saved(&mut self, connection: &mut Connection, context: &Context) {
        let Some(saved) = self.reloads.as_ref().and_then(|it| it.received().last()) else { return };
        self.problems = saved.as_ref().err().map(|error| format!("{error:#}"));
        let mut config = match saved {
            Ok(config) => config,
            Err(error) => return tracing::warn!("not reloaded:\n{error:#}"),
        };
        if connection.pack.as_ref().is_some_and(|old| old.files == config.game.pack.files) {
            return;
        }
        self.config = config.clone();
        // A run that was won starts afresh, and one that was lost goes on from there.
        let world =
            connection.session.confirmed().filter(|world| world.ending != Some(Ending::Won));
        let seed = world.map(|world| world.setup.seed);
        if let Some(room) = connection.local_room() {
            if let Some((seed, inputs)) = seed.zip(room.inputs()) {
                config.setup.seed = seed;
                // Old dodges may be fatal against new bullets. The author still wants to see this tick.
                config.setup.harmless = is_lost(&config.game.pack.rules, config.setup, inputs);
                config.prefix = inputs.clone();
            }
            // The new run holds all its inputs, and a day's saves would bury the other replays.
            room.discards_replay = self.was_reloaded;
        }
        tracing::info!("reloaded at tick {}", config.prefix.ticks());
        (*connection, self.was_reloaded) = (self.open(config, context), true);
    }
}

fn is_lost(rules: &Rules, setup: Setup, inputs: &InputLog) -> bool {
    let (mut world, mut stepper) = (World::new(rules, setup), Stepper::default());
    inputs.iter().for_each(|input| stepper.step(&mut world, rules, &input));
    world.ending == Some(Ending::Lost)
}
