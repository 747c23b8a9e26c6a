//! Moves actors along their paths, and drops those that have left.

use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Motion, Rules};
use crate::time::TICKS_PER_SECOND;
use crate::world::{Actor, Glide, World};

/// One that never comes into view is dropped after this long, so it can't hold up a stage.
const TICKS_TO_ENTER: u32 = 20 * TICKS_PER_SECOND;

pub fn move_actors(world: &mut World, rules: &Rules) {
    for actor in &mut world.actors {
        let push = core::mem::take(&mut actor.push);
        actor.velocity = match actor.glide {
            Some(glide) => glide_on(actor, glide),
            None => follow_path(actor, rules) + push.mirrored_if(actor.mirrored),
        };
        actor.position += actor.velocity;

        let kind = &rules.actors[actor.kind];
        actor.has_entered |= actor.is_on_screen(rules);
        actor.gone |= if actor.has_entered {
            !rules.arena.holds(actor.position, kind.radius + kind.roam)
        } else {
            world.tick.since(actor.born) >= TICKS_TO_ENTER
        };
    }
}

/// Each step is a share of what is left, and the last is all of it, so it ends exactly on target.
fn glide_on(actor: &mut Actor, glide: Glide) -> Vec2 {
    let ticks_left = glide.ticks_left.saturating_sub(1);
    actor.glide = (ticks_left > 0).then_some(Glide { ticks_left, ..glide });
    let parts = if glide.eased { 2 } else { 1 };
    let share = |length: Fx| length.fraction(parts, ticks_left.saturating_add(parts));
    let left = glide.to - actor.position;
    Vec2::new(share(left.x), share(left.y))
}

fn follow_path(actor: &mut Actor, rules: &Rules) -> Vec2 {
    let Some(path) = actor.path.map(|id| &rules.paths[id]) else { return Vec2::ZERO };
    let Some(leg) = path.legs.get(actor.leg as usize) else { return Vec2::ZERO };
    let own = velocity(&leg.motion, actor.leg_ticks).mirrored_if(actor.mirrored);

    actor.leg_ticks = actor.leg_ticks.saturating_add(1);
    let is_last = actor.leg as usize + 1 == path.legs.len();
    if leg.ticks.is_some_and(|ticks| actor.leg_ticks >= ticks) && (path.repeats || !is_last) {
        actor.leg = if is_last { 0 } else { actor.leg + 1 };
        actor.leg_ticks = 0;
    }
    own + rules.arena.drift() * leg.scroll
}

fn velocity(motion: &Motion, tick: u32) -> Vec2 {
    match *motion {
        Motion::Ride => Vec2::ZERO,
        Motion::Sine { amplitude, period } => {
            // The difference of two positions, so that rounding never adds up to a drift.
            let offset = |tick: u32| amplitude * Angle::of_turn(tick, period).vector(Fx::ONE).x;
            offset(tick.wrapping_add(1)) - offset(tick)
        }
        Motion::Fly { heading, turn, speed, acceleration } => {
            let gained = acceleration.0.saturating_mul(tick.min(i32::MAX as u32) as i32);
            let speed = Fx(speed.0.saturating_add(gained).max(0));
            (heading + Angle(turn.0.wrapping_mul(tick))).vector(speed)
        }
    }
}
