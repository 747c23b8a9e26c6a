//! How the lobby looks: who is here, what is to be played, what they say, the menu and the invite.

use super::Play;
use crate::input::{Command, FlownShip};
use crate::menu::ROW_HEIGHT;
use crate::online::path_name;
use crate::paint::{Area, Face, Form, Painter, TextStyle};
use crate::screens::{choosing, flying_hints, hint};
use crate::ui::{self, Layout, Row, text_format, theme};
use glam::{Vec2, vec2};
use wingmate_protocol::SeatStatus;
use wingmate_sim::rules::ShipChoice;
use wingmate_sim::{MAX_SEATS, Rules, Seat};

/// In units from the middle of the window. An area is its left, top, width and height.
struct Places {
    heading: [f32; 4],
    /// The right ends of the lines that say who is awaited, and who watches.
    waiting: Vec2,
    facts: Vec2,
    seats: [f32; 4],
    /// Beside [`PICTURE`].
    about: [f32; 4],
    talk: [f32; 4],
    choices: [f32; 4],
    /// A phone has no room for it, and its menu copies it.
    invite: Option<[f32; 4]>,
    keys_down: f32,
}

/// Where bots show the chosen game, in each form.
const PICTURE: [[f32; 4]; 3] =
    [[-512.0, -78.0, 196.0, 146.0], [-390.0, 6.0, 108.0, 80.0], [-208.0, -122.0, 92.0, 70.0]];

const PLACES: [Places; 3] = [
    Places {
        heading: [-508.0, -322.0, 560.0, 48.0],
        waiting: vec2(514.0, -282.0),
        facts: vec2(514.0, -310.0),
        seats: [-500.0, -244.0, 560.0, 144.0],
        about: [-300.0, -76.0, 372.0, 142.0],
        talk: [-500.0, 94.0, 560.0, 100.0],
        choices: [106.0, -244.0, 400.0, 438.0],
        invite: Some([-500.0, 232.0, 1006.0, 58.0]),
        keys_down: 330.0,
    },
    Places {
        heading: [-334.0, -208.0, 340.0, 32.0],
        waiting: vec2(390.0, -182.0),
        facts: vec2(390.0, -205.0),
        seats: [-378.0, -148.0, 392.0, 132.0],
        about: [-272.0, 6.0, 298.0, 80.0],
        talk: [-378.0, 108.0, 392.0, 75.0],
        choices: [52.0, -148.0, 326.0, 330.0],
        invite: None,
        keys_down: 208.0,
    },
    Places {
        heading: [-156.0, -354.0, 360.0, 34.0],
        waiting: vec2(208.0, -306.0),
        facts: vec2(-100.0, -306.0),
        seats: [-196.0, -274.0, 392.0, 132.0],
        about: [-106.0, -122.0, 314.0, 70.0],
        talk: [-196.0, -32.0, 392.0, 50.0],
        choices: [-196.0, 54.0, 392.0, 268.0],
        invite: None,
        keys_down: 349.0,
    },
];

impl Play {
    fn rules_with_ship_choice(&self) -> Option<&Rules> {
        self.rules().filter(|rules| rules.ship_choices.len() > 1)
    }

    fn chosen_ship(&self, pilot: &SeatStatus) -> Option<&ShipChoice> {
        choosing::named_ship(self.rules_with_ship_choice()?, pilot.ship.as_ref()?)
    }

    fn seat_row(&self, pilot: &SeatStatus) -> Row {
        let is_ours = self.connection.session.seats().contains(&pilot.seat);
        let ping = if pilot.bot {
            "bot".into()
        } else {
            format!("{} ms {}", pilot.ping_millis, path_name(pilot.is_relayed))
        };
        // A host at home is where the room is, and has no path to it.
        let is_the_host = pilot.owner && self.connection.session.status().room_name.is_empty();
        let ship = self.chosen_ship(pilot);
        let remarks = [
            ship.map(|ship| &*ship.title),
            is_ours.then_some("you"),
            pilot.owner.then_some(self.owners_title()),
            (!is_the_host).then_some(&*ping),
        ];
        let figure = match pilot {
            SeatStatus { bot: false, connected: false, .. } => "away",
            SeatStatus { bot: false, ready: false, .. } => "not ready",
            _ => "✔ READY",
        };
        let pilots = &self.connection.session.status().pilots;
        let has_namesake = pilots.iter().any(|it| it.name == pilot.name && it.key != pilot.key);
        let tag = pilot.key.filter(|_| has_namesake).map(|key| format!(" {}", key.tag()));
        Row::Pilot {
            seat: pilot.seat,
            name: self.names[pilot.seat.index()].clone() + &tag.unwrap_or_default(),
            remark: remarks.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
            figure: figure.into(),
        }
    }

