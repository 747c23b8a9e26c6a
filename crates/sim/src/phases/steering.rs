//! How each kind of ship answers its controls.

use super::Grid;
use super::solids::{self, Obstacles};
use crate::input::{Buttons, Controls};
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{ArenaKind, Field, Handling, Pose, Rules};
use crate::world::{Player, Walls, World};

/// What is left after a tick of the recoil of a ship that has no inertia otherwise.
const RECOIL_FRICTION: Fx = Fx(0xD000);
/// How much of the way to its ship the sidearms' anchor goes in a tick.
const ANCHOR_PULL: Fx = Fx(0x5000);
/// A walker who misses a gap by up to this much is eased into it.
const CORNER_EASE: Fx = Fx::whole(6);

#[inline(always)]
pub fn move_players(world: &mut World, rules: &Rules, grid: &mut Grid) {
    let solid_actors =
        solids::fill_grid(world, rules, world.players.len(), grid).filter(|grid| !grid.is_empty());
    for place in 0..world.players.len() {
        let player = &mut world.players[place];
        if !player.present {
            continue;
        }
        player.velocity = Vec2::ZERO;
        if player.controls != Controls::default() {
            player.active_at = world.clock;
        }
        if !is_at_rest(player, rules) {
            move_player(world, place, solid_actors, rules);
        }
    }
}

// Inlined, it would have the settings of every kind of handling loaded ahead of the loop.
#[inline(never)]
fn move_player(world: &mut World, place: usize, solid_actors: Option<&Grid>, rules: &Rules) {
    let (field, walls, player) = (world.field(rules), world.walls(rules), &world.players[place]);
    let input = ShipInput::of(player, player.controls, world, rules);
    let player = &mut world.players[place];
    let from = player.position;
    if player.stance.may_glide(world.cutscene.is_some())
        && let Some(glide) = player.stance.glide_on(from)
    {
        (player.position, player.velocity, player.was_placed) = (from + glide, glide, true);
    } else if player.is_alive() && world.cutscene.is_none() {
        let step = drive(player, input, &field, rules);
        let mut to = from;
        if walls.is_none() && solid_actors.is_none() && step != Vec2::ZERO {
            to += stay_in(player, step, &field, rules);
        } else if step != Vec2::ZERO {
            // A ship that terrain has caught flies out through it.
            let is_free = |walls: &Walls| {
                world.map.is_some() || !walls.hold(from, player.ship(rules).core.extent())
            };
            to = reach(player, step, field, walls.filter(is_free), solid_actors, rules);
        }
        end_move(player, to, &field);
        if player.loadout.is_some() && player.ship(rules).aims {
            aim(player);
        }
    }
    player.sidearm_anchor = player.position
        - field.offset(player.sidearm_anchor, player.position).damped(Fx::ONE - ANCHOR_PULL);
}

/// With no aim, it faces the way that it goes, except that it holds its aim while it fires.
fn aim(ship: &mut Player) {
    let Controls { stick, buttons } = ship.controls;
    let is_turning = !stick.is_centred() && !buttons.has(Buttons::FIRE);
    let moving = is_turning.then(|| Angle::of(stick.vector()));
    ship.stance.facing = stick.aim().or(moving).unwrap_or(ship.stance.facing);
}

/// Where someone who is walking straight into a corner slips to.
#[inline(never)]
fn round_corner(at: Vec2, extent: Vec2, step: Vec2, obstacles: &Obstacles) -> Vec2 {
    let Some(axis) = Axis::BOTH
        .into_iter()
        .find(|&axis| step[axis] != Fx::ZERO && step[axis.other()] == Fx::ZERO)
    else {
        return at;
    };
    let aside = |distance: Fx| {
        let mut to = at;
        to[axis.other()] = at[axis.other()] + obstacles.sweep(at, extent, axis.other(), distance);
        to
    };
    let mut tries =
        (1..=CORNER_EASE.0 / Fx::ONE.0).flat_map(|pixels| [Fx::whole(pixels), Fx::whole(-pixels)]);
    let way_round = tries
        .find(|&distance| obstacles.sweep(aside(distance), extent, axis, step[axis]) != Fx::ZERO);
    way_round.map_or(at, |distance| aside(distance.clamp(-step[axis].abs(), step[axis].abs())))
}

/// What a player's controls and powers ask of their ship.
#[derive(Clone, Copy)]
struct ShipInput {
    stick: Vec2,
    is_focusing: bool,
    boost: Fx,
    /// Of the world, if that carries the ship.
    drift: Vec2,
}

impl ShipInput {
    #[inline]
    fn of(player: &Player, controls: Controls, world: &World, rules: &Rules) -> ShipInput {
        ShipInput {
            stick: controls.stick.vector(),
            is_focusing: controls.buttons.has(Buttons::FOCUS),
            boost: (player.powers | world.items).factor(rules, |power| power.speed),
            drift: if player.ship(rules).carried { world.drift(rules) } else { Vec2::ZERO },
        }
    }

    /// Where the axes mean different things, a diagonal is the whole of both.
    fn full(self) -> Vec2 {
        (self.stick + self.stick * Fx::HALF).capped(Fx::ONE)
    }
}

