//! Playing: alone, as a host, or as a guest. All three are one session in one room.

mod attack_log;
mod chat;
mod dialog;
mod ghost;
mod guests;
mod guidance;
mod idle_watch;
mod invite_dialog;
mod invites;
mod knocks;
mod leaving;
mod lobby;
mod lobby_view;
mod menus;
mod namesakes;
mod naming;
mod own_ships;
mod pausing;
mod roster;
mod scoring;
mod signals;
mod solo;
mod start;
mod watching;

pub use start::Pilots;

use super::{Backdrop, Next, Screen, Stack, StackChange};
use crate::bot_game::BotGame;
use crate::frame::{Context, Frame};
use crate::input::{Command, FlownShip, Input, Mode, room_beside_thumbs};
use crate::menu::Menu;
use crate::online::{Connection, Disconnected, Report};
use crate::paint::{Area, Painter};
use crate::platform::Pending;
use crate::scene::{Names, NetOverlay, Scene, Sidebar, WorldView, draw_author_overlay};
use crate::ui::{self, Layout};
use anyhow::Result;
use attack_log::AttackLog;
use chat::Chat;
use dialog::Dialog;
use ghost::Ghost;
use leaving::Exit;
use menus::{Action, Stage};
use namesakes::distinct_name;
use naming::Naming;
use roster::Roster;
use scoring::Scoring;
use signals::Signals;
use solo::Solo;
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_bot::Bot;
use wingmate_protocol::{Invite, JoinIntent, Phase, SeatStatus, Session, Status, Time, Traffic};
use wingmate_sim::{Event, Seat, World};

pub struct Play {
    connection: Connection,
    /// A guest's invite. It may be a whole server's, so it is never shown as it is.
    came_by: Option<Invite>,
    /// What a guest asked of that invite's server.
    intent: JoinIntent,
    /// By the command line. The settings may ask for that too.
    pub is_announced: bool,
    /// By the command line too. A room whose first game lacks it is left, with that reason.
    pub required_ship: Option<String>,
    /// Each by its id, with whether the host has been asked.
    seen_knocks: BTreeMap<u64, bool>,
    /// The last run in which our ship has been seen to move.
    flown_run: Option<u32>,
    /// As soon as the room has one.
    wants_invite_copied: bool,
    /// With what it is called.
    copying: Option<(&'static str, Pending<Result<(), String>>)>,
    is_in_browser: bool,
    solo: Option<Solo>,
    ghost: Option<Ghost>,
    scene: Option<Scene>,
    /// Of the chosen game, in the lobby.
    preview: Option<BotGame>,
    /// Where the field was last drawn, in the window's points.
    field_on_screen: Option<Area>,
    bot: Option<Bot>,
    /// Nobody is at the keys: it readies itself, and closes when the run ends.
    is_unattended: bool,
    /// Kept after a pilot leaves, for the results.
    names: Names,
    disconnected: Option<Disconnected>,
    scoring: Scoring,
    /// For a game whose attacks have cards.
    attack_log: Option<AttackLog>,
    overlay: NetOverlay,
    chat: Chat,
    roster: Roster,
    naming: Naming,
    signals: Signals,
    /// What the room was last told, in which run and on which connection.
    pause_asked: Option<(Option<u32>, u32, bool)>,
    stage: Stage,
    stage_began: Time,
    menu: Menu<Action>,
    is_menu_open: bool,
    dialog: Option<Dialog>,
    /// To be taken once the run has been scored.
    exit: Option<Exit>,
    /// The run whose results have been left for the lobby.
    dismissed_run: Option<u32>,
    /// The settings, in front of a room that still has to be kept up with.
    above: Option<Stack>,
    /// The window has lost the keyboard, so a solo run waits, even one that starts by itself.
    is_away: bool,
}

/// Whether the room is between runs, and one of our seats isn't ready for the next.
fn is_awaited(session: &Session) -> bool {
    let status = session.status();
    !matches!(status.phase, Phase::Playing { .. })
        && status.pilots.iter().any(|pilot| !pilot.ready && session.seats().contains(&pilot.seat))
}

/// The people who have seats at other screens.
fn other_people(session: &Session) -> impl Iterator<Item = &SeatStatus> {
    session.status().pilots.iter().filter(|it| !it.bot && !session.seats().contains(&it.seat))
}

impl Play {
    fn new(connection: Connection, pilots: &Pilots, context: &Context) -> Play {
        Play {
            connection,
            came_by: None,
            intent: JoinIntent::Join,
            is_announced: false,
            required_ship: None,
            seen_knocks: BTreeMap::new(),
            flown_run: None,
            copying: None,
            is_in_browser: context.is_in_browser,
            wants_invite_copied: false,
            solo: None,
            ghost: None,
            scene: None,
            preview: None,
            field_on_screen: None,
            bot: pilots.bot.map(Bot::with_skill),
            is_unattended: pilots.bot.is_some() || context.last_tick.is_some(),
            names: Names::default(),
            disconnected: None,
            scoring: Scoring::default(),
            attack_log: None,
            overlay: NetOverlay::default(),
            chat: Chat::default(),
            roster: Roster::default(),
            naming: Naming::of(pilots),
            signals: Signals::default(),
            pause_asked: None,
            stage: Stage::Connecting,
            stage_began: Time(0),
            menu: Menu::default(),
            is_menu_open: false,
            dialog: None,
            exit: None,
            dismissed_run: None,
            above: None,
            is_away: false,
        }
    }

