//! Choosing a ship and a mode, and what it costs to aim.

use super::assert_all_agree;
use crate::support::*;
use wingmate_protocol::{Choice, Party, ToServer};
use wingmate_replay::verify;
use wingmate_room::RoomConfig;
use wingmate_tests::{Conditions, Pilot, Rig};

fn room() -> RoomConfig {
    room_config(pack_with(SHIPS_AND_MODES))
}

fn flying(names: &[&str], ships: &[&str]) -> Party {
    Party { ships: ships.iter().map(|&ship| ship.into()).collect(), ..party(names) }
}

/// Each of the game's ships has a health of its own.
fn healths(game: &Scenario) -> Vec<u32> {
    game.confirmed(0).players.iter().map(|player| player.health).collect()
}

fn shown_ships(game: &Scenario, client: usize) -> Vec<&str> {
    let pilots = &game.clients[client].session.status().pilots;
    pilots.iter().map(|pilot| pilot.ship.as_deref().unwrap()).collect()
}

#[test]
fn each_flies_the_ship_that_they_named_from_the_first_tick_or_from_when_they_come() {
    let mut game = Scenario::new(RoomConfig { start_with: Some(1), ..room() }, 100);
    let couch = game.join_as(flying(&["ana", "al", "amy"], &["WHALE", "no such ship"]));
    assert_eq!(healths(game.run_for(2.0)), [30, 10, 10]);
    let ben = game.join_as(flying(&["ben"], &["turret"]));
    assert_eq!(healths(game.run_for(2.0)), [30, 10, 10, 20]);
    assert_all_agree(&mut game, &[couch, ben]);
    let refusals = verify(&game.replay[..]).refusals;
    assert!(!refusals.iter().any(|why| why.contains("no room writes")), "{refusals:?}");
}

#[test]
fn a_lobby_shows_every_seats_ship_and_nobody_chooses_anothers() {
    let mut game = Scenario::new(RoomConfig { start_with: Some(3), ..room() }, 40);
    let [ana, ben] = [game.join(&["ana"]), game.join(&["ben"])];
    game.run_for(0.5).clients[ben].session.choose_ship(BEN, "whale");
    game.clients[ana].session.set_bots(2);
    game.forge(ben, ToServer::Ship(ANA, "turret".into()));
    assert_eq!(shown_ships(game.run_for(0.5), ana), ["dart", "whale", "whale", "dart"]);

    game.join(&["cy"]);
    assert_eq!(healths(game.run_for(2.0)), [10, 30, 10, 10]);
}

#[test]
fn a_ship_that_was_chosen_in_the_lobby_outlasts_a_new_connection() {
    let mut game = Scenario::new(RoomConfig { start_with: Some(2), ..room() }, 40);
    let ana = game.join_as(flying(&["ana"], &["turret"]));
    game.run_for(0.5).clients[ana].session.choose_ship(ANA, "whale");
    game.run_for(0.5).disconnect(ana, false);
    game.connect(ana);
    assert_eq!(shown_ships(game.run_for(0.5), ana), ["whale"]);
}

#[test]
fn the_owner_chooses_a_mode_by_name_and_the_first_is_stored_as_none() {
    for (name, score, is_first) in [("Time Trial", 500, false), ("story", 10, true)] {
        let mut game = Scenario::new(RoomConfig { start_with: Some(2), ..room() }, 40);
        let ana = game.join(&["ana"]);
        for mode in [name, "golf"] {
            let choice =
                Choice { game: "test".into(), mode: Some(mode.into()), ..Choice::default() };
            game.run_for(0.5).clients[ana].session.choose(choice);
        }
        let refusal = game.run_for(0.5).clients[ana].session.take_chat().remove(0).text;
        assert_has(&refusal, "no mode `golf`; use `story` or `time_trial`");
        let ben = game.join(&["ben"]);
        let world = game.run_for(2.0).confirmed(ben);
        assert_eq!((world.players[0].score, world.setup.mode.is_none()), (score, is_first));
        let shown = game.clients[ben].session.status().choice.mode.clone();
        assert_all_agree(&mut game, &[ana, ben]);
        assert_eq!(shown.as_deref(), Some(if is_first { "story" } else { "time_trial" }));
        assert_eq!(verify(&game.replay[..]).mode, shown);
    }
}

#[test]
fn a_start_that_would_be_taken_for_the_modes_own_is_refused() {
    let rules = &builtin("asteroids").rules;
    let from_the_shoals = |mode: &str| {
        let (mode, from) = (Some(mode.into()), Some("shoals".into()));
        wingmate_content::RunOptions { mode, from, ..Default::default() }.setup(rules)
    };
    assert!(!from_the_shoals("voyage").unwrap().is_practice());
    assert_has(&from_the_shoals("classic").unwrap_err().to_string(), "can't start at `shoals`");
}

#[test]
fn aiming_with_the_mouse_stays_in_step_and_costs_little_more_than_keys() {
    let pack = pack_with("play = 'a'\nship.aims = true\nstages.a.steps = { wait = '99s' }");
    let [keys, mouse] = [Pilot::Keys, Pilot::Mouse].map(|pilot| {
        let mut rig = Rig::with_four(room_config(pack.clone()), pilot, Conditions::bad(), 1);
        let traffic = rig.run_for(5.0).traffic_over(30.0);
        let outcome = rig.finish();
        println!("{pilot:?}: {traffic:?} bytes a second up and down; {} inputs", outcome.inputs);
        assert_eq!(outcome.desyncs, 0);
        (traffic, outcome.inputs)
    });
    assert!(mouse.1 > 5 * keys.1, "{keys:?} {mouse:?}");
    assert!(mouse.0.iter().all(|&bytes| bytes < 10_000.0), "{mouse:?}");
}
