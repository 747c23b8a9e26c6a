//! One tick, as the list of its phases. Their order is a rule of the game.

mod actors;
mod boss;
mod bullets;
mod cutscene;
mod edges;
mod fairness;
mod grid;
mod motion;
mod patterns;
mod players;
mod scripts;
mod seats;
mod shots;
mod solids;
mod steering;
mod switches;
mod touches;
mod travel;
mod view;
mod weapons;

pub(crate) use fairness::Trail;
pub(crate) use grid::Grid;
pub(crate) use scripts::Runner;

use crate::events::Events;
use crate::input::{Seats, TickInput};
use crate::rules::Rules;
use crate::world::World;

/// Advances `world` by one tick, and leaves in `events` what happened in it. A run that has
/// ended, that nobody is present in, or that awaits a return, only counts the tick.
pub fn step(world: &mut World, rules: &Rules, input: &TickInput, events: &mut Events) {
    predict(world, rules, input, Seats::default(), events);
}

/// A [`step`] for a client's screen, in which the controls of some seats are only `guessed`.
/// Hazards pass those ships by: a guess mustn't show a teammate dying, nor hide a bullet by
/// letting them take it.
#[inline(never)] // `scripts/count-instructions` finds it by name.
pub fn predict(
    world: &mut World,
    rules: &Rules,
    input: &TickInput,
    guessed: Seats,
    events: &mut Events,
) {
    events.log.clear();
    seats::take_input(world, rules, input);
    if world.ending.is_none() && world.present().next().is_some() && !world.awaits_return() {
        play(world, rules, guessed, events);
    }
    world.tick = world.tick.next();
}

#[inline(always)]
fn play(world: &mut World, rules: &Rules, guessed: Seats, events: &mut Events) {
    cutscene::take_presses(world);
    steering::move_players(world, rules, &mut events.grid);
    fairness::observe_players(world);
    if world.cutscene.is_none() {
        world.scrolled = world.scrolled.wrapping_add(rules.arena.scroll.0.into());
        weapons::drop_bombs(world, rules, &mut events.log); // Before hits, so a last-moment bomb saves.
        weapons::fire(world, rules, &mut events.log);
    }
    let mut script_values = world.evaluator(rules, rules.limits.script_steps);
    scripts::pass_time(world, rules);
    scripts::run(world, rules, &mut script_values, &mut events.log);
    let older_scripts = world.runners.len();

    let is_live = world.cutscene.is_none();
    if is_live {
        // Before moves: a bullet starts where its firer stood.
        patterns::run(world, rules, &script_values, events);
    }
    motion::move_actors(world, rules, &mut events.grid);
    if is_live {
        settle_hazards(world, rules, guessed, events);
    }
    // What this tick's hits and touches set off happens in it too: what splits does so with no gap.
    scripts::run_from(older_scripts, world, rules, &mut script_values, &mut events.log);
    view::follow_party(world, rules);
    players::lose_if_all_down(world, rules);
    actors::remove_gone(world); // Last, so indexes hold still for the hazards.
}

#[inline(always)]
fn settle_hazards(world: &mut World, rules: &Rules, guessed: Seats, events: &mut Events) {
    edges::bounce_actors(world, rules, &mut events.grid);
    shots::advance(world, rules, events);
    boss::end_phases(world, rules, &mut events.log); // Before hits, as its bullets go with it.
    bullets::advance(world, rules, guessed, events);
    touches::resolve(world, rules, guessed, &mut events.log);
    switches::run(world, rules, &mut events.log);
    actors::follow_masters_out(world, rules, &mut events.log);
    players::rescue(world, rules, &mut events.log); // After hits, so a fallen rescuer saves no one.
    world.clock = world.clock.next();
}
