//! The SDL window.

use crate::sound::Speaker;
use anyhow::{Context, Error, Result, ensure};
use sdl2::EventPump;
use sdl2::render::WindowCanvas;
use std::time::Duration;

/// With no display, SDL falls back on one of these without a word.
const UNSEEN_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

pub struct Window {
    pub canvas: WindowCanvas,
    pub events: EventPump,
    pub is_seen: bool,
    pub speaker: Speaker,
}

impl Window {
    /// Fails if nobody could see it, unless the game `stops_by_itself` or a driver was asked for.
    pub fn open([width, height]: [u32; 2], stops_by_itself: bool) -> Result<Window> {
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "linear");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let video =
            sdl.video().map_err(Error::msg).context("there is no display to open a window on")?;
        let is_seen = !UNSEEN_DRIVERS.contains(&video.current_video_driver());
        ensure!(
            is_seen || stops_by_itself || std::env::var_os("SDL_VIDEODRIVER").is_some(),
            "there is no display to open a window on; to run without one, add --bot or --ticks"
        );
        video.text_input().stop(); // Or held keys would bring up an input method's pop-up.
        let mut window =
            video.window("Wingmate", width, height).resizable().allow_highdpi().build()?;
        window.set_minimum_size(240, 240)?;
        let canvas = if is_seen {
            window.into_canvas().present_vsync()
        } else {
            window.into_canvas().software()
        };
        Ok(Window {
            canvas: canvas.build()?,
            events: sdl.event_pump().map_err(Error::msg)?,
            is_seen,
            speaker: if is_seen { Speaker::open(&sdl) } else { Speaker::silent() },
        })
    }
}

/// A little under the display's own frame time: it holds the rate down where vsync doesn't work,
/// and stays out of the way where it does.
pub fn shortest_frame(canvas: &WindowCanvas) -> Duration {
    let window = canvas.window();
    let mode =
        window.display_index().and_then(|index| window.subsystem().current_display_mode(index));
    let rate = mode.map_or(60, |mode| mode.refresh_rate).max(60);
    Duration::from_secs_f64(0.9 / f64::from(rate))
}
