//! Commands that tell an actor or a player what to do.

use super::spawning::locate;
use crate::events::Events;
use crate::math::{Angle, Random, Vec2};
use crate::phases::{actors, players, travel};
use crate::rules::{Direction, Handling, Push, Rules, Who};
use crate::world::{CutsceneRole, Glide, Stance, Waiting, World, index_of, named};

/// A place in the world's list of players or of actors.
#[derive(Clone, Copy)]
enum Target {
    /// With their order in the party, if it moves as one.
    Player(usize, usize),
    Actor(usize),
}

pub fn direct(
    world: &mut World,
    index: usize,
    who: Who,
    direction: &Direction,
    rules: &Rules,
    events: &mut Events,
) {
    let runner = &mut world.runners[index];
    let (owner, cutscene_role, random) = (runner.owner, runner.cutscene_role, runner.random.fork());
    let cause = runner.player();
    // A named script doesn't know whether an actor or a ship will call it.
    let is_for_player = who == Who::OwnActor && owner.is_none() && runner.own_player().is_some();
    let who = if is_for_player { Who::Player } else { who };
    if let Direction::MoveTo { ticks, .. } = *direction {
        runner.waiting = Waiting::Ticks(ticks);
    }
    let mut tell = |world: &mut World, target| {
        apply(world, target, direction, cutscene_role, random, rules, events)
    };
    let target = match who {
        Who::OwnActor => {
            let own = owner.and_then(|owner| index_of(&world.actors, owner.actor));
            own.filter(|&own| !world.actors[own].is_gone()).map(Target::Actor)
        }
        Who::Named(label) => named(&world.actors, label, rules).map(Target::Actor),
        Who::Player => {
            let players = world.players.iter().enumerate().filter(|(_, player)| player.present);
            let first =
                players.min_by_key(|(_, player)| (Some(player.seat) != cause, !player.is_alive()));
            first.map(|(place, _)| Target::Player(place, 0))
        }
        Who::Party => {
            let mut order = 0;
            for place in 0..world.players.len() {
                if world.players[place].present {
                    tell(world, Target::Player(place, order));
                    order += 1;
                }
            }
            None
        }
    };
    if let Some(target) = target {
        tell(world, target);
    }
}

fn figure(world: &mut World, target: Target) -> (&mut Vec2, &mut Stance) {
    match target {
        Target::Player(place, _) => {
            let player = &mut world.players[place];
            (&mut player.position, &mut player.stance)
        }
        Target::Actor(index) => {
            let actor = &mut world.actors[index];
            (&mut actor.position, &mut actor.stance)
        }
    }
}

fn apply(
    world: &mut World,
    target: Target,
    direction: &Direction,
    cutscene_role: CutsceneRole,
    mut random: Random,
    rules: &Rules,
    events: &mut Events,
) {
    match (direction, target) {
        (&Direction::MoveTo { ref place, ticks, eased }, _) => {
            let from = *figure(world, target).0;
            // A ship that isn't a walker keeps its guns pointing where they did.
            let (to, turns) = match target {
                Target::Actor(index) => (
                    locate(
                        place,
                        from,
                        world.actors[index].route.reversed[0],
                        world,
                        &mut random,
                        rules,
                    ),
                    true,
                ),
                Target::Player(index, order) => {
                    world.players[index].was_placed = true;
                    let to = locate(place, from, false, world, &mut random, rules);
                    let ship = world.players[index].ship(rules);
                    (
                        travel::in_formation(to, order, world.map(rules), ship),
                        matches!(ship.handling, Handling::Walk { .. }),
                    )
                }
            };
            let (position, stance) = figure(world, target);
            stance.glide =
                (ticks > 0).then_some(Glide { to, ticks_left: ticks, eased, cutscene_role });
            if ticks == 0 {
                *position = to;
            } else if turns {
                stance.walk(to - from);
            }
        }
        (&Direction::Face(facing), _) => figure(world, target).1.facing = facing,
        (&Direction::Pose(pose), _) => figure(world, target).1.pose = pose,
        (&Direction::Heal(amount), _) => heal(world, target, amount, rules),
        (&Direction::Hurt(damage), Target::Actor(index)) => {
            actors::wound(world, index, damage, None, rules, events)
        }
        (&Direction::Hurt(damage), Target::Player(place, _)) => {
            let (damage, player) = (world.setup.damage(damage), &mut world.players[place]);
            if player.is_exposed(world.clock) {
                players::wound(player, damage, world.items, world.clock, rules, events);
            }
        }
        (&Direction::Protect(ticks), Target::Player(place, _)) => {
            world.players[place].protect(world.clock, ticks)
        }
        (_, Target::Player(..)) | (Direction::Protect(_), _) => {}
        (&Direction::Look(look), Target::Actor(index)) => world.actors[index].look = look,
        (Direction::Guns(guns), Target::Actor(index)) => {
            world.emitters.unmount(world.actors[index].id);
            actors::mount_guns(world, index, guns, rules, events);
        }
        (&Direction::Path(path), Target::Actor(index)) => world.actors[index].follow(Some(path)),
        (Direction::Push(push), Target::Actor(index)) => shove(world, index, push, random, rules),
        (Direction::Explode, Target::Actor(index)) => {
            actors::kill(world, index, None, rules, events)
        }
        (Direction::Vanish, Target::Actor(index)) => actors::use_up(world, index, rules),
    }
}

fn shove(world: &mut World, index: usize, push: &Push, mut random: Random, rules: &Rules) {
    let (field, actor) = (world.field(rules), &mut world.actors[index]);
    let way = actor.target(&world.players).map(|to| field.offset(actor.position, to));
    if push.within.is_some_and(|reach| way.is_none_or(|way| !way.is_within(reach, Vec2::ZERO))) {
        return;
    }
    let base = if push.aimed { way.map_or(Angle::DOWN, Angle::of) } else { actor.route.bearing };
    let [x, y] = push.velocity.map(|speed| speed.draw(&mut random));
    actor.momentum = Vec2::new(x, y)
        + (base + push.heading.draw(&mut random)).vector(push.speed.draw(&mut random));
    actor.stance.walk(actor.momentum);
}

/// It brings nothing back that is down, or between its phases.
fn heal(world: &mut World, target: Target, amount: u32, rules: &Rules) {
    let (full, health) = match target {
        Target::Player(place, _) => {
            (world.players[place].full_health(rules), &mut world.players[place].health)
        }
        Target::Actor(index) => (world.actors[index].full_health, &mut world.actors[index].health),
    };
    if *health > 0 {
        *health = health.saturating_add(amount).min(full);
    }
}