    fn follow_focus(&mut self, frame: &Frame) {
        self.is_away &= frame.keys.pressed.is_none() && !frame.keys.has_tapped;
        for command in frame.commands {
            match command {
                Command::LostFocus => self.is_away = true,
                Command::GainedFocus => self.is_away = false,
                Command::Overlay => self.overlay.is_shown ^= true,
                _ => {}
            }
        }
        let is_helpless = self.is_away || frame.commands.contains(&Command::LostPad);
        self.is_menu_open |= is_helpless && self.solo.is_some() && !self.is_unattended;
    }

    /// For a pack that is being edited.
    fn pause_if_abandoned(&mut self, frame: &mut Frame) {
        let Some(solo) = self.solo.as_mut().filter(|_| !self.is_unattended) else { return };
        solo.has_gone_back &= self.is_menu_open;
        if solo.go_back_if_abandoned(&mut self.connection, frame.context) {
            self.is_menu_open = true;
            self.play(frame);
        }
    }

    fn play(&mut self, frame: &mut Frame) {
        let received = self.connection.receive(frame.now, frame.elapsed, &frame.context.platform);
        if let Err(refusal) = self.check_required_ship() {
            self.disconnected = Some(refusal);
            return;
        }
        self.ask_for_pause();
        let session = &mut self.connection.session;
        if self.is_unattended && session.view().is_none() && is_awaited(session) {
            session.set_ready(true);
        }
        if let Some(scene) = &self.scene {
            frame.keys.offer_picker.follow(&scene.offers, &frame.pointer);
        }
        let ours = session.seats().to_vec();
        session.advance(*received.as_ref().unwrap_or(&frame.now), |seat, world, rules| {
            match &mut self.bot {
                Some(bot) => bot.controls(world, rules, seat),
                None => {
                    let player = player_in(seat, &ours).unwrap_or(0);
                    frame
                        .keys
                        .follow(player, FlownShip::of(seat, world, rules, self.field_on_screen));
                    frame.keys.take_controls(player)
                }
            }
        });
        let is_in_play =
            |(world, _): (&World, f32)| world.present().any(|it| ours.contains(&it.seat));
        if self.solo.is_none()
            && self.flown_run != session.run_number()
            && session.lead() > 0
            && session.view().is_some_and(is_in_play)
        {
            self.flown_run = session.run_number();
            tracing::info!("flying");
        }
        let status @ Status { pilots, departed, .. } = session.status();
        pilots.iter().for_each(|it| self.names[it.seat.index()] = distinct_name(status, it));
        departed.iter().for_each(|(seat, name)| self.names[seat.index()].clone_from(name));
        let notices = self.roster.follow(session).into_iter().map(chat::notice);
        self.chat.hear(notices.chain(session.take_chat()).collect(), frame);
        self.hear_signals(frame);
        self.connection.send();
        let traffic = || self.connection.traffic().unwrap_or_default();
        self.overlay.follow(frame.now, &self.connection.session, traffic);
        self.disconnected = received.err();
    }

