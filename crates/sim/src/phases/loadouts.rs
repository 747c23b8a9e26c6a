//! Keeps each ship's numbers up to date, brings it back while it has lives, and runs its scripts.

use super::scripts;
use crate::events::{Event, Events};
use crate::math::Random;
use crate::rules::{Holder, Rules};
use crate::world::{Asker, Loadout, Row, Runner, World};

/// For each of a ship's scripts. Any more are run in later ticks.
const MOST_REACTIONS_A_TICK: u32 = 8;

/// For a player who has just joined, in this of the ships on offer.
pub fn equip(world: &mut World, place: usize, choice: u8, rules: &Rules, events: &mut Events) {
    let choice = if usize::from(choice) < rules.ship_choices.len() { choice } else { 0 };
    let (seat, ship) = (world.players[place].seat, rules.ship_in(world.stage, choice));
    world.players[place].loadout = Some(Loadout { choice, ship, ..Loadout::default() });
    let random = Random::seeded(world.setup.seed).mixed_with(2 + seat.index() as u32);
    world.start_variables(Holder::Player, Row::Player(seat), random, rules);
    refit(world, place, rules, events);
    restock(world, place, rules, events);
    count_lives(world, place, rules, events);
    if let Some(script) = rules.ships[ship].scripts.own {
        let runner = Runner::for_ship(script, &mut world.players[place]);
        scripts::start(world, runner, rules, events);
    }
}

/// How many bombs the player's ship can hold.
pub fn bomb_rack(world: &World, place: usize, rules: &Rules, events: &mut Events) -> u32 {
    let player = &world.players[place];
    let Some(bomb) = &player.ship(rules).bomb else { return 0 };
    let asker = || Asker::player(player, world);
    world.resolve(bomb, &bomb.formulas, asker, rules, &mut events.searched).count
}

/// Full health, and no fewer bombs than it began with.
pub fn restock(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let bombs = bomb_rack(world, place, rules, events);
    let player = &mut world.players[place];
    (player.health, player.bombs) = (player.full_health(rules), player.bombs.max(bombs));
}

pub fn count_lives(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let (defeat, asker) = (&rules.defeat, || Asker::player(&world.players[place], world));
    let lives = world.resolve(defeat, &defeat.formulas, asker, rules, &mut events.searched).lives;
    world.players[place].loadout.iter_mut().for_each(|it| it.spare_lives = lives.saturating_sub(1));
}

pub fn update(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        if !world.players[place].ship(rules).formulas.is_empty() {
            refit(world, place, rules, events);
        }
        if world.players[place].is_down() && world.cutscene.is_none() && world.lost_in.is_none() {
            spend_a_life(world, place, rules, events);
        }
    }
}

/// Works out the formulas of the ship that the player flies in this stage.
pub fn refit(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let player = &world.players[place];
    let Some(old) = player.loadout else { return };
    let id = rules.ship_in(world.stage, old.choice);
    let (written, asker) = (&rules.ships[id], || Asker::player(player, world));
    let ship = world.resolve(written, &written.formulas, asker, rules, &mut events.searched);
    let player = &mut world.players[place];
    // Health that is added to the whole is given too.
    if player.health > 0 {
        player.health = player
            .health
            .saturating_add(ship.health.saturating_sub(old.full_health))
            .min(ship.health);
    }
    player.loadout = Some(Loadout {
        ship: id,
        full_health: ship.health,
        handling: ship.handling,
        magnet: ship.magnet,
        multiplier: ship.multiplier,
        revive_reach: ship.revive_reach,
        link: ship.link,
        link_damage: ship.link_damage,
        ..old
    });
}

fn spend_a_life(world: &mut World, place: usize, rules: &Rules, events: &mut Events) {
    let player = &mut world.players[place];
    let is_due = |it: &&mut Loadout| it.spare_lives > 0 && it.ticks_down > rules.defeat.respawn;
    let Some(loadout) = player.loadout.as_mut().filter(is_due) else { return };
    (loadout.spare_lives, loadout.ticks_down) = (loadout.spare_lives - 1, 0);
    player.protect(world.clock, player.ship(rules).safe_on_arrival);
    events.push(Event::Revived { seat: player.seat, at: player.position });
    restock(world, place, rules, events);
}

/// Starts a script for each hit, graze, kill and fall that has had none.
pub fn react(world: &mut World, rules: &Rules, events: &mut Events) {
    for place in 0..world.players.len() {
        let player = &mut world.players[place];
        let (own, counts) =
            (player.ship(rules).scripts, [player.hits, player.grazes, player.kills]);
        let Some(loadout) = &mut player.loadout else { continue };
        let [hits, grazes, kills] = core::array::from_fn(|kind| {
            let due = counts[kind].saturating_sub(loadout.noted[kind]).min(MOST_REACTIONS_A_TICK);
            loadout.noted[kind] += due;
            due
        });
        loadout.ticks_down =
            if player.health > 0 { 0 } else { loadout.ticks_down.saturating_add(1) };
        let falls = u32::from(loadout.ticks_down == 1);
        for (script, times) in
            [(own.killed_enemy, kills), (own.grazed, grazes), (own.hit, hits), (own.down, falls)]
        {
            for script in script.into_iter().cycle().take(times as usize) {
                let runner = Runner::for_ship(script, &mut world.players[place]);
                scripts::start(world, runner, rules, events);
            }
        }
    }
}
