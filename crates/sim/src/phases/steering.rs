//! How each kind of ship answers its controls.

use super::Grid;
use super::solids::{self, Obstacles};
use crate::input::{Buttons, Controls, Stick};
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{ArenaKind, Field, Handling, Map, Powers, Rules};
use crate::world::{Player, Pose, World};

/// What is left after a tick of the recoil of a ship that has no inertia otherwise.
const RECOIL_FRICTION: Fx = Fx(0xD000);
/// How much of the way to its ship a wake goes in a tick.
const WAKE_PULL: Fx = Fx(0x5000);
/// A walker who misses a gap by up to this much is eased into it.
const CORNER_EASE: Fx = Fx::whole(6);

pub fn move_players(world: &mut World, rules: &Rules, grid: &mut Grid) {
    let solid_actors = solids::survey(&world.actors, rules, grid).filter(|grid| !grid.is_empty());
    for place in 0..world.players.len() {
        let player = &mut world.players[place];
        if !player.present {
            continue;
        }
        player.velocity = Vec2::ZERO;
        if player.controls != Controls::default() {
            player.active_at = world.clock;
        }
        if !player.is_at_rest(rules) {
            move_player(world, place, solid_actors, rules);
        }
    }
}

// Inlined, it would have the settings of every kind of handling loaded ahead of the loop.
#[inline(never)]
fn move_player(world: &mut World, place: usize, solid_actors: Option<&Grid>, rules: &Rules) {
    let (field, player) = (world.field(rules), &mut world.players[place]);
    let from = player.position;
    if player.stance.may_glide(world.cutscene.is_some())
        && let Some(glide) = player.stance.glide_on(from)
    {
        (player.position, player.velocity, player.was_placed) = (from + glide, glide, true);
    } else if player.is_alive() && world.cutscene.is_none() {
        let step = player.drive(Helm::of(player, player.controls, world.items, rules), rules);
        let mut to = from;
        if step != Vec2::ZERO {
            let map = world.map.and_then(|map| rules.maps.get(map));
            to = player.reach(step, field, map, solid_actors, rules);
        }
        player.end_move(to, &field);
    }
    player.wake =
        player.position - field.offset(player.wake, player.position).damped(Fx::ONE - WAKE_PULL);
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
struct Helm {
    stick: Vec2,
    is_focusing: bool,
    boost: Fx,
}

impl Helm {
    #[inline]
    fn of(player: &Player, controls: Controls, items: Powers, rules: &Rules) -> Helm {
        Helm {
            stick: controls.stick.vector(),
            is_focusing: controls.buttons.has(Buttons::FOCUS),
            boost: (player.powers | items).factor(rules, |power| power.speed),
        }
    }

    /// Where the axes mean different things, a diagonal is the whole of both.
    fn full(self) -> Vec2 {
        (self.stick + self.stick * Fx::HALF).capped(Fx::ONE)
    }
}

impl Player {
    /// So many ticks of flight in an empty field, for a bot that tries out a plan on a copy.
    /// It leaves `velocity` meaningless.
    pub fn rehearse(&mut self, controls: Controls, ticks: u32, world: &World, rules: &Rules) {
        let (field, helm) = (world.field(rules), Helm::of(self, controls, world.items, rules));
        // With no inertia every tick's step is the same, so they can be taken as one.
        if self.momentum == Vec2::ZERO
            && matches!(rules.ship.handling, Handling::Direct { .. } | Handling::Walk { .. })
        {
            return self.stride(helm, ticks, &field, rules);
        }
        (0..ticks).for_each(|_| self.stride(helm, 1, &field, rules));
    }

    #[inline(always)]
    fn stride(&mut self, helm: Helm, ticks: u32, field: &Field, rules: &Rules) {
        let step = self.drive(helm, rules) * Fx::whole(ticks.cast_signed());
        let step = self.stay_in(step, field, rules);
        self.end_move(self.position + step, field);
    }

    /// Whether nothing would move it or its wake. A torus may yet have to wrap it.
    #[inline]
    fn is_at_rest(&self, rules: &Rules) -> bool {
        self.controls.stick == Stick::CENTRED
            && self.momentum == Vec2::ZERO
            && self.wake == self.position
            && self.stance.glide.is_none()
            && rules.arena.scroll == Fx::ZERO
            && rules.arena.kind != ArenaKind::Wrapping
    }

    /// Turns and accelerates, and returns how far the ship tries to move.
    #[inline(always)]
    fn drive(&mut self, helm: Helm, rules: &Rules) -> Vec2 {
        let Helm { stick, is_focusing, boost } = helm;
        let own = match rules.ship.handling {
            Handling::Direct { speed, focus_speed } => match focus_speed.filter(|_| is_focusing) {
                Some(focus_speed) => stick.scaled(focus_speed) * boost,
                None => stick.scaled(speed) * boost + rules.arena.drift(),
            },
            Handling::Walk { speed } => {
                // On a diagonal, a walker keeps facing the way that they already did.
                if self.stance.facing.vector(Fx::ONE).dot(helm.full()) < Fx(0xF000)
                    || self.stance.pose != Pose::Standing
                {
                    self.stance.walk(stick);
                }
                stick * (speed * boost)
            }
            Handling::Slide { acceleration, friction } => {
                let full = helm.full();
                let reverses = full.x.0.signum() * self.momentum.x.0.signum() < 0;
                let speed = (self.momentum.x + full.x * acceleration * boost).damped(friction);
                self.momentum = Vec2::new(if reverses { Fx::ZERO } else { speed }, Fx::ZERO)
                    .capped(rules.arena.size.x);
                return self.momentum;
            }
            Handling::Thrust { turn, acceleration, top_speed } => {
                let full = helm.full();
                self.stance.facing = self.stance.facing
                    + Angle((Fx(turn.0.cast_signed()) * full.x).0.cast_unsigned());
                let thrust = (-full.y).max(Fx::ZERO) * acceleration * boost;
                self.momentum =
                    (self.momentum + self.stance.facing.vector(thrust)).at_most(top_speed);
                return self.momentum;
            }
        };
        let recoil = self.momentum;
        self.momentum = recoil.damped(RECOIL_FRICTION);
        own + recoil
    }

    /// How far `step` takes it, given all that is in the way.
    #[inline(never)]
    fn reach(
        &mut self,
        step: Vec2,
        field: Field,
        map: Option<&Map>,
        actors: Option<&Grid>,
        rules: &Rules,
    ) -> Vec2 {
        let obstacles = Obstacles { field, map, actors, ships: (&[], Vec2::ZERO) };
        let (from, extent) = (self.position, rules.ship.core.extent());
        // Confined first, so that the field's edge can't push anyone into a wall.
        let step = self.stay_in(step, &field, rules);
        let to = obstacles.slide(from, extent, step);
        if to == from { round_corner(from, extent, step, &obstacles) } else { to }
    }

    /// As much of `step` as takes the ship no further out of the field. Its edges bounce momentum.
    #[inline(always)]
    fn stay_in(&mut self, step: Vec2, field: &Field, rules: &Rules) -> Vec2 {
        let wanted = self.position + step;
        if field.wraps || field.holds(wanted, Vec2::both(-rules.ship.half_size)) {
            return step;
        }
        let to = field.confine(wanted, rules.ship.half_size);
        let to = to.max(wanted.min(self.position)).min(wanted.max(self.position));
        for axis in Axis::BOTH.into_iter().filter(|&axis| to[axis] != wanted[axis]) {
            self.momentum[axis] = -self.momentum[axis];
        }
        to - self.position
    }

    #[inline(always)]
    fn end_move(&mut self, to: Vec2, field: &Field) {
        (self.velocity, self.position) = (to - self.position, field.wrap(to));
    }
}