    fn keep_score(&mut self, is_over: bool, frame: &mut Frame) {
        let Connection { session, pack: Some(pack), .. } = &self.connection else { return };
        let Some(world) = session.confirmed() else { return };
        let was_reloaded = self.solo.as_ref().is_some_and(|solo| solo.was_reloaded);
        let platform = &frame.context.platform;
        if !session.is_finished() {
            self.scoring.follow(session, world, pack, platform);
        } else if is_over && !was_reloaded {
            self.scoring.submit(session, &self.names, self.connection.replay(), platform);
        }
    }

    fn animate(&mut self, frame: &mut Frame) {
        frame.keys.touch.flight.fit(self.rules().and_then(|rules| self.own_ship(rules)));
        let Connection { session, pack: Some(pack), .. } = &mut self.connection else { return };
        self.scene.take_if(|scene| !Arc::ptr_eq(&scene.rules, &pack.rules));
        let scene = self.scene.get_or_insert_with(|| Scene::of(pack));
        let ticks = if session.is_paused() { 0.0 } else { frame.elapsed.as_ticks() as f32 };
        let events = session.take_events();
        scene.corrections = session.corrections();
        match session.view().filter(|_| self.stage != Stage::Lobby) {
            Some((world, _)) => {
                scene.animate(&events, world, ticks);
                scene.ghosts =
                    self.ghost.as_mut().map(|ghost| ghost.follow(world)).unwrap_or_default();
                // The music plays on under the settings, so that its volume can be judged.
                scene.play_music(frame.speaker, world, session.is_paused() && self.above.is_none());
                if !session.is_paused() {
                    scene.play_sounds(frame.speaker, &events, world);
                    events.iter().for_each(|&event| rumble(event, session.seats(), frame.keys));
                }
            }
            None if self.stage == Stage::Lobby => {
                self.preview.take_if(|preview| !Arc::ptr_eq(&preview.pack, pack));
                let preview = self.preview.get_or_insert_with(|| BotGame::of(pack.clone()));
                preview.update(frame.elapsed, frame.speaker);
            }
            None => scene.play_usual_theme(frame.speaker),
        }
    }

    fn sidebar(&self, scene: &Scene) -> Sidebar {
        let session = &self.connection.session;
        let ping = |traffic: Traffic| {
            (
                if traffic.is_relayed { "relayed" } else { "ping" },
                format!("{} ms", traffic.round_trip_millis),
            )
        };
        let lead = self.ghost.as_ref().zip(session.view());
        let lead = lead.map(|(ghost, (world, _))| ("vs ghost", ghost.lead(world)));
        let daily = session.status().choice.is_daily.then(|| ("run", "daily".into()));
        let figures =
            self.connection.traffic().map(ping).into_iter().chain(lead).chain(daily).collect();
        Sidebar {
            names: self.names.clone(),
            high_score: self.scoring.high_score.filter(|_| scoring::counts(session)),
            attacks: self.attack_log.as_ref().map(|log| log.history.clone()),
            figures,
            hints: self.panel_hints(&scene.rules),
            callouts: self.callouts(),
        }
    }
}

/// Which of the players at this screen has `seat`.
fn player_in(seat: Seat, ours: &[Seat]) -> Option<usize> {
    ours.iter().position(|&own| own == seat)
}

fn rumble(event: Event, ours: &[Seat], input: &mut Input) {
    let (seat, strength, millis) = match event {
        Event::ShipDown { seat, .. } => (seat, 1.0, 500),
        Event::Bombed { seat, .. } => (seat, 0.5, 400),
        Event::ShipHit { seat, .. } | Event::ShieldLost { seat, .. } => (seat, 0.7, 180),
        Event::Revived { seat, .. } => (seat, 0.3, 120),
        _ => return,
    };
    if let Some(player) = player_in(seat, ours) {
        input.rumble(player, strength, millis);
    }
}

impl Screen for Play {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.follow_focus(frame);
        let next = match &mut self.above {
            Some(above) => {
                if matches!(above.update(frame)?, StackChange::Emptied) {
                    self.above = None;
                }
                Next::Stay
            }
            None => self.listen(frame),
        };
        if !matches!(next, Next::Stay) {
            return Ok(next);
        }
        if let Some(solo) = &mut self.solo {
            solo.reload_if_saved(&mut self.connection, frame.context);
        }
        if self.disconnected.is_none() {
            self.play(frame);
            self.pause_if_abandoned(frame);
        } else {
            self.connection.close();
        }
        self.follow_stage(frame);
        self.follow_names(frame);
        self.follow_hosting(frame);
        self.follow_knocks(frame);
        if let Some(failure) = self.connection.take_recording_failure() {
            frame.toasts.warn(failure);
        }
        self.follow_copying(frame);
        self.animate(frame);
        let is_over = (self.connection.session.is_settled() || self.disconnected.is_some())
            && !self.connection.is_writing_replay();
        self.keep_score(is_over, frame);
        self.count_attacks(&frame.context.platform);
        if let Some(exit) = self.exit.filter(|_| is_over) {
            return Ok(exit.take(frame));
        }

