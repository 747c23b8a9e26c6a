//! Asteroids beyond Classic: the tether, refits, rocks, craft and bosses.

use crate::support::*;
use std::collections::BTreeSet;
use wingmate_sim::math::Vec2;
use wingmate_sim::*;

/// A step that spawns one of a kind, which stays at this place in the field.
fn still(kind: &str, x: i32, y: i32) -> String {
    let place = format!("x = '{x} / 160', y = '{y} / 100'");
    format!("{{ spawn = '{kind}', {place}, motion = {{ type = 'hold' }} }}")
}

fn voyage(steps: &str) -> Game {
    Game::within("asteroids", steps)
}

/// Just after a boss's phase has begun, with Ana safe in a corner.
fn fighting(from: &str) -> Game {
    let mut game = Game::builtin("asteroids").starting_at(from);
    game.run(1).place(ANA, 40, 95).protect(ANA);
    game.run_until(|game| game.world.actors.iter().any(|actor| actor.fight.is_some()));
    game
}

/// As `Game::shoot`, with Classic's gun, the only one that has no formulas to work out.
fn shoot(game: &mut Game, actor: Actor) -> &mut Game {
    let (gun, _) = game.rules.weapons.iter().find(|(_, weapon)| weapon.is_plain).unwrap();
    game.shoot_with(gun, actor)
}

fn destroy(game: &mut Game, actor: Actor) {
    game.actor_mut(actor.id).health = 1;
    shoot(game, actor).run(2);
}

fn takes_damage(game: &mut Game, kind: &str) -> bool {
    let before = game.actor(kind);
    shoot(game, before).actor(kind).health < before.health
}

#[test]
fn a_tether_cuts_the_iron_between_two_ships_and_its_points_count_for_more() {
    for (apart, left, score) in [(40, 0, 1000), (70, 1, 0)] {
        let mut game =
            voyage(&still("iron", 60, 20).replace("motion", "when_killed = [], motion")).for_two();
        game.run(1).place(ANA, 40, 20).place(BEN, 40 + apart, 20).run(120);
        let scored = game.player(ANA).score + game.player(BEN).score;
        assert_eq!((game.actors("iron").len(), scored), (left, score));
    }
}

#[test]
fn someone_alone_has_a_buoy_that_swings_a_tether_round_them_until_a_teammate_comes() {
    let rocks = [still("small_rock", 66, 50), still("small_rock", 94, 50)].join(", ");
    let mut game = voyage(&format!("'new_wave', 'new_wave', {rocks}"));
    assert_eq!(game.run(420).player(ANA).score, 200);
    assert!(game.send(Change::Join(BEN)).run(5).actors("buoy").is_empty());
}

#[test]
fn holding_fire_keeps_shooting() {
    let mut game = voyage("");
    game.hold(ANA, (0, 0), Buttons::FIRE).run(60);
    assert_eq!(game.count(|event| matches!(event, Event::ShipFired { .. })), 5);
}

#[test]
fn a_hull_takes_two_hits_and_then_a_spare_ship_comes_but_classic_has_neither() {
    let mut game = voyage(&still("rock", 80, 50));
    game.run_until(|game| game.player(ANA).is_down());
    assert_eq!(game.player(ANA).hits, 2);
    assert!(game.run(200).player(ANA).is_alive() && game.player(ANA).spare_lives() == 1);

    let mut game = Game::builtin("asteroids").in_mode("classic");
    let ana = game.run(2).player(ANA);
    assert_eq!((ana.health, ana.spare_lives(), ana.bombs), (1, 0, 0));
}

#[test]
fn a_pulse_breaks_what_is_near_and_stops_the_ship_dead() {
    let mut game = voyage(&[still("small_rock", 60, 50), still("small_rock", 10, 50)].join(", "));
    game.run(1).player_mut(ANA).momentum = Vec2::whole(0, 1);
    game.run(1).hold(ANA, (0, 0), Buttons::BOMB).run(30);
    assert_eq!((game.actors("small_rock").len(), game.player(ANA).velocity), (1, Vec2::ZERO));
}

#[test]
fn each_player_chooses_their_own_refit_from_three() {
    let mut game = voyage("{ wait = 1 }, 'refit'").for_two();
    let offers = game.run(30).world.choices().iter().map(|choice| choice.offers.len());
    assert_eq!(offers.collect::<Vec<_>>(), [3, 3]);
    let refits =
        "rapid spread heavy drill tail_gun seekers torch cable plating thrusters racks scoop";
    game.tap(ANA).tap(BEN).run(5);
    for seat in [ANA, BEN] {
        let levels = refits.split(' ').map(|name| game.variable_in(Row::Player(seat), name));
        assert_eq!(levels.sum::<f64>(), 1.0);
    }
}

#[test]
fn each_weapon_refit_deals_more() {
    let dealt = |refit: &str| {
        let target = |y| still("iron", 80, y).replace("motion", "health = 900, motion");
        let steps =
            format!("{{ set = {{ {refit} = 1 }} }}, {}", [32, 12, 70].map(target).join(", "));
        let mut game = voyage(&format!("{{ wait = 1 }}, {steps}"));
        game.hold(ANA, (0, 0), Buttons::FIRE).run(240);
        game.actors("iron").iter().map(|it| it.full_health - it.health).sum::<u32>()
    };
    let plain = dealt("scoop");
    for refit in ["rapid", "spread", "heavy", "drill", "tail_gun", "seekers", "torch"] {
        assert!(dealt(refit) > plain, "{refit}");
    }
}

