//! The frame loop: events in, one screen updated, one picture out.

mod attract;
#[cfg(test)]
mod tests;

use crate::audio::Audio;
use crate::input::{Command, Input, Pointer};
use crate::online::Router;
use crate::paint::Painter;
use crate::render::Renderer;
use crate::screens::{Backdrop, Screen, Stack, Turn};
use crate::settings::{Settings, SettingsFile};
use crate::sound::Speaker;
use crate::ui::{Comfort, Toasts};
use crate::window::{Desktop, Window};
use anyhow::Result;
use attract::Attract;
use sdl2::EventPump;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use std::path::Path;
use std::time::{Duration, Instant};
use wingmate_content::disk::Library;
use wingmate_protocol::Time;
use wingmate_server::HostArgs;
use wingmate_sim::Tick;

/// With nothing to draw, this is often enough to keep up with a game.
const UNSEEN_FRAME: Duration = Duration::from_millis(6);
/// And this, to stay in one that nobody here is looking at.
const MINIMISED_FRAME: Duration = Duration::from_millis(40);
/// A game that has nobody else in it doesn't rush to make up for a longer stall than this.
const LONGEST_FRAME: Time = Time::millis(100);

pub struct Context {
    pub library: Library,
    /// How to host, if the command line has a say in that.
    pub host: Option<HostArgs>,
    pub router: Router,
    pub last_tick: Option<Tick>,
    /// Only the last frame is wanted, so whatever can run faster than real time should.
    pub skips_to_last_tick: bool,
}

pub struct Frame<'a> {
    pub now: Time,
    /// Since the last frame, leaving out long stalls.
    pub elapsed: Time,
    pub keys: &'a mut Input,
    pub speaker: &'a mut Speaker,
    pub commands: &'a [Command],
    pub pointer: Pointer,
    pub context: &'a Context,
    /// A change takes effect, and is saved, after the update.
    pub settings: &'a mut Settings,
    pub toasts: &'a mut Toasts,
    pub attract: &'a mut Attract,
    pub desktop: &'a Desktop,
}

/// All that lasts from one screen to the next.
pub struct App {
    pub context: Context,
    pub settings: Settings,
    settings_file: SettingsFile,
    toasts: Toasts,
    attract: Attract,
    is_muted: bool,
    wants_screenshot: bool,
}

/// An open window, less its canvas.
struct Console {
    screens: Stack,
    events: EventPump,
    input: Input,
    pointer: Pointer,
    desktop: Desktop,
    speaker: Speaker,
    audio: Audio,
    has_lost_textures: bool,
}

impl Console {
    fn of(window: Window, first: Box<dyn Screen>) -> (Console, WindowCanvas) {
        let Window { canvas, events, desktop, pads, audio } = window;
        let (screens, input, pointer) = (Stack::of(first), Input::with(pads), Pointer::default());
        let (speaker, has_lost_textures) = Default::default();
        (
            Console { screens, events, input, pointer, desktop, speaker, audio, has_lost_textures },
            canvas,
        )
    }

    /// Stops after a press, since that may change what the next one means. `None` if the window
    /// has been closed.
    fn gather(&mut self, now: Time) -> Option<Vec<Command>> {
        self.desktop.suit(self.screens.mode(), &self.screens.title());
        let mut commands = Vec::from_iter(self.input.begin(now, self.screens.mode()));
        self.pointer.begin_frame();
        while !self.input.has_acted()
            && let Some(event) = self.events.poll_event()
        {
            if matches!(event, Event::Quit { .. }) {
                return None;
            }
            self.has_lost_textures |= matches!(event, Event::RenderDeviceReset { .. });
            self.pointer.take_event(&event);
            commands.extend(self.input.take_event(&event));
        }
        Some(commands)
    }
}

impl App {
    pub fn new(context: Context) -> App {
        let mut toasts = Toasts::default();
        let (settings_file, settings) =
            SettingsFile::open(&context.library.0, |problem| toasts.warn(problem));
        let (attract, is_muted, wants_screenshot) = Default::default();
        App { context, settings, settings_file, toasts, attract, is_muted, wants_screenshot }
    }

