//! The title screen, over a game played by bots.

use super::{
    Backdrop, Couch, HighScores, Join, Next, Notice, Options, Picker, Play, Replays, Screen,
    TickTimer, hint,
};
use crate::frame::Frame;
use crate::input::Command;
use crate::menu::{Item, Menu, Picked, ROW_HEIGHT};
use crate::paint::{Face, Painter, TextStyle};
use crate::platform::Request;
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
    OpenFile,
    Options,
    FullScreen,
    Quit,
}

const ITEMS: [(Action, &str, &str); 10] = [
    (Action::Play, "Play", "Choose a game, and play it or practise."),
    (Action::Couch, "Couch co-op", "Up to four at this screen, offline or online."),
    (Action::Host, "Host online", "Open a lobby, and get an invite to send to friends."),
    (Action::Join, "Join online", "Take a friend's invite, or find a room on a server."),
    (Action::Scores, "High scores", "The best runs, each with its replay."),
    (Action::Replays, "Replays", "Every run is recorded. Watch one, or take it over."),
    (Action::OpenFile, "Open a replay", "Choose a .wmr file, or drop one on this page."),
    (Action::Options, "Settings", "Name, sound, picture and controls."),
    (Action::FullScreen, "Full screen", "Or back from it."),
    (Action::Quit, "Quit", "Back to the desktop."),
];

/// Of the items, on any platform.
const ROWS: f32 = 8.0;

impl Action {
    fn is_offered(self, is_in_browser: bool) -> bool {
        match self {
            Action::Host | Action::Quit => !is_in_browser,
            Action::OpenFile | Action::FullScreen => is_in_browser,
            _ => true,
        }
    }
}

#[derive(Default)]
pub struct Title {
    menu: Menu<Action>,
    tick_timer: TickTimer,
    ticks_shown: u32,
}

impl Screen for Title {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.ticks_shown += self.tick_timer.ticks_in(frame.elapsed, 1.0);
        let offered =
            ITEMS.into_iter().filter(|(it, ..)| it.is_offered(frame.context.is_in_browser));
        let items = offered.map(|(action, label, help)| match (action, frame.keys.guests.len()) {
            (Action::Couch, guests @ 1..) => {
                Item::new(action, format!("{label}: {} players", guests + 1)).help(help)
            }
            _ => Item::new(action, label).help(help),
        });
        let picked = self.menu.update(items.collect(), frame);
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
            Action::OpenFile => {
                frame.context.platform.send(Request::ChooseReplayFile);
                Next::Stay
            }
            Action::FullScreen => {
                frame.settings.full_screen ^= true;
                Next::Stay
            }
            Action::Quit => Next::Close,
        })
    }

    fn draw(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter);
        let (unit, form) = (layout.unit, painter.display.form);
        // In a short window the name and the foot are beside the menu.
        let (across, menu_left) = form.pick([(0.0, -170.0), (-185.0, 30.0), (0.0, -170.0)]);
        let at = |down: f32| layout.at(vec2(across, down));
        let [name_height, name_down, motto_down, menu_down, foot_down, foot_width] = form.pick([
            [124.0, -245.0, -165.0, -100.0, 256.0, 540.0],
            [66.0, -70.0, -18.0, -160.0, 60.0, 370.0],
            [72.0, -250.0, -194.0, -125.0, 236.0, 416.0],
        ]);
        for (offset, colour) in [(name_height / 25.0, theme::ACCENT.faded(0.55)), (0.0, theme::INK)]
        {
            let style = TextStyle::new(Face::Display, name_height * unit, colour).centred();
            painter.text("WINGMATE", at(name_down) + offset * unit, style);
        }
        let motto = TextStyle::new(Face::Plain, 26.0 * unit, theme::ACCENT).centred();
        painter.text("Nobody flies alone", at(motto_down), motto);

        let rows = layout.place([menu_left, menu_down, 340.0, ROWS * ROW_HEIGHT]);
        ui::draw_plate(painter, rows.grown(14.0 * unit), theme::EDGE, unit);
        self.menu.draw(painter, rows, unit);
        if painter.display.is_touched {
            return; // There is no cursor to explain.
        }
        let foot = layout.place([across - foot_width / 2.0, foot_down, foot_width, 78.0]);
        painter.panel(foot, 14.0 * unit, theme::PANEL.faded(0.75));
        self.menu.draw_help(painter, at(foot_down + 22.0), (foot_width - 20.0) * unit, unit);
        let keys = [
            (Command::labels(&[Command::Up, Command::Down]), "move"),
            hint(Command::Confirm, "choose"),
            hint(Command::Mute, "mute"),
        ];
        ui::draw_keys(painter, &keys, at(foot_down + 55.0), unit);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
