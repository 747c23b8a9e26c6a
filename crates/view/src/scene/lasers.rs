//! Enemies' lasers, and players' beams. Only a laser has a dark rim, as a bullet does.

use super::field::Field;
use super::{WorldView, point};
use crate::paint::{Colour, LAYER_WORK, Painter, Quality, Shape, StripPath};
use crate::ui::{Layout, theme};
use glam::Vec2;
use wingmate_sim::math::{Angle, Fx};
use wingmate_sim::rules::LASER_POINT_TICKS;
use wingmate_sim::{Beam, Laser, LaserForm, Shot};

/// A warning swells for this long before its laser lights, and a core dims for this long before it ends.
const SWELL_TICKS: f32 = 18.0;
const DIM_TICKS: f32 = 10.0;
/// The share of [`Shape::Rimmed`]'s radius that is solid.
const SOLID_SHARE: f32 = 0.86;

/// Where to show a laser's middle.
pub fn path_of(laser: &Laser, view: WorldView, layout: &Layout) -> StripPath {
    let head = view.place(laser.position, laser.velocity);
    let points = match &laser.form {
        &LaserForm::Straight { length, .. } => {
            let turned = (laser.direction + -laser.last_direction).0.cast_signed();
            let back = Angle(((turned as f32 * (view.share - 1.0)) as i32).cast_unsigned());
            vec![head, head + point((laser.direction + back).vector(length))]
        }
        LaserForm::Curved { trail, .. } => {
            let mut points: Vec<Vec2> = trail.iter().copied().map(point).chain([head]).collect();
            // Its tail goes a point at a time. Shown a little behind that, it moves evenly.
            let age = view.world.clock.since(laser.born).saturating_sub(1);
            if let [tail, next, ..] = &mut points[..]
                && (age / LASER_POINT_TICKS) as usize >= trail.len()
            {
                let since = (age % LASER_POINT_TICKS) as f32 + view.share;
                *tail += (*tail - *next) * (1.0 - since / LASER_POINT_TICKS as f32);
            }
            points
        }
    };
    StripPath::through(points.into_iter().map(|at| layout.to_window(at)))
}

