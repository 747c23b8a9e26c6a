//! Bounds the work of a frame, however many and however large the things in it are.

use super::quad::Quad;
use super::{Area, Blend, Colour, Painter, Primitive, is_near};
use glam::Vec2;
use wingmate_content::art::{MILLISECOND, Work};

/// For each of a frame's layers, such as its actors or its bullets.
pub const LAYER_WORK: Work = 60 * MILLISECOND;
/// Once a layer's work is spent, this much more goes on outlines.
const OUTLINE_WORK: f32 = 20.0 * MILLISECOND as f32;
/// A window of more pixels than this has that much more to spend, up to a limit.
const USUAL_WINDOW: f32 = 1280.0 * 720.0;
const MAX_WINDOW_FACTOR: f32 = 6.0;

const QUAD: f32 = 150.0;
// Work for each pixel. A GPU is far quicker, but its driver may turn out to be software too.
const ON_A_GPU: f32 = 1.5;
const COPIED: f32 = 1.5;
const STRETCHED: f32 = 6.0;
const TURNED: f32 = 15.0;
/// For each pixel of the box round a turned quad.
const SCANNED: f32 = 3.0;

/// A quad of more than this many windows is cut down. SDL's software renderer stretches a picture
/// whole, in memory, before it clips it.
const MAX_WINDOWS: f32 = 4.0;
const OUTLINE: Colour = Colour::rgba([255, 255, 255, 140]);

/// What is left, in the units of [`Work`]. Outlines take it below zero.
pub struct Budget {
    left: f32,
    /// In this frame, by all layers.
    pub spent: f32,
    /// Whether anything in this frame was drawn as an outline, or not at all.
    pub ran_out: bool,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget { left: f32::INFINITY, spent: 0.0, ran_out: false }
    }
}

/// `f32::min` is a call in WebAssembly. A `first` that is no number gives `second`, as there.
#[inline]
fn lesser(first: f32, second: f32) -> f32 {
    if first < second { first } else { second }
}

impl Painter {
    /// What is drawn in here may take so much `work`. After that, glows are left out, and other
    /// things are outlined, so that a player still sees where they are.
    pub fn budgeted(&mut self, work: Work, draw: impl FnOnce(&mut Painter)) {
        let factor = (self.size.element_product() / USUAL_WINDOW).clamp(1.0, MAX_WINDOW_FACTOR);
        let outer = std::mem::replace(&mut self.budget.left, work as f32 * factor);
        draw(self);
        self.budget.left = outer;
    }

    /// Whether things are still being drawn in full.
    pub fn has_budget(&self) -> bool {
        self.budget.left > 0.0
    }

    /// Whether even outlines are being left out.
    pub fn is_exhausted(&self) -> bool {
        self.budget.left < -OUTLINE_WORK
    }

    /// Whether to draw something that takes this `work`. If not, its `bounds` may have been outlined.
    #[inline]
    pub fn afford(&mut self, work: f32, bounds: Area) -> bool {
        let can = self.has_budget();
        if can {
            self.budget.left -= lesser(work, self.budget.left);
            self.budget.spent += work;
        } else {
            self.outline_instead(bounds);
        }
        can
    }

    /// Pays for `quad`, and gives what of it to draw.
    #[inline]
    pub(super) fn afford_quad(&mut self, mut quad: Quad) -> Option<Quad> {
        let (bounds, window) = (quad.bounds(), self.size);
        let Some(seen) = self.seen(bounds) else {
            self.afford(QUAD, bounds);
            return None;
        };
        if self.is_huge(quad.size) {
            quad = quad.clipped_to(window)?;
        }
        let Quad { sprite, size, up, .. } = quad;
        let (area, seen) = (size.element_product().abs(), seen.size.element_product());
        let is_upright = up == Vec2::NEG_Y;
        let work = if !self.is_software {
            ON_A_GPU * lesser(area, seen)
        } else if size == sprite.texel_size() && (is_upright || sprite.rotations.is_some()) {
            COPIED * seen
        } else if is_upright {
            STRETCHED * area
        } else {
            TURNED * area + SCANNED * seen
        };
        self.afford(QUAD + work, bounds).then_some(quad)
    }

    /// The same for an `area` of one colour.
    pub(super) fn afford_fill(&mut self, area: Area) -> bool {
        let seen = self.seen(area).map_or(0.0, |seen| seen.size.element_product());
        self.afford(QUAD + COPIED * seen, area)
    }

    /// The same for an upright picture of so many `texels`.
    pub(super) fn afford_copy(&mut self, texels: Vec2, area: Area) -> bool {
        if self.is_software && area.size != texels {
            self.afford(QUAD + STRETCHED * area.size.element_product(), area)
        } else {
            self.afford_fill(area)
        }
    }

    /// Of one that covers `area` pixels.
    pub(super) fn triangle_work(&self, area: f32, bounds: Area) -> f32 {
        let seen = self.seen(bounds).map_or(0.0, |seen| seen.size.element_product());
        let (covered, scanned) = if self.is_software { (TURNED, SCANNED) } else { (ON_A_GPU, 0.0) };
        QUAD + covered * area.min(seen) + scanned * seen
    }

    #[inline]
    pub(super) fn is_huge(&self, size: Vec2) -> bool {
        size.element_product() > MAX_WINDOWS * self.size.element_product()
            || size.max_element() > MAX_WINDOWS * self.size.max_element()
    }

    /// The part of `area` that is in the window.
    #[inline]
    pub(super) fn seen(&self, area: Area) -> Option<Area> {
        area.within(Area { corner: Vec2::ZERO, size: self.size })
    }

    /// For a strip, whose box would say little of where it is: a line through its `points`.
    #[cold]
    pub(super) fn trace_instead(&mut self, points: &[Vec2], colour: Colour) {
        self.budget.ran_out = true;
        for ends in points.windows(2).map(|pair| [pair[0], pair[1]]) {
            if self.is_exhausted() || self.blend != Blend::Alpha {
                return;
            }
            let seen = self.seen(Area::bounding(ends)).filter(|_| ends.into_iter().all(is_near));
            let work = QUAD + seen.map_or(0.0, |seen| STRETCHED * seen.size.element_sum());
            self.budget.left -= work;
            self.budget.spent += work;
            if seen.is_some() {
                self.push_solid(Primitive::Line(ends, colour), colour);
            }
        }
    }

    #[cold]
    fn outline_instead(&mut self, bounds: Area) {
        self.budget.ran_out = true;
        if self.is_exhausted() {
            return;
        }
        let seen = self.seen(bounds).filter(|_| self.blend == Blend::Alpha);
        let work = 4.0 * QUAD + seen.map_or(0.0, |seen| 2.0 * STRETCHED * seen.size.element_sum());
        self.budget.left -= work;
        self.budget.spent += work;
        let Some(Area { corner, size }) = seen else { return };
        let (across, down) = (Vec2::new(size.x, 1.0), Vec2::new(1.0, size.y));
        let sides = [
            (corner, across),
            (corner, down),
            (corner + size - across, across),
            (corner + size - down, down),
        ];
        for (corner, size) in sides {
            self.fill_directly(Area { corner, size }, OUTLINE);
        }
    }
}
