//! What lies behind the action: the stage's backdrop, and layers of stars.

use super::drawable::Drawable;
use super::sprite_cache::SpriteCache;
use super::{WorldView, point};
use crate::paint::{Area, Colour, Painter, Shape};
use crate::ui::{Layout, theme};
use glam::{IVec2, Vec2, vec2};
use wingmate_content::art::Scenery;
use wingmate_sim::Rules;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{Arena, Id, Map};

const DEEP_SPACE: Colour = Colour::rgb([6, 8, 20]);
const COOL_STAR: Colour = Colour::rgb([150, 185, 255]);
const WARM_STAR: Colour = Colour::rgb([255, 235, 215]);

/// Which way the stars and the backdrop go: against the field's heading.
#[derive(Default)]
pub struct Sky {
    way: Option<Vec2>,
    /// Keeps them where they were when the heading last changed.
    shift: Vec2,
    arena: Option<Id<Arena>>,
}

impl Sky {
    pub fn follow(&mut self, view: WorldView) {
        let heading = view.world.extras.as_ref().map(|extras| extras.course.heading);
        let way = heading.map_or(Vec2::Y, |heading| -point(heading.vector(Fx::ONE)));
        let is_on_foot = view.world.extras.is_some() && view.world.map.is_some();
        let way = if is_on_foot { Vec2::ZERO } else { way };
        self.shift += (self.way.replace(way).unwrap_or(way) - way) * view.time();
        // So a horizon stays level when a flight that goes sideways follows one that goes up.
        let arena = view.world.extras.as_ref().map(|extras| extras.course.arena);
        if std::mem::replace(&mut self.arena, arena) != arena || is_on_foot {
            self.shift = -way * view.time();
        }
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        layout: &Layout,
        view: WorldView,
        rules: &Rules,
        scenery: &Scenery,
        sprites: &SpriteCache,
    ) {
        let (field, travel) =
            (layout.field, self.shift + self.way.unwrap_or(Vec2::Y) * view.time());
        let scrolled = |speed: f32| (travel * speed * layout.zoom).rem_euclid(field.size);
        let backdrop =
            rules.stages.get(view.world.stage).and_then(|stage| sprites.look(stage.backdrop?, 0));
        let backdrop =
            if let Some(Drawable::Picture(picture)) = backdrop { Some(picture) } else { None };
        if !backdrop.is_some_and(|backdrop| backdrop.sprite.is_opaque()) {
            painter.fill(field, DEEP_SPACE);
        }
        if let Some(backdrop) = backdrop {
            let first = scrolled(scenery.backdrop_speed).round();
            let copies =
                [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::ONE].map(|it| first - it * field.size);
            for offset in copies.into_iter().filter(|it| it.abs().cmplt(field.size).all()) {
                painter.sprite(
                    backdrop.sprite,
                    field.at(0.5, 0.5) + offset,
                    field.size,
                    Colour::WHITE,
                );
            }
        }

        let dot = painter.shape(Shape::Dot, 3.0 * layout.effect_zoom(), Colour::WHITE);
        // The same seed on every frame gives the same stars, so none has to be stored.
        let mut random = fastrand::Rng::with_seed(1);
        for layer in &scenery.star_layers {
            let scrolled = scrolled(layer.speed);
            for _ in 0..layer.count {
                let (home, magnitude) =
                    (vec2(random.f32(), random.f32()) * field.size, random.f32().powi(5));
                let colour = COOL_STAR
                    .toward(WARM_STAR, random.f32())
                    .faded(layer.brightness * (0.35 + 0.65 * magnitude));
                let size = ((1.1 + 1.2 * magnitude) * layout.effect_zoom()).max(1.5);
                painter.speck(dot, field.corner + (home + scrolled) % field.size, size, colour);
            }
        }
    }
}

/// Stands in for a map that has no pictures here, as in a stranger's replay.
pub fn draw_walls(painter: &mut Painter, layout: &Layout, map: &Map) {
    let tile = point(map.tile);
    let [low, high] = [layout.origin, layout.origin + layout.field.size / layout.zoom]
        .map(|at| (at / tile).floor().as_ivec2());
    let cells = (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| [column, row]));
    for cell in cells.filter(|&cell| map.is_solid(cell)) {
        let corner = layout.to_window(IVec2::from(cell).as_vec2() * tile);
        painter.fill(Area { corner, size: tile * layout.zoom - 1.0 }, theme::EDGE);
    }
}
