//! Moves lasers, and settles which hit or graze.

use super::players;
use crate::events::{Event, Events};
use crate::hit::HitOverrides;
use crate::math::{Angle, Fx, Shape, Vec2};
use crate::rules::{Field, LASER_POINT_TICKS, Rules};
use crate::time::Tick;
use crate::world::patterns::thread::Body;
use crate::world::{Actor, Laser, LaserForm, World, index_of};

/// A laser can be grazed again this often.
const GRAZE_TICKS: u32 = 8;

pub fn advance(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    events: &mut Events,
) {
    let (field, margin, now) = (world.field(rules), world.arena(rules).margin, world.clock);
    let Some(extras) = &mut world.extras else { return };
    extras.lasers.retain_mut(|laser| {
        turn(laser, now);
        follow_owner(laser, &world.actors, now) && lengthen(laser, &field, margin, now)
    });
    for laser in extras.lasers.iter().filter(|laser| laser.is_lit(now)) {
        if laser.lit == now && laser.born < now {
            events.push_minor(Event::LaserLit { at: laser.position });
        }
        for player in world.players.iter_mut().filter(|player| player.is_exposed(now)) {
            let (ship, seat, at) = (player.ship(rules), player.seat, player.position);
            if laser.meets(ship.core, at) && overrides.admit(seat, laser.id) {
                let damage = world.setup.damage(laser.damage);
                let cause = players::Cause { hazard: Some(laser.id), damage, recoil: None };
                players::hurt(player, cause, world.items, now, rules, events);
            } else if let Some(graze) = &ship.graze
                && now.since(laser.lit).is_multiple_of(GRAZE_TICKS)
                && laser.meets(Shape::circle(graze.radius), at)
            {
                players::graze(player, graze, at, events);
            }
        }
    }
}

fn turn(laser: &mut Laser, now: Tick) {
    if !laser.turn.is_zero() && laser.lit < now {
        let Body { direction, speed, .. } = laser.body;
        laser.body = Body::new(direction.saturating_add(laser.turn), speed);
    }
    let direction = Angle::from_degrees(laser.body.direction);
    // While it only warns, it has swept across nothing.
    laser.last_direction = if laser.lit < now { laser.direction } else { direction };
    laser.direction = direction;
}

/// False once a straight laser has ended.
fn follow_owner(laser: &mut Laser, actors: &[Actor], now: Tick) -> bool {
    let LaserForm::Straight { offset, owner, .. } = laser.form else { return true };
    if let Some(owner) = owner {
        let owner = index_of(actors, owner).map(|index| &actors[index]);
        let Some(owner) = owner.filter(|owner| !owner.is_gone()) else { return false };
        (laser.position, laser.velocity) = (owner.position + offset, owner.velocity);
    }
    now < laser.until
}

/// False once all of a curved laser has left the field, or has come to where its head stopped.
fn lengthen(laser: &mut Laser, field: &Field, margin: Fx, now: Tick) -> bool {
    let (head_flies, velocity) = (now < laser.until, laser.body.velocity());
    let LaserForm::Curved { trail, points } = &mut laser.form else { return true };
    if now.since(laser.born).is_multiple_of(LASER_POINT_TICKS) {
        if !trail.is_empty() && (!head_flies || trail.len() >= *points as usize) {
            trail.remove(0);
        }
        trail.extend(head_flies.then_some(laser.position));
    }
    laser.velocity = if head_flies { velocity } else { Vec2::ZERO };
    laser.position += laser.velocity;
    let margin = Vec2::both(margin + laser.radius);
    !trail.is_empty() && laser.points().any(|point| field.holds(point, margin))
}
