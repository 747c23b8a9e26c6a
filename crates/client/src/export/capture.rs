//! Takes pictures of a replay, through a window that nobody sees.

use crate::render::Renderer;
use crate::typesetter::SystemFonts;
use anyhow::{Error, Result};
use sdl2::EventPump;
use sdl2::hint::{self, Hint};
use sdl2::render::{TextureCreator, WindowCanvas};
use sdl2::video::WindowContext;
use wingmate_sim::Tick;
use wingmate_view::paint::Painter;
use wingmate_view::replay::{LoadedReplay, ReplayPlayer};
use wingmate_view::scene::WorldView;

/// SDL's software renderer doesn't smooth what it turns, and small text needs the help too. So
/// up to this height a picture is drawn at twice the size, and then shrunk.
const TALLEST_OVERSAMPLED: u16 = 540;

pub type Rgb = [u8; 3];

pub struct HiddenWindow {
    pub canvas: WindowCanvas,
    pub events: EventPump,
    /// Of the finished pictures.
    pub size: [u16; 2],
}

impl HiddenWindow {
    pub fn open(height: u16) -> Result<HiddenWindow> {
        // Video keeps its colours for blocks of two by two.
        let size = [(u32::from(height) * 16 / 9) as u16 & !1, height & !1];
        let scale = if height <= TALLEST_OVERSAMPLED { 2 } else { 1 };
        let [width, height] = size.map(|side| u32::from(side) * scale);
        hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &Hint::Override);
        hint::set_with_priority("SDL_RENDER_DRIVER", "software", &Hint::Override);
        let sdl = sdl2::init().map_err(Error::msg)?;
        // SDL heeds the first hint only from 2.0.22; before that, this is a real window.
        let window = sdl.video().map_err(Error::msg)?.window("", width, height).hidden().build()?;
        let canvas = window.into_canvas().software().build()?;
        Ok(HiddenWindow { canvas, events: sdl.event_pump().map_err(Error::msg)?, size })
    }
}

pub struct Capture<'a> {
    painter: Painter,
    renderer: Renderer<'a>,
    replay: &'a LoadedReplay,
    pub player: ReplayPlayer,
    pub size: [u16; 2],
}

impl<'a> Capture<'a> {
    pub fn new(
        canvas: WindowCanvas,
        textures: &'a TextureCreator<WindowContext>,
        size: [u16; 2],
        replay: &'a LoadedReplay,
    ) -> Capture<'a> {
        let renderer = Renderer::new(canvas, textures);
        let mut painter =
            Painter::new(renderer.backend()).setting_text_with(SystemFonts::default());
        painter.wait_for_pictures();
        Capture { painter, renderer, replay, player: ReplayPlayer::new(replay), size }
    }

    pub fn seek_to(&mut self, tick: Tick) {
        self.player.run_up_to(&self.replay.loaded().index, tick);
    }

    pub fn play_to(&mut self, tick: Tick) {
        let loaded = self.replay.loaded();
        while self.player.tick() < tick && self.player.advance(&loaded.index, 1.0) {}
    }

    /// Row by row, from the top left.
    pub fn picture(&mut self) -> Result<Vec<Rgb>> {
        let sidebar = self.player.sidebar(&self.replay.loaded().index);
        let ReplayPlayer { scene, playhead } = &mut self.player;
        let view = WorldView { world: &playhead.world, share: 1.0, ours: &[] };
        let size = self.renderer.size()?;
        self.renderer
            .draw(self.painter.frame(size, |painter| _ = scene.draw(painter, view, &sidebar)))?;
        let (drawn, width) = (self.renderer.pixels()?, size.pixels.x as usize);
        let pixels = drawn.as_chunks::<4>().0;
        Ok(if width == usize::from(self.size[0]) {
            pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
        } else {
            halved(pixels, width)
        })
    }
}

fn halved(pixels: &[[u8; 4]], width: usize) -> Vec<Rgb> {
    let mut smaller = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        smaller.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(
            |([a, b], [c, d])| {
                [0, 1, 2].map(|channel| {
                    (([a, b, c, d].iter().map(|it| u16::from(it[channel])).sum::<u16>() + 2) / 4)
                        as u8
                })
            },
        ));
    }
    smaller
}
