//! The ways into a game.

use super::Play;
use super::solo::Solo;
use crate::frame::{Context, Frame};
use crate::online::Connection;
use crate::platform::{ConnectRequest, HostRequest, Hosted, Reloads, Request};
use crate::screens::{Next, Notice, choosing};
use anyhow::Result;
use std::sync::Arc;
use wingmate_bot::Skill;
use wingmate_content::{Pack, RunOptions};
use wingmate_protocol::{Invite, JoinIntent, MAX_CHAT_CHARS, MAX_NAME_CHARS, tidy_text};
use wingmate_room::RoomConfig;

/// Who is at this screen.
#[derive(Clone, Default)]
pub struct Pilots {
    pub names: Vec<String>,
    /// The name of each one's ship.
    pub ships: Vec<String>,
    /// With a skill, the bot flies for them.
    pub bot: Option<Skill>,
    /// They take no seats, and watch under the first name.
    pub only_watch: bool,
}

impl Pilots {
    /// Everyone on the couch.
    pub fn here(frame: &Frame) -> Pilots {
        let names =
            (0..=frame.keys.guests.len()).map(|player| frame.settings.name_of(player).into());
        Pilots { names: names.collect(), ships: frame.settings.ships.clone(), ..Pilots::default() }
    }

    pub fn watching(frame: &Frame) -> Pilots {
        Pilots { only_watch: true, ..Pilots::here(frame) }
    }

    /// One for each seat wanted.
    pub(super) fn tidy_names(&self) -> Vec<String> {
        self.names
            .iter()
            .filter(|_| !self.only_watch)
            .map(|name| tidy_text(name, MAX_NAME_CHARS))
            .collect()
    }

    pub(super) fn tidy_ships(&self) -> Vec<String> {
        let ships = self.ships.iter().take(self.names.len());
        ships.map(|name| tidy_text(name, MAX_CHAT_CHARS)).collect()
    }

    fn request(&self, invite: Invite, intent: JoinIntent, keeps_token: bool) -> ConnectRequest {
        ConnectRequest {
            invite,
            intent,
            names: self.tidy_names(),
            ships: self.tidy_ships(),
            is_bot: self.bot.is_some(),
            keeps_token,
        }
    }
}

fn room_for(pack: Arc<Pack>, from: Option<String>, frame: &Frame) -> Result<RoomConfig> {
    let (seed, difficulty) = (frame.context.new_seed(), frame.settings.difficulty);
    let mode = choosing::named_mode(&pack.rules, Some(&frame.settings.mode));
    let mode = mode.map(|mode| mode.name.clone());
    let run = RunOptions { seed, keeps_seed: false, difficulty, mode, from };
    Ok(RoomConfig { bots: frame.settings.bots, ..RoomConfig::new(pack, run)? })
}

impl Play {
    /// `reloads` are for a pack that its author is editing.
    pub fn alone(
        config: RoomConfig,
        reloads: Option<Reloads<RoomConfig>>,
        pilots: &Pilots,
        context: &Context,
    ) -> Play {
        let solo = Solo::new(config, reloads, pilots);
        let mut play = Play::new(solo.connect(context), pilots, context);
        play.solo = Some(solo);
        play
    }

    /// From the menus.
    pub(in crate::screens) fn here(
        pack: &Arc<Pack>,
        from: Option<String>,
        frame: &mut Frame,
    ) -> Result<Play> {
        Ok(Play::room_here(room_for(pack.clone(), from, frame)?, frame))
    }

    pub(in crate::screens) fn room_here(config: RoomConfig, frame: &mut Frame) -> Play {
        Play::alone(config, None, &Pilots::here(frame), frame.context)
    }

    /// `pack` is the game that `server` has opened with.
    pub fn host(server: Hosted, pack: Arc<Pack>, pilots: &Pilots, context: &Context) -> Play {
        let request = pilots.request(server.own_invite.clone(), JoinIntent::Join, false);
        let connection =
            Connection::as_host(server, request, pack, context.last_tick, &context.platform);
        Play::new(connection, pilots, context)
    }

    /// From the menus.
    pub(in crate::screens) fn host_here(pack: Arc<Pack>, frame: &mut Frame) -> Next {
        match room_for(pack, None, frame) {
            Ok(config) => Play::host_room_here(config, frame),
            Err(error) => Next::open(Notice::new("Can't host", &error)),
        }
    }

    pub(in crate::screens) fn host_room_here(config: RoomConfig, frame: &mut Frame) -> Next {
        let pack = config.game.pack.clone();
        let request = Box::new(HostRequest::new(config, frame.settings, frame.context.last_tick));
        Next::after(
            frame.context.platform.ask(|reply| Request::Host(request, reply)),
            |server, frame| {
                let play = server.map(|server| Play {
                    wants_invite_copied: true,
                    ..Play::host(server, pack, &Pilots::here(frame), frame.context)
                });
                Next::open_or_explain(play, "Can't host")
            },
        )
    }

    pub fn join(invite: Invite, intent: JoinIntent, pilots: Pilots, context: &Context) -> Play {
        let wants_invite_copied = matches!(intent, JoinIntent::Open { .. });
        let request = pilots.request(invite.clone(), intent.clone(), true);
        let mut connection = Connection::as_guest(request, context.last_tick, &context.platform);
        if pilots.only_watch {
            connection.session.name_on_arrival(pilots.names.first().map_or("", String::as_str));
        }
        Play {
            came_by: Some(invite),
            intent,
            wants_invite_copied,
            ..Play::new(connection, &pilots, context)
        }
    }
}
