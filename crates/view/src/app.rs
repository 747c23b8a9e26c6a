//! The whole view, as a platform drives it: events and the time in, one screen updated, a picture out.

use crate::clipboard::Clipboard;
use crate::demo::{Backdrop, Demo};
use crate::frame::{Context, Frame};
use crate::input::{Command, Input, InputEvent, Key, Mode, Pointer, Seating};
use crate::online::Report;
use crate::paint::{Display, Form, Painter, QualityGovernor};
use crate::platform::{Request, WindowRequest};
use crate::screens::{Screen, Stack, StackChange};
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::ui::{Accessibility, Toasts};
use anyhow::Result;
use std::collections::VecDeque;
use wingmate_protocol::Time;

/// A game that has nobody else in it doesn't rush to make up for a longer stall than this.
const LONGEST_FRAME: Time = Time::millis(100);

/// What a platform does after an update, once it has taken the requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterUpdate {
    Draw,
    /// More events may be waiting, and a screen is updated before it is first drawn.
    UpdateAgain,
    /// The last screen has closed. It can still be drawn.
    Exit,
}

pub struct App {
    context: Context,
    settings: Settings,
    screens: Stack,
    events: VecDeque<InputEvent>,
    input: Input,
    pointer: Pointer,
    pub speaker: Speaker,
    toasts: Toasts,
    clipboard: Clipboard,
    demo: Demo,
    last_update: Time,
    governor: QualityGovernor,
    /// Nothing is heard, and only a game goes on.
    pub is_minimised: bool,
    is_muted: bool,
    /// Ships are rasterised in their seats' colours.
    has_new_colours: bool,
}

impl App {
    /// Its clock starts at 0.
    pub fn new(context: Context, settings: Settings, first: Box<dyn Screen>) -> App {
        let mut app = App {
            context,
            settings,
            screens: Stack::of(first),
            events: VecDeque::new(),
            input: Input::default(),
            pointer: Pointer::default(),
            speaker: Speaker::default(),
            toasts: Toasts::default(),
            clipboard: Clipboard::default(),
            demo: Demo::default(),
            last_update: Time(0),
            governor: QualityGovernor::default(),
            is_minimised: false,
            is_muted: false,
            has_new_colours: false,
        };
        app.input.has_text_boxes = app.context.is_in_browser;
        app.apply_settings();
        app
    }

    /// Puts a screen above those that are open, as for a link or a dropped file.
    pub fn open(&mut self, screen: impl FnOnce(&Context) -> Box<dyn Screen>) {
        self.screens.open(screen(&self.context));
    }

    /// Whether any open screen, not only the top one, has a seat or a place to watch from.
    pub fn is_in_a_room(&self) -> bool {
        self.screens.has_a_room()
    }

    pub fn player_name(&self) -> &str {
        &self.settings.name
    }

    /// For a device that is held, before its first touch.
    pub fn expect_touch(&mut self) {
        self.input.touch.is_in_use = true;
    }

    pub fn seating(&self) -> Seating {
        self.input.seating()
    }

    /// Call it before the first update.
    pub fn restore_seating(&mut self, seating: Seating) {
        self.input.restore_seating(seating);
    }

    /// The platform has gone to or from full screen by itself, or has refused to.
    pub fn note_full_screen(&mut self, is_full: bool) {
        // A browser keeps that Esc to itself, and the player meant it for the game too.
        if self.settings.full_screen && !is_full && self.mode() == Mode::Flying {
            self.events
                .extend([InputEvent::KeyDown(Key::Escape.into()), InputEvent::KeyUp(Key::Escape)]);
        }
        self.settings.full_screen = is_full;
    }

    pub fn push_event(&mut self, event: InputEvent) {
        self.events.push_back(event);
    }

    pub fn update(&mut self, now: Time) -> Result<AfterUpdate> {
        let elapsed = (now - std::mem::replace(&mut self.last_update, now)).min(LONGEST_FRAME);
        let commands = self.take_commands(now);
        if commands.contains(&Command::CloseWindow) && self.screens.top().may_close() {
            return Ok(AfterUpdate::Exit);
        }
        let before = self.settings.clone();
        self.obey(&commands);
        let change = self.screens.update(&mut Frame {
            now,
            elapsed,
            keys: &mut self.input,
            speaker: &mut self.speaker,
            commands: &commands,
            pointer: self.pointer,
            context: &self.context,
            settings: &mut self.settings,
            toasts: &mut self.toasts,
            clipboard: &mut self.clipboard,
            demo: &mut self.demo,
        });
        if self.settings != before {
            self.has_new_colours |= self.settings.colour_blind != before.colour_blind;
            self.apply_settings();
            self.context.platform.send(Request::SaveSettings(self.settings.clone().into()));
        }
        let platform = &self.context.platform;
        self.input
            .take_rumbles()
            .into_iter()
            .for_each(|it| platform.to_window(WindowRequest::Rumble(it)));
        self.set_volumes();
        if !self.is_minimised {
            self.toasts.advance(elapsed);
            if self.screens.top().backdrop() != Backdrop::Own {
                self.demo.update(
                    elapsed,
                    &mut self.speaker,
                    &self.context.platform,
                    &self.settings,
                );
            }
        }
        Ok(match change? {
            StackChange::Emptied => AfterUpdate::Exit,
            StackChange::None if !self.input.has_acted() => AfterUpdate::Draw,
            _ => AfterUpdate::UpdateAgain,
        })
    }

