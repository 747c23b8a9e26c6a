//! Flies the field through its arena, and over terrain that pushes and crushes.

use super::actors::{self, NewActor};
use super::solids::Obstacles;
use super::{loadouts, players, seats};
use crate::events::{Event, Events};
use crate::hit::{HazardId, HitOverrides};
use crate::math::{Axis, Fx, Random, Vec2};
use crate::rules::{Field, Id, Rules, Stage};
use crate::world::{Asker, Course, Walls, World};

/// Terrain's actors appear this far outside the field.
const PLACING_MARGIN: Fx = Fx::whole(48);

/// Gives the party the arena and the ships of the stage that has just begun.
pub fn enter(world: &mut World, left: Id<Stage>, rules: &Rules, events: &mut Events) {
    let arena = rules.stages[world.stage].arena;
    let Some(extras) = &mut world.extras else { return };
    extras.backdrops.change(rules.stages[world.stage].backdrop, world.tick);
    let is_elsewhere = extras.course.arena != arena;
    if is_elsewhere {
        extras.course = Course::at_start_of(arena, rules);
        super::travel::leave(world, rules, events);
        (world.map, world.music, world.view, world.view_velocity) = Default::default();
        events.push(Event::Travelled);
    }
    for place in 0..world.players.len() {
        let before = world.players[place].loadout.map(|it| it.ship);
        loadouts::refit(world, place, rules, events);
        let has_changed = before != world.players[place].loadout.map(|it| it.ship);
        let (field, player) = (world.field(rules), &mut world.players[place]);
        if is_elsewhere || (has_changed && left != world.stage) {
            player.stance.facing = player.ship(rules).facing;
        }
        if is_elsewhere {
            player.put(seats::starting_place(player.seat, player.ship(rules), &field));
        }
    }
}

pub fn advance(world: &mut World, rules: &Rules, events: &mut Events) {
    let (arena, terrain) = (world.arena(rules), world.terrain(rules));
    let random = Random::seeded(world.setup.seed).mixed_with(world.tick.0);
    let arena =
        world.resolve(arena, &arena.formulas, || Asker::party(random), rules, &mut events.searched);
    let Some(extras) = &mut world.extras else { return };
    let (course, is_held) = (&mut extras.course, world.cutscene.is_some());
    let mut step = arena.heading.vector(arena.scroll);
    (course.scroll, course.heading) = (arena.scroll, arena.heading);
    if let Some(terrain) = terrain {
        let spare = (terrain.map.size() - arena.size).max(Vec2::ZERO);
        let left = |axis: Axis| match step[axis].0.signum() {
            1 => spare[axis] - course.corner[axis],
            -1 => course.corner[axis],
            _ => Fx::ZERO,
        };
        let left = Vec2::new(left(Axis::X), left(Axis::Y)).max(Vec2::ZERO);
        if step != Vec2::ZERO {
            let allowed = step.min(left).max(Vec2::ZERO - left);
            course.distance_left =
                (left - if is_held { Vec2::ZERO } else { allowed.abs() }).length();
            course.scroll = if allowed == step { arena.scroll } else { allowed.length() };
            step = allowed;
        }
    }
    course.drift = Vec2::ZERO - step;
    if is_held {
        return;
    }
    course.corner += step;
    let was_begun = core::mem::replace(&mut course.has_begun, true);
    if let Some(terrain) = terrain {
        push_ships(world, terrain, step, rules);
        place_actors(world, terrain, was_begun, step, rules, events);
    }
}

/// `terrain` is as it was before the field took its `step`.
fn push_ships(world: &mut World, terrain: Walls, step: Vec2, rules: &Rules) {
    let field = world.field(rules);
    let obstacles = Obstacles { field, walls: Some(terrain), actors: None, ships: &[], rules };
    for player in world.players.iter_mut().filter(|player| player.is_alive()) {
        let (ship, at) = (player.ship(rules), player.position);
        let pushed = obstacles.slide(at, ship.core.extent(), step) - step;
        if pushed != at && !terrain.hold(at, ship.core.extent()) {
            player.position = field.confine(pushed, ship.half_size);
        }
    }
}

/// Spawns those that the field's `step` has brought near.
fn place_actors(
    world: &mut World,
    terrain: Walls,
    was_begun: bool,
    step: Vec2,
    rules: &Rules,
    events: &mut Events,
) {
    let size = world.field(rules).size;
    let is_near =
        |corner, at| Field { corner, size, wraps: false }.holds(at, Vec2::both(PLACING_MARGIN));
    for (number, placement) in (0..).zip(&terrain.map.placements) {
        let (at, kind) = (placement.position, placement.kind);
        if !is_near(terrain.origin + step, at) || (was_begun && is_near(terrain.origin, at)) {
            continue;
        }
        let mut random =
            Random::seeded(world.setup.seed).mixed_with(world.tick.0).mixed_with(number);
        let asker = Asker::party(random.fork());
        if world.working_out(asker, rules, &mut events.searched, |it| placement.condition.holds(it))
        {
            // It has yet to make this tick's move with the terrain.
            let new = NewActor {
                is_grounded: true,
                ..NewActor::at(at - terrain.origin, kind, &mut random)
            };
            actors::spawn(world, new, rules, events);
        }
    }
}

/// Hurts each ship that is inside terrain. Such a ship can fly out through it.
pub fn crush(world: &mut World, rules: &Rules, overrides: &mut HitOverrides, events: &mut Events) {
    let Some(terrain) = world.terrain(rules) else { return };
    let (now, hazard) = (world.clock, HazardId::of(&"terrain"));
    for player in world.players.iter_mut().filter(|player| player.is_exposed(now)) {
        let ship = player.ship(rules);
        if ship.crush_damage > 0
            && terrain.hold(player.position, ship.core.extent())
            && overrides.admit(player.seat, hazard)
        {
            let damage = world.setup.damage(ship.crush_damage);
            let cause = players::Cause { hazard: Some(hazard), damage, recoil: None };
            players::hurt(player, cause, world.items, now, rules, events);
        }
    }
}
