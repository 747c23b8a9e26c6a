//! The ways into a game.

use super::Play;
use super::solo::Solo;
use crate::app::{Context, Frame};
use crate::cli::PilotArgs;
use crate::online::{Connection, Hosting, Line};
use crate::settings::Settings;
use crate::token_file::TokenFile;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_cli::RunArgs;
use wingmate_content::Pack;
use wingmate_net::Link;
use wingmate_protocol::{Invite, JoinIntent, MAX_NAME_CHARS, Party, Secret, tidy_text};
use wingmate_room::RoomConfig;
use wingmate_server::PackCache;

/// Who is at this screen. The default is a spectator.
#[derive(Default)]
pub struct Pilots {
    pub names: Vec<String>,
    pub is_bot: bool,
    pub report: Option<PathBuf>,
}

impl Pilots {
    /// Everyone on the couch.
    pub fn here(frame: &Frame) -> Pilots {
        let names =
            (0..=frame.keys.guests.len()).map(|player| frame.settings.name_of(player).into());
        Pilots { names: names.collect(), ..Pilots::default() }
    }

    pub fn from_args(args: PilotArgs, settings: &Settings) -> Pilots {
        let usual = if args.bot { "Bot" } else { &settings.name };
        let names = vec![args.name.unwrap_or(usual.into())];
        Pilots { names, is_bot: args.bot, report: args.report }
    }

    fn party(&self) -> Result<Party> {
        let names = self.names.iter().map(|name| tidy_text(name, MAX_NAME_CHARS)).collect();
        Ok(Party { token: Secret::generate()?, names, bot: self.is_bot })
    }
}

fn room_for(pack: Arc<Pack>, from: Option<String>, settings: &Settings) -> Result<RoomConfig> {
    RoomConfig::new(pack, &RunArgs { seed: None, difficulty: settings.difficulty, from })
}

impl Play {
    /// A pack's folder is reloaded whenever it is saved.
    pub fn alone(game: &Path, run: RunArgs, pilots: Pilots, context: &Context) -> Result<Play> {
        Ok(Play::offline(Solo::of_game(game, run, pilots.party()?, context)?, pilots, context))
    }

    /// From the menus.
    pub fn here(pack: &Arc<Pack>, from: Option<String>, frame: &mut Frame) -> Result<Play> {
        Play::room_here(room_for(pack.clone(), from, frame.settings)?, frame)
    }

    pub fn room_here(config: RoomConfig, frame: &mut Frame) -> Result<Play> {
        let pilots = Pilots::here(frame);
        Ok(Play::offline(Solo::in_room(config, pilots.party()?), pilots, frame.context))
    }

    fn offline(solo: Solo, pilots: Pilots, context: &Context) -> Play {
        let mut play = Play::new(solo.connect(context), pilots, context);
        play.solo = Some(solo);
        play
    }

    pub fn host(
        config: RoomConfig,
        pilots: Pilots,
        settings: &Settings,
        context: &Context,
    ) -> Result<Play> {
        let pack = config.game.pack.clone();
        // A run that goes on from a replay makes sense in that replay's game only.
        let library = config.taken_over_seats.is_empty().then(|| context.library.clone());
        let config = RoomConfig { last_tick: context.last_tick, ..config };
        let packs = PackCache::new(library);
        let hosting =
            Hosting::start(config, packs, context.host.as_ref(), settings, &context.library.0)?;
        let link = Link::open(hosting.own_invite.clone(), pilots.party()?)?;
        let connection = Connection::new(Line::Remote(link), Some(pack), context.last_tick);
        let mut play = Play::new(connection, pilots, context);
        play.hosting = Some(hosting);
        Ok(play)
    }

    /// From the menus.
    pub fn host_here(pack: Arc<Pack>, frame: &mut Frame) -> Result<Play> {
        Play::host_room_here(room_for(pack, None, frame.settings)?, frame)
    }

    pub fn host_room_here(config: RoomConfig, frame: &mut Frame) -> Result<Play> {
        let mut play = Play::host(config, Pilots::here(frame), frame.settings, frame.context)?;
        play.wants_invite_copied = true;
        Ok(play)
    }

    pub fn join(
        invite: Invite,
        intent: JoinIntent,
        pilots: Pilots,
        context: &Context,
    ) -> Result<Play> {
        let is_opening = matches!(intent, JoinIntent::Open { .. });
        let mut party = pilots.party()?;
        let token_file = party.names.first().and_then(|name| {
            let warn = |error| tracing::warn!("{error:#}; a crash would cost the seat");
            TokenFile::claim(&context.library.0, name).map_err(warn).ok()
        });
        token_file.iter().for_each(|file| party.token = file.token_for(invite.fingerprint));
        let link = Link::open_for(invite.clone(), party, intent)?;
        let connection = Connection::as_guest(link, &context.library, context.last_tick);
        let mut play = Play::new(connection, pilots, context);
        (play.came_by, play.wants_invite_copied) = (Some(invite), is_opening);
        play.token_file = token_file;
        Ok(play)
    }
}
