//! What shows where, read back from the picture.

mod large_pictures;
mod scene;
mod tile_map;

use super::Renderer;
use glam::Vec2;
use sdl2::hint::{self, Hint};
use wingmate_view::paint::{Backend, Painter};

/// A painter and its renderer, on a window that nobody sees.
pub struct TestWindow<'t> {
    pub painter: Painter,
    pub renderer: Renderer<'t>,
}

impl TestWindow<'_> {
    fn open(backend: Backend, [width, height]: [u32; 2], test: impl FnOnce(&mut TestWindow)) {
        let _turn = wingmate_virtual_pad::take_turn();
        let [video, render] = match backend {
            Backend::Software => ["dummy", "software"],
            Backend::Gpu => ["x11", "opengl"],
        };
        hint::set_with_priority("SDL_VIDEODRIVER", video, &Hint::Override);
        hint::set_with_priority("SDL_RENDER_DRIVER", render, &Hint::Override);
        hint::set("SDL_RENDER_BATCHING", "1");
        let window = sdl2::init().unwrap().video().unwrap().window("", width, height).build();
        let canvas = window.unwrap().into_canvas().build().unwrap();
        assert_eq!(canvas.info().name, render);
        let textures = canvas.texture_creator();
        let renderer = Renderer::new(canvas, &textures);
        test(&mut TestWindow { painter: Painter::new(renderer.backend()), renderer });
    }

    fn draw<T>(&mut self, draw: impl FnOnce(&mut Painter) -> T) -> (Picture, T) {
        let (size, mut result) = (self.renderer.size().unwrap(), None);
        let list = self.painter.frame(size, |painter| result = Some(draw(painter)));
        self.renderer.draw(list).unwrap();
        (Picture::of(&self.renderer), result.unwrap())
    }

    fn picture(&mut self, draw: impl FnOnce(&mut Painter)) -> Picture {
        self.draw(draw).0
    }
}

#[derive(PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn of(renderer: &Renderer) -> Picture {
        let rgba = renderer.pixels().unwrap();
        let pixels = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        Picture { width: renderer.size().unwrap().pixels.x as usize, pixels }
    }

    fn at(&self, at: Vec2) -> [u8; 3] {
        self.pixels[at.y as usize * self.width + at.x as usize]
    }

    /// Row by row.
    fn patch(&self, corner: Vec2, [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
        let rows = self.pixels.chunks(self.width).skip(corner.y as usize).take(height);
        rows.flat_map(|row| &row[corner.x as usize..][..width]).copied().collect()
    }
}
