//! Barrage's ships, power, chain, link and attacks.

use crate::support::*;
use std::collections::BTreeSet;
use wingmate_sim::*;

const TARGET: &str = "{ spawn = 'dart', x = 0.5, y = 0.45, health = 30000, radius = 54, motion = { type = 'hold' } }";
const SHIPS: [u8; 4] = [0, 1, 2, 3];

fn damage_a_second(ship: u8, power: u32) -> u32 {
    let mut game = Game::within(
        "barrage",
        &format!("{{ each_player = {{ set = {{ power = {power} }} }} }}, {TARGET}"),
    );
    game.send(Change::Leave(ANA)).send(Change::JoinWith(BEN, ship)).run(1).place(BEN, 320, 400);
    let before =
        game.hold(BEN, (0, 0), Buttons::FIRE | Buttons::FOCUS).run(420).actor("dart").health;
    (before - game.run(600).actor("dart").health) / 10
}

#[test]
fn four_ships_deal_about_the_same_and_more_at_each_of_five_levels() {
    let table = SHIPS.map(|ship| [1, 2, 3, 4, 5].map(|power| damage_a_second(ship, power)));
    assert!(table.iter().all(|levels| levels.is_sorted_by(|a, b| a < b)), "{table:?}");
    for level in 0..5 {
        let damage = table.map(|levels| levels[level]);
        assert!(3 * damage.iter().min().unwrap() >= 2 * damage.iter().max().unwrap(), "{table:?}");
    }
}

#[test]
fn the_bulwarks_bomb_shelters_a_friend_after_its_blast() {
    let hits_beside = |ship| {
        let gun = "{ form = 'aimed', bullet = 'rose_orb', every = 10, carried = false }";
        let mut game =
            Game::within("barrage", &TARGET.replace("radius = 54", &format!("guns = {gun}")));
        game.send(Change::JoinWith(BEN, ship)).run(1).place(ANA, 320, 380).place(BEN, 320, 440);
        game.hold(BEN, (0, 0), Buttons::BOMB).run(280).player(ANA).hits
    };
    assert!(hits_beside(1) == 0 && hits_beside(0) > 0);
}

#[test]
fn the_tinker_revives_from_afar() {
    let is_revived_by = |ship| {
        let mut game = Game::within("barrage", "");
        game.send(Change::JoinWith(BEN, ship)).run(1).place(ANA, 100, 400).place(BEN, 250, 400);
        game.player_mut(ANA).health = 0;
        game.run(2).player(ANA).is_alive()
    };
    assert_eq!(SHIPS.map(is_revived_by), [false, false, false, true]);
}

#[test]
fn each_player_gets_their_own_power_item() {
    let steps =
        "{ each_player = { set = { power = 1 } } }, { spawn = 'power_item', x = 0.5, y = 0.6 }";
    let mut game = Game::within("barrage", steps).for_two();
    game.run(1).place(ANA, 320, 288).place(BEN, 40, 440).run(60);
    let [ana, ben] = [ANA, BEN].map(|seat| game.variable_in(Row::Player(seat), "power"));
    assert!(ana > ben && game.actors("power_item").len() == 1, "{ana} {ben}");
}

/// Ana grazes a stream of bullets for three seconds, with Ben so far to her side.
fn grazing(apart: i32) -> Game {
    let gun = "{ form = 'fan', bullet = 'rose_orb', every = 1, carried = false }";
    let mut game =
        Game::within("barrage", &TARGET.replace("radius = 54", &format!("guns = {gun}"))).for_two();
    game.run(1).place(ANA, 332, 300).place(BEN, 332 + apart, 300).run(210);
    game
}

#[test]
fn grazing_while_linked_pays_double_and_fills_the_meter_which_anyone_can_spend() {
    let (mut linked, apart) = (grazing(60), grazing(200));
    assert_eq!((linked.variable("meter"), apart.variable("meter")), (1.0, 0.0));
    assert_eq!(linked.player(ANA).score, 2 * apart.player(ANA).score);

    let (before, bullets) = (linked.player(BEN).score, linked.world.bullets.count());
    linked.hold(BEN, (0, 0), Buttons::BOMB).run(1);
    assert_eq!(linked.player(BEN).score - before, 2 * 60 * u64::from(bullets));
    assert!(linked.player(BEN).bombs == 3 && linked.variable("meter") < 0.1);
}

#[test]
fn a_chain_grows_with_grazes_and_a_hit_ends_it() {
    let mut game = grazing(200);
    assert!(game.variable_in(Row::Player(ANA), "chain") > 150.0);
    game.place(ANA, 320, 300).run(3);
    assert_eq!(game.variable_in(Row::Player(ANA), "chain"), 0.0);
}

#[test]
fn someone_alone_has_a_drone_until_a_friend_comes() {
    let mut game = Game::within("barrage", "{ set = 'drone_launched' }");
    assert_eq!(game.run(30).world.links().count(), 1);
    assert!(game.send(Change::Join(BEN)).run(3).actors("drone").is_empty());
}

#[test]
fn there_are_48_named_attacks_and_each_can_be_practised() {
    let rules = builtin("barrage").rules.clone();
    let starts = rules.starts.as_slice().iter().filter_map(|start| start.phase);
    let names: BTreeSet<_> = starts.map(|phase| &rules.phases[phase].name).collect();
    assert_eq!((rules.stages.as_slice().len(), names.len()), (6, 48));
}

#[test]
fn a_continue_starts_the_score_again() {
    let mut game = Game::builtin("barrage");
    game.hold(ANA, (0, 0), Buttons::FIRE).run_until(|game| !game.world.choices().is_empty());
    assert!(game.player(ANA).score > 0);
    game.hold(ANA, (0, 0), Buttons::NONE).run(30).tap(ANA).run(2);
    assert!(game.player(ANA).is_alive() && game.player(ANA).score == 0);
}

#[test]
fn the_tally_counts_attacks_that_were_beaten_with_no_hit_and_no_bomb() {
    let clean_after = |steps: &str, buttons| {
        let steps = format!("{{ spawn = 'tollkeeper' }}, {{ until = 'stage_attacks' }}, {steps}");
        let mut game = Game::within("barrage", &steps);
        game.run_until(|game| game.variable("stage_attacks") == 1.0);
        game.place(ANA, 40, 440).run(2).hold(ANA, (0, 0), buttons).run(5);
        game.world.actors[0].health = 0;
        game.run(2).variable("stage_clean")
    };
    assert_eq!(clean_after("{ wait = 1 }", Buttons::NONE), 1.0);
    assert_eq!(clean_after("{ wait = 1 }", Buttons::BOMB), 0.0);
    assert_eq!(clean_after("{ set = { meter = 1 } }", Buttons::BOMB), 1.0, "a burst is free");
    assert_eq!(clean_after("{ spawn = 'dart', x = 0.06, y = 0.91 }", Buttons::NONE), 0.0);
}