    /// Stops after a press, since that may change what the next one means. For the same reason,
    /// presses are kept while the next screen, or a paste, waits for the platform.
    fn take_commands(&mut self, now: Time) -> Vec<Command> {
        let mut commands = Vec::from_iter(self.input.begin(now, self.screens.mode()));
        self.pointer.begin_frame();
        self.clipboard.begin_update();
        let is_waiting = self.screens.is_waiting() || self.clipboard.is_waiting();
        while !(is_waiting || self.input.has_acted() || commands.contains(&Command::Paste))
            && let Some(event) = self.events.pop_front()
        {
            self.pointer.take_event(&event);
            commands.extend(self.input.take_event(event));
            self.input
                .touch
                .gesture
                .take()
                .into_iter()
                .for_each(|it| self.pointer.take_gesture(it));
        }
        commands
    }

    /// What works on every screen.
    fn obey(&mut self, commands: &[Command]) {
        if let Some(news) = self.input.news.clone() {
            self.toasts.tell(news);
        }
        if commands.contains(&Command::Mute) {
            self.is_muted = !self.is_muted;
            self.toasts.tell(if self.is_muted { "Sound off" } else { "Sound on" });
        }
        if commands.contains(&Command::Screenshot) {
            self.context.platform.to_window(WindowRequest::SaveScreenshot);
        }
        self.settings.full_screen ^= commands.contains(&Command::FullScreen);
    }

    fn apply_settings(&mut self) {
        let Settings { flashes, shake, colour_blind, dead_zone, rumble, .. } = self.settings;
        self.input.configure(&self.settings.controls, dead_zone.share(), rumble);
        Accessibility { flashes, shake, colour_blind }.make_current();
        self.context.platform.to_window(WindowRequest::SetFullScreen(self.settings.full_screen));
    }

    fn set_volumes(&mut self) {
        // Squared, so that the steps of a slider sound about even.
        let gain =
            |share: f32| if self.is_muted || self.is_minimised { 0.0 } else { share * share };
        let Settings { effects_volume, music_volume, .. } = self.settings;
        self.speaker.set_volumes(gain(effects_volume.share()), gain(music_volume.share()));
    }

    /// Call it inside [`Painter::frame`].
    pub fn draw(&mut self, painter: &mut Painter) {
        if std::mem::take(&mut self.has_new_colours) {
            painter.clear_atlas();
        }
        let points = painter.size() * painter.points_per_pixel();
        let form = if self.context.is_in_browser { Form::of(points) } else { Form::Wide };
        painter.display = Display { form, is_touched: self.input.touch.is_in_use };
        let affordable = self.governor.note_frame(self.last_update);
        painter.quality = self.settings.quality.unwrap_or(affordable);
        let screen = self.screens.top();
        self.demo.draw(painter, screen.backdrop());
        screen.draw(painter);
        let toast_area = screen.toast_area();
        let (is_flying, can_go_back) = (screen.mode() == Mode::Flying, self.screens.has_beneath());
        self.input.draw(painter, is_flying, can_go_back);
        self.toasts.draw(painter, toast_area);
    }

    /// For the window's title bar. It is empty on the title screen.
    pub fn title(&self) -> String {
        wingmate_sim::printable(&self.screens.title())
    }

    /// It decides whether the cursor shows, and whether text is wanted.
    pub fn mode(&self) -> Mode {
        self.screens.mode()
    }

    pub fn tell(&mut self, text: String) {
        self.toasts.tell(text);
    }

    /// `clause` has no capital and no full stop. It is logged too.
    pub fn warn(&mut self, clause: String) {
        self.toasts.warn(clause);
    }

    /// Of the game that is showing, if one is.
    pub fn report(&mut self) -> Option<Report> {
        self.screens.top().report()
    }

    /// Whether the screen that is showing as the program ends has failed at what it was for.
    pub fn finish(&mut self) -> Result<()> {
        self.screens.top().finish()
    }
}
