//! Short-lived specks of light, fire and smoke, placed in the arena, sized for a field of 640 by 480, and timed in ticks.

use super::point;
use crate::paint::{Colour, Painter, Quality, Shape, Sprite};
use crate::ui::Layout;
use glam::{Vec2, vec2};
use wingmate_sim::{MAX_SEATS, Rules, Seat, World};

/// Past this many, bursts are thinned, so that a screen full of kills can't slow the frame.
const THINNED_PAST: usize = 4000;
const MOST: usize = 12_000;
/// What those of more than a small side may cover in a frugal frame, which takes about 2 ms.
/// A painter's budget wouldn't do: it lets through the one that overruns it, which may fill the
/// field, and then refuses the small ones too.
const FRUGAL_PIXELS: f32 = 200_000.0;
const SMALL_SIDE: f32 = 12.0;
const SPARK: Colour = Colour::rgb([255, 236, 190]);
const WHITE_HEAT: Colour = Colour::rgb([255, 244, 214]);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Speck,
    /// Stretched along its flight.
    Streak,
    Flash,
    /// Grows to its size as it fades.
    Shockwave,
    Sparkle,
    /// A cloud that swells, and cools from white through its colour.
    Fire,
    /// This and the next hide what is beneath them.
    Smoke,
    Shard,
    Ember,
    /// A puff that shrinks onto a new bullet, and keeps its speed.
    Birth,
    /// A small ring, where a bullet was.
    Pop,
    /// A sparkle that ends at this seat's ship.
    Gift(Seat),
    /// A piece of one, which lies along this, in the field's pixels.
    Trail(Vec2),
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub kind: Kind,
    pub at: Vec2,
    pub velocity: Vec2,
    pub size: f32,
    pub colour: Colour,
    pub life: f32,
    pub age: f32,
}

impl Particle {
    pub fn still(kind: Kind, at: Vec2, size: f32, colour: Colour, life: f32) -> Particle {
        Particle { kind, at, velocity: Vec2::ZERO, size, colour, life, age: 0.0 }
    }

    /// From 0 to 1, and its own for as long as it lasts. A burst gives each another `life`.
    fn chance(&self) -> f32 {
        (self.life * 7.0).fract()
    }

    fn angle(&self, fastest: f32) -> f32 {
        40.0 * self.chance() + fastest * (2.0 * self.chance() - 1.0) * self.age
    }

    /// One of the four in [`Shape::Clouds`].
    fn cloud(&self, clouds: Sprite) -> Sprite {
        let number = (4.0 * self.chance()) as u32 % 4;
        let corner = vec2((number % 2) as f32, (number / 2) as f32) / 2.0;
        clouds.part(corner, corner + 0.5)
    }
}

pub struct Particles {
    all: Vec<Particle>,
    pub random: fastrand::Rng,
    /// Sizes and speeds are multiplied by this.
    effect_scale: f32,
    /// That the last frame was drawn at.
    pub quality: Quality,
    /// The scroll, which carries fire and smoke.
    wind: Vec2,
    ships: [Vec2; MAX_SEATS],
}

impl Particles {
    pub fn new(effect_scale: f32) -> Particles {
        Particles {
            all: Vec::new(),
            random: fastrand::Rng::with_seed(1),
            effect_scale,
            quality: Quality::default(),
            wind: Vec2::ZERO,
            ships: Default::default(),
        }
    }

    pub fn follow(&mut self, world: &World, rules: &Rules, effect_scale: f32) {
        (self.effect_scale, self.wind) = (effect_scale, point(world.drift(rules)));
        world.present().for_each(|it| self.ships[it.seat.index()] = point(it.position));
    }

    pub fn is_crowded(&self) -> bool {
        self.all.len() > THINNED_PAST
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.all.iter().any(|particle| particle.kind == kind)
    }

    pub fn add(&mut self, particle: Particle) {
        if self.all.len() < MOST {
            self.all.push(particle);
        }
    }

    /// Copies of `model`, flung every way at up to `speed`.
    pub fn burst(&mut self, model: Particle, count: u32, speed: f32) {
        let count =
            if self.is_crowded() && model.kind != Kind::Fire { count.div_ceil(4) } else { count };
        for _ in 0..count {
            let way = Vec2::from_angle(self.random.f32() * std::f32::consts::TAU);
            let [pace, size, life, heat] = [(); 4].map(|()| self.random.f32());
            let heat = if matches!(model.kind, Kind::Fire | Kind::Smoke) { 0.0 } else { heat };
            self.add(Particle {
                velocity: model.velocity + way * speed * (0.1 + 0.9 * pace.powf(0.8)),
                size: model.size * (0.6 + 0.8 * size),
                life: model.life * (0.35 + 0.65 * life),
                colour: model
                    .colour
                    .toward(SPARK.with_opacity_of(model.colour), heat.powi(3) * 0.8),
                ..model
            });
        }
    }

    pub fn advance(&mut self, ticks: f32) {
        let drag = 0.945_f32.powf(ticks);
        self.all.retain_mut(|particle| {
            particle.age += ticks;
            if particle.age > 0.0 {
                particle.at += particle.velocity * ticks * self.effect_scale;
                match particle.kind {
                    Kind::Birth | Kind::Trail(_) => {}
                    Kind::Fire | Kind::Smoke | Kind::Shard => {
                        particle.at += self.wind * ticks;
                        particle.velocity *= drag;
                    }
                    _ => particle.velocity *= drag,
                }
            }
            particle.age < particle.life
        });
    }