impl Field<'_> {
    /// Nothing here blinks or pulses, so a field full of lasers adds no flashes.
    pub(super) fn draw_lasers(&self, painter: &mut Painter) {
        let view = self.view.of_hazards();
        let (lit, warning): (Vec<_>, Vec<_>) = (view.world.lasers().iter())
            .map(|laser| (laser, path_of(laser, view, self.layout)))
            .partition(|(laser, _)| laser.is_lit(view.world.clock));
        let glow = |painter: &mut Painter| {
            for (laser, path) in &lit {
                let spill = painter.quality.pick([8.0, 14.0, 26.0]) * self.layout.effect_zoom();
                let reach = 2.0 * self.radius_of(laser) + spill;
                painter.strip(path, Shape::Glow, |_| reach, self.colour_of(laser).faded(0.65));
            }
        };
        if !painter.is_frugal() {
            painter.budgeted(LAYER_WORK / 2, |painter| painter.additive(glow));
        }
        painter.budgeted(LAYER_WORK, |painter| {
            warning.iter().for_each(|(laser, path)| self.draw_warning(painter, laser, path));
            if painter.is_exhausted() {
                painter.shade(&mut warning.iter().flat_map(|(_, path)| path.boxes(0.0)));
            }
        });
        painter.budgeted(2 * LAYER_WORK, |painter| {
            lit.iter().for_each(|(laser, path)| self.draw_lit(painter, laser, path));
            // The line that stands in for a strip says nothing of its width.
            if !painter.has_budget() {
                painter
                    .shade(&mut lit.iter().flat_map(|(it, path)| path.boxes(self.radius_of(it))));
            }
        });
        painter.budgeted(LAYER_WORK / 2, |painter| {
            painter.additive(|painter| {
                lit.iter().for_each(|(laser, _)| self.draw_flare(painter, laser))
            });
        });
    }

    fn radius_of(&self, laser: &Laser) -> f32 {
        (laser.radius.to_f32() * self.layout.zoom).max(1.5)
    }

    fn colour_of(&self, laser: &Laser) -> Colour {
        self.sprites.bullet_colours[laser.kind.index()]
    }

    /// From 0, so many `ticks` before `end`, to 1.
    fn nearness(&self, end: wingmate_sim::Tick, ticks: f32) -> f32 {
        let left = end.since(self.view.world.clock) as f32 - self.view.of_hazards().share;
        (1.0 - left / ticks).clamp(0.0, 1.0)
    }

    /// A line, in a faint band as wide as the laser will be.
    fn draw_warning(&self, painter: &mut Painter, laser: &Laser, path: &StripPath) {
        let (radius, colour) = (self.radius_of(laser), self.colour_of(laser));
        let swell = self.nearness(laser.lit, SWELL_TICKS).powi(2);
        let thin = (1.5 * self.layout.effect_zoom()).max(2.0);
        let line = thin + (0.6 * radius - thin).max(0.0) * swell;
        painter.strip(path, Shape::Dot, |_| 1.25 * radius, colour.faded(0.12 + 0.2 * swell));
        painter.strip(path, Shape::Rimmed, |_| line, colour.toward(Colour::WHITE, 0.35).faded(0.9));
    }

    /// Its body is its hit shape for as long as it hurts. Only its core tapers and dims.
    fn draw_lit(&self, painter: &mut Painter, laser: &Laser, path: &StripPath) {
        let radius = self.radius_of(laser);
        let core = |along: f32| match laser.form {
            LaserForm::Straight { .. } => 1.0 - 0.8 * self.nearness(laser.until, DIM_TICKS),
            LaserForm::Curved { .. } => (1.4 * along).min(1.0).sqrt(),
        };
        painter.strip(path, Shape::Rimmed, |_| radius / SOLID_SHARE, self.colour_of(laser));
        painter.strip(path, Shape::Dot, |along| 0.62 * radius * core(along), Colour::WHITE);
    }

    /// Where a straight laser comes from, or at a curved one's head.
    fn draw_flare(&self, painter: &mut Painter, laser: &Laser) {
        if painter.quality == Quality::Low {
            return;
        }
        let zoom = self.layout.effect_zoom();
        let at =
            self.layout.to_window(self.view.of_hazards().place(laser.position, laser.velocity));
        let size = match laser.form {
            LaserForm::Straight { .. } => 9.0 * self.radius_of(laser) + 24.0 * zoom,
            LaserForm::Curved { .. } => 6.0 * self.radius_of(laser),
        };
        let glow = painter.shape(Shape::Glow, 64.0 * zoom, Colour::WHITE);
        let colour = self.colour_of(laser).toward(Colour::WHITE, 0.4).faded(0.7);
        painter.sprite(glow, at, Vec2::splat(size.min(140.0 * zoom)), colour);
    }

    /// It looks the same at any age, so nothing shows when the next shot's beam takes its place.
    pub(super) fn draw_beam(&self, painter: &mut Painter, shot: &Shot, beam: Beam) {
        let ship = self.view.world.player(shot.seat).filter(|_| beam.is_on_ship());
        let from = match ship {
            Some(player) => self.beside(player, shot.position),
            None => self.place(shot.position, shot.velocity),
        };
        let (way, zoom) = (point(beam.direction.vector(Fx::ONE)), self.layout.effect_zoom());
        let to = from + way * beam.length.to_f32() * self.layout.zoom;
        let (path, colour) = (StripPath::through([from, to]), theme::seat_colour(shot.seat));
        let radius = self.rules.weapons[shot.weapon].shape.reach().to_f32() * self.layout.zoom;
        let radius = radius.max(2.0);
        if !painter.is_frugal() {
            painter.strip(&path, Shape::Glow, |_| 1.5 * radius + 7.0 * zoom, colour.faded(0.55));
        }
        painter.strip(&path, Shape::Dot, |_| radius, colour.faded(0.55));
        painter.strip(&path, Shape::Dot, |_| 0.35 * radius, Colour::WHITE.faded(0.6));

        let [glow, sparkle] = [(Shape::Glow, 64.0), (Shape::Sparkle, 32.0)]
            .map(|(shape, side)| painter.shape(shape, side * zoom, Colour::WHITE));
        let (size, up) = (Vec2::splat(2.0 * radius + 16.0 * zoom), self.view.time() * 0.15);
        painter.sprite(glow, to, 1.8 * size, colour);
        painter.sprite_rotated(sparkle, to, size, Vec2::from_angle(up), Colour::WHITE);
    }
}
