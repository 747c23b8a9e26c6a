//! The title screen, over a game played by bots.

use super::{
    Backdrop, Couch, HighScores, Join, Next, Notice, Options, Picker, Play, Replays, Screen,
    TickTimer, hint,
};
use crate::frame::Frame;
use crate::input::Command;
use crate::menu::{Item, Menu, Picked, ROW_HEIGHT};
use crate::paint::{Face, Painter, TextStyle};
use crate::ui::{self, Layout, theme};
use anyhow::{Error, Result};
use glam::vec2;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Couch,
    Host,
    Join,
    Scores,
    Replays,
    Options,
    Quit,
}

const ITEMS: [(Action, &str, &str); 8] = [
    (Action::Play, "Play", "Choose a game, and play it or practise."),
    (Action::Couch, "Couch co-op", "Up to four at this screen, offline or online."),
    (Action::Host, "Host online", "Open a lobby, and get an invite to send to friends."),
    (Action::Join, "Join online", "Take a friend's invite, or find a room on a server."),
    (Action::Scores, "High scores", "The best runs, each with its replay."),
    (Action::Replays, "Replays", "Every run is recorded. Watch one, or take it over."),
    (Action::Options, "Settings", "Name, sound, picture and controls."),
    (Action::Quit, "Quit", "Back to the desktop."),
];

#[derive(Default)]
pub struct Title {
    menu: Menu<Action>,
    tick_timer: TickTimer,
    ticks_shown: u32,
}

impl Screen for Title {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.ticks_shown += self.tick_timer.ticks_in(frame.elapsed, 1.0);
        let items = ITEMS.map(|(action, label, help)| match (action, frame.keys.guests.len()) {
            (Action::Couch, guests @ 1..) => {
                Item::new(action, format!("{label}: {} players", guests + 1)).help(help)
            }
            _ => Item::new(action, label).help(help),
        });
        let picked = self.menu.update(items.into(), frame);
        if frame.context.last_tick.is_some_and(|last| self.ticks_shown >= last.0) {
            return Ok(Next::Close);
        }
        let Some(Picked::Item(action, _)) = picked else {
            // One press too many on the way out of a game shouldn't end the program.
            if matches!(picked, Some(Picked::Back)) {
                self.menu.go_to(&Action::Quit);
            }
            return Ok(Next::Stay);
        };
        Ok(match action {
            Action::Play => Picker::open(frame),
            Action::Couch => Next::open(Couch::new(frame.keys)),
            Action::Host => Next::Wait(Box::new(|frame| {
                Some(match frame.demo.show_favourite(frame.settings, &frame.context.platform)? {
                    Ok(pack) => Play::host_here(pack, frame),
                    Err(why) => Next::open(Notice::new("Can't host", &Error::msg(why))),
                })
            })),
            Action::Join => Join::open(frame),
            Action::Scores => HighScores::open(frame.settings.game.clone(), frame),
            Action::Replays => Next::open(Replays::new(frame.context)),
            Action::Options => Next::open(Options::default()),
            Action::Quit => Next::Close,
        })
    }

    fn draw(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter.size());
        let (unit, at) = (layout.unit, |down: f32| layout.at(vec2(0.0, down)));
        for (offset, colour) in [(5.0, theme::ACCENT.faded(0.55)), (0.0, theme::INK)] {
            let style = TextStyle::new(Face::Display, 124.0 * unit, colour).centred();
            painter.text("WINGMATE", at(-245.0) + offset * unit, style);
        }
        let motto = TextStyle::new(Face::Plain, 26.0 * unit, theme::ACCENT).centred();
        painter.text("Nobody flies alone", at(-165.0), motto);

        let rows = layout.place([-170.0, -100.0, 340.0, ITEMS.len() as f32 * ROW_HEIGHT]);
        ui::draw_plate(painter, rows.grown(14.0 * unit), theme::EDGE, unit);
        self.menu.draw(painter, rows, unit);
        let foot = layout.place([-270.0, 256.0, 540.0, 78.0]);
        painter.panel(foot, 14.0 * unit, theme::PANEL.faded(0.75));
        self.menu.draw_help(painter, at(278.0), 520.0 * unit, unit);
        let keys = [
            (Command::labels(&[Command::Up, Command::Down]), "move"),
            hint(Command::Confirm, "choose"),
            hint(Command::Mute, "mute"),
        ];
        ui::draw_keys(painter, &keys, at(311.0), unit);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
