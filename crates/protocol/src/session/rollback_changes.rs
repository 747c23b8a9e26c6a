//! Finds what rollbacks change on screen: enemies that come back to life, and hazards that turn
//! up near our ships.

use super::stats::Stats;
use crate::message::REACTION_TICKS;
use std::collections::BTreeMap;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::rules::{ActorKindId, BulletKindId};
use wingmate_sim::{ActorId, Event, HazardId, Laser, Rules, Seat, Tick, World};

/// From a ship to a hazard's middle, or to the nearest point of a laser's edge.
const NEAR: Fx = Fx::whole(48);
/// A hazard that has moved less than this is where its player saw it.
const SAME_PLACE: Fx = Fx::whole(12);
/// Bounds the work of comparing them.
const MOST_NEAR: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bullet(BulletKindId),
    Actor(ActorKindId),
}

#[derive(Clone, Copy)]
struct Hazard {
    id: HazardId,
    kind: Kind,
    at: Vec2,
    /// It is a laser that has yet to light.
    only_warns: bool,
}

#[derive(Default)]
pub struct RollbackChanges {
    /// Shown dying, and on which tick, until that is confirmed.
    dead: BTreeMap<ActorId, (ActorKindId, Tick)>,
    /// Round our ships, before the rollback under way.
    before: Vec<Hazard>,
    /// Lately, each with the tick that was on screen.
    dropped: Vec<(Tick, HazardId)>,
}

impl RollbackChanges {
    pub fn note_deaths(&mut self, tick: Tick, events: &[Event]) {
        for event in events {
            if let Event::Killed { actor, kind, .. } = *event {
                self.dead.insert(actor, (kind, tick));
            }
        }
    }

    pub fn before_rollback(&mut self, shown: &World, seats: &[Seat], rules: &Rules) {
        self.before.clear();
        self.before
            .extend(hazards_near(shown, seats, NEAR + SAME_PLACE, rules).take(2 * MOST_NEAR));
    }

    pub fn after_rollback(
        &mut self,
        shown: &World,
        seats: &[Seat],
        rules: &Rules,
        stats: &mut Stats,
    ) {
        for actor in &shown.actors {
            let was_dead = self.dead.remove(&actor.id).is_some_and(|(kind, _)| kind == actor.kind);
            stats.revived_enemies = stats.revived_enemies.saturating_add(was_dead.into());
        }
        let field = shown.field(rules);
        for now in hazards_near(shown, seats, NEAR, rules).take(MOST_NEAR) {
            let is_it = |was: &Hazard| {
                was.kind == now.kind
                    && (now.only_warns || !was.only_warns)
                    && field.offset(was.at, now.at).is_within(SAME_PLACE, Vec2::ZERO)
            };
            if !self.before.iter().any(is_it) {
                stats.dropped_hazards = stats.dropped_hazards.saturating_add(1);
                self.dropped.push((shown.tick, now.id));
            }
        }
    }

    pub fn forget_old(&mut self, confirmed: Tick, shown: Tick) {
        self.dead.retain(|_, (_, tick)| *tick > confirmed);
        self.dropped.retain(|&(tick, _)| shown.since(tick) < REACTION_TICKS);
    }

    /// Those that were dropped near a ship too lately for its player to have moved.
    pub fn sudden_hazards(&self, shown: Tick) -> impl Iterator<Item = HazardId> {
        let recent =
            self.dropped.iter().filter(move |(tick, _)| shown.since(*tick) < REACTION_TICKS);
        recent.map(|&(_, hazard)| hazard)
    }
}

/// With those that are harmless for the moment, since they are drawn too.
fn hazards_near(
    world: &World,
    seats: &[Seat],
    reach: Fx,
    rules: &Rules,
) -> impl Iterator<Item = Hazard> {
    let ships = world.players.iter().filter(|it| it.is_alive() && seats.contains(&it.seat));
    let field = world.field(rules);
    ships.flat_map(move |ship| {
        let is_near = move |at| field.offset(ship.position, at).is_within(reach, Vec2::ZERO);
        let actors = world
            .actors
            .iter()
            .filter(move |it| it.is_harmful(Tick(u32::MAX), rules) && is_near(it.position));
        let actors = actors.map(|it| Hazard {
            id: it.hazard_id(),
            kind: Kind::Actor(it.kind),
            at: it.position,
            only_warns: false,
        });
        let lasers = world.lasers().iter().filter_map(move |laser| {
            let at = nearest_point(laser, ship.position)?;
            at.is_within(reach + laser.radius, ship.position).then(|| Hazard {
                id: laser.hazard_id(),
                kind: Kind::Bullet(laser.kind),
                at,
                only_warns: !laser.is_lit(world.clock),
            })
        });
        let bullets = world.bullets.iter().filter(move |it| is_near(it.position));
        actors.chain(lasers).chain(bullets.map(|it| Hazard {
            id: it.hazard_id(world.clock),
            kind: Kind::Bullet(it.kind),
            at: it.position,
            only_warns: false,
        }))
    })
}

fn nearest_point(laser: &Laser, to: Vec2) -> Option<Vec2> {
    let points = laser.segments().map(|segment| segment.nearest_to(to));
    points.min_by_key(|&point| (point - to).length_squared())
}
