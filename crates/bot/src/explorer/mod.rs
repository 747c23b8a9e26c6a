//! Walks a map. The first living player leads; any other keeps up, and fights what comes near.

mod objectives;
mod routes;

use crate::danger::Hazards;
use crate::{SeatView, strafe};
use objectives::{Objective, Objectives, is_exit};
use routes::{Cell, Routes, cells_under, centre_of};
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::rules::Map;
use wingmate_sim::{Actor, ActorId, Buttons, Controls, MAX_SEATS, Stick, Tick, extrapolate};

/// It thinks again this often, and otherwise follows the way that it has found.
const TICKS_BETWEEN_PLANS: u32 = 15;
/// It gives up on an objective that has got nowhere for this long.
const PATIENCE_TICKS: u32 = 120;
/// Past this, it dodges instead of keeping to its way.
const BEARABLE_DANGER: f32 = 400.0;

#[derive(Default)]
pub struct Explorer {
    objectives: Objectives,
    routes: Routes,
    plans: [Plan; MAX_SEATS],
    last_tick: Tick,
}

#[derive(Default)]
struct Plan {
    objective: Option<Objective>,
    actor: Option<ActorId>,
    /// The next cell is last.
    way: Vec<Cell>,
    expires: Tick,
    /// Where it last got anywhere, and when.
    progress: (Vec2, Tick),
}

impl Explorer {
    pub fn play(&mut self, view: SeatView, hazards: &mut Hazards) -> Controls {
        let SeatView { world, rules, player } = view;
        let Some(map) = world.map(rules) else { return Controls::default() };
        if std::mem::replace(&mut self.last_tick, world.tick) > world.tick.plus(PATIENCE_TICKS) {
            *self = Explorer::default(); // Another run has begun.
        }
        let seat = player.seat.index();
        let find = |plan: &Plan| world.actors.iter().find(|actor| Some(actor.id) == plan.actor);
        let plan = &self.plans[seat];
        if plan.expires <= world.clock || (plan.actor.is_some() && find(plan).is_none()) {
            self.plan(view, map);
        }
        let target = find(&self.plans[seat]);
        let (step, buttons) = self.follow_plan(view, map, target);
        let wanted = Controls { stick: stick_along(step), buttons };

        hazards.gather(view, strafe::HORIZON, false);
        let (mut ahead, scale) = (*player, view.scale());
        extrapolate(&mut ahead, wanted, 8, world, rules);
        let dash = scale.point(ahead.position - player.position);
        if hazards.along(&[(dash, 8.0), (dash, 20.0)], 0.0, BEARABLE_DANGER).is_some() {
            return wanted;
        }
        let goal = scale.point(player.position + step - world.view);
        Controls { buttons, ..strafe::best_move(view, hazards, goal).0 }
    }

    fn plan(&mut self, view: SeatView, map: &Map) {
        let SeatView { world, rules, player } = view;
        self.objectives.note_progress(world, rules);
        let under = |actor: &Actor| {
            cells_under(map, actor.position, rules.actors[actor.kind].shape.extent())
        };
        let is_in_the_way = |actor: &&Actor| {
            let kind = &rules.actors[actor.kind];
            (kind.body.solid_to_actors
                && (kind.friendly || kind.optional || kind.touch_damage == 0))
                || is_exit(kind, rules)
        };
        self.routes.flood_fill(
            map,
            map.cell_at(player.position),
            world.actors.iter().filter(is_in_the_way).flat_map(under),
        );

        let leader = world
            .players
            .iter()
            .find(|other| other.is_alive())
            .filter(|leader| leader.seat != player.seat);
        let to_actors = world.actors.iter().filter_map(|actor| {
            let objective = self.objectives.objective_at(actor, view, leader.is_none())?;
            Some((objective, self.routes.nearest(under(actor))?, Some(actor.id)))
        });
        let wrecks = world
            .players
            .iter()
            .filter(|other| other.is_down())
            .map(|wreck| (Objective::Rescue, wreck));
        let to_players = wrecks.chain(leader.map(|leader| (Objective::Follow, leader))).filter_map(
            |(objective, other)| {
                let cell = map.cell_at(other.position);
                let exactly = self.routes.steps_to(cell).map(|steps| (steps, cell));
                Some((objective, exactly.or(self.routes.nearest([cell].into_iter()))?, None))
            },
        );
        let chosen = to_actors.chain(to_players).min();

        let plan = &mut self.plans[player.seat.index()];
        let (objective, actor) =
            (chosen.map(|chosen| chosen.0), chosen.and_then(|chosen| chosen.2));
        if actor != plan.actor || !player.position.is_within(map.tile.x, plan.progress.0) {
            plan.progress = (player.position, world.clock);
        }
        (plan.objective, plan.actor, plan.expires) =
            (objective, actor, world.clock.plus(TICKS_BETWEEN_PLANS));
        plan.way = chosen.map(|(_, (_, cell), _)| self.routes.way_to(cell)).unwrap_or_default();
    }

