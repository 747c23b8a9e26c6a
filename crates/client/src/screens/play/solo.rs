//! Playing offline: a room in this thread, and for an author, its reloading.

use crate::app::Context;
use crate::film;
use crate::online::{Connection, Line, LocalRoom};
use crate::reload::Reloader;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_cli::RunArgs;
use wingmate_content::disk::Library;
use wingmate_protocol::{Party, Time};
use wingmate_room::RoomConfig;
use wingmate_sim::{Ending, InputLog, Rules, Setup, Stepper, World};

pub struct Solo {
    /// What a fresh start opens.
    config: RoomConfig,
    party: Party,
    workshop: Option<Workshop>,
    /// Why the last save wasn't loaded.
    pub problems: Option<String>,
    pub was_reloaded: bool,
}

/// A pack's folder that an author is editing.
struct Workshop {
    folder: PathBuf,
    run: RunArgs,
    reloader: Reloader,
}

fn load(game: &Path, run: &RunArgs, context: &Context) -> Result<RoomConfig> {
    let pack = context.library.load(game)?;
    pack.warnings.iter().for_each(|problem| tracing::warn!("{problem}"));
    RoomConfig::new(Arc::new(pack), run)
}

impl Solo {
    pub fn of_game(game: &Path, run: RunArgs, party: Party, context: &Context) -> Result<Solo> {
        let reloader =
            Library::folder_of(game).map(|folder| Reloader::watch(&[folder.into()])).transpose()?;
        let config = load(game, &run, context)?;
        let workshop = reloader.map(|reloader| Workshop { folder: game.into(), run, reloader });
        Ok(Solo { workshop, ..Solo::in_room(config, party) })
    }

    pub fn in_room(config: RoomConfig, party: Party) -> Solo {
        Solo { config, party, workshop: None, problems: None, was_reloaded: false }
    }

    pub fn connect(&self, context: &Context) -> Connection {
        self.open(self.config.clone(), context)
    }

    /// A new room, whose run has another seed unless one was asked for.
    pub fn restart(&mut self, context: &Context) -> Connection {
        if !self.config.keeps_seed {
            self.config.setup.seed = fastrand::u32(..).into();
        }
        self.was_reloaded = false;
        self.connect(context)
    }

    fn open(&self, config: RoomConfig, context: &Context) -> Connection {
        let pack = config.game.pack.clone();
        let config = RoomConfig { start_with: Some(1), last_tick: context.last_tick, ..config };
        let room = Box::new(LocalRoom::open(
            config,
            self.party.clone(),
            context.library.0.replays(),
            Time(0),
        ));
        Connection::new(Line::Local { room, clock: Time(0) }, Some(pack), context.last_tick)
    }

    /// After a save, replaces `connection` with one that has played the same inputs under the new
    /// rules, and so is at the same tick.
    pub fn reload_if_saved(&mut self, now: Time, connection: &mut Connection, context: &Context) {
        let Some(workshop) = &mut self.workshop else { return };
        if !workshop.reloader.was_saved(now) {
            return;
        }
        let reloaded = load(&workshop.folder, &workshop.run, context);
        self.problems = reloaded.as_ref().err().map(|error| format!("{error:#}"));
        let mut config = match reloaded {
            Ok(config)
                if connection
                    .pack
                    .as_ref()
                    .is_none_or(|old| old.files != config.game.pack.files) =>
            {
                config
            }
            Ok(_) => return,
            Err(error) => {
                tracing::warn!("not reloaded:\n{error:#}");
                return;
            }
        };
        self.config = config.clone();
        if let (Line::Local { room, .. }, Some(world)) =
            (&connection.line, connection.session.confirmed())
            && let Some(inputs) = room.inputs().cloned().or_else(|| inputs_of_lost_run(room, world))
        {
            config.setup.seed = world.setup.seed;
            // Old dodges may be fatal against new bullets. The author still wants to see this tick.
            config.setup.harmless = is_lost(&config.game.pack.rules, config.setup, &inputs);
            config.prefix = inputs;
        }
        tracing::info!("reloaded at tick {}", config.prefix.ticks());
        // The new run holds all its inputs, and a day's saves would bury the other replays.
        let superseded = match &connection.line {
            Line::Local { room, .. } if self.was_reloaded => room.replay().map(Path::to_owned),
            _ => None,
        };
        (*connection, self.was_reloaded) = (self.open(config, context), true);
        if let Some(Err(error)) = superseded.map(std::fs::remove_file) {
            tracing::warn!("the replay from before this save can't be removed: {error}");
        }
    }
}

/// The room forgets a run that has ended, but its replay has it.
fn inputs_of_lost_run(room: &LocalRoom, world: &World) -> Option<InputLog> {
    let run = room.finished.as_ref().filter(|_| world.ending == Some(Ending::Lost))?;
    let mut playback = film::play_file(run.replay.as_ref()?.as_ref()).ok()?;
    let mut inputs = InputLog::default();
    while playback.advance().is_ok() {
        inputs.push(&playback.input);
    }
    Some(inputs)
}

fn is_lost(rules: &Rules, setup: Setup, inputs: &InputLog) -> bool {
    let (mut world, mut stepper) = (World::new(rules, setup), Stepper::default());
    inputs.iter().for_each(|input| stepper.step(&mut world, rules, &input));
    world.ending == Some(Ending::Lost)
}
