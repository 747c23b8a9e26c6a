//! Has the browser shape and draw text, on a canvas that isn't shown.

use glam::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};
use wingmate_view::paint::{Bitmap, Colour, Typesetter};

pub struct BrowserFonts;

fn canvas(
    [width, height]: [u32; 2],
    is_bold: bool,
    em: f32,
) -> Option<OffscreenCanvasRenderingContext2d> {
    let canvas = OffscreenCanvas::new(width, height).ok()?.get_context("2d").ok()??;
    let canvas: OffscreenCanvasRenderingContext2d = canvas.unchecked_into();
    canvas.set_font(&format!("{} {em}px sans-serif", if is_bold { 700 } else { 400 }));
    Some(canvas)
}

impl Typesetter for BrowserFonts {
    fn width(&self, text: &str, is_bold: bool) -> f32 {
        let metrics = canvas([1, 1], is_bold, 100.0).and_then(|it| it.measure_text(text).ok());
        metrics.map_or(0.0, |it| it.width() as f32 / 100.0)
    }

    fn draw(
        &self,
        text: &str,
        is_bold: bool,
        em: f32,
        colour: Colour,
        pen: Vec2,
        size @ [width, height]: [u32; 2],
    ) -> Option<Bitmap> {
        let (canvas, [red, green, blue, _]) = (canvas(size, is_bold, em)?, colour.channels());
        canvas.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
        canvas.fill_text(text, pen.x.into(), pen.y.into()).ok()?;
        let bytes =
            canvas.get_image_data(0, 0, width.cast_signed(), height.cast_signed()).ok()?.data();
        Some(Bitmap { width, height, pixels: bytes.as_chunks().0.to_vec() })
    }
}
