//! One tick, as the list of its phases. Their order is a rule of the game.

mod actors;
mod boss;
mod combat;
mod motion;
mod patterns;
mod players;
mod scripts;
mod weapons;

pub(crate) use scripts::Runner;

use crate::events::Events;
use crate::input::TickInput;
use crate::rules::Rules;
use crate::world::World;

/// Advances `world` by one tick, and leaves in `events` what happened in it. A run that has
/// ended, or that nobody is present in, only counts the tick.
pub fn step(world: &mut World, rules: &Rules, input: &TickInput, events: &mut Events) {
    events.log.clear();
    players::take_input(world, rules, input);
    if world.ending.is_none() && world.present().next().is_some() {
        play(world, rules, events);
    }
    world.tick = world.tick.next();
}

fn play(world: &mut World, rules: &Rules, events: &mut Events) {
    world.scrolled = world.scrolled.wrapping_add(rules.arena.scroll.0.into());
    players::steer(world, rules);
    weapons::drop_bombs(world, rules, &mut events.log); // Before hits, so a last-moment bomb saves.
    weapons::fire(world, rules, &mut events.log);
    scripts::run(world, rules, &mut events.log);
    patterns::run(world, rules, events); // Before moves: a bullet starts where its firer stood.
    motion::move_actors(world, rules);
    combat::advance_shots(world, rules, &mut events.log);
    boss::end_phases(world, rules, &mut events.log); // Before hits, as its bullets go with it.
    combat::advance_bullets(world, rules, events);
    combat::touch_actors(world, rules, &mut events.log);
    players::rescue(world, rules, &mut events.log); // After hits, so a fallen rescuer saves no one.
    players::lose_if_all_down(world);
    world.actors.retain(|actor| !actor.gone); // Last, so indexes hold still for the whole tick.
}