        let has_nobody_to_tell = self.disconnected.is_some() && !frame.context.is_seen;
        Ok(if is_over && (has_nobody_to_tell || self.is_unattended) {
            Next::Close
        } else {
            Next::Stay
        })
    }

    fn draw(&mut self, painter: &mut Painter) {
        let sidebar = self.scene.as_ref().map(|scene| self.sidebar(scene));
        let session = &self.connection.session;
        let view = session.view().filter(|_| self.stage != Stage::Lobby);
        let layout = match (&mut self.scene, view, sidebar) {
            (Some(scene), Some((world, share)), Some(sidebar)) => {
                let view = WorldView { world, share, ours: session.seats() };
                let layout =
                    scene.draw_within(painter, room_beside_thumbs(painter), view, &sidebar);
                self.field_on_screen = Some(painter.in_points(layout.field));
                layout
            }
            (Some(scene), ..) if self.stage != Stage::Lobby => scene.draw_empty(painter),
            _ => Layout::for_menus(painter),
        };
        match self.scene.as_ref().zip(view) {
            Some((scene, (world, _))) if self.solo.is_some() && self.overlay.is_shown => {
                draw_author_overlay(painter, &layout, world, &scene.rules);
            }
            _ => self.overlay.draw(painter, &layout),
        }
        ui::draw_countdown(painter, &layout, session.countdown());
        self.draw_guidance(painter, &layout);
        match &mut self.above {
            Some(above) => above.top().draw(painter),
            None => self.draw_menus(painter, &layout),
        }
        self.naming.draw(painter);
        if let Some(problems) = self.solo.as_ref().and_then(|solo| solo.problems.as_ref()) {
            ui::draw_problems(painter, &layout, problems);
        }
    }

    fn title(&self) -> String {
        if let Some(above) = &self.above {
            return above.title();
        }
        if self.naming.is_asking() {
            return "Your name".into();
        }
        if let Some(card) = self.dialog_card() {
            return card.heading;
        }
        let game = self.connection.pack.as_ref().map_or("", |pack| &pack.rules.title);
        match self.stage {
            Stage::Flying => game.into(),
            Stage::Connecting | Stage::Disconnected => format!("{:?}", self.stage),
            stage => format!("{game} ({stage:?})"),
        }
    }

    fn mode(&self) -> Mode {
        match &self.above {
            Some(above) => above.mode(),
            None if self.chat.is_open() || self.naming.is_asking() => Mode::Typing,
            None if self.stage == Stage::Flying => Mode::Flying,
            None => Mode::Menu,
        }
    }

    fn backdrop(&self) -> Backdrop {
        // A page would have to download the demo's game, ahead of the room's.
        let has_demo = !(self.is_unattended || self.is_in_browser);
        if self.scene.is_none() && has_demo { Backdrop::Demo } else { Backdrop::Own }
    }

    fn may_close(&mut self) -> bool {
        self.may_quit()
    }

    fn report(&self) -> Option<Report> {
        Some(self.connection.report())
    }

    fn finish(&mut self) -> Result<()> {
        // A server that closes after the run has ended has cut nobody off.
        let failure = self.disconnected.take().filter(|_| !self.connection.session.is_finished());
        failure.map_or(Ok(()), |failure| Err(failure.into()))
    }
}