    /// Each that has begun, with the share of its life that is left, and its place and size in the
    /// window. One that begins at a negative age waits its turn.
    fn shown(
        &self,
        layout: &Layout,
    ) -> impl DoubleEndedIterator<Item = (&Particle, f32, Vec2, Vec2)> {
        let zoom = layout.effect_zoom();
        self.all.iter().filter(|it| it.age >= 0.0).map(move |it| {
            (it, 1.0 - it.age / it.life, layout.to_window(it.at), Vec2::splat(it.size * zoom))
        })
    }

    /// It is made when the first frame is, if `has_fire`, since it takes a while.
    fn clouds(&self, painter: &mut Painter, has_fire: bool) -> Sprite {
        let is_needed = has_fire || self.has(Kind::Fire) || self.has(Kind::Smoke);
        painter.shape(Shape::Clouds, if is_needed { 256.0 } else { 4.0 }, Colour::WHITE)
    }

    /// Smoke and debris.
    pub fn draw_solid(&self, painter: &mut Painter, layout: &Layout, has_fire: bool) {
        let clouds = self.clouds(painter, has_fire);
        let shard = painter.shape(Shape::Shard, 12.0 * layout.effect_zoom(), Colour::WHITE);
        for (particle, left, at, size) in self.shown(layout) {
            match particle.kind {
                Kind::Smoke => {
                    let colour = particle.colour.faded(left * (particle.age / 8.0).min(1.0));
                    let side = size.x * (1.6 - left * left);
                    painter.cloud(particle.cloud(clouds), at, side, particle.angle(0.01), colour);
                }
                Kind::Shard => {
                    let size = size * vec2(0.3 + 0.7 * particle.angle(0.2).cos().abs(), 1.0);
                    let up = Vec2::from_angle(particle.angle(0.3));
                    painter.sprite_rotated(shard, at, size, up, particle.colour.faded(3.0 * left));
                }
                _ => {}
            }
        }
    }

    /// All the rest, which add their light.
    pub fn draw_light(&self, painter: &mut Painter, layout: &Layout) {
        let shapes = [
            (Shape::Dot, 4.0),
            (Shape::Glow, 64.0),
            (Shape::Glow, 16.0),
            (Shape::Ring, 160.0),
            (Shape::Ring, 32.0),
            (Shape::Sparkle, 12.0),
        ];
        let [dot, glow, small_glow, ring, small_ring, sparkle] = shapes
            .map(|(shape, side)| painter.shape(shape, side * layout.effect_zoom(), Colour::WHITE));
        let clouds = self.clouds(painter, false);
        let mut pixels_left = if painter.is_frugal() { FRUGAL_PIXELS } else { f32::INFINITY };
        // Newest first, so that it is what has nearly faded that is left out.
        for (particle, left, at, size) in self.shown(layout).rev() {
            if size.x > SMALL_SIDE {
                pixels_left -= size.element_product();
                if pixels_left < 0.0 {
                    continue;
                }
            }
            match particle.kind {
                Kind::Speck => painter.speck(dot, at, size.x, particle.colour.faded(left * 0.7)),
                Kind::Flash => painter.sprite(
                    glow,
                    at,
                    size * (1.3 - 0.5 * left),
                    particle.colour.faded(left * left),
                ),
                Kind::Shockwave => painter.sprite(
                    ring,
                    at,
                    size * (1.0 - left.powi(3)),
                    particle.colour.faded(left * left),
                ),
                Kind::Sparkle => {
                    painter.sprite(sparkle, at, size * left.sqrt(), particle.colour.faded(0.8))
                }
                Kind::Smoke | Kind::Shard => {}
                Kind::Fire => {
                    let fire = Colour::rgb(particle.colour.without_opacity());
                    let (cool, hot) = (fire.times(fire), fire.toward(WHITE_HEAT, 0.7));
                    let colour = cool.toward(fire, (1.6 * left).min(1.0)).toward(hot, left.powi(4));
                    let colour = colour.with_opacity_of(particle.colour);
                    let opacity = (1.5 * left).min(0.7) * (0.15 + particle.age / 14.0).min(1.0);
                    let side = size.x * (1.25 - 0.8 * left.powi(3));
                    painter.cloud(
                        particle.cloud(clouds),
                        at,
                        side,
                        particle.angle(0.03),
                        colour.faded(opacity),
                    );
                }
                Kind::Ember => {
                    painter.sprite(small_glow, at, size, particle.colour.faded(1.5 * left))
                }
                Kind::Birth => {
                    painter.sprite(glow, at, size * (0.4 + left), particle.colour.faded(left))
                }
                Kind::Pop => {
                    painter.sprite(
                        small_ring,
                        at,
                        size * (1.0 - 0.7 * left * left),
                        particle.colour.faded(left),
                    );
                }
                Kind::Gift(seat) => {
                    let at =
                        at.lerp(layout.to_window(self.ships[seat.index()]), (1.0 - left).powi(4));
                    painter.sprite(sparkle, at, size * 1.2, particle.colour.faded(0.85));
                }
                Kind::Trail(way) => {
                    // Each overlaps its neighbours, so that together they are even.
                    let (up, length) = (way * layout.zoom).normalize_and_length();
                    let width = size.x * (0.5 + 1.3 * left);
                    let size = vec2(width, (3.0 * length).max(width));
                    let opacity = left * (4.0 * length / size.y).min(1.0);
                    painter.sprite_rotated(
                        small_glow,
                        at,
                        size,
                        up,
                        particle.colour.faded(opacity),
                    );
                }
                Kind::Streak => {
                    let size = size * Vec2::new(1.0, 1.0 + 2.0 * particle.velocity.length());
                    painter.streak(
                        dot,
                        at,
                        size,
                        particle.velocity.normalize_or(Vec2::Y),
                        particle.colour.faded(left),
                    );
                }
            }
        }
    }
}