#[test]
fn a_geode_drops_ore_and_a_full_hold_buys_a_refit() {
    for (cargo, is_asked) in [(15, true), (14, false)] {
        let geode = still("geode", 20, 20);
        let mut game =
            voyage(&format!("{{ set = {{ cargo = {cargo} }} }}, {geode}, 'clear_field'"));
        let geode = game.run(1).actor("geode");
        destroy(&mut game, geode);
        assert_eq!(!game.run(300).world.choices().is_empty(), is_asked);
    }
}

#[test]
fn the_party_votes_on_one_of_three_routes_and_that_wave_begins() {
    let mut game = voyage("{ wait = 1 }, 'route'").for_two();
    let [vote] = game.run(30).world.choices() else { panic!() };
    assert_eq!((vote.chooser, vote.offers.len(), vote.ballots.len()), (None, 3, 2));
    game.tap(ANA).tap(BEN).run(30);
    assert!(game.world.wave == 1 && !game.world.actors.is_empty());
}

#[test]
fn nothing_more_arrives_while_the_field_is_crowded() {
    let mut game = voyage("{ repeat = 20, steps = 'rocks' }");
    assert_eq!(game.run(1).protect(ANA).run(1200).actors("large_rock").len(), 4);
    game.world.actors.clear();
    assert!(!game.run(200).actors("large_rock").is_empty());
}

#[test]
fn ice_shatters_into_splinters_that_melt() {
    let mut game = voyage(&still("ice", 20, 20));
    let ice = game.run(1).actor("ice");
    assert_eq!(shoot(&mut game, ice).run(5).actors("splinter").len(), 5);
    assert!(game.run(150).world.actors.is_empty());
}

#[test]
fn a_fuel_rocks_blast_breaks_its_neighbours_and_spares_a_ship() {
    let mut game = voyage(&[still("fuel_rock", 60, 50), still("small_rock", 40, 50)].join(", "));
    let fuel = game.run(1).place(ANA, 70, 50).actor("fuel_rock");
    let ana = shoot(&mut game, fuel).run(40).player(ANA);
    assert_eq!((ana.score, ana.hits), (300, 0));
}

#[test]
fn lodestones_and_wasps_come_for_a_ship_that_sits_still() {
    for kind in ["lodestone", "wasp"] {
        let mut game = voyage(&format!("{{ spawn = '{kind}', x = 0.3, y = 0.3 }}"));
        assert!(game.run(600).player(ANA).hits > 0, "{kind}");
    }
}

#[test]
fn lancers_and_gunboats_hit_a_ship_that_sits_still() {
    for kind in ["lancer", "gunboat"] {
        assert!(voyage(&still(kind, 50, 30)).run(600).player(ANA).hits > 0, "{kind}");
    }
}

#[test]
fn a_sower_lays_mines_that_burst_if_they_are_left() {
    let mut game = voyage(&still("sower", 20, 20));
    assert!(!game.run(400).actors("mine").is_empty() && game.fired() == 0);
    assert_eq!(game.run(240).fired(), 8);
}

#[test]
fn a_comet_starts_slowly_and_then_races() {
    let mut game = voyage("{ spawn = 'comet', x = 0.1, y = 0.5 }");
    let [early, late] = [10, 150].map(|ticks| game.run(ticks).actor("comet").velocity.length());
    assert!(late.to_f32() > 4.0 * early.to_f32());
}

#[test]
fn a_hauler_drops_a_kit_that_mends_a_hull() {
    let mut game = voyage(&still("hauler", 70, 50));
    let hauler = game.run(1).actor("hauler");
    game.player_mut(ANA).health = 1;
    destroy(&mut game, hauler);
    assert_eq!(game.run(60).player(ANA).health, 2);
}

#[test]
fn five_bosses_have_sixteen_named_phases_and_each_can_be_practised() {
    let rules = builtin("asteroids").rules.clone();
    let starts = rules.starts.as_slice().iter().filter_map(|it| Some((it.stage, it.phase?)));
    let (stages, names): (BTreeSet<_>, BTreeSet<_>) =
        starts.map(|(stage, phase)| (stage.index(), &rules.phases[phase].name)).unzip();
    assert_eq!((stages.len(), names.len()), (5, 16));
}

#[test]
fn cutting_a_coil_breaks_all_of_the_serpent_behind_it() {
    let mut game = fighting("rings:Round the World");
    let coils = game.run(300).actors("coil");
    assert_eq!(coils.len(), 10);
    destroy(&mut game, coils[3]);
    assert_eq!(game.actors("coil").len(), 3);
}

#[test]
fn parts_shield_their_bosses_until_they_are_destroyed() {
    for (from, boss, part) in [
        ("yard:Scramble", "dowager", "hangar"),
        ("corona:Close Orbit", "binary", "sun"),
        ("heart:Four Corners", "mother_lode", "keystone"),
    ] {
        let mut game = fighting(from);
        assert!(!takes_damage(game.run(60), boss), "{boss}");
        for part in game.actors(part) {
            destroy(&mut game, part);
        }
        assert!(takes_damage(&mut game, boss), "{boss}");
    }
}

#[test]
fn the_mother_lode_splits_in_two_and_its_end_wins_the_voyage() {
    let mut game = fighting("heart:Every Rock Becomes Two");
    assert_eq!(game.run(200).actors("half_lode").len(), 2);
    for half in game.actors("half_lode") {
        destroy(&mut game, half);
    }
    let lode = game.run(200).actor("mother_lode");
    destroy(&mut game, lode);
    assert_eq!(game.run(2000).world.ending, Some(Ending::Won));
}

#[test]
fn deep_drift_goes_on_after_the_fifth_boss() {
    let mut game = Game::builtin("asteroids").in_mode("drift");
    game.run(1).protect(ANA);
    while game.world.wave < 17 {
        assert!(game.world.ending.is_none());
        game.world.actors.clear();
        game.run(30).tap(ANA);
    }
}