    pub(super) fn draw_lobby(&mut self, painter: &mut Painter) {
        let (layout, places) = (Layout::for_menus(painter), painter.display.form.pick(PLACES));
        self.preview.iter_mut().for_each(|preview| preview.draw_within(painter, &PICTURE));
        let (unit, status) = (layout.unit, self.connection.session.status());
        self.draw_lobby_heading(painter, &layout, &places);
        let [seats, talk, choices] =
            [places.seats, places.talk, places.choices].map(|it| layout.place(it));
        for area in [seats, talk, choices] {
            ui::draw_plate(painter, area.grown(14.0 * unit), theme::EDGE, unit);
        }
        for seat in Seat::all() {
            let pilot = status.pilots.iter().find(|pilot| pilot.seat == seat);
            let row = pilot.map_or(Row::EmptySeat(seat), |pilot| self.seat_row(pilot));
            let centre = seats.at(0.5, (seat.index() as f32 + 0.5) / MAX_SEATS as f32);
            let inset = self.rules_with_ship_choice().map_or(0.0, |_| 40.0 * unit);
            row.draw(
                painter,
                centre + Vec2::X * inset / 2.0,
                seats.size.x - 12.0 * unit - inset,
                unit,
            );
            if let Some((scene, choice)) = self
                .preview
                .as_ref()
                .map(|it| &it.scene)
                .zip(pilot.and_then(|it| self.chosen_ship(it)))
                && let Some(ship) = scene.rules.ships.get(choice.ship)
            {
                let at = centre.with_x(seats.corner.x + 20.0 * unit);
                scene.draw_ship_icon(painter, seat, ship, at, 36.0 * unit);
            }
        }
        self.draw_about(painter, layout.place(places.about), unit);
        self.chat.draw_within(painter, talk, unit);
        let height = (places.choices[3] / ROW_HEIGHT).floor() * ROW_HEIGHT * unit;
        self.menu.draw(painter, Area { size: vec2(choices.size.x, height), ..choices }, unit);
        let below = vec2(
            choices.at(0.5, 1.0).x,
            (choices.at(0.5, 1.0).y + choices.corner.y + height) / 2.0,
        );
        draw_help(painter, self.menu.help(), below + Vec2::Y * 3.0 * unit, choices.size.x, unit);
        if let Some(place) = places.invite {
            self.draw_invite(painter, layout.place(place), unit);
        }
        if self.dialog.is_some() {
            return; // It has keys of its own.
        }
        let mut keys = self.menu.hints();
        keys.insert(keys.len() - 1, hint(Command::Chat, "chat"));
        let foot = layout.at(vec2(0.0, places.keys_down));
        ui::draw_keys(painter, &self.chat.hints().unwrap_or(keys), foot, unit);
    }

    /// What the chosen game and mode are, and our keys in it.
    fn draw_about(&self, painter: &mut Painter, area: Area, unit: f32) {
        let Some(pack) = &self.connection.pack else { return };
        let mode = self.connection.session.status().choice.mode.as_deref();
        let mode = choosing::named_mode(&pack.rules, mode).filter(|mode| !mode.about.is_empty());
        let mode = mode.map(|mode| format!("{}: {}", mode.title, mode.about)).unwrap_or_default();
        let is_wide = painter.display.form == Form::Wide;
        let (height, pitch) = if is_wide { (17.0, 21.0) } else { (14.0, 17.0) };
        let style = |colour| TextStyle::new(Face::Plain, height * unit, colour);
        // A phone has room for one, and its menu describes the mode.
        let mode = if is_wide { mode } else { String::new() };
        let texts = [(&pack.art.scenery.caption, theme::INK), (&mode, theme::GOLD)];
        let lines =
            texts.into_iter().filter(|(text, _)| !text.is_empty()).flat_map(|(text, colour)| {
                let lines = painter.wrap(&choosing::shortened(text), area.size.x, style(colour));
                lines.into_iter().map(move |line| (line, colour))
            });
        let has_keys = is_wide && !painter.display.is_touched;
        let room = (area.size.y / (pitch * unit)) as usize - usize::from(has_keys);
        for (row, (line, colour)) in (0u8..).zip(lines.take(room).collect::<Vec<_>>()) {
            let at = area.corner + Vec2::Y * (f32::from(row) + 0.5) * pitch * unit;
            painter.text(line.trim_end(), at, style(colour));
        }
        if has_keys {
            let keys = flying_hints(FlownShip::as_written(&pack.rules.ship));
            let left = area.at(0.0, 1.0) - Vec2::Y * 10.0 * unit;
            ui::draw_keys_within(painter, &keys, left, area.size.x, 0.85 * unit);
        }
    }

