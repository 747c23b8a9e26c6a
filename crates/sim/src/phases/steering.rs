//! How each kind of ship answers its controls.

use super::Grid;
use super::solids::Obstacles;
use crate::input::{Buttons, Controls};
use crate::math::{Angle, Axis, Fx, Vec2};
use crate::rules::{Field, Handling, Powers, Rules};
use crate::world::{Billing, Player, Pose, World};

/// What is left after a tick of the recoil of a ship that has no inertia otherwise.
const RECOIL_FRICTION: Fx = Fx(0xD000);
/// How much of the way to its ship a wake goes in a tick.
const WAKE_PULL: Fx = Fx(0x5000);
/// A walker who misses a gap by up to this much is eased into it.
const CORNER_EASE: Fx = Fx::whole(6);

pub fn move_players(world: &mut World, rules: &Rules, solid_actors: &Grid) {
    let field = world.field(rules);
    let obstacles = Obstacles {
        field: &field,
        map: world.map(rules),
        actors: Some(solid_actors).filter(|grid| !grid.is_empty()),
        ships: (&[], Vec2::ZERO),
    };
    for player in world.players.iter_mut().filter(|player| player.present) {
        let from = player.position;
        player.velocity = Vec2::ZERO;
        if player.controls != Controls::default() {
            player.active_at = world.clock;
        }
        let is_cast = player.stance.glide.is_some_and(|glide| glide.billing != Billing::None);
        if (is_cast || world.cutscene.is_none())
            && let Some(glide) = player.stance.glide_on(from)
        {
            (player.position, player.velocity, player.was_placed) = (from + glide, glide, true);
        } else if player.is_alive() && world.cutscene.is_none() {
            let (step, extent) =
                (player.drive(player.controls, world.items, rules), rules.ship.core.extent());
            // Confined first, so that the field's edge can't push anyone into a wall.
            let step = player.stay_in(step, &field, rules);
            let to = obstacles.slide(from, extent, step);
            player.end_move(
                if to == from { round_corner(from, extent, step, &obstacles) } else { to },
                &field,
            );
        }
        player.wake = player.position
            - field.offset(player.wake, player.position).damped(Fx::ONE - WAKE_PULL);
    }
}

/// Where someone who is walking straight into a corner slips to.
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

impl Player {
    /// One tick of flight in an empty field, for a bot that tries out a plan on a copy.
    pub fn rehearse(&mut self, controls: Controls, world: &World, rules: &Rules) {
        let (field, step) = (world.field(rules), self.drive(controls, world.items, rules));
        let step = self.stay_in(step, &field, rules);
        self.end_move(self.position + step, &field);
    }

    /// Turns and accelerates, and returns how far the ship tries to move.
    fn drive(&mut self, controls: Controls, items: Powers, rules: &Rules) -> Vec2 {
        let (stick, boost) =
            (controls.stick.vector(), (self.powers | items).factor(rules, |power| power.speed));
        // Where the axes mean different things, a diagonal is the whole of both.
        let full = (stick + stick * Fx::HALF).capped(Fx::ONE);
        let own = match rules.ship.handling {
            Handling::Direct { speed, focus_speed } => {
                match focus_speed.filter(|_| controls.buttons.has(Buttons::FOCUS)) {
                    Some(focus_speed) => stick.scaled(focus_speed) * boost,
                    None => stick.scaled(speed) * boost + rules.arena.drift(),
                }
            }
            Handling::Walk { speed } => {
                // On a diagonal, a walker keeps facing the way that they already did.
                if self.stance.facing.vector(Fx::ONE).dot(full) < Fx(0xF000)
                    || self.stance.pose != Pose::Standing
                {
                    self.stance.walk(stick);
                }
                stick * (speed * boost)
            }
            Handling::Slide { acceleration, friction } => {
                let reverses = full.x.0.signum() * self.momentum.x.0.signum() < 0;
                let speed = (self.momentum.x + full.x * acceleration * boost).damped(friction);
                self.momentum = Vec2::new(if reverses { Fx::ZERO } else { speed }, Fx::ZERO)
                    .capped(rules.arena.size.x);
                return self.momentum;
            }
            Handling::Thrust { turn, acceleration, top_speed } => {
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

    /// As much of `step` as takes the ship no further out of the field. Its edges bounce momentum.
    fn stay_in(&mut self, step: Vec2, field: &Field, rules: &Rules) -> Vec2 {
        if field.wraps {
            return step;
        }
        let wanted = self.position + step;
        let to = field.confine(wanted, rules.ship.half_size);
        let to = to.max(wanted.min(self.position)).min(wanted.max(self.position));
        for axis in Axis::BOTH.into_iter().filter(|&axis| to[axis] != wanted[axis]) {
            self.momentum[axis] = -self.momentum[axis];
        }
        to - self.position
    }

    fn end_move(&mut self, to: Vec2, field: &Field) {
        (self.velocity, self.position) = (to - self.position, field.wrap(to));
    }
}
