//! What marks a bullet's coming and going. Nothing here has a dark rim, so none of it looks live.

use super::{EffectContext, Effects};
use crate::scene::look_colours::colour_of;
use crate::scene::particles::{Kind, Particle};
use crate::scene::point;
use crate::ui::{Accessibility, theme};
use glam::{Vec2, vec2};
use wingmate_sim::Event;
use wingmate_sim::rules::BulletKindId;

/// In an effect's pixels a tick: how fast the clearing of bullets spreads down the field.
const SWEEP_SPEED: f32 = 36.0;

impl Effects {
    /// A bullet has no age, but the newest are the last.
    pub(super) fn puff_new_bullets(&mut self, events: &[Event], context: EffectContext) {
        let EffectContext { world, rules, art } = context;
        if !art.presentation.visuals.flourish || !Accessibility::current().flashes {
            return;
        }
        let fired = events.iter().map(|event| match *event {
            Event::ActorFired { bullets, .. } | Event::BulletFired { bullets } => bullets,
            _ => 0,
        });
        // Lasers count as fired too.
        let lasers = world.lasers().iter().filter(|it| world.clock.since(it.born) <= 1).count();
        let fired = fired.fold(0, u32::saturating_add).saturating_sub(lasers as u32);
        let most = self.quality().pick([0, 24, 96]);
        if fired == 0 || most == 0 {
            return;
        }
        // A whole ring starts from one point, where its light adds up.
        let opacity = (2.2 / (fired.min(most) as f32).sqrt()).min(0.9);
        let newest =
            world.bullets.iter().skip(world.bullets.count().saturating_sub(fired) as usize);
        for bullet in newest.step_by(fired.div_ceil(most) as usize) {
            let kind = &rules.bullets[bullet.kind];
            let size = 34.0 + 4.0 * kind.shape.reach().to_f32().min(24.0) / self.effect_scale;
            let colour = colour_of(Some(kind.look), 0, rules, art).faded(opacity);
            let puff = Particle::still(Kind::Birth, point(bullet.position), size, colour, 16.0);
            let velocity = point(bullet.velocity) / self.effect_scale;
            self.particles.add(Particle { velocity, ..puff });
        }
    }

    pub(super) fn clear_bullet(
        &mut self,
        kind: BulletKindId,
        at: Vec2,
        scored: bool,
        context: EffectContext,
    ) {
        let EffectContext { world, rules, art } = context;
        let (kind, [chance, length]) =
            (&rules.bullets[kind], [(); 2].map(|()| self.particles.random.f32()));
        let colour = colour_of(Some(kind.look), 0, rules, art);
        let life = 24.0 + 24.0 * length;
        let sparkle = Particle::still(
            Kind::Sparkle,
            at,
            10.0,
            if scored { theme::GOLD } else { colour },
            life,
        );
        if !art.presentation.visuals.flourish {
            return self.particles.add(Particle { velocity: vec2(0.0, -1.2), ..sparkle });
        }
        if chance < self.quality().pick([0.2, 0.5, 1.0]) {
            let size = 16.0 + 3.0 * kind.shape.reach().to_f32().min(24.0) / self.effect_scale;
            let delay = (at.y - point(world.view).y).max(0.0) / self.effect_scale / SWEEP_SPEED;
            self.add(Kind::Ember, at, size, colour, 14.0 + delay);
            let ring = Particle::still(Kind::Pop, at, 1.3 * size, colour, 22.0);
            self.particles.add(Particle { age: -delay, ..ring });
        }
        // A sparkle for each of a screenful would cover the boss.
        if chance > 0.4 {
            return;
        }
        let living = world.present().filter(|player| player.is_alive() && scored);
        match living.min_by_key(|player| at.distance(point(player.position)) as u32) {
            Some(player) => {
                let kind = Kind::Gift(player.seat);
                self.particles.add(Particle {
                    kind,
                    velocity: vec2(0.0, -2.0),
                    life: life + 34.0,
                    ..sparkle
                });
            }
            None => self.particles.burst(sparkle, 1, 1.5),
        }
    }
}