    fn draw_lobby_heading(&self, painter: &mut Painter, layout: &Layout, places: &Places) {
        let (unit, status) = (layout.unit, self.connection.session.status());
        let game = self.connection.pack.as_ref().map_or("", |pack| &pack.rules.title);
        let title = if status.room_name.is_empty() { game } else { &status.room_name };
        let area = layout.place(places.heading);
        let heading = TextStyle::new(Face::Display, area.size.y, theme::INK);
        painter.text_within(&title.to_uppercase(), area.at(0.0, 0.5), area.size.x, heading);
        let waiting = match self.connection.is_interrupted {
            true => Some("Reconnecting…".into()),
            false if self.is_watching() => Some("You are watching.".into()),
            false => self.waiting_for(),
        };
        let [waiting_width, facts_width] =
            painter.display.form.pick([[440.0; 2], [370.0; 2], [296.0, 110.0]]);
        let gold = TextStyle::new(Face::Plain, 21.0 * unit, theme::GOLD).right();
        painter.text_within(
            &waiting.unwrap_or_default(),
            layout.at(places.waiting),
            waiting_width * unit,
            gold,
        );
        let names: Vec<&str> = status.spectator_names.iter().map(String::as_str).collect();
        let watching = (status.spectators > 0).then(|| match names.len() {
            count @ 1..=3 if count == usize::from(status.spectators) => {
                format!("{} watching", text_format::all_of(&names))
            }
            _ => format!("{} watching", status.spectators),
        });
        let facts =
            Vec::from_iter(status.is_locked.then(|| "Locked".into()).into_iter().chain(watching));
        let dim = TextStyle::new(Face::Plain, 19.0 * unit, theme::DIM_INK).right();
        painter.text_within(&facts.join("  ·  "), layout.at(places.facts), facts_width * unit, dim);
    }

    fn draw_invite(&self, painter: &mut Painter, area: Area, unit: f32) {
        let Some(invite) = self.invite() else { return };
        ui::draw_plate(painter, area.grown(12.0 * unit), theme::EDGE, unit);
        let advice = TextStyle::new(Face::Plain, 17.0 * unit, theme::DIM_INK).centred();
        let gold = TextStyle::new(Face::Plain, 19.0 * unit, theme::GOLD).centred();
        let mut lines = vec![(self.invite_advice().into(), advice)];
        lines.extend(self.link().into_iter().chain([invite.reveal()]).map(|text| (text, gold)));
        for (index, (text, style)) in lines.iter().enumerate() {
            let down = (index as f32 + 0.5) / lines.len() as f32;
            painter.text_within(text, area.at(0.5, down), area.size.x, *style);
        }
    }
}

/// What a pack says of a ship or a mode may need two lines.
fn draw_help(painter: &mut Painter, help: &str, centre: Vec2, width: f32, unit: f32) {
    let style = |height: f32| TextStyle::new(Face::Plain, height * unit, theme::DIM_INK).centred();
    let lines = painter.wrap(help, width, style(15.0));
    let [first, rest @ ..] = &lines[..] else { return };
    if rest.is_empty() {
        painter.text_within(help, centre, width, style(17.0));
        return;
    }
    let rest = rest.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
    for (line, down) in [(first.trim(), -8.0), (&rest, 9.0)] {
        painter.text_within(line, centre + Vec2::Y * down * unit, width, style(15.0));
    }
}
