//! Moves actors along their paths.

use super::solids::{self, Obstacles};
use super::{Grid, edges, magnets};
use crate::events::Events;
use crate::math::{Angle, Fx, Random, Vec2};
use crate::rules::{Field, Leg, Map, Motion, Path, Rules};
use crate::world::{Actor, Asker, Player, Walls, World, index_of};

/// What is the same for every actor in a tick.
struct Setting<'a> {
    field: Field,
    drift: Vec2,
    map: Option<&'a Map>,
    walls: Option<Walls<'a>>,
    solid_actors: Option<&'a Grid>,
    in_cutscene: bool,
}

#[inline(always)]
pub fn move_actors(world: &mut World, rules: &Rules, grid: &mut Grid, events: &mut Events) {
    let setting = Setting {
        solid_actors: solids::fill_grid(world, rules, world.actors.len(), grid),
        field: world.field(rules),
        drift: world.drift(rules),
        map: world.map(rules),
        walls: world.walls(rules),
        in_cutscene: world.cutscene.is_some(),
    };
    if world.extras.is_none() {
        (0..world.actors.len()).for_each(|index| move_actor(world, index, None, &setting, rules));
    } else {
        (0..world.actors.len())
            .for_each(|index| move_linked_actor(world, index, &setting, rules, events));
    }
}

/// One that may be attached, caught by a magnet or on terrain, or have formulas in its motion.
#[inline(never)]
fn move_linked_actor(
    world: &mut World,
    index: usize,
    setting: &Setting,
    rules: &Rules,
    events: &mut Events,
) {
    let (older, rest) = world.actors.split_at_mut(index);
    let (relations, actor) = (rest[0].relations.unwrap_or_default(), &mut rest[0]);
    let master = relations.anchor.and(actor.master).and_then(|id| index_of(older, id));
    let to_post = relations.anchor.zip(master).map(|(anchor, master)| {
        setting.field.offset(actor.position, older[master].position + anchor)
    });
    let is_carried =
        relations.is_grounded && actor.route.path.is_none() && actor.stance.glide.is_none();
    let step = to_post.or_else(|| {
        let step = magnets::pull(actor, &world.players, &setting.field)
            .or(is_carried.then_some(setting.drift));
        step.filter(|_| !setting.in_cutscene).or(step.map(|_| Vec2::ZERO))
    });
    let kind = &rules.actors[actor.kind];
    if let Some(step) = step {
        (actor.position, actor.velocity) = (setting.field.wrap(actor.position + step), step);
        if to_post.is_none() {
            return edges::keep(actor, kind, step, setting.field, setting.map, world.clock);
        }
        // A part is never dropped for being out of sight.
        actor.on_screen = setting.field.holds(actor.position, kind.shape.extent());
        return;
    }
    let actor = &world.actors[index];
    let leg =
        actor.route.path.and_then(|path| rules.paths[path].legs.get(actor.route.leg as usize));
    // Its chances hold still for the whole leg, as those of its ranges do.
    let asker = || Asker {
        random: actor.route.leg_random.mixed_with(0),
        ..Asker::actor(actor, None, world)
    };
    let leg = leg.map(|leg| world.resolve(leg, &leg.formulas, asker, rules, &mut events.searched));
    move_actor(world, index, leg.as_deref(), setting, rules);
}

/// `leg` takes the place of the one that it is on.
#[inline(never)]
fn move_actor(
    world: &mut World,
    index: usize,
    leg: Option<&Leg>,
    setting: &Setting,
    rules: &Rules,
) {
    let (older, rest) = world.actors.split_at_mut(index);
    let actor = &mut rest[0];
    let (kind, from) = (&rules.actors[actor.kind], actor.position);
    if setting.in_cutscene && !actor.stance.may_glide(true) && !kind.friendly {
        actor.velocity = Vec2::ZERO;
        return;
    }
    let steering = core::mem::take(&mut actor.steering);
    let mut own = Vec2::ZERO;
    if let Some(glide) = actor.stance.glide_on(from) {
        actor.position += glide;
    } else if !(setting.in_cutscene && kind.friendly && is_held_still(actor, &world.players)) {
        if let Some(path) = actor.route.path.map(|path| &rules.paths[path])
            && let Some(leg) = leg.or(path.legs.get(actor.route.leg as usize))
        {
            let surroundings = Surroundings { setting, players: &world.players, older };
            own = follow_path(actor, path, leg, &surroundings);
        }
        own += actor.route.oriented(steering);
        actor.stance.walk(own);
        let step = own + actor.momentum;
        actor.position = if kind.body.solid_to_map || kind.body.solid_to_actors {
            let obstacles = Obstacles {
                field: setting.field,
                walls: setting.walls.filter(|_| kind.body.solid_to_map),
                actors: setting.solid_actors.filter(|_| kind.body.solid_to_actors),
                ships: &world.players,
                rules,
            };
            obstacles.slide(from, kind.shape.extent(), step)
        } else {
            from + step
        };
        actor.momentum = actor.momentum.damped(kind.body.friction);
    }
    actor.velocity = actor.position - from;
    edges::keep(actor, kind, own, setting.field, setting.map, world.clock);
}

