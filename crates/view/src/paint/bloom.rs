//! Light that spills from the bright parts of a picture, made with no shader.

use super::{Area, Blend, Colour, Painter, Target};
use glam::Vec2;

/// How many times the picture is multiplied by itself, which leaves only what is bright.
const SQUARINGS: usize = 3;
/// How many times that is then halved. The smallest gives the widest halo.
const HALVINGS: usize = 3;
/// Of each size, beside the sum of the smaller ones.
const WEIGHT: f32 = 0.3;
const SMALLER_WEIGHT: f32 = 0.76;

impl Painter {
    /// Adds the glow of `picture`, which is shown in `area`. `strength` is from 0 to 2.
    pub fn add_bloom(&mut self, picture: Target, area: Area, strength: f32) {
        let half = self.halved(picture);
        let quarter = self.halved(half);
        let bright = self.offscreen(quarter.size(), Colour::BLACK, |painter| {
            painter.cover_with(quarter, 1.0);
            painter.blending(Blend::Multiply, |painter| {
                (0..SQUARINGS).for_each(|_| painter.cover_with(quarter, 1.0));
            });
        });
        let glow = self.blurred(bright, HALVINGS);
        // Enlarging by steps hides the squares of the smaller picture.
        let glow = self.offscreen(quarter.size(), Colour::BLACK, |painter| {
            painter.additive(|painter| {
                (0..2).for_each(|_| painter.cover_with(glow, strength / 2.0));
            });
        });
        self.additive(|painter| painter.draw_target(glow, area, Colour::WHITE));
    }

    /// At half its size: the sum of so many `halvings` of it.
    fn blurred(&mut self, picture: Target, halvings: usize) -> Target {
        let half = self.halved(picture);
        if halvings == 1 {
            return half;
        }
        let smaller = self.blurred(half, halvings - 1);
        self.offscreen(half.size(), Colour::BLACK, |painter| {
            painter.additive(|painter| {
                painter.cover_with(half, WEIGHT);
                painter.cover_with(smaller, SMALLER_WEIGHT);
            });
        })
    }

    fn halved(&mut self, picture: Target) -> Target {
        self.offscreen(picture.size() / 2, Colour::BLACK, |it| it.cover_with(picture, 1.0))
    }

    fn cover_with(&mut self, picture: Target, opacity: f32) {
        let whole = Area { corner: Vec2::ZERO, size: self.size };
        self.draw_target(picture, whole, Colour::WHITE.faded(opacity));
    }
}
