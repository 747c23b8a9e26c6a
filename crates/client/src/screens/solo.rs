//! Playing alone: a room in this thread, and for an author, its reloading.

use crate::app::Context;
use crate::online::{Connection, Line};
use crate::reload::Reloader;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::store::{Library, RunArgs};
use wingmate_protocol::{Party, Time};
use wingmate_server::{LocalRoom, RoomConfig};
use wingmate_sim::{Ending, Events, InputLog, Rules, Setup, World, step};

pub struct Solo {
    game: PathBuf,
    run: RunArgs,
    party: Party,
    reloader: Option<Reloader>,
    /// Why the last save wasn't loaded.
    pub problems: Option<String>,
    pub was_reloaded: bool,
}

impl Solo {
    pub fn start(
        game: &Path,
        run: RunArgs,
        party: Party,
        context: &Context,
    ) -> Result<(Solo, Connection)> {
        let reloader =
            Library::folder_of(game).map(|folder| Reloader::watch(&[folder.into()])).transpose()?;
        let solo =
            Solo { game: game.into(), run, party, reloader, problems: None, was_reloaded: false };
        let config = RoomConfig::new(solo.load(context)?, &solo.run)?;
        let connection = solo.open(config, context);
        Ok((solo, connection))
    }

    /// In a room that is already set up, and has no folder to reload.
    pub fn in_room(config: RoomConfig, party: Party, context: &Context) -> (Solo, Connection) {
        let (game, run) = Default::default();
        let solo = Solo { game, run, party, reloader: None, problems: None, was_reloaded: false };
        let connection = solo.open(config, context);
        (solo, connection)
    }

    fn load(&self, context: &Context) -> Result<Arc<Pack>> {
        let pack = context.library.load(&self.game)?;
        pack.missing_looks.iter().for_each(|problem| tracing::warn!("{problem}"));
        Ok(Arc::new(pack))
    }

    fn open(&self, config: RoomConfig, context: &Context) -> Connection {
        let pack = config.pack.clone();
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
    /// rules, and so is at the same tick. True if it did.
    pub fn reload_if_saved(
        &mut self,
        now: Time,
        connection: &mut Connection,
        context: &Context,
    ) -> bool {
        if !self.reloader.as_mut().is_some_and(|reloader| reloader.was_saved(now)) {
            return false;
        }
        let reloaded = self.load(context).and_then(|pack| RoomConfig::new(pack, &self.run));
        self.problems = reloaded.as_ref().err().map(|error| format!("{error:#}"));
        let mut config = match reloaded {
            Ok(config)
                if connection.pack.as_ref().is_none_or(|old| old.files != config.pack.files) =>
            {
                config
            }
            Ok(_) => return false,
            Err(error) => {
                tracing::warn!("not reloaded:\n{error:#}");
                return false;
            }
        };
        if let (Line::Local { room, .. }, Some(world)) =
            (&connection.line, connection.session.confirmed())
            && let Some(inputs) = room.inputs()
        {
            config.setup.seed = world.setup.seed;
            config.prefix = inputs.clone();
            // Old dodges may be fatal against new bullets. The author still wants to see this tick.
            config.setup.harmless = is_lost(&config.pack.rules, config.setup, inputs);
        }
        tracing::info!("reloaded at tick {}", config.prefix.ticks());
        (*connection, self.was_reloaded) = (self.open(config, context), true);
        true
    }
}

fn is_lost(rules: &Rules, setup: Setup, inputs: &InputLog) -> bool {
    let (mut world, mut events) = (World::new(rules, setup), Events::default());
    inputs.iter().for_each(|input| step(&mut world, rules, &input, &mut events));
    world.ending == Some(Ending::Lost)
}
