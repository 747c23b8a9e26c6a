//! Playing: alone, as a host, or as a guest. All three are one session in one room.

use super::scoring::Scoring;
use super::solo::Solo;
use super::{Next, Screen, flying_hints, hint};
use crate::app::{Context, Frame};
use crate::cli::PilotArgs;
use crate::input::Command;
use crate::online::{Connection, Disconnected, Hosting, Line};
use crate::paint::Painter;
use crate::scene::{Layout, Names, NetOverlay, Scene, Sidebar, View, card};
use anyhow::{Context as _, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_bot::Bot;
use wingmate_content::Pack;
use wingmate_content::store::RunArgs;
use wingmate_protocol::quic::Link;
use wingmate_protocol::{Invite, MAX_NAME_CHARS, Party, Phase, Secret, Session};
use wingmate_server::{HostArgs, RoomConfig};

pub struct Play {
    // Before `hosting`, so that we leave our own server before it closes.
    pub(super) connection: Connection,
    pub(super) hosting: Option<Hosting>,
    pub(super) solo: Option<Solo>,
    scene: Option<Scene>,
    bot: Option<Bot>,
    report: Option<PathBuf>,
    /// Nobody is at the keys: it readies itself, and closes when the run ends.
    pub(super) is_unattended: bool,
    pub(super) is_menu_open: bool,
    pub(super) wants_copy: bool,
    pub(super) has_copied: bool,
    /// Kept after a pilot leaves, for the results.
    pub(super) names: Names,
    pub(super) disconnected: Option<Disconnected>,
    pub(super) scoring: Scoring,
    overlay: NetOverlay,
    /// The window has lost the keyboard, so a solo run waits, even one that starts by itself.
    is_away: bool,
}

pub(super) fn party(pilot: &PilotArgs, spectates: bool) -> Result<Party> {
    let name = pilot.name.as_deref().unwrap_or(if pilot.bot { "Bot" } else { "" });
    let names = if spectates {
        Vec::new()
    } else {
        vec![name.trim().chars().take(MAX_NAME_CHARS).collect()]
    };
    Ok(Party { token: Secret::generate()?, names, bot: pilot.bot })
}

/// Whether the room is between runs, and one of our seats isn't ready for the next.
pub(super) fn is_awaited(session: &Session) -> bool {
    let status = session.status();
    !matches!(status.phase, Phase::Playing { .. })
        && status.pilots.iter().any(|pilot| !pilot.ready && session.seats().contains(&pilot.seat))
}

impl Play {
    pub fn alone(game: &Path, run: RunArgs, pilot: PilotArgs, context: &Context) -> Result<Play> {
        let (solo, connection) = Solo::start(game, run, party(&pilot, false)?, context)?;
        Ok(Play::solo(solo, connection, pilot, context))
    }

    pub(super) fn solo(
        solo: Solo,
        connection: Connection,
        pilot: PilotArgs,
        context: &Context,
    ) -> Play {
        Play { solo: Some(solo), ..Play::new(connection, pilot, context) }
    }

    pub fn host(
        pack: Pack,
        host: &HostArgs,
        run: &RunArgs,
        pilot: PilotArgs,
        context: &Context,
    ) -> Result<Play> {
        let library = Some(context.library.clone());
        let config = RoomConfig { library, ..RoomConfig::new(Arc::new(pack), run)? };
        Play::host_room(config, host, pilot, context)
    }

    pub(super) fn host_room(
        config: RoomConfig,
        host: &HostArgs,
        pilot: PilotArgs,
        context: &Context,
    ) -> Result<Play> {
        let pack = config.pack.clone();
        let config = RoomConfig { last_tick: context.last_tick, ..config };
        let hosting = Hosting::start(config, host, &context.library.0)?;
        let link = Link::open(hosting.own_invite.clone(), party(&pilot, false)?)?;
        let connection = Connection::new(Line::Remote(link), Some(pack), context.last_tick);
        Ok(Play { hosting: Some(hosting), ..Play::new(connection, pilot, context) })
    }

    pub fn join(
        invite: Invite,
        spectates: bool,
        pilot: PilotArgs,
        context: &Context,
    ) -> Result<Play> {
        let link = Link::open(invite, party(&pilot, spectates)?)?;
        Ok(Play::new(
            Connection::as_guest(link, &context.library, context.last_tick),
            pilot,
            context,
        ))
    }

    fn new(connection: Connection, pilot: PilotArgs, context: &Context) -> Play {
        Play {
            connection,
            hosting: None,
            solo: None,
            scene: None,
            bot: pilot.bot.then(Bot::default),
            report: pilot.report,
            is_unattended: pilot.bot || context.last_tick.is_some(),
            is_menu_open: false,
            wants_copy: false,
            has_copied: false,
            names: Names::default(),
            disconnected: None,
            scoring: Scoring::default(),
            overlay: NetOverlay::default(),
            is_away: false,
        }
    }

    pub(super) fn is_between_runs(&self) -> bool {
        let session = &self.connection.session;
        match session.status().phase {
            Phase::Lobby => true,
            Phase::Playing { .. } => false,
            Phase::Ended { .. } => session.is_finished() || session.view().is_none(),
        }
    }

    /// False to leave.
    fn obey(&mut self, command: Command) -> bool {
        self.is_away = command == Command::LostFocus;
        let was_open = self.is_menu_open;
        let is_playing = self.disconnected.is_none() && !self.is_between_runs();
        match command {
            Command::Back if !is_playing => return false,
            Command::Quit if was_open => return false,
            Command::Confirm if !is_playing => self.connection.session.set_ready(true),
            Command::Confirm => self.is_menu_open = false,
            Command::Back | Command::Pause if is_playing => self.is_menu_open = !was_open,
            Command::LostFocus => {
                self.is_menu_open |= is_playing && self.solo.is_some() && !self.is_unattended
            }
            Command::Overlay => self.overlay.is_shown ^= true,
            Command::Copy => self.wants_copy = was_open || !is_playing,
            _ => {}
        }
        if self.is_menu_open != was_open && self.solo.is_some() {
            self.connection.session.pause(self.is_menu_open);
        }
        true
    }

    fn play(&mut self, frame: &mut Frame) {
        let received = self.connection.receive(frame.now, frame.elapsed, &frame.context.library);
        let session = &mut self.connection.session;
        if self.is_unattended && session.view().is_none() && is_awaited(session) {
            session.set_ready(true);
        }
        session.advance(*received.as_ref().unwrap_or(&frame.now), |seat, world, rules| {
            match &mut self.bot {
                Some(bot) => bot.controls(world, rules, seat),
                None => frame.keys.take_controls(),
            }
        });
        for pilot in &session.status().pilots {
            self.names[pilot.seat.index()].clone_from(&pilot.name);
        }
        self.connection.send();
        self.overlay.follow(frame.now, &self.connection.session, || match &self.connection.line {
            Line::Remote(link) => link.traffic(),
            Line::Local { .. } => Default::default(),
        });
        self.disconnected = received.err();
    }

    fn keep_score(&mut self, context: &Context) {
        let Connection { session, pack: Some(pack), line, .. } = &self.connection else { return };
        let Some(world) = session.confirmed() else { return };
        let was_reloaded = self.solo.as_ref().is_some_and(|solo| solo.was_reloaded);
        if !session.is_finished() {
            self.scoring.follow(world, &pack.rules, &context.library.0);
        } else if (session.is_settled() || self.disconnected.is_some())
            && self.bot.is_none()
            && !session.seats().is_empty()
            && !was_reloaded
            && !session.status().is_taken_over
        {
            let finished = match line {
                Line::Local { room, .. } => room.finished.clone(),
                Line::Remote(_) => self.hosting.as_ref().and_then(Hosting::last_finished),
            };
            let replay =
                finished.and_then(|run| run.replay).or(self.connection.last_replay.clone());
            self.scoring.submit(world, &self.names, replay.as_deref().map(Path::new));
        }
    }

    fn animate(&mut self, frame: &mut Frame) {
        let Connection { session, pack: Some(pack), .. } = &mut self.connection else { return };
        self.scene.take_if(|scene| !Arc::ptr_eq(&scene.rules, &pack.rules));
        let scene = self.scene.get_or_insert_with(|| Scene::of(pack));
        let ticks = if session.is_paused() { 0.0 } else { frame.elapsed.as_ticks() as f32 };
        let events = session.take_events();
        scene.corrections = session.corrections();
        if let Some((world, _)) = session.view() {
            scene.animate(&events, world, ticks);
            scene.play_music(frame.speaker, world, session.is_paused());
            if !session.is_paused() {
                scene.play_sounds(frame.speaker, &events, world);
            }
        }
    }

    fn sidebar(&self, scene: &Scene) -> Sidebar {
        let mut hints = if self.connection.session.seats().is_empty() {
            Vec::new()
        } else {
            flying_hints(&scene.rules)
        };
        hints.push(hint(Command::Back, if self.solo.is_some() { "pause" } else { "menu" }));
        let figures = match &self.connection.line {
            Line::Remote(link) => vec![("ping", format!("{} ms", link.round_trip_millis()))],
            Line::Local { .. } => Vec::new(),
        };
        Sidebar {
            names: self.names.clone(),
            high_score: self
                .scoring
                .high_score
                .filter(|_| !self.connection.session.status().is_taken_over),
            figures,
            hints,
        }
    }
}

impl Screen for Play {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        if !frame.commands.iter().all(|&command| self.obey(command)) {
            return Ok(Next::Close);
        }
        if self.is_away {
            self.obey(Command::LostFocus);
        }
        if let Some(solo) = &mut self.solo
            && solo.reload_if_saved(frame.now, &mut self.connection, frame.context)
        {
            self.is_menu_open = false;
        }
        if self.is_between_runs() || self.connection.session.is_paused() {
            frame.keys.forget_taps();
        }
        self.is_menu_open &= !self.is_between_runs();
        if self.disconnected.is_none() {
            self.play(frame);
        }
        self.animate(frame);
        self.keep_score(frame.context);

        let never_got_in = self.disconnected.is_some() && self.scene.is_none();
        let is_over = self.connection.session.is_settled() || self.disconnected.is_some();
        Ok(if never_got_in || (self.is_unattended && is_over) { Next::Close } else { Next::Stay })
    }

    fn draw(&mut self, painter: &mut Painter) {
        if let Some(hosting) =
            self.hosting.as_ref().filter(|_| std::mem::take(&mut self.wants_copy))
        {
            let clipboard = painter.canvas().window().subsystem().clipboard();
            self.has_copied = clipboard.set_clipboard_text(&hosting.invite.reveal()).is_ok();
        }
        let sidebar = self.scene.as_ref().map(|scene| self.sidebar(scene));
        let session = &self.connection.session;
        let layout = match (&mut self.scene, session.view(), sidebar) {
            (Some(scene), Some((world, share)), Some(sidebar)) => {
                scene.draw(painter, View { world, share, ours: session.seats() }, &sidebar)
            }
            (Some(scene), ..) => scene.draw_empty(painter),
            _ => Layout::whole(painter.size()),
        };
        card::draw_countdown(painter, &layout, session.status().countdown);
        self.overlay.draw(painter, &layout);
        if let Some(card) = self.card() {
            card.draw(painter, &layout);
        }
        if let Some(problems) = self.solo.as_ref().and_then(|solo| solo.problems.as_ref()) {
            card::draw_problems(painter, &layout, problems);
        }
    }

    fn finish(&mut self) -> Result<()> {
        if let Some(path) = &self.report {
            let json = serde_json::to_string(&self.connection.report())? + "\n";
            std::fs::write(path, json)
                .with_context(|| format!("can't write {}", path.display()))?;
        }
        // A server that closes after the run has ended has cut nobody off.
        let failure = self.disconnected.take().filter(|_| !self.connection.session.is_finished());
        failure.map_or(Ok(()), |failure| Err(failure.into()))
    }
}
