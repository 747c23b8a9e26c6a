//! One tick, as the list of its phases. Their order is a rule of the game.

mod actors;
mod boss;
mod bullets;
mod camera;
mod cutscene;
mod edges;
mod grid;
mod lag_compensation;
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
mod weapons;

pub use steering::extrapolate;

use crate::bullets::{NearbyBullets, VectorWidth};
use crate::events::Events;
use crate::hit::HitOverrides;
use crate::input::TickInput;
use crate::pattern::PendingThread;
use crate::rules::Rules;
use crate::world::World;
use alloc::vec::Vec;
use grid::Grid;

/// What a tick works with. None of it affects play, and a phase fills what it goes on to read.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub width: VectorWidth,
    nearby: NearbyBullets,
    pending: Vec<PendingThread>,
    grid: Grid,
}

#[inline(never)] // `scripts/count-instructions` finds it by name.
pub(crate) fn tick(
    world: &mut World,
    rules: &Rules,
    input: &TickInput,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    events.clear();
    seats::take_input(world, rules, input, overrides);
    if world.ending.is_none() && world.present().next().is_some() && !world.awaits_return() {
        play(world, rules, overrides, scratch, events);
    }
    world.tick = world.tick.next();
}

#[inline(always)]
fn play(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    cutscene::take_presses(world);
    steering::move_players(world, rules, &mut scratch.grid);
    lag_compensation::observe_players(world);
    if world.cutscene.is_none() {
        world.scrolled = world.scrolled.wrapping_add(rules.arena.scroll.0.into());
        weapons::drop_bombs(world, rules, events); // Before hits, so a last-moment bomb saves.
        weapons::fire(world, rules, events);
    }
    let mut script_values = world.evaluator(rules, rules.limits.script_steps);
    scripts::pass_time(world, rules);
    scripts::run(world, rules, &mut script_values, events);
    let older_scripts = world.runners.len();

    let is_live = world.cutscene.is_none();
    if is_live {
        // Before moves: a bullet starts where its firer stood.
        patterns::run(world, rules, &script_values, scratch, events);
    }
    motion::move_actors(world, rules, &mut scratch.grid);
    if is_live {
        settle_hazards(world, rules, overrides, scratch, events);
    } else {
        lag_compensation::land_forced_hits(world, rules, overrides, events);
    }
    // What this tick's hits and touches set off happens in it too: what splits does so with no gap.
    scripts::run_from(older_scripts, world, rules, &mut script_values, events);
    camera::follow_party(world, rules);
    players::lose_if_all_down(world, rules);
    actors::remove_gone(world); // Last, so indexes hold still for the hazards.
}

#[inline(always)]
fn settle_hazards(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    edges::bounce_actors(world, rules, &mut scratch.grid);
    shots::advance(world, rules, &mut scratch.grid, events);
    boss::end_phases(world, rules, events); // Before hits, as its bullets go with it.
    bullets::advance(world, rules, overrides, scratch, events);
    touches::resolve(world, rules, overrides, events);
    lag_compensation::land_forced_hits(world, rules, overrides, events);
    switches::run(world, rules, events);
    actors::follow_masters_out(world, rules, events);
    players::rescue(world, rules, events); // After hits, so a fallen rescuer saves no one.
    world.clock = world.clock.next();
}
