//! Who is playing at this screen, and with what.

use super::{Backdrop, Next, Screen, flying_hints};
use crate::frame::Frame;
use crate::input::{Command, Device, FlownShip, Input, Mode, Scheme, Source, labelled_for};
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::ui::{Card, Row, theme};
use anyhow::Result;
use wingmate_protocol::{MAX_NAME_CHARS, tidy_name};
use wingmate_sim::{MAX_SEATS, Seat};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Rename(usize),
    Dismiss,
}

pub struct Couch {
    /// The first player's, which can't join a second time.
    opener: Device,
    menu: Menu<Action>,
    rows: Vec<Row>,
}

impl Couch {
    pub fn new(input: &Input) -> Couch {
        let is_first = |device: &Device| input.player_of(*device) == Some(0);
        let opener =
            Some(input.last_device()).filter(is_first).unwrap_or(input.first_players_device);
        Couch { opener, menu: Menu::default(), rows: Vec::new() }
    }

    /// Fire takes a seat and bomb gives it up. True if this frame's press did either.
    fn seat_newcomer(&self, frame: &mut Frame) -> bool {
        let Some((device, source)) = frame.keys.pressed else { return false };
        let controls = &frame.settings.controls;
        let means =
            |device: Device, command| controls.sources(device.scheme(), command).contains(&source);
        let guests = &mut frame.keys.guests;
        let has_room = guests.len() + 1 < MAX_SEATS;
        if guests.contains(&device) && means(device, Command::Bomb) {
            guests.retain(|&guest| guest != device);
        } else if !guests.contains(&device)
            && device != self.opener
            && has_room
            && means(device, Command::Fire)
            && !matches!(source, Source::Mouse(_))
        {
            guests.push(device);
        } else {
            return false;
        }
        frame.speaker.play("menu_pick", 0.0);
        true
    }

    fn describe(&mut self, frame: &Frame) {
        let devices = [self.opener].into_iter().chain(frame.keys.guests.iter().copied());
        self.rows.clear();
        for (seat, device) in Seat::all().zip(devices) {
            self.rows.push(Row::Pilot {
                seat,
                name: tidy_name(frame.settings.name_of(seat.index()), seat),
                remark: frame.keys.name_of(device),
                figure: match device {
                    Device::Pad(place) if !frame.keys.pads.is_connected(place) => "AWAY".into(),
                    _ => String::new(),
                },
            });
            let ship = FlownShip::with_every_button();
            self.rows.push(Row::OwnKeys(None, labelled_for(seat.index(), || flying_hints(ship))));
        }
        self.rows.extend(Seat::all().skip(1 + frame.keys.guests.len()).map(Row::EmptySeat));
        let key = |scheme, command| {
            let first = frame.settings.controls.sources(scheme, command).first();
            first.map_or("none".into(), |source| source.label())
        };
        let keyboard =
            if self.opener == Device::Keyboard { Scheme::SecondKeyboard } else { Scheme::Keyboard };
        let offers = |command, [pad, keys]: [&'static str; 2]| {
            Row::Keys(vec![(key(Scheme::Pad, command), pad), (key(keyboard, command), keys)])
        };
        self.rows.push(offers(Command::Fire, ["a pad joins", "the keyboard joins"]));
        self.rows.push(offers(Command::Bomb, ["a pad leaves", "the keyboard leaves"]));
        self.rows.push(Row::Gap(6.0));
    }
}

impl Screen for Couch {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        if self.menu.mode() == Mode::Menu && self.seat_newcomer(frame) {
            return Ok(Next::Stay);
        }
        self.describe(frame);
        let players = 1 + frame.keys.guests.len();
        let names = Seat::all().take(players).map(|seat| {
            let player = seat.index();
            Item::new(Action::Rename(player), format!("Player {}'s name", player + 1)).entry(
                frame.settings.name_of(player),
                &tidy_name("", seat),
                MAX_NAME_CHARS,
            )
        });
        let mut items: Vec<_> = [Item::back("Done")].into_iter().chain(names).collect();
        items.extend((players > 1).then(|| Item::new(Action::Dismiss, "Play alone again")));
        match self.menu.update(items, frame) {
            Some(Picked::Back) => return Ok(Next::Close),
            Some(Picked::Text(Action::Rename(player), name)) => frame.settings.rename(player, name),
            Some(_) => frame.keys.guests.clear(),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let card = Card { rows: self.rows.clone(), ..Card::new("Couch co-op", theme::ACCENT) };
        self.menu.draw_in(painter, card);
    }

    fn title(&self) -> String {
        "Couch co-op".into()
    }

    fn mode(&self) -> Mode {
        self.menu.mode()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