    pub fn run(
        mut self,
        window: Window,
        first: Box<dyn Screen>,
        screenshot: Option<&Path>,
    ) -> Result<()> {
        let (mut console, canvas) = Console::of(window, first);
        let textures = canvas.texture_creator();
        let mut renderer = Renderer::new(canvas, &textures);
        let mut painter = Painter::new(renderer.backend());
        let (origin, mut last_frame) = (Instant::now(), Time(0));
        self.apply_settings(&mut console);

        let outcome = loop {
            let began = Instant::now();
            let now = Time::from(began - origin);
            let elapsed = (now - std::mem::replace(&mut last_frame, now)).min(LONGEST_FRAME);
            let was_colour_blind = self.settings.colour_blind;
            let turn = self.update(&mut console, now, elapsed);
            if self.settings.colour_blind != was_colour_blind {
                painter.forget_sprites(); // Ships are rasterised in their seats' colours.
            }
            if std::mem::take(&mut console.has_lost_textures) {
                painter.renew_textures();
            }
            match turn {
                Ok(Turn::Closed) => break Ok(()),
                Err(error) => break Err(error),
                // More events may be waiting, and a screen is updated before it is first drawn.
                Ok(Turn::Same) if !console.input.has_acted() => {}
                Ok(_) => continue,
            }
            let frame_time = if console.desktop.is_minimised() {
                MINIMISED_FRAME
            } else if console.desktop.is_seen {
                self.draw(&mut painter, &mut renderer, console.screens.top())?;
                if std::mem::take(&mut self.wants_screenshot) {
                    self.save_screenshot(&renderer);
                }
                renderer.present();
                console.desktop.shortest_frame()
            } else {
                UNSEEN_FRAME
            };
            std::thread::sleep(frame_time.saturating_sub(began.elapsed()));
        };

        let saved = screenshot.map_or(Ok(()), |path| {
            painter.be_patient();
            self.draw(&mut painter, &mut renderer, console.screens.top())?;
            renderer.save_png(path)
        });
        outcome.and(console.screens.top().finish()).and(saved)
    }

    fn update(&mut self, console: &mut Console, now: Time, elapsed: Time) -> Result<Turn> {
        let Some(commands) = console.gather(now) else { return Ok(Turn::Closed) };
        let before = self.settings.clone();
        self.obey(&commands, &console.input);
        let turn = console.screens.update(&mut Frame {
            now,
            elapsed,
            keys: &mut console.input,
            speaker: &mut console.speaker,
            commands: &commands,
            pointer: console.pointer,
            context: &self.context,
            settings: &mut self.settings,
            toasts: &mut self.toasts,
            attract: &mut self.attract,
            desktop: &console.desktop,
        });
        if self.settings != before {
            self.apply_settings(console);
            self.settings_file.save(&self.settings, |problem| self.toasts.warn(problem));
        }
        let is_minimised = console.desktop.is_minimised();
        self.set_volumes(&mut console.speaker, is_minimised);
        if !is_minimised {
            self.toasts.advance(elapsed);
            if console.screens.top().backdrop() != Backdrop::Own {
                self.attract.update(elapsed, &mut console.speaker, &self.context, &self.settings);
            }
        }
        console.audio.play(&mut console.speaker);
        turn
    }

    /// What works on every screen.
    fn obey(&mut self, commands: &[Command], input: &Input) {
        if let Some(news) = input.news.clone() {
            self.toasts.tell(news);
        }
        if commands.contains(&Command::Mute) {
            self.is_muted = !self.is_muted;
            self.toasts.tell(if self.is_muted { "Sound off" } else { "Sound on" });
        }
        self.wants_screenshot |= commands.contains(&Command::Screenshot);
        self.settings.full_screen ^= commands.contains(&Command::FullScreen);
    }

    fn apply_settings(&mut self, Console { input, desktop, .. }: &mut Console) {
        let Settings { flashes, shake, colour_blind, full_screen, .. } = self.settings;
        input.configure(&self.settings);
        Comfort { flashes, shake, colour_blind }.adopt();
        if let Err(error) = desktop.set_full_screen(full_screen) {
            self.toasts.warn(format!("the window can't change to or from full screen: {error}"));
        }
    }

    fn set_volumes(&self, speaker: &mut Speaker, is_minimised: bool) {
        // Squared, so that the steps of a slider sound about even.
        let gain = |share: f32| if self.is_muted || is_minimised { 0.0 } else { share * share };
        let Settings { effects_volume, music_volume, .. } = self.settings;
        speaker.set_volumes(gain(effects_volume.share()), gain(music_volume.share()));
    }

    fn draw(
        &mut self,
        painter: &mut Painter,
        renderer: &mut Renderer,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        renderer.draw(painter.frame(renderer.size()?, |painter| {
            self.attract.draw(painter, screen.backdrop());
            screen.draw(painter);
            self.toasts.draw(painter);
        }))
    }

    fn save_screenshot(&mut self, renderer: &Renderer) {
        let folder = self.context.library.0.screenshots();
        let path =
            wingmate_store::claim_path(|number| folder.join(format!("wingmate-{number:04}.png")));
        match path.and_then(|path| renderer.save_png(&path).map(|()| path)) {
            Ok(path) => self.toasts.tell(format!("Saved {}", path.display())),
            Err(error) => self.toasts.warn(format!("the screenshot is not saved: {error:#}")),
        }
    }
}
