//! Draws a [`DrawList`] with SDL's renderer, on a GPU or in software.

#[cfg(test)]
mod benchmark;
mod commands;
#[cfg(test)]
mod tests;
mod textures;

use anyhow::{Context, Error, Result};
use commands::Executor;
use resvg::tiny_skia::{IntSize, Pixmap};
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{TextureCreator, WindowCanvas};
use sdl2::video::WindowContext;
use std::path::Path;
use wingmate_view::paint::{Backend, DrawList, WindowSize};

pub struct Renderer<'t> {
    canvas: WindowCanvas,
    executor: Executor<'t>,
}

impl<'t> Renderer<'t> {
    pub fn new(canvas: WindowCanvas, textures: &'t TextureCreator<WindowContext>) -> Renderer<'t> {
        Renderer { canvas, executor: Executor::new(textures) }
    }

    /// What its painter should draw for.
    pub fn backend(&self) -> Backend {
        if self.canvas.info().name == "software" { Backend::Software } else { Backend::Gpu }
    }

    pub fn size(&self) -> Result<WindowSize> {
        let pixels = self.canvas.output_size().map_err(Error::msg)?;
        Ok(WindowSize { pixels: pixels.into(), points: self.canvas.window().size().into() })
    }

    /// It draws all that it can, and then fails with the first thing that SDL refused.
    pub fn draw(&mut self, list: &DrawList) -> Result<()> {
        self.executor.run(&mut self.canvas, list).map_err(Error::msg).context("drawing failed")
    }

    pub fn present(&mut self) {
        self.canvas.present();
    }

    /// As RGBA. Call it after `draw`, and before `present`.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        self.canvas.read_pixels(None, PixelFormatEnum::RGBA32).map_err(Error::msg)
    }

    /// Call it after `draw`, and before `present`.
    pub fn save_png(&self, path: &Path) -> Result<()> {
        let (mut pixels, size) = (self.pixels()?, self.size()?.pixels);
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        let picture =
            IntSize::from_wh(size.x, size.y).and_then(|size| Pixmap::from_vec(pixels, size));
        let saved = picture.context("the window changed size")?.save_png(path);
        saved.with_context(|| format!("can't write {}", path.display()))
    }
}
