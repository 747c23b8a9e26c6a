//! What lies behind the action: the stage's backdrop, and layers of stars.

use super::wardrobe::Wardrobe;
use super::{Layout, View};
use crate::paint::{Colour, Painter, Shape};
use glam::{Vec2, vec2};
use wingmate_content::art::Scenery;
use wingmate_sim::Rules;

const DEEP_SPACE: Colour = Colour::rgb([6, 8, 20]);
const COOL_STAR: Colour = Colour::rgb([150, 185, 255]);
const WARM_STAR: Colour = Colour::rgb([255, 235, 215]);

pub fn draw(
    painter: &mut Painter,
    layout: &Layout,
    view: View,
    rules: &Rules,
    scenery: &Scenery,
    wardrobe: &Wardrobe,
) {
    let field = layout.field;
    let scrolled = |speed: f32| (view.time() * speed * layout.zoom).rem_euclid(field.size.y);
    let backdrop =
        rules.stages.get(view.world.stage).and_then(|stage| wardrobe.look(stage.backdrop?));
    painter.panel(field, 1.0, DEEP_SPACE);
    if let Some(backdrop) = backdrop {
        let lower = field.at(0.5, 0.5) + Vec2::Y * scrolled(scenery.backdrop_speed).round();
        for centre in [lower, lower - Vec2::Y * field.size.y] {
            painter.stamp(backdrop.sprite, centre, field.size, Colour::WHITE);
        }
    }

    let dot = painter.shape(Shape::Dot, 3.0 * layout.zoom, Colour::WHITE);
    // The same seed on every frame gives the same stars, so none has to be stored.
    let mut random = fastrand::Rng::with_seed(1);
    for layer in &scenery.star_layers {
        for _ in 0..layer.count {
            let (home, magnitude) =
                (vec2(random.f32(), random.f32()) * field.size, random.f32().powi(5));
            let y = (home.y + scrolled(layer.speed)) % field.size.y;
            let colour = COOL_STAR
                .toward(WARM_STAR, random.f32())
                .faded(layer.brightness * (0.35 + 0.65 * magnitude));
            let size = ((1.1 + 1.2 * magnitude) * layout.zoom).max(1.5);
            painter.stamp(dot, field.corner + vec2(home.x, y), Vec2::splat(size), colour);
        }
    }
}
