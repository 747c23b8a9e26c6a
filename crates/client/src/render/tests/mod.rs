//! What shows where, read back from the picture. The OpenGL tests need a display:
//!
//! ```sh
//! xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' cargo test -p wingmate with_opengl -- --ignored
//! ```

/// Makes two tests of each of these functions of a [`TestWindow`].
macro_rules! on_both_renderers {
    ($size:expr, $($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::render::tests::{Backend, TestWindow};

            #[test]
            fn in_software() {
                TestWindow::open(Backend::Software, $size, super::$test);
            }

            #[test]
            #[ignore = "needs a display"]
            fn with_opengl() {
                TestWindow::open(Backend::Gpu, $size, super::$test);
            }
        }
    )+};
}

mod draw_list;
mod effects;
mod flashes;
mod large_pictures;
mod places;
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

fn is_close(a: [u8; 3], b: [u8; 3], tolerance: u8) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance)
}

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

    /// How many pixels have a channel that is more than `tolerance` from the other's.
    fn differences(&self, other: &Picture, tolerance: u8) -> usize {
        self.pixels.iter().zip(&other.pixels).filter(|&(&a, &b)| !is_close(a, b, tolerance)).count()
    }

    /// Row by row.
    fn patch(&self, corner: Vec2, [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
        let rows = self.pixels.chunks(self.width).skip(corner.y as usize).take(height);
        rows.flat_map(|row| &row[corner.x as usize..][..width]).copied().collect()
    }
}