    /// Which way to go, and what to press.
    fn follow_plan(
        &mut self,
        view: SeatView,
        map: &Map,
        target: Option<&Actor>,
    ) -> (Vec2, Buttons) {
        let (SeatView { world, rules, player }, plan) =
            (view, &mut self.plans[view.player.seat.index()]);
        if let Some(way) = enemy_in_reach(view) {
            plan.progress.1 = world.clock;
            let faces_it = Angle::cardinal(way) == player.stance.facing;
            return if faces_it {
                (Vec2::ZERO, view.trigger())
            } else {
                (Angle::cardinal(way).vector(map.tile.x), view.trigger())
            };
        }
        let is_there = |cell: &mut Cell| {
            centre_of(map, *cell).is_within(map.tile.x.fraction(3, 8), player.position)
        };
        plan.way.pop_if(is_there);
        let next = plan.way.last().map(|&cell| centre_of(map, cell) - player.position);
        let Some(actor) = target else {
            let keeps_its_distance = plan.objective == Some(Objective::Follow)
                && plan.way.len() < 2 + view.place_in_team().0 as usize;
            return (next.filter(|_| !keeps_its_distance).unwrap_or_default(), Buttons::NONE);
        };

        let (kind, offset) = (&rules.actors[actor.kind], actor.position - player.position);
        let uses =
            player.would_use(world, rules).is_some_and(|index| world.actors[index].id == actor.id);
        let buttons = view.tap(Buttons::FIRE).when(uses);
        // A touch is counted a step early, as the party may be gone once it has happened.
        let touches = kind.friendly
            && !kind.is_usable()
            && kind.shape.meets(rules.ship.core.grown(Fx::whole(2)), offset);
        let is_stuck = world.clock.since(plan.progress.1) > PATIENCE_TICKS;
        let is_leaving = matches!(plan.objective, Some(Objective::Leave(_)));
        if is_leaving && (touches || is_stuck) && plan.objective.take().is_some() {
            self.objectives.note_exit(actor, view);
            (plan.expires, plan.progress.1) = (world.clock.plus(TICKS_BETWEEN_PLANS), world.clock);
        } else if buttons != Buttons::NONE
            || is_stuck
            || (touches && kind.shape.meets(rules.ship.core, offset))
        {
            self.objectives.note_progress(world, rules);
            self.objectives.mark_tried(actor, view);
            plan.expires = world.clock;
        }
        // The last step is toward the nearest part of it.
        let extent = (kind.shape.extent() - rules.ship.core.extent()).max(Vec2::ZERO);
        let nearest_part = offset - offset.min(extent).max(Vec2::ZERO - extent);
        (if uses { Vec2::ZERO } else { next.unwrap_or(nearest_part) }, buttons)
    }
}

/// The way to the nearest enemy that a swing or a shot could reach, if it faced it.
fn enemy_in_reach(view: SeatView) -> Option<Vec2> {
    let weapon = view.weapon()?;
    let muzzle = -weapon.muzzles.first()?.offset.y;
    let reach = muzzle + weapon.speed * Fx::whole(weapon.life.min(30) as i32);
    let in_reach =
        view.world.actors.iter().filter(|actor| view.is_target(actor)).filter_map(|actor| {
            let (way, kind) =
                (actor.position - view.player.position, &view.rules.actors[actor.kind]);
            let along = Angle::cardinal(way).vector(way.abs().x.max(way.abs().y).min(reach));
            kind.shape.meets(weapon.shape, way - along).then_some(way)
        });
    // With a friend in front of it, the button would talk instead.
    in_reach
        .min_by_key(|way| way.length_squared())
        .filter(|_| view.player.would_use(view.world, view.rules).is_none())
}

/// Keys toward `step`, leaving out an axis that is as good as done.
fn stick_along(step: Vec2) -> Stick {
    let key = |length: Fx| if length.abs() > Fx::ONE { length.0.signum() } else { 0 };
    Stick::toward(key(step.x), key(step.y))
}