/// Someone who is being talked to doesn't wander off.
fn is_held_still(actor: &Actor, players: &[Player]) -> bool {
    const EARSHOT: Fx = Fx::whole(48);
    players
        .iter()
        .filter_map(|player| player.seen)
        .any(|ship| ship.is_within(EARSHOT, actor.position))
}

struct Surroundings<'a> {
    setting: &'a Setting<'a>,
    players: &'a [Player],
    /// The actors that have moved already, which any master is among.
    older: &'a [Actor],
}

#[inline(never)]
fn follow_path(actor: &mut Actor, path: &Path, leg: &Leg, around: &Surroundings) -> Vec2 {
    let mut random = actor.route.leg_random;
    let own = velocity(leg, actor, around, &mut random);
    let route = &mut actor.route;
    let fall = route.oriented(Vec2::new(Fx::ZERO, leg.fall.draw(&mut random)));

    route.leg_ticks = route.leg_ticks.saturating_add(1);
    let is_last = route.leg as usize + 1 == path.legs.len();
    let is_over = leg.ticks.is_some_and(|ticks| route.leg_ticks >= ticks.draw(&mut random));
    if is_over && (path.repeats || !is_last) {
        route.begin_leg(if is_last { 0 } else { route.leg + 1 });
    }
    (own + fall) * route.pace + around.setting.drift * leg.scroll
}

fn velocity(leg: &Leg, actor: &mut Actor, around: &Surroundings, random: &mut Random) -> Vec2 {
    let (at, route, field) = (actor.position, &actor.route, &around.setting.field);
    let tick = route.leg_ticks;
    let turned = |turn: Angle| Angle(turn.0.wrapping_mul(tick));
    let to_target = || {
        let way = field.offset(at, actor.target(around.players)?);
        Some(
            leg.arc.map_or(way, |arc| Angle::of(way).within(arc, Angle::DOWN).vector(way.length())),
        )
    };
    match leg.motion {
        Motion::Ride => Vec2::ZERO,
        Motion::Sine { amplitude: [x, y], period } => {
            let (amplitude, period) =
                (Vec2::new(x.draw(random), y.draw(random)), period.draw(random));
            // The difference of two positions, so that rounding never adds up to a drift.
            let offset = |tick: u32| amplitude * Angle::of_turn(tick, period).vector(Fx::ONE).x;
            route.oriented(offset(tick.wrapping_add(1)) - offset(tick))
        }
        Motion::Swing { rate, sweep } => {
            let cosine = -turned(rate.draw(random)).vector(sweep.draw(random)).y;
            route.oriented(Vec2::new(cosine, Fx::ZERO))
        }
        Motion::Fly { heading, aimed, turn, speed, acceleration } => {
            if aimed && tick == 0 {
                actor.route.aim =
                    to_target().map_or(Angle::DOWN, |way| Angle::of(route.oriented(way)));
            }
            let route = &actor.route;
            let gained =
                acceleration.draw(random).0.saturating_mul(tick.min(i32::MAX as u32) as i32);
            let speed = Fx(speed.draw(random).0.saturating_add(gained).max(0));
            let base = if aimed { route.aim } else { route.bearing };
            route.oriented((base + heading.draw(random) + turned(turn.draw(random))).vector(speed))
        }
        Motion::Seek { speed, within, distance } => {
            let way =
                to_target().filter(|way| way.is_within(within, Vec2::ZERO)).unwrap_or_default();
            let way = if distance == Fx::ZERO { way } else { way - way.at_most(distance) };
            way.at_most(speed.draw(random))
        }
        Motion::Guard { radius, turn, speed } => {
            let post = (route.bearing + turned(turn.draw(random))).vector(Fx::ONE).scaled(radius);
            let master = actor.master.and_then(|id| index_of(around.older, id));
            let way = master.map(|index| field.offset(at, around.older[index].position + post));
            way.unwrap_or_default().at_most(speed.draw(random))
        }
    }
}
