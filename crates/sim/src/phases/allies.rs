//! Lets enemies' bullets, lasers and touches hurt the actors that are on the players' side.

use super::actors;
use crate::events::{Event, Events};
use crate::rules::Rules;
use crate::time::TICKS_PER_SECOND;
use crate::world::{Actor, World};

/// Nothing hurts an ally for this long after a hit, so that one crowd isn't the end of it.
const SAFE_TICKS: u32 = TICKS_PER_SECOND / 2;

pub fn take_hits(world: &mut World, rules: &Rules, events: &mut Events) {
    if !rules.parts_in_use.allies {
        return;
    }
    // Once for all, as this would not count toward the cap on searches.
    let points: usize = world.lasers().iter().map(|laser| laser.points().count()).sum();
    for index in 0..world.actors.len() {
        let ally = world.actors[index];
        let is_exposed = ally.health > 0 && ally.harmless_until <= world.clock && !ally.is_gone();
        if rules.actors[ally.kind].is_ally
            && is_exposed
            && let Some(damage) = harm_to(&ally, points, world, rules, events)
        {
            world.actors[index].harmless_until = world.clock.plus(SAFE_TICKS);
            events.push_minor(Event::ActorHit { actor: ally.id, at: ally.position });
            let damage = world.setup.damage(damage);
            actors::wound(world, index, damage, None, rules, events);
        }
    }
}

/// The damage of the first thing that has reached it. A bullet is used up. `points` counts
/// those of all lasers.
fn harm_to(
    ally: &Actor,
    points: usize,
    world: &mut World,
    rules: &Rules,
    events: &mut Events,
) -> Option<u32> {
    let (field, now, at, shape) =
        (world.field(rules), world.clock, ally.position, rules.actors[ally.kind].shape);
    let things = world.actors.len() + points + world.bullets.slots() as usize / 8;
    events.may_search(things, rules).then_some(())?;

    let bullets = &world.bullets;
    let hits = |&slot: &u32| {
        bullets.holds(slot)
            && rules.bullets[bullets.kind(slot)].shape.meets(shape, bullets.position(slot) - at)
    };
    if let Some(slot) = (0..bullets.slots()).find(hits) {
        let kind = &rules.bullets[bullets.kind(slot)];
        let damage = super::bullets::damage_of(kind, None, world, rules, events);
        if !kind.pierces {
            world.bullets.remove(slot);
        }
        return Some(damage);
    }
    let laser = world.lasers().iter().find(|laser| laser.is_lit(now) && laser.meets(shape, at));
    laser.map(|laser| laser.damage).or_else(|| {
        let reach = shape.grown(super::touches::SOLID_SLACK);
        let touches = |enemy: &&Actor| {
            enemy.is_harmful(now, rules)
                && !enemy.is_gone()
                && rules.actors[enemy.kind].shape.meets(reach, field.offset(at, enemy.position))
        };
        let enemy = world.actors.iter().find(touches)?;
        Some(actors::kind_now(world, enemy, None, rules, events).touch_damage)
    })
}
