//! Walks a map. The first living player leads; any other keeps up, and fights what comes near.

mod escorts;
mod objectives;
mod stalemate;

use crate::danger::Hazards;
use crate::routes::{Cell, Routes, cells_under, centre_of};
use crate::{SeatView, aiming, strafe, targets, walking, wingmates};
use escorts::Escorts;
use objectives::{Duty, Objective, Objectives, is_errand, is_exit};
use stalemate::Stalemate;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::rules::Map;
use wingmate_sim::{Actor, ActorId, Buttons, Controls, MAX_SEATS, TICKS_PER_SECOND, Tick};

/// It thinks again this often, and otherwise follows the way that it has found.
const TICKS_BETWEEN_PLANS: u32 = 15;
/// It gives up on an objective that has got nowhere for this long.
const PATIENCE_TICKS: u32 = 120;
/// Enemies may never stop coming. After the first of these it breaks off to run an errand, and
/// after the second even to leave.
const FIGHTING_TICKS: [u32; 2] = [25 * TICKS_PER_SECOND, 120 * TICKS_PER_SECOND];

#[derive(Default)]
pub struct Explorer {
    objectives: Objectives,
    routes: Routes,
    plans: [Plan; MAX_SEATS],
    escorts: Escorts,
    continues_used: u32,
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
    stalemate: Stalemate,
}

impl Explorer {
    pub fn play(&mut self, view: SeatView, hazards: &mut Hazards) -> Controls {
        let SeatView { world, rules, player, .. } = view;
        let Some(map) = world.map(rules) else { return Controls::default() };
        let continues_used = world.continues_used();
        if continues_used != self.continues_used {
            // The clock and the story have gone back.
            *self = Explorer { continues_used, ..Explorer::default() };
        }
        let seat = player.seat.index();
        let find = |plan: &Plan| world.actors.iter().find(|actor| Some(actor.id) == plan.actor);
        let plan = &self.plans[seat];
        if plan.expires <= world.clock || (plan.actor.is_some() && find(plan).is_none()) {
            self.plan(view, map);
        }
        let target = find(&self.plans[seat]);
        let aims = view.ship().aims;
        hazards.gather(view, strafe::HORIZON, aims);
        if aims {
            return self.play_aiming(view, map, target, hazards);
        }
        let in_reach = walking::enemy_in_reach(view, !view.is_format_1());
        let (step, buttons) = match in_reach.filter(|_| !self.plans[seat].stalemate.holds(view)) {
            Some(way) => {
                self.plans[seat].progress.1 = world.clock;
                (walking::step_to_face(view, way, map.tile.x), view.trigger())
            }
            None => self.follow_plan(view, map, target),
        };
        walking::step_or_dodge(view, hazards, step, buttons)
    }

    /// It shoots as it walks, and circles only an enemy that it has come for.
    fn play_aiming(
        &mut self,
        view: SeatView,
        map: &Map,
        target: Option<&Actor>,
        hazards: &Hazards,
    ) -> Controls {
        let SeatView { world, rules, player, .. } = view;
        let can_hit = |enemy: &&Actor| {
            view.is_target(enemy)
                && aiming::is_in_range(view, enemy)
                && targets::is_in_the_clear(view, enemy.position)
        };
        let plan = &mut self.plans[player.seat.index()];
        let quarry = target.filter(can_hit).filter(|_| !plan.stalemate.holds(view));
        let enemy = targets::best(view).filter(can_hit).or(quarry);
        // With a friend in front of it, a new press would talk instead.
        let may_fire =
            player.controls.buttons.has(Buttons::FIRE) || player.would_use(world, rules).is_none();
        let fire = view.trigger().when(enemy.is_some() && may_fire);
        let to_use = target.filter(|it| {
            rules.actors[it.kind].is_usable()
                && plan.objective != Some(Objective::Escort)
                && plan.way.len() < 2
        });
        let aim = to_use.map(|it| Angle::of(it.position - player.position));
        let controls = match quarry {
            Some(quarry) => {
                plan.progress.1 = world.clock;
                let goal = view.here() + aiming::way_round(view, enemy.unwrap_or(quarry));
                let (controls, velocity) = strafe::best_move(view, hazards, goal);
                let bomb = hazards.bomb(view, velocity);
                Controls { buttons: controls.buttons | fire | bomb, ..controls }
            }
            None => {
                let (step, buttons) = self.follow_plan(view, map, target);
                walking::step_or_dodge(view, hazards, step, buttons | fire.when(aim.is_none()))
            }
        };
        let aim = aim.or(enemy.map(|enemy| aiming::aim_at(view, enemy)));
        Controls { stick: controls.stick.aiming(aim), ..controls }
    }

