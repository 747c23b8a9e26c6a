//! Where a script's new actors appear.

use crate::events::Events;
use crate::math::{Angle, Axis, Fx, Random, Vec2};
use crate::phases::actors::{self, NewActor};
use crate::rules::{Flank, Place, Rules, Spawn};
use crate::world::{Waiting, World, named};

/// How many ways to flank a player are tried in a tick.
const FLANK_TRIES: usize = 64;
/// Players can stand so that none can be flanked, so the last few flank a place of no one's.
const FREE_TRIES: usize = 4;

pub fn spawn(world: &mut World, index: usize, spawn: &Spawn, rules: &Rules, events: &mut Events) {
    let (field, runner) = (world.field(rules), &mut world.runners[index]);
    let params = runner.copy_of_params();
    let mut new = NewActor {
        spawner: (runner.subject(), &params),
        master: runner.actor(),
        mirrored: spawn.mirrored,
        ..NewActor::at(Vec2::ZERO, spawn.kind, &mut runner.random)
    };
    if spawn.alike {
        new.motion_random = runner.group_random;
    }
    let (round, rounds) = runner.round();

    if let Some(flank) = spawn.flank {
        let Some((places, bearing)) = (0..FLANK_TRIES).find_map(|tried| {
            try_flank(
                flank,
                spawn,
                tried >= FLANK_TRIES - FREE_TRIES,
                world,
                &mut new.random,
                rules,
            )
        }) else {
            world.runners[index].waiting = Waiting::ToRetry;
            return;
        };
        for (position, bearing) in places.into_iter().zip([bearing, bearing + Angle::DOWN]) {
            let random = new.random.fork();
            actors::spawn(world, NewActor { position, bearing, random, ..new }, rules, events);
        }
        return;
    }
    let ahead = || just_ahead(world, rules.actors[spawn.kind].shape.extent(), rules);
    let fallback = own_place(world, index).unwrap_or_else(ahead);
    let shift = (spawn.shift.scaled(field.size) * Fx::whole(round.cast_signed()))
        .mirrored_if(spawn.mirrored);
    new.position =
        locate(&spawn.place, fallback, spawn.mirrored, world, &mut new.motion_random, rules)
            + shift;
    new.bearing = Angle::of_turn(if spawn.ring { round } else { 0 }, rounds);
    actors::spawn(world, new, rules, events);
}

/// Of the script's actor, or else of the player that it runs for.
pub fn own_place(world: &World, index: usize) -> Option<Vec2> {
    let runner = &world.runners[index];
    runner
        .owner
        .map(|owner| owner.position)
        .or_else(|| Some(world.player(runner.own_player()?)?.position))
}

/// Just out of sight, in the middle of the edge that the field flies toward.
fn just_ahead(world: &World, extent: Vec2, rules: &Rules) -> Vec2 {
    let (field, beyond) = (world.field(rules), extent + Vec2::both(Fx::ONE));
    let (low, high, middle) =
        (field.corner - beyond, field.corner + field.size + beyond, field.centre());
    match Angle::cardinal(world.arena(rules).heading.vector(Fx::ONE)) {
        Angle::RIGHT => Vec2::new(high.x, middle.y),
        Angle::DOWN => Vec2::new(middle.x, high.y),
        Angle::LEFT => Vec2::new(low.x, middle.y),
        _ => Vec2::new(middle.x, low.y),
    }
}

/// The two places and the first one's bearing, if they keep clear of every player.
fn try_flank(
    flank: Flank,
    spawn: &Spawn,
    anywhere: bool,
    world: &World,
    random: &mut Random,
    rules: &Rules,
) -> Option<([Vec2; 2], Angle)> {
    let field = world.field(rules);
    let ship = world.present().nth(random.below(world.present().count() as u32) as usize)?.position;
    let mut share = || random.between(Fx::ZERO, Fx::ONE);
    let ship =
        if anywhere { field.corner + field.size.scaled(Vec2::new(share(), share())) } else { ship };
    let bearing = Angle(random.next_u32());
    let across = (bearing + Angle::RIGHT).vector(Fx::ONE);
    let aside = across * flank.distance.draw(random);
    let places = [ship + aside, ship - aside].map(|place| field.wrap(place));
    let clearance = flank.clearance + rules.actors[spawn.kind].shape.reach();
    let is_clear = |place: Vec2, bearing: Angle| {
        world.present().map(|player| field.offset(place, player.position)).all(|way| {
            let is_ahead = way.dot(bearing.vector(Fx::ONE)) > Fx::ZERO;
            !way.is_within(clearance, Vec2::ZERO)
                && (!is_ahead || way.dot(across).abs() >= clearance)
        })
    };
    (is_clear(places[0], bearing) && is_clear(places[1], bearing + Angle::DOWN))
        .then_some((places, bearing))
}

/// `fallback` gives any axis that the place doesn't.
pub fn locate(
    place: &Place,
    fallback: Vec2,
    mirrored: bool,
    world: &World,
    random: &mut Random,
    rules: &Rules,
) -> Vec2 {
    let field = world.field(rules);
    let marked = |label| Some(world.actors[named(&world.actors, label, rules)?].position);
    let named =
        place.label.and_then(|label| marked(label).or_else(|| world.map(rules)?.marker(label)));
    let mut at = named.unwrap_or(fallback);
    for (axis, share) in Axis::BOTH.into_iter().zip(place.shares) {
        if let Some(length) = share.map(|share| share.draw(random) * field.size[axis]) {
            at[axis] = field.corner[axis]
                + if mirrored && axis == Axis::X { field.size.x - length } else { length };
        }
    }
    at + place.offset.mirrored_if(mirrored)
}
