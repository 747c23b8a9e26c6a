//! Playing offline: a room in this thread, and for an author, its reloading.

use super::Pilots;
use super::idle_watch::IdleWatch;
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
    /// Or has gone back. Either keeps the run off the high scores.
    pub was_reloaded: bool,
    idle_watch: IdleWatch,
    /// The run is paused because it came to harm while nobody flew.
    pub has_gone_back: bool,
}

impl Solo {
    pub fn new(config: RoomConfig, reloads: Option<Reloads<RoomConfig>>, pilots: &Pilots) -> Solo {
        let (names, ships) = (pilots.tidy_names(), pilots.tidy_ships());
        let party =
            Party { token: Secret::NONE, names, ships, bot: pilots.bot.is_some(), proof: None };
        Solo {
            config,
            party,
            reloads,
            problems: None,
            was_reloaded: false,
            idle_watch: IdleWatch::default(),
            has_gone_back: false,
        }
    }

    /// For the rooms that it opens from now on.
    pub fn rename(&mut self, player: usize, name: &str) {
        self.party.names.iter_mut().skip(player).take(1).for_each(|old| name.clone_into(old));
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
        let inputs = connection.local_room().and_then(|room| room.inputs());
        if let Some((seed, inputs)) = seed.zip(inputs) {
            config.setup.seed = seed;
            // Old dodges may be fatal against new bullets. The author still wants to see this tick.
            config.setup.harmless = is_lost(&config.game.pack.rules, config.setup, inputs);
            config.prefix = inputs.clone();
        }
        tracing::info!("reloaded at tick {}", config.prefix.ticks());
        self.replace(connection, config, context);
    }

    /// An author who has left the ship alone, to edit, must come back to a live run. So one that
    /// comes to harm meanwhile is replaced by the same run a little earlier. True if it has been.
    pub fn go_back_if_abandoned(&mut self, connection: &mut Connection, context: &Context) -> bool {
        let Some(config) = self.earlier_run(connection) else { return false };
        self.replace(connection, config, context);
        self.has_gone_back = true;
        true
    }

    fn earlier_run(&mut self, connection: &mut Connection) -> Option<RoomConfig> {
        let (world, _) = connection.session.view().filter(|_| self.reloads.is_some())?;
        let (tick, setup) = (self.idle_watch.follow(world)?, world.setup);
        let prefix = connection.local_room()?.inputs()?.excerpt(0..tick.0, usize::MAX);
        Some(RoomConfig { setup, prefix, ..self.config.clone() })
    }

    fn replace(&mut self, connection: &mut Connection, config: RoomConfig, context: &Context) {
        if let Some(room) = connection.local_room() {
            // The new run holds its inputs, and a day's saves would bury the other replays.
            room.discards_replay = self.was_reloaded;
        }
        self.idle_watch.forget_hits();
        (*connection, self.was_reloaded) = (self.open(config, context), true);
    }
}

fn is_lost(rules: &Rules, setup: Setup, inputs: &InputLog) -> bool {
    let (mut world, mut stepper) = (World::new(rules, setup), Stepper::default());
    inputs.iter().for_each(|input| stepper.step(&mut world, rules, &input));
    world.ending == Some(Ending::Lost)
}