    fn plan(&mut self, view: SeatView, map: &Map) {
        let SeatView { world, rules, player, .. } = view;
        self.objectives.note_progress(world, rules);
        let under = |actor: &Actor| {
            cells_under(map, actor.position, rules.actors[actor.kind].shape.extent())
        };
        let is_in_the_way = |actor: &&Actor| {
            let kind = &rules.actors[actor.kind];
            // It counts on killing an enemy that is in its way, unless it has given up on that.
            let stays = || !view.is_format_1() && self.objectives.has_tried(actor, view);
            (kind.body.solid_to_actors
                && (kind.friendly || kind.optional || kind.touch_damage == 0 || stays()))
                || is_exit(kind, rules)
        };
        self.routes.flood_fill(
            map,
            map.cell_at(player.position),
            world.actors.iter().filter(is_in_the_way).flat_map(under),
        );

        let leader = view.living().next().filter(|leader| leader.seat != player.seat);
        self.escorts.watch(view, map);
        let duty = Duty {
            leads: leader.is_none(),
            escort: self.escorts.on_its_way(view),
            ward: targets::escort(view),
            may_leave: !self.escorts.forbids_leaving(view),
        };
        let to_actor = |actor: &Actor| {
            let objective = self.objectives.objective_at(actor, view, duty)?;
            Some((objective, self.routes.nearest(under(actor))?, Some(actor.id)))
        };
        let [is_restless, would_leave] =
            FIGHTING_TICKS.map(|ticks| world.clock.since(self.objectives.last_errand) > ticks);
        let is_free = !view.is_format_1() && duty.escort.is_none() && !world.has_boss(rules);
        let errands = world.actors.iter().filter(|actor| {
            is_restless
                && is_free
                && is_errand(actor, rules)
                && (would_leave || !is_exit(&rules.actors[actor.kind], rules))
        });
        let errand = errands.filter_map(to_actor).min();
        let wrecks = world
            .players
            .iter()
            .filter(|other| other.is_down() && !other.can_fly())
            .map(|wreck| (Objective::Rescue, wreck));
        let to_players = wrecks.chain(leader.map(|leader| (Objective::Follow, leader))).filter_map(
            |(objective, other)| {
                let cell = map.cell_at(other.position);
                let exactly = self.routes.steps_to(cell).map(|steps| (steps, cell));
                Some((objective, exactly.or(self.routes.nearest([cell].into_iter()))?, None))
            },
        );
        let chosen = world.actors.iter().filter_map(to_actor).chain(to_players).min();
        let is_pressing =
            chosen.is_some_and(|it| matches!(it.0, Objective::Protect | Objective::Rescue));
        let chosen = errand.filter(|_| !is_pressing).or(chosen);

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
        let (SeatView { world, rules, player, .. }, plan) =
            (view, &mut self.plans[view.player.seat.index()]);
        let is_there = |cell: &mut Cell| {
            centre_of(map, *cell).is_within(map.tile.x.fraction(3, 8), player.position)
        };
        plan.way.pop_if(is_there);
        let next = plan.way.last().map(|&cell| centre_of(map, cell) - player.position);
        let Some(actor) = target else {
            let apart = wingmates::spacing(view).filter(|_| view.keeps_apart).unwrap_or(0.0);
            let cells = 2.0 + view.place_in_team().0 + apart / view.scale.length(map.tile.x);
            let keeps_its_distance =
                plan.objective == Some(Objective::Follow) && plan.way.len() < cells as usize;
            return (next.filter(|_| !keeps_its_distance).unwrap_or_default(), Buttons::NONE);
        };

        if plan.objective == Some(Objective::Escort) {
            // One that has stopped may be waiting for company.
            let cells = if actor.velocity == Vec2::ZERO { 1 } else { 3 };
            let is_beside = plan.way.len() < cells + view.place_in_team().0 as usize;
            let step = if is_beside { out_of_the_way(view, map, actor) } else { next };
            return (step.unwrap_or_default(), Buttons::NONE);
        }
        let (kind, offset) = (&rules.actors[actor.kind], actor.position - player.position);
        let uses =
            player.would_use(world, rules).is_some_and(|index| world.actors[index].id == actor.id);
        let buttons = view.tap(Buttons::FIRE).when(uses);
        // A touch is counted a step early, as the party may be gone once it has happened.
        let touches = kind.friendly
            && !kind.is_usable()
            && kind.shape.meets(view.ship().core.grown(Fx::whole(2)), offset);
        let is_stuck = world.clock.since(plan.progress.1) > PATIENCE_TICKS;
        let is_leaving = matches!(plan.objective, Some(Objective::Roam { is_exit: true, .. }));
        if is_leaving && (touches || is_stuck) && plan.objective.take().is_some() {
            self.objectives.note_exit(actor, view);
            (plan.expires, plan.progress.1) = (world.clock.plus(TICKS_BETWEEN_PLANS), world.clock);
        } else if buttons != Buttons::NONE
            || is_stuck
            || (touches && kind.shape.meets(view.ship().core, offset))
        {
            self.objectives.note_progress(world, rules);
            self.objectives.mark_tried(actor, view);
            plan.expires = world.clock;
        }
        // The last step is toward the nearest part of it.
        let extent = (kind.shape.extent() - view.ship().core.extent()).max(Vec2::ZERO);
        let nearest_part = offset - offset.min(extent).max(Vec2::ZERO - extent);
        (if uses { Vec2::ZERO } else { next.unwrap_or(nearest_part) }, buttons)
    }
}

/// A step aside, for someone who stands where an escort is heading.
fn out_of_the_way(view: SeatView, map: &Map, escort: &Actor) -> Option<Vec2> {
    let facing = escort.stance.facing;
    let heading = if escort.velocity == Vec2::ZERO { facing } else { Angle::of(escort.velocity) };
    let way = (-heading).turn(view.player.position - escort.position);
    let room = view.rules.actors[escort.kind].shape.reach()
        + view.ship().core.reach()
        + map.tile.x * Fx::HALF;
    let is_ahead = way.y < Fx::ZERO && -way.y < room + map.tile.x && way.x.abs() < room;
    let side = if way.x < Fx::ZERO { Angle::LEFT } else { Angle::RIGHT };
    is_ahead.then(|| (heading + side).vector(map.tile.x))
}
