//! Puts a layer's pictures on the window, without seams, and within a bound on a frame's work.

use crate::paint::{Area, ChunkedImage, Colour, Painter, is_near};
use glam::Vec2;

/// Cells looked at in one drawing. Past it, or the painter's budget, the rest is left undrawn.
const MAX_STEPS: usize = 16_000_000;

pub struct LayerPainter<'a> {
    painter: &'a mut Painter,
    field: Area,
    zoom: f32,
    /// The corners of the field, in the layer's pixels.
    pub view: [Vec2; 2],
    /// Of the layer, in the window.
    origin: Vec2,
    tint: Colour,
    steps_left: usize,
}

impl<'a> LayerPainter<'a> {
    pub fn new(painter: &'a mut Painter, field: Area, zoom: f32) -> LayerPainter<'a> {
        LayerPainter {
            painter,
            field,
            zoom,
            view: [Vec2::ZERO; 2],
            origin: Vec2::ZERO,
            tint: Colour::WHITE,
            steps_left: MAX_STEPS,
        }
    }

    /// `corner` is the layer's point at the top left of the field. Returns whether to draw it.
    pub fn begin_layer(&mut self, corner: Vec2, tint: [f32; 4]) -> bool {
        self.origin = nearest_pixel(self.field.corner - corner * self.zoom);
        let corner = (self.field.corner - self.origin) / self.zoom;
        self.view = [corner, corner + self.field.size / self.zoom];
        self.tint = Colour::rgba(tint.map(|share| (share * 255.0).round() as u8));
        tint[3] > 0.0 && self.view.into_iter().all(is_near) && self.afford(1)
    }

    /// Whether there is enough of the frame's budget left for this many cells.
    pub fn afford(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0 && self.painter.has_budget()
    }

    /// Each edge goes to a whole pixel, the same one for both tiles that share it.
    pub fn upright(&mut self, image: &ChunkedImage, centre: Vec2, size: Vec2, opacity: f32) {
        let corners = [centre - size / 2.0, centre + size / 2.0];
        let [low, high] = corners.map(|corner| self.origin + nearest_pixel(corner * self.zoom));
        if self.pay_for(image, low, high) {
            image.draw(self.painter, low, high, self.tint.faded(opacity));
        }
    }

    pub fn turned(
        &mut self,
        image: &ChunkedImage,
        centre: Vec2,
        size: Vec2,
        up: Vec2,
        opacity: f32,
    ) {
        let (centre, size) = (self.origin + centre * self.zoom, size * self.zoom);
        let reach = size.length() / 2.0;
        if self.pay_for(image, centre - reach, centre + reach) {
            image.draw_turned(self.painter, centre, size, up, self.tint.faded(opacity));
        }
    }

    /// Returns whether to draw something between these corners of the window.
    fn pay_for(&mut self, image: &ChunkedImage, low: Vec2, high: Vec2) -> bool {
        let seen = high.min(self.field.at(1.0, 1.0)) - low.max(self.field.corner);
        if !(is_near(low) && is_near(high) && seen.min_element() > 0.0) {
            return false;
        }
        self.afford(image.chunk_count())
    }
}

/// Halves go the same way on both sides of zero, unlike with `round`.
fn nearest_pixel(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}
