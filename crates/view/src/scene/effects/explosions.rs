//! How things blow up.

use super::{EffectContext, Effects};
use crate::paint::Colour;
use crate::scene::look_colours::colour_of;
use crate::scene::particles::{Kind, Particle};
use crate::scene::sprite_effects::Animation;
use crate::ui::Accessibility;
use glam::Vec2;
use wingmate_content::art::{self, Scenery};
use wingmate_sim::math::Fx;
use wingmate_sim::rules::ActorKind;

const SMOKE: Colour = Colour::rgb([34, 30, 40]);
const METAL: Colour = Colour::rgb([170, 176, 196]);

pub struct Blast {
    pub at: Vec2,
    /// In an effect's pixels.
    pub radius: f32,
    pub colour: Colour,
    pub fire: Option<Colour>,
    /// The limit on flashes has let it through.
    pub may_flash: bool,
}

impl Effects {
    pub(super) fn destroy(
        &mut self,
        kind: &ActorKind,
        seed: u32,
        at: Vec2,
        context: EffectContext,
    ) {
        let EffectContext { rules, art, .. } = context;
        let (radius, scenery) = (kind.shape.reach().max(Fx::ONE).to_f32(), &art.scenery);
        let own_fire = kind.look.and_then(|look| art.decoration(&rules.looks[look].0).fire);
        let fire = own_fire.or(art.presentation.visuals.fire);
        if self.begin_long_death(kind, seed, at, fire, context) {
            return;
        }
        let colour = colour_of(kind.look, seed, rules, art);
        self.explode(at, radius / self.effect_scale, colour, fire, scenery);
        if let Some(look) = kind.look {
            let random = &mut self.particles.random;
            self.sprite_effects.break_up((look, seed), at, radius, scenery.pieces, random);
        }
    }

    pub(super) fn explode(
        &mut self,
        at: Vec2,
        radius: f32,
        colour: Colour,
        fire: Option<art::Colour>,
        scenery: &Scenery,
    ) {
        let may_flash = (scenery.bangs || fire.is_some()) && self.blasts.admits();
        self.blow_up(Blast { at, radius, colour, fire: fire.map(Colour::rgb), may_flash }, scenery);
    }

    /// Larger craft go up in a chain of blasts.
    pub(super) fn blow_up(&mut self, blast: Blast, scenery: &Scenery) {
        let Blast { at, radius, colour, fire, may_flash } = blast;
        let scale = (radius / 24.0).clamp(0.3, 4.0);
        if scenery.death_look.is_some() {
            let scale = if scenery.pixel_art { 1.0 } else { scale.sqrt() };
            self.sprite_effects.play(Animation::Death, at, scale);
        }
        // A large fire would be a flash, so one that may not flash is as much dimmer as it is larger.
        let opacity = if may_flash || fire.is_none() { 1.0 } else { scale.powi(-2) };
        let colour = colour.faded(opacity);
        for link in 0..if scale > 1.6 && scenery.bangs { 7 } else { 1 } {
            let aside = Vec2::from_angle(link as f32 * 2.4) * radius * self.effect_scale;
            let (at, delay) = (if link > 0 { at + aside } else { at }, 5.0 * link as f32);
            let model = |kind, size, colour, life| Particle {
                age: -delay,
                ..Particle::still(kind, at, size, colour, life)
            };
            let speck = model(Kind::Speck, if scenery.pixel_art { 4.0 } else { 1.5 }, colour, 52.0);
            let fragments = scenery.fragments.div_ceil(self.quality().pick([4, 2, 1]));
            self.particles.burst(speck, fragments, 4.2 * scale.sqrt());
            if let Some(fire) = fire {
                let radius = 24.0 * if link > 0 { 0.6 * scale } else { scale };
                self.burn(at, radius, fire.faded(opacity), delay);
            }
            if scenery.bangs && link == 0 && may_flash {
                self.particles.add(model(Kind::Flash, 130.0 * scale, colour, 20.0));
                self.particles.add(model(Kind::Flash, 60.0 * scale, Colour::WHITE, 11.0));
            }
            if scenery.bangs {
                self.particles.add(model(Kind::Shockwave, 130.0 * scale, colour.faded(0.7), 24.0));
                let streak = model(Kind::Streak, 1.4, colour, 30.0);
                self.particles.burst(streak, 14, 7.0 * scale.sqrt());
            }
        }
        if scale > 1.2 {
            self.bend(at, 90.0 * scale, 4.0 * scale);
        }
        self.shake = self.shake.max(1.2 * scale * scale).min(8.0);
    }

    /// The explosion that only a player's ship makes: rings within rings, and long white rays.
    pub(super) fn flare(&mut self, at: Vec2, colour: Colour, scenery: &Scenery) {
        if scenery.pixel_art {
            return;
        }
        for ring in 0..3 {
            let wave =
                Particle::still(Kind::Shockwave, at, 320.0 - 80.0 * ring as f32, colour, 40.0);
            self.particles.add(Particle { age: -7.0 * ring as f32, ..wave });
        }
        self.particles.burst(Particle::still(Kind::Streak, at, 2.2, Colour::WHITE, 44.0), 40, 12.0);
    }

    /// A ball of fire about as wide as a thing of this `radius`, with its smoke and its debris.
    pub(super) fn burn(&mut self, at: Vec2, radius: f32, fire: Colour, delay: f32) {
        let (pace, share) = (radius / 24.0, self.quality().pick([0.3, 0.6, 1.0]));
        let count = |most: f32| (most * share * pace.sqrt().min(1.5)).ceil() as u32;
        let model = |kind, size, colour, life| Particle {
            age: -delay,
            ..Particle::still(kind, at, size, colour, life)
        };
        let smoke = model(
            Kind::Smoke,
            2.2 * radius,
            SMOKE.toward(Colour::rgb(fire.without_opacity()), 0.08),
            95.0,
        );
        self.particles.burst(smoke, count(self.quality().pick([0.0, 6.0, 7.0])), 1.7 * pace);
        let flame = model(Kind::Fire, 1.9 * radius, fire.faded(flame_opacity()), 46.0);
        self.particles.burst(flame, count(10.0), 2.5 * pace);
        self.particles.burst(
            model(Kind::Shard, 6.0 * pace.sqrt(), METAL, 75.0),
            count(8.0),
            6.0 * pace.sqrt(),
        );
        self.particles.burst(model(Kind::Ember, 7.0, fire, 70.0), count(12.0), 5.5 * pace.sqrt());
    }

    /// It spreads from a bomb.
    pub(super) fn ring_of_fire(&mut self, at: Vec2, reach: f32, colour: Colour) {
        let count = self.quality().pick([12, 28, 56]);
        let colour = colour.faded(flame_opacity() * 0.45);
        for index in 0..count {
            let way = Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU);
            let [size, life] = [(); 2].map(|()| 0.8 + 0.4 * self.particles.random.f32());
            let flame =
                Particle::still(Kind::Fire, at, (30.0 + reach / 5.0) * size, colour, 55.0 * life);
            self.particles.add(Particle { velocity: way * reach / 17.0, ..flame });
        }
        self.particles.burst(
            Particle::still(Kind::Streak, at, 2.0, colour, 50.0),
            2 * count,
            reach / 14.0,
        );
    }
}

/// Fire comes up over several ticks, and is dim for a player who has turned flashes off.
fn flame_opacity() -> f32 {
    if Accessibility::current().flashes { 1.0 } else { 0.4 }
}
