//! Flies a ship that turns and thrusts. It would rather sit still and shoot, and burns only to get
//! out of the way, to reach a wreck or a pickup, or to stop.

use crate::danger::Hazards;
use crate::point::Point;
use crate::{SeatView, aiming, pickups, targets, terrain, wingmates};
use std::sync::LazyLock;
use wingmate_sim::math::{Angle, Fx};
use wingmate_sim::{Actor, Controls, Stick};

/// How many ticks ahead it looks. Such a ship is slow to get going.
const HORIZON: f32 = 110.0;
/// Those that it tries a burn along, each with its vector.
static HEADINGS: LazyLock<[(Angle, Point); 16]> = LazyLock::new(|| {
    std::array::from_fn(|index| Angle::of_turn(index as u32, 16)).map(|it| (it, Point::toward(it)))
});
const BURNS: [f32; 2] = [18.0, 50.0];
/// What a burn must gain to be worth taking the guns off target.
const RELUCTANCE: f32 = 45.0;

pub fn fly(view: SeatView, hazards: &mut Hazards, turn: Angle, acceleration: Fx) -> Controls {
    hazards.gather(view, HORIZON, true);
    let facing = view.player.stance.facing;
    let aims = view.ship().aims;
    let turn_to = |heading: Angle| match aims {
        true => 0.0,
        false => (heading + -facing).0.cast_signed() as f32 / turn.0.max(1) as f32,
    };
    let burn = best_burn(view, hazards, view.scale.length(acceleration), &turn_to);

    let speed = view.shot_speed().unwrap_or(1.0).max(1.0);
    let shots = view.targets().map(|actor| Aim::at(actor, speed, &view));
    let ahead = Point::toward(facing);
    let homes = view.weapon.is_some_and(|weapon| weapon.homing.0 != 0);
    let is_on_target = shots.clone().any(|aim| homes || aim.is_hit_by(ahead));
    let best_shot = || {
        let mut best = (f32::INFINITY, None);
        for aim in shots {
            // Most are ruled out before their heading, which is dear, is worked out.
            let effort = aim.effort();
            if effort < best.0 {
                let heading = aim.heading();
                let effort = effort + 3.0 * turn_to(heading).abs();
                best = if effort < best.0 { (effort, Some(heading)) } else { best };
            }
        }
        best.1
    };
    let heading = burn.or_else(best_shot);
    let ticks_to_turn = heading.map_or(0.0, turn_to);
    let steer = if ticks_to_turn.abs() < 0.5 { 0 } else { ticks_to_turn.signum() as i32 };
    let bomb = hazards.bomb(view, view.scale.point(view.player.momentum));
    let thrusts = burn.is_some() && ticks_to_turn.abs() < 6.0;
    Controls {
        stick: Stick::toward(steer, -i32::from(thrusts)).aiming(heading.filter(|_| aims)),
        buttons: view.trigger().when(is_on_target) | bomb.when(!view.is_format_1()),
    }
}

/// The heading to burn along, if any burn is better than coasting.
fn best_burn(
    view: SeatView,
    hazards: &Hazards,
    acceleration: f32,
    turn_to: &impl Fn(Angle) -> f32,
) -> Option<Angle> {
    let (scale, field) = (view.scale, view.world.field(view.rules));
    let drift = scale.point(view.player.momentum);
    // Shots end at the edge, so the middle is the best place to shoot from.
    let post = scale.point(field.centre() - view.player.position)
        + Point {
            x: wingmates::spacing(view).unwrap_or(130.0) * view.places_from_middle(),
            y: 0.0,
        };
    let target = (!view.is_format_1()).then(|| targets::best(view)).flatten();
    let out_of_range = target.filter(|target| !aiming::is_in_range(view, target));
    let post = targets::escort(view).map_or(post, |escort| view.way_to(escort.position));
    let (goal, pull) = pickups::way_to_wreck_or_pickup(view, |_| true)
        .or_else(|| out_of_range.map(|target| aiming::way_round(view, target)))
        .map_or((post, 0.35), |objective| (objective, 2.0));
    let unease = |end: Point, velocity: Point| {
        let crowding = if view.keeps_apart { wingmates::crowding(view, end) } else { 0.0 };
        pull * (goal - end).length() + 70.0 * velocity.length() + crowding
    };

    let coast = drift * HORIZON;
    let effort = unease(coast, drift)
        + view.passage.map_or(0.0, |_| terrain::cost_along(view, &[(coast, HORIZON)]));
    let coasting = hazards.along(&[(coast, HORIZON)], effort, f32::INFINITY)?;
    let mut best = (coasting - RELUCTANCE, None);
    for &(heading, way) in &*HEADINGS {
        let lit = turn_to(heading).abs().min(HORIZON / 2.0);
        for burn in BURNS {
            let gained = way * (acceleration * burn);
            let midway = drift * (lit + burn / 2.0) + gained * (burn / 8.0);
            let spent = drift * (lit + burn) + gained * (burn / 2.0);
            let end = spent + (drift + gained) * (HORIZON - lit - burn);
            let effort = unease(end, drift + gained) + 0.5 * lit;
            if effort >= best.0 {
                continue;
            }
            let course = [
                (drift * lit, lit),
                (midway, lit + burn / 2.0),
                (spent, lit + burn),
                (end, HORIZON),
            ];
            let walls = view.passage.map_or(0.0, |_| terrain::cost_along(view, &course));
            if let Some(cost) = hazards.along(&course, effort + walls, best.0) {
                best = (cost, Some(heading));
            }
        }
    }
    best.1
}

/// Where an actor will be when a shot gets there.
#[derive(Clone, Copy)]
struct Aim {
    way: Point,
    radius: f32,
    /// How fast it is coming nearer.
    closing: f32,
}

impl Aim {
    #[inline(always)]
    fn at(actor: &Actor, speed: f32, view: &SeatView) -> Aim {
        let scale = view.scale;
        let (offset, velocity) =
            (scale.point(actor.position - view.player.position), scale.point(actor.velocity));
        let closing =
            -(velocity - scale.point(view.player.momentum)).dot(offset) / offset.length().max(1.0);
        Aim {
            way: offset + velocity * (offset.length() / speed),
            radius: scale.radius(view.rules.actors[actor.kind].shape),
            closing,
        }
    }

    fn heading(&self) -> Angle {
        Angle::of(self.way.to_vector())
    }

    /// Without the turn.
    fn effort(&self) -> f32 {
        self.way.length() - self.radius - 90.0 * self.closing
    }

    /// By a shot along the unit vector `ahead`.
    fn is_hit_by(&self, ahead: Point) -> bool {
        let along = self.way.dot(ahead);
        along > 0.0 && (self.way - ahead * along).length() < self.radius + 6.0
    }
}