/// So many ticks of flight in an empty field, for a bot that tries out a plan on a copy of
/// its ship. It leaves `velocity` meaningless.
#[inline]
pub fn extrapolate(
    ship: &mut Player,
    controls: Controls,
    ticks: u32,
    world: &World,
    rules: &Rules,
) {
    let (field, input) = (world.field(rules), ShipInput::of(ship, controls, world, rules));
    // With no inertia every tick's step is the same, so they can be taken as one.
    if ship.momentum == Vec2::ZERO
        && matches!(ship.handling(rules), Handling::Direct { .. } | Handling::Walk { .. })
    {
        return stride(ship, input, ticks, &field, rules);
    }
    (0..ticks).for_each(|_| stride(ship, input, 1, &field, rules));
}

#[inline(always)]
fn stride(ship: &mut Player, input: ShipInput, ticks: u32, field: &Field, rules: &Rules) {
    let step = drive(ship, input, field, rules) * Fx::whole(ticks.cast_signed());
    let step = stay_in(ship, step, field, rules);
    end_move(ship, ship.position + step, field);
}

/// Whether nothing would move it or its sidearms. A torus may yet have to wrap it.
#[inline]
fn is_at_rest(ship: &Player, rules: &Rules) -> bool {
    ship.controls.stick.is_centred()
        && ship.loadout.is_none()
        && ship.momentum == Vec2::ZERO
        && ship.sidearm_anchor == ship.position
        && ship.stance.glide.is_none()
        && rules.arena.scroll == Fx::ZERO
        && rules.arena.kind != ArenaKind::Wrapping
}

/// Turns and accelerates, and returns how far the ship tries to move.
#[inline(always)]
fn drive(ship: &mut Player, input: ShipInput, field: &Field, rules: &Rules) -> Vec2 {
    let ShipInput { stick, is_focusing, boost, drift } = input;
    let own = match ship.handling(rules) {
        Handling::Direct { speed, focus_speed } => match focus_speed.filter(|_| is_focusing) {
            Some(focus_speed) => stick.scaled(focus_speed) * boost,
            None => stick.scaled(speed) * boost + drift,
        },
        Handling::Walk { speed } => {
            // On a diagonal, a walker keeps facing the way that they already did.
            let turns = ship.stance.facing.vector(Fx::ONE).dot(input.full()) < Fx(0xF000);
            if (turns && !ship.ship(rules).aims) || ship.stance.pose != Pose::Standing {
                ship.stance.walk(stick);
            }
            stick * (speed * boost)
        }
        Handling::Slide { acceleration, friction } => {
            let full = input.full();
            let reverses = full.x.0.signum() * ship.momentum.x.0.signum() < 0;
            let speed = (ship.momentum.x + full.x * acceleration * boost).damped(friction);
            ship.momentum =
                Vec2::new(if reverses { Fx::ZERO } else { speed }, Fx::ZERO).capped(field.size.x);
            return ship.momentum;
        }
        Handling::Thrust { turn, acceleration, top_speed } => {
            let full = input.full();
            ship.stance.facing =
                ship.stance.facing + Angle((Fx(turn.0.cast_signed()) * full.x).0.cast_unsigned());
            let thrust = (-full.y).max(Fx::ZERO) * acceleration * boost;
            ship.momentum = (ship.momentum + ship.stance.facing.vector(thrust)).at_most(top_speed);
            return ship.momentum;
        }
    };
    let recoil = ship.momentum;
    ship.momentum = recoil.damped(RECOIL_FRICTION);
    own + recoil
}

/// How far `step` takes it, given all that is in the way.
#[inline(never)]
fn reach(
    ship: &mut Player,
    step: Vec2,
    field: Field,
    walls: Option<Walls>,
    actors: Option<&Grid>,
    rules: &Rules,
) -> Vec2 {
    let obstacles = Obstacles { field, walls, actors, ships: &[], rules };
    let (from, extent) = (ship.position, ship.ship(rules).core.extent());
    // Confined first, so that the field's edge can't push anyone into a wall.
    let step = stay_in(ship, step, &field, rules);
    let to = obstacles.slide(from, extent, step);
    if to == from { round_corner(from, extent, step, &obstacles) } else { to }
}

/// As much of `step` as takes the ship no further out of the field. Its edges bounce momentum.
#[inline(always)]
fn stay_in(ship: &mut Player, step: Vec2, field: &Field, rules: &Rules) -> Vec2 {
    let (wanted, half_size) = (ship.position + step, ship.ship(rules).half_size);
    if field.wraps || field.holds(wanted, Vec2::both(-half_size)) {
        return step;
    }
    let to = field.confine(wanted, half_size);
    let to = to.max(wanted.min(ship.position)).min(wanted.max(ship.position));
    for axis in Axis::BOTH.into_iter().filter(|&axis| to[axis] != wanted[axis]) {
        ship.momentum[axis] = -ship.momentum[axis];
    }
    to - ship.position
}

#[inline(always)]
fn end_move(ship: &mut Player, to: Vec2, field: &Field) {
    (ship.velocity, ship.position) = (to - ship.position, field.wrap(to));
}
