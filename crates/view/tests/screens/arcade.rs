//! Players at their screens, on a clock of the test's own.

use crate::platform::MemoryPlatform;
use glam::Vec2;
use std::sync::mpsc::Receiver;
use wingmate_protocol::Time;
use wingmate_replay::Playback;
use wingmate_view::input::{Button, InputEvent, Key, MouseButton, PadId, Touch, TouchPhase};
use wingmate_view::paint::{Backend, DrawList, Painter, WindowSize};
use wingmate_view::platform::{Platform, Request};
use wingmate_view::screens::Title;
use wingmate_view::settings::Settings;
use wingmate_view::{AfterUpdate, App, Context};

struct Window {
    app: App,
    requests: Receiver<Request>,
    painter: Painter,
    has_closed: bool,
}

#[derive(Default)]
pub struct Arcade {
    windows: Vec<Window>,
    /// The window that is used and looked at.
    pub focus: usize,
    pub platform: MemoryPlatform,
    now: Time,
    pads_plugged_in: u32,
    /// In points. With one, windows are pages of a browser.
    pub phone: Option<[u32; 2]>,
}

pub fn named(name: &str) -> Settings {
    Settings { name: name.into(), ..Settings::default() }
}

impl Arcade {
    pub fn open(game: &str) -> Arcade {
        let mut arcade = Arcade::default();
        arcade.open_window(Settings { game: game.into(), ..named("Ana") });
        arcade
    }

    pub fn on_a_phone(game: &str, size: [u32; 2]) -> Arcade {
        let mut arcade = Arcade { phone: Some(size), ..Arcade::default() };
        arcade.open_window(Settings { game: game.into(), ..Settings::default() });
        arcade
    }

    /// It takes the focus.
    pub fn open_window(&mut self, settings: Settings) {
        let (platform, requests) = Platform::new();
        let mut context = Context::new(platform, 1);
        context.is_in_browser = self.phone.is_some();
        let mut app = App::new(context, settings, Box::new(Title::default()));
        if self.phone.is_some() {
            app.expect_touch();
        }
        let painter = Painter::new(Backend::Gpu).recording_text();
        self.focus = self.windows.len();
        self.windows.push(Window { app, requests, painter, has_closed: false });
        self.wait(100);
    }

    pub fn run(&mut self, frames: u32, each: Time) {
        for _ in 0..frames {
            self.now = self.now + each;
            for window in self.windows.iter_mut().filter(|window| !window.has_closed) {
                let mut afters = std::iter::repeat_with(|| window.app.update(self.now).unwrap());
                window.has_closed =
                    afters.find(|&it| it != AfterUpdate::UpdateAgain) == Some(AfterUpdate::Exit);
            }
            let requests = self.windows.iter().flat_map(|window| window.requests.try_iter());
            self.platform.update(self.now, requests);
        }
    }

    pub fn wait(&mut self, millis: u32) {
        self.run(millis / 10, Time::millis(10));
    }

    /// Returns the window's title, a moment later.
    pub fn send(&mut self, event: InputEvent) -> String {
        self.windows[self.focus].app.push_event(event);
        self.wait(50);
        self.title()
    }

    pub fn send_at_once(&mut self, events: Vec<InputEvent>) {
        events.into_iter().for_each(|event| self.windows[self.focus].app.push_event(event));
        self.wait(200);
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.windows[self.focus].app
    }

    pub fn title(&self) -> String {
        self.windows[self.focus].app.title()
    }

    pub fn has_closed(&self) -> bool {
        self.windows[self.focus].has_closed
    }

    pub fn plug_in(&mut self) -> PadId {
        self.pads_plugged_in += 1;
        let id = PadId(self.pads_plugged_in);
        self.send(InputEvent::PadConnected { id, model: "Pad".into(), name: "Pad".into() });
        id
    }

    pub fn press(&mut self, pad: PadId, buttons: &[Button]) -> String {
        for &button in buttons {
            self.send(InputEvent::PadDown(pad, button));
            self.send(InputEvent::PadUp(pad, button));
        }
        self.title()
    }

    pub fn tap(&mut self, key: Key) -> String {
        self.send(InputEvent::KeyDown(key.into()));
        self.send(InputEvent::KeyUp(key))
    }

    pub fn draw(&mut self) -> &DrawList {
        let Window { app, painter, .. } = &mut self.windows[self.focus];
        let phone = |points: [u32; 2]| WindowSize {
            pixels: points.map(|it| 2 * it).into(),
            points: points.into(),
        };
        painter.frame(self.phone.map_or(WindowSize::new(1280, 720), phone), |painter| {
            app.draw(painter)
        })
    }

    /// All the text on the screen, a line for each piece.
    pub fn text(&mut self) -> String {
        self.draw().texts.iter().map(|drawn| drawn.text.clone() + "\n").collect()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in:\n{text}");
    }

    /// In points: the last place where `words` are drawn, which is on top.
    #[track_caller]
    pub fn place_of(&mut self, words: &str) -> Vec2 {
        self.assert_shows(words);
        let pixels_a_point = if self.phone.is_some() { 2.0 } else { 1.0 };
        self.draw().texts.iter().rfind(|it| it.text.contains(words)).unwrap().area.at(0.5, 0.5)
            / pixels_a_point
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> String {
        let at = self.place_of(words);
        self.send(InputEvent::MouseMoved(at));
        self.send(InputEvent::MouseDown(MouseButton::Left, at));
        self.send(InputEvent::MouseUp(MouseButton::Left))
    }

    pub fn finger(&mut self, finger: i32, phase: TouchPhase, at: Vec2) -> String {
        self.send(InputEvent::Touch(Touch { finger, phase, at }))
    }

    /// Puts a finger down, moves it, and lifts it.
    pub fn drag(&mut self, from: Vec2, by: Vec2) -> String {
        self.finger(0, TouchPhase::Down, from);
        self.finger(0, TouchPhase::Moved, from + by / 2.0);
        self.finger(0, TouchPhase::Moved, from + by);
        self.finger(0, TouchPhase::Up, from + by)
    }

    #[track_caller]
    pub fn touch(&mut self, words: &str) -> String {
        let at = self.place_of(words);
        self.drag(at, Vec2::splat(3.0))
    }

    /// The first replay, played to its end.
    pub fn replay(&self) -> Playback<&[u8]> {
        let mut playback = Playback::open(&self.platform.replays[0][..]).unwrap();
        while playback.advance().is_ok() {}
        playback
    }
}
