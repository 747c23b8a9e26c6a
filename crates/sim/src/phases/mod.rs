//! One tick, as the list of its phases. Their order is a rule of the game.

mod actors;
mod allies;
mod bombs;
mod boss;
mod bounds;
mod bullets;
mod camera;
mod checkpoints;
mod choices;
mod course;
mod cutscene;
mod edges;
mod grid;
mod lag_compensation;
mod lasers;
mod loadouts;
mod magnets;
mod motion;
mod patterns;
mod players;
mod relations;
mod scripts;
mod seats;
mod shots;
mod solids;
mod steering;
mod switches;
mod touches;
mod tracked_shots;
mod travel;
mod variables;
mod weapons;
mod wingmates;

pub use bombs::has_free_bomb;
pub use checkpoints::continues_allowed;
pub use steering::extrapolate;
pub use weapons::current_weapon;

use crate::bullets::{NearbyBullets, VectorWidth};
use crate::events::{Cap, Events};
use crate::hit::HitOverrides;
use crate::input::TickInput;
use crate::pattern::PendingThread;
use crate::rules::Rules;
use crate::world::{Laser, World};
use alloc::vec::Vec;
use grid::Grid;

/// What a tick works with. None of it affects play, and a phase fills what it goes on to read.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub width: VectorWidth,
    nearby: NearbyBullets,
    pending: Vec<PendingThread>,
    new_lasers: Vec<Laser>,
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
    seats::take_input(world, rules, input, overrides, events);
    if world.ending.is_none() && world.present().next().is_some() && !world.awaits_return() {
        play(world, rules, overrides, scratch, events);
    }
    world.tick = world.tick.next();
}

/// The phases that run in every tick are inlined: calls to them took a seventh of a small game's.
#[inline(always)]
fn play(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    let has_extras = world.extras.is_some();
    scratch.grid.use_width(scratch.width);
    if has_extras {
        choices::take_votes(world, rules, events); // First, so that a vote dismisses no speech.
        loadouts::update(world, rules, events);
        course::advance(world, rules, events);
    }
    cutscene::take_presses(world);
    steering::move_players(world, rules, &mut scratch.grid);
    lag_compensation::observe_players(world);
    if has_extras {
        wingmates::link(world, rules, events);
    }
    if world.cutscene.is_none() {
        world.scrolled = world.scrolled.wrapping_add(world.scroll(rules).0.into());
        bombs::drop(world, rules, events); // Before hits, so a last-moment bomb saves.
        weapons::fire(world, rules, events);
    }
    let mut script_values = world.evaluator(rules, rules.limits.script_steps);
    scripts::pass_time(world, rules);
    scripts::run(world, rules, &mut script_values, events);
    let older_scripts = world.runners.len();

    let is_live = world.cutscene.is_none();
    if has_extras {
        relations::update(world, rules, events);
    }
    if is_live {
        // Before moves: a bullet starts where its firer stood.
        patterns::run(world, rules, &script_values, scratch, events);
    }
    motion::move_actors(world, rules, &mut scratch.grid, events);
    if is_live {
        settle_hazards(world, rules, overrides, scratch, events);
    } else {
        lag_compensation::land_forced_hits(world, rules, overrides, events);
    }
    if has_extras {
        loadouts::react(world, rules, events);
    }
    // What this tick's hits and touches set off happens in it too: what splits does so with no gap.
    scripts::run_from(older_scripts, world, rules, &mut script_values, events);
    camera::follow_party(world, rules);
    players::lose_if_all_down(world, rules, events);
    actors::remove_gone(world); // Last, so indexes hold still for the hazards.
    if has_extras {
        variables::forget_gone_actors(world);
        checkpoints::save_or_restore(world, rules, events); // When no script is half way through.
    }
    if events.searched > rules.limits.searches {
        events.cap_reached(Cap::Searches);
    }
}

#[inline(always)]
fn settle_hazards(
    world: &mut World,
    rules: &Rules,
    overrides: &mut HitOverrides,
    scratch: &mut Scratch,
    events: &mut Events,
) {
    let has_extras = world.extras.is_some();
    edges::bounce_actors(world, rules, &mut scratch.grid);
    shots::advance(world, rules, &mut scratch.grid, events);
    if has_extras {
        wingmates::cut(world, rules, events);
    }
    boss::end_phases(world, rules, events); // Before hits, as its bullets go with it.
    bullets::advance(world, rules, overrides, scratch, events);
    if has_extras {
        bullets::stop_at_walls(world, rules, events);
        lasers::advance(world, rules, overrides, events);
        course::crush(world, rules, overrides, events);
        allies::take_hits(world, rules, events);
        magnets::catch_pickups(world, rules);
    }
    touches::resolve(world, rules, overrides, events);
    lag_compensation::land_forced_hits(world, rules, overrides, events);
    switches::run(world, rules, events);
    actors::follow_masters_out(world, rules, events);
    players::rescue(world, rules, events); // After hits, so a fallen rescuer saves no one.
    world.clock = world.clock.next();
}
