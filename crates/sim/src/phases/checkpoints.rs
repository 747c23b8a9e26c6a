//! Saves a checkpoint, and takes a defeated party back to it.

use super::{loadouts, scripts, seats};
use crate::codec::Digested;
use crate::events::{Event, Events};
use crate::math::Random;
use crate::rules::Rules;
use crate::time::Tick;
use crate::world::{Absence, Asker, Due, Ending, Player, Role, Runner, Saved, World};

/// In the whole run.
pub fn continues_allowed(world: &World, rules: &Rules) -> u32 {
    let (defeat, asker) = (&rules.defeat, || Asker::party(Random::seeded(world.setup.seed)));
    world.resolve(defeat, &defeat.formulas, asker, rules, &mut 0).continues
}

/// For a party that has been defeated: asks whether it goes on if it may, and otherwise ends the run.
#[cold]
pub fn offer_to_continue(world: &mut World, rules: &Rules, events: &mut Events) {
    let (defeat, random) = (&rules.defeat, Random::seeded(world.setup.seed));
    let allowed = continues_allowed(world, rules);
    let checkpoints = world.extras.as_ref().map(|extras| &extras.checkpoints);
    let open = checkpoints.filter(|it| it.saved.is_some() && it.continues_used < allowed);
    let Some((checkpoints, script)) = open.zip(defeat.script) else {
        world.ending.get_or_insert(Ending::Lost);
        return;
    };
    if checkpoints.due != Due::Restore && world.runners.iter().all(|it| it.role != Role::Defeat) {
        (world.cutscene, world.banner) = (None, None);
        world.runners.clear();
        scripts::start(world, Runner::new(script, None, Role::Defeat, random), rules, events);
    }
}

pub fn save_or_restore(world: &mut World, rules: &Rules, events: &mut Events) {
    let may_save = world.cutscene.is_none() && world.lost_in.is_none();
    match world.extras.as_ref().map(|extras| extras.checkpoints.due) {
        Some(Due::Save) if may_save => save(world, events),
        Some(Due::Restore) => restore(world, rules, events),
        _ => {}
    }
}

#[cold]
fn save(world: &mut World, events: &mut Events) {
    let Some(extras) = &mut world.extras else { return };
    extras.checkpoints.due = Due::Nothing;
    extras.checkpoints.saved = Some(Digested::new(Saved {
        clock: world.clock,
        stage: world.stage,
        wave: world.wave,
        map: world.map,
        view: world.view,
        music: world.music,
        flags: world.flags.clone(),
        items: world.items,
        players: world.players.clone(),
        actors: world.actors.clone(),
        emitters: world.emitters.clone(),
        runners: world.runners.clone(),
        skip_to: world.skip_to,
        variables: extras.variables.clone(),
        course: extras.course,
        backdrop: extras.backdrops.current.look,
    }));
    events.push(Event::CheckpointSaved);
}

#[cold]
fn restore(world: &mut World, rules: &Rules, events: &mut Events) {
    let Some(extras) = &mut world.extras else { return };
    extras.checkpoints.due = Due::Nothing;
    let Some(saved) = extras.checkpoints.saved.clone() else { return };
    extras.checkpoints.continues_used = extras.checkpoints.continues_used.saturating_add(1);
    (extras.variables, extras.course) = (saved.variables.clone(), saved.course);
    extras.backdrops.change(saved.backdrop, world.tick);
    extras.choices.clear();
    (world.clock, world.stage, world.wave, world.map) =
        (saved.clock, saved.stage, saved.wave, saved.map);
    (world.view, world.music, world.items, world.skip_to) =
        (saved.view, saved.music, saved.items, saved.skip_to);
    (world.flags, world.actors) = (saved.flags.clone(), saved.actors.clone());
    (world.emitters, world.runners) = (saved.emitters.clone(), saved.runners.clone());
    (world.lost_in, world.banner, world.cutscene, world.view_velocity) = Default::default();
    world.clear_hazards_and_shots();
    for place in 0..world.players.len() {
        restore_player(world, place, &saved.players, rules, events);
    }
    events.push(Event::Continued);
}

/// Someone who joined after the checkpoint starts afresh.
fn restore_player(
    world: &mut World,
    place: usize,
    saved: &[Player],
    rules: &Rules,
    events: &mut Events,
) {
    let now = world.players[place];
    let choice = now.loadout.map_or(0, |loadout| loadout.choice);
    let then = saved.iter().find(|then| then.seat == now.seat).copied();
    let mut player = then.unwrap_or_else(|| seats::newcomer(now.seat, choice, world, rules));
    (player.present, player.controls, player.random) = (now.present, now.controls, now.random);
    player.absence = now.absence.map(|it| Absence { is_held: it.is_held, ..Absence::default() });
    // These count for the whole run, and name its events.
    (player.hits, player.grazes, player.kills) = (now.hits, now.grazes, now.kills);
    (player.active_at, player.clean_since, player.bomb_ready) =
        (world.clock, world.clock.next(), Tick(0));
    player.score *= u64::from(!rules.defeat.resets_score);
    let beside_a_teammate = saved.first().filter(|_| then.is_none() && world.map.is_some());
    player.put(beside_a_teammate.unwrap_or(&player).position);
    player.protect(world.clock, player.ship(rules).safe_on_arrival);
    world.players[place] = player;
    if then.is_none() {
        loadouts::equip(world, place, choice, rules, events);
    }
    loadouts::restock(world, place, rules, events);
    loadouts::count_lives(world, place, rules, events);
    world.players[place].loadout.iter_mut().for_each(|it| {
        (it.noted, it.teamwork) = ([now.hits, now.grazes, now.kills], now.teamwork())
    });
}
