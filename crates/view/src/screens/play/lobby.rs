//! Between online runs: who is here, what they say, and what is played next.

use super::menus::Action;
use super::{Play, is_awaited};
use crate::input::Command;
use crate::menu::{Item, ROW_HEIGHT, step_through};
use crate::paint::{Colour, Face, Painter, TextStyle};
use crate::screens::{hint, practice};
use crate::ui::{self, Layout, Row, text_format, theme};
use glam::vec2;
use wingmate_protocol::{Phase, SeatStatus};
use wingmate_sim::{Difficulty, MAX_SEATS, Seat};

/// Left, top, width and height, in units from the middle of the window.
const SEATS: [f32; 4] = [-500.0, -244.0, 560.0, 144.0];
const TALK: [f32; 4] = [-500.0, -56.0, 560.0, 250.0];
const CHOICES: [f32; 4] = [106.0, -244.0, 400.0, 438.0];
const INVITE: [f32; 4] = [-500.0, 238.0, 1006.0, 44.0];

impl Play {
    fn openings(&self) -> Vec<practice::Opening> {
        let pack = self.connection.pack.as_ref();
        pack.map(|pack| practice::openings(&pack.rules)).unwrap_or_default()
    }

    /// Only a server's rooms have names.
    fn owners_title(&self) -> &'static str {
        if self.connection.session.status().room_name.is_empty() { "host" } else { "owner" }
    }

    fn bots(&self) -> usize {
        self.connection.session.status().pilots.iter().filter(|pilot| pilot.bot).count()
    }

    pub(super) fn lobby_items(&self) -> Vec<Item<Action>> {
        let session = &self.connection.session;
        let (status, openings) = (session.status(), self.openings());
        let opening = openings.iter().find(|opening| opening.from == status.choice.from);
        let opening = match opening {
            Some(opening) if opening.from.is_none() => "The start",
            Some(opening) => opening.phase.as_ref().unwrap_or(&opening.stage),
            None => status.choice.from.as_deref().unwrap_or_default(),
        };
        let owners = |item: Item<Action>, help: &str| match session.is_owner() {
            true => item.help(help),
            false => item.enabled(false).help(format!("The {} chooses this.", self.owners_title())),
        };
        let mut items = Vec::new();
        if !session.seats().is_empty() {
            let ready = Item::new(Action::Ready, "Ready").switch(!is_awaited(session));
            items.push(ready.help("The run starts when everyone is ready."));
        }
        if !status.is_taken_over {
            let game = Item::new(Action::Game, "Game")
                .choice(text_format::capitalised(&status.choice.game));
            items.push(owners(game, "Friends who lack a game are sent it."));
            items.push(owners(Item::difficulty(Action::Difficulty, status.choice.difficulty), ""));
            let start = Item::new(Action::Opening, "From").choice(opening);
            items.extend((openings.len() > 1).then(|| owners(start, "A later start is practice.")));
        }
        let bots = Item::new(Action::Bots, "Bots").choice(self.bots().to_string());
        items.push(owners(bots, "They give up their seats to people."));
        items.push(Item::new(Action::Chat, "Chat"));
        items.extend(self.guests_item().into_iter().chain(self.invite_item()));
        items.push(Item::new(Action::Options, "Settings"));
        let warning = if self.connection.hosting().is_some() {
            "This ends the game for everyone."
        } else {
            ""
        };
        items.push(Item::new(Action::Leave, "Leave").help(warning));
        items
    }

    /// The room answers with its new status, which is what everyone's lobby shows.
    pub(super) fn change_plan(&mut self, action: Action, steps: i32) {
        let (bots, openings) = (self.bots(), self.openings());
        let session = &mut self.connection.session;
        let (status, mut choice) = (session.status(), session.status().choice.clone());
        match action {
            Action::Game => {
                choice.game =
                    step_through(&status.games, &choice.game, steps).unwrap_or(choice.game);
                choice.from = None;
            }
            Action::Difficulty => {
                choice.difficulty =
                    step_through(&Difficulty::ALL, &choice.difficulty, steps).unwrap_or_default();
            }
            Action::Opening => {
                let starts: Vec<_> = openings.into_iter().map(|opening| opening.from).collect();
                choice.from = step_through(&starts, &choice.from, steps).flatten();
            }
            _ => {
                let counts = Vec::from_iter(0..=MAX_SEATS + bots - status.pilots.len());
                return session.set_bots(step_through(&counts, &bots, steps).unwrap_or(0) as u8);
            }
        }
        session.choose(choice);
    }

    /// What holds up the next run, unless that is ourselves.
    pub(super) fn waiting_for(&self) -> Option<String> {
        let session = &self.connection.session;
        let status = session.status();
        let missing = usize::from(status.players_wanted).saturating_sub(status.pilots.len());
        if status.phase == Phase::Lobby && missing > 0 {
            return Some(format!("Waiting for {missing} more to join."));
        }
        let slow =
            status.pilots.iter().filter(|pilot| !pilot.ready && pilot.connected && !pilot.bot);
        let names: Vec<&str> = slow.map(|pilot| pilot.name.as_str()).collect();
        (!is_awaited(session) && !names.is_empty())
            .then(|| format!("Waiting for {}.", names.join(", ")))
    }

    fn seat_row(&self, pilot: &SeatStatus) -> Row {
        let is_ours = self.connection.session.seats().contains(&pilot.seat);
        let ping = if pilot.bot { "bot".into() } else { format!("{} ms", pilot.ping_millis) };
        let remarks =
            [is_ours.then_some("you"), pilot.owner.then_some(self.owners_title()), Some(&ping)];
        let figure = match pilot {
            SeatStatus { bot: false, connected: false, .. } => "away",
            SeatStatus { bot: false, ready: false, .. } => "not ready",
            _ => "✔ READY",
        };
        Row::Pilot {
            seat: pilot.seat,
            name: pilot.name.clone(),
            remark: remarks.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
            figure: figure.into(),
        }
    }

    pub(super) fn draw_lobby(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter.size());
        let (unit, status) = (layout.unit, self.connection.session.status());
        let style = |face, height: f32, colour| TextStyle::new(face, height * unit, colour);
        painter.fill(layout.field, Colour::BLACK.faded(0.35));
        let game = self.connection.pack.as_ref().map_or("", |pack| &pack.rules.title);
        let title = if status.room_name.is_empty() { game } else { &status.room_name };
        let heading = style(Face::Display, 48.0, theme::INK);
        painter.text_within(
            &title.to_uppercase(),
            layout.at(vec2(-508.0, -298.0)),
            560.0 * unit,
            heading,
        );
        let waiting = match self.connection.is_interrupted {
            true => Some("Reconnecting…".into()),
            false => self.waiting_for(),
        };
        let (right, gold) = (layout.at(vec2(514.0, -282.0)), style(Face::Plain, 21.0, theme::GOLD));
        painter.text_within(&waiting.unwrap_or_default(), right, 440.0 * unit, gold.right());
        let watching = (status.spectators > 0).then(|| format!("{} watching", status.spectators));
        let facts =
            Vec::from_iter(status.is_locked.then(|| "Locked".into()).into_iter().chain(watching));
        let dim = style(Face::Plain, 19.0, theme::DIM_INK).right();
        painter.text(&facts.join("  ·  "), layout.at(vec2(514.0, -310.0)), dim);

        let [seats, talk, choices] = [SEATS, TALK, CHOICES].map(|place| layout.place(place));
        for area in [seats, talk, choices] {
            ui::draw_plate(painter, area.grown(14.0 * unit), theme::EDGE, unit);
        }
        for seat in Seat::all() {
            let pilot = status.pilots.iter().find(|pilot| pilot.seat == seat);
            let row = pilot.map_or(Row::EmptySeat(seat), |pilot| self.seat_row(pilot));
            let centre = seats.at(0.5, (seat.index() as f32 + 0.5) / MAX_SEATS as f32);
            row.draw(painter, centre, seats.size.x - 12.0 * unit, unit);
        }
        self.chat.draw_within(painter, talk, unit);
        let rows = layout.place([CHOICES[0], CHOICES[1], CHOICES[2], 10.0 * ROW_HEIGHT]);
        self.menu.draw(painter, rows, unit);
        self.menu.draw_help(painter, choices.at(0.5, 0.96), choices.size.x, unit);

        if let Some(shown) = self.invite() {
            let area = layout.place(INVITE);
            ui::draw_plate(painter, area.grown(14.0 * unit), theme::EDGE, unit);
            let advice = style(Face::Plain, 17.0, theme::DIM_INK).centred();
            painter.text_within(self.invite_advice(), area.at(0.5, 0.18), area.size.x, advice);
            let invite = style(Face::Plain, 19.0, theme::GOLD).centred();
            painter.text_within(&shown.reveal(), area.at(0.5, 0.8), area.size.x, invite);
        }
        if self.dialog.is_some() {
            return; // It has keys of its own.
        }
        let mut keys = self.menu.hints();
        keys.insert(keys.len() - 1, hint(Command::Chat, "chat"));
        ui::draw_keys(
            painter,
            &self.chat.hints().unwrap_or(keys),
            layout.at(vec2(0.0, 326.0)),
            unit,
        );
    }
}
