//! The SDL window, and its dealings with the desktop.

mod events;
mod pads;

pub use events::{Events, ShellEvent};
pub use pads::Pads;

use crate::audio::Audio;
use anyhow::{Context, Error, Result, ensure};
use sdl2::mouse::MouseUtil;
use sdl2::rect::Rect;
use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;
use std::time::Duration;
use wingmate_content::unless_it_panics;
use wingmate_view::input::Mode;
use wingmate_view::paint::Area;

/// With no display, some versions of SDL take one of these without a word. Others have to be asked.
const UNSEEN_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];
const NO_DISPLAY: &str = "there is no display to open a window on";
const TITLE: &str = "Wingmate";

pub struct Window {
    pub canvas: WindowCanvas,
    pub events: Events,
    pub desktop: Desktop,
    pub audio: Audio,
}

impl Window {
    /// Fails if nobody could see it, unless the game `stops_by_itself` or a driver was asked for.
    pub fn open([width, height]: [u32; 2], stops_by_itself: bool) -> Result<Window> {
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "linear");
        // Otherwise SDL stops batching for anyone who names a render driver.
        sdl2::hint::set("SDL_RENDER_BATCHING", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        // Otherwise Windows leaves it to the game to list an input method's candidates.
        sdl2::hint::set("SDL_IME_SHOW_UI", "1");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl.video().or_else(|_| {
            sdl2::hint::set("SDL_VIDEODRIVER", "dummy");
            sdl.video()
        });
        let video = video.map_err(Error::msg).context(NO_DISPLAY)?;
        let is_seen = !UNSEEN_DRIVERS.contains(&video.current_video_driver());
        ensure!(
            is_seen || stops_by_itself || std::env::var_os("SDL_VIDEODRIVER").is_some(),
            "{NO_DISPLAY}; to run without one, add --bot or --ticks"
        );
        let mut window = video.window(TITLE, width, height).resizable().allow_highdpi().build()?;
        window.set_minimum_size(240, 240)?;
        let canvas = if is_seen {
            window.into_canvas().present_vsync()
        } else {
            window.into_canvas().software()
        };
        let canvas = canvas.build()?;
        let pads = is_seen.then(|| {
            Pads::open(&sdl).inspect_err(|error| tracing::warn!("playing without pads: {error}"))
        });
        Ok(Window {
            desktop: Desktop {
                window: canvas.window().clone(),
                mouse: sdl.mouse(),
                caret: None,
                is_seen,
            },
            canvas,
            events: Events::new(sdl.event_pump().map_err(Error::msg)?, pads.and_then(Result::ok)),
            audio: if is_seen { Audio::open(&sdl) } else { Audio::default() },
        })
    }
}

pub struct Desktop {
    window: sdl2::video::Window,
    mouse: MouseUtil,
    caret: Option<Rect>,
    pub is_seen: bool,
}

impl Desktop {
    /// Sets the title, the cursor and text input for the screen that is showing.
    pub fn match_screen(&mut self, mode: Mode, heading: &str) {
        let title = if heading.is_empty() { TITLE.into() } else { format!("{TITLE}: {heading}") };
        if self.window.title() != title {
            let _ = self.window.set_title(&title);
        }
        if self.mouse.is_cursor_showing() == (mode == Mode::Flying) {
            self.mouse.show_cursor(mode != Mode::Flying);
        }
        // If it stayed on, held keys would bring up an input method's pop-up.
        let text_input = self.window.subsystem().text_input();
        match (mode == Mode::Typing, text_input.is_active()) {
            (true, false) => text_input.start(),
            (false, true) => text_input.stop(),
            _ => {}
        }
    }

    /// Tells the input method where to show its candidates.
    pub fn follow_caret(&mut self, caret: Option<Area>) {
        let caret = caret.map(|Area { corner, size }| {
            Rect::new(corner.x as i32, corner.y as i32, size.x as u32, size.y as u32)
        });
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            self.window.subsystem().text_input().set_rect(caret);
        }
    }

    pub fn set_full_screen(&mut self, is_full: bool) -> Result<(), String> {
        let wanted =
            if is_full && self.is_seen { FullscreenType::Desktop } else { FullscreenType::Off };
        if self.window.fullscreen_state() == wanted {
            return Ok(());
        }
        self.window.set_fullscreen(wanted)
    }

    pub fn is_minimised(&self) -> bool {
        self.window.is_minimized()
    }

    /// A little under the display's own frame time: it holds the rate down where vsync doesn't
    /// work, and stays out of the way where it does.
    pub fn shortest_frame(&self) -> Duration {
        let video = self.window.subsystem();
        let mode = self.window.display_index().and_then(|index| video.current_display_mode(index));
        let rate = mode.map_or(60, |mode| mode.refresh_rate).max(60);
        Duration::from_secs_f64(0.9 / f64::from(rate))
    }

    pub fn copy(&self, text: &str) -> Result<(), String> {
        self.window.subsystem().clipboard().set_clipboard_text(text)
    }

    /// Empty if the clipboard holds no text.
    pub fn paste(&self) -> String {
        // The sdl2 crate panics if another program has put bytes there that aren't UTF-8.
        let clipboard = self.window.subsystem().clipboard();
        unless_it_panics(|| clipboard.clipboard_text()).and_then(Result::ok).unwrap_or_default()
    }
}
