//! Someone who has walked away makes no more runs, and keeps no room open.

use crate::support::*;
use wingmate_protocol::Time;
use wingmate_room::{Dismissal, RoomConfig};
use wingmate_sim::{Buttons, Controls, Stick};

const STUCK: Controls = Controls { stick: Stick::CENTRED, buttons: Buttons::FOCUS };

fn alone(config: RoomConfig, controls: Controls) -> Scenario {
    let mut game = Scenario::new(config, 20);
    game.join(&["Ana"]);
    game.clients[0].controls = Some(controls);
    game
}

/// She presses one key, and then waits to be shot.
fn sortie_lost_after_a_press() -> Scenario {
    let mut game = alone(classic_room("sortie"), Controls::default());
    game.run_for(2.0).clients[0].controls = Some(STUCK);
    while game.run_for(0.5).runs.is_empty() {}
    assert!(game.run_for(0.1).clients[0].session.status().restarts);
    game
}

#[test]
fn sortie_starts_again_only_after_a_run_in_which_a_key_was_pressed() {
    let mut game = sortie_lost_after_a_press();
    assert_eq!(game.run_for(900.0).runs.len(), 2, "a key that stays down is no press");
    assert!(!game.room.is_in_a_run() && !game.clients[0].session.status().restarts);
}

#[test]
fn nor_does_it_start_again_under_someone_who_is_using_the_results() {
    let mut game = sortie_lost_after_a_press();
    game.clients[0].session.cancel_restart();
    assert!(!game.run_for(5.0).room.is_in_a_run() && !game.clients[0].session.status().restarts);
}

#[test]
fn a_run_in_which_nobody_touches_their_controls_counts_as_idle() {
    let mut config = classic_room("swarm");
    (config.setup.harmless, config.limits.idle) = (true, Some(Time::millis(60_000)));
    let mut game = alone(config, Controls::default());
    game.run_for(50.0).clients[0].controls = Some(STUCK);
    assert!(game.run_for(59.0).room.is_in_a_run());
    let why = Dismissal::Done("the room was idle for too long, and has closed");
    assert_eq!(game.run_for(3.0).clients[0].dismissal, Some(why));
}

#[test]
fn a_run_that_has_continues_does_not_start_again_by_itself() {
    let restarts = [0, 1].map(|continues| {
        let pack = pack_with(&format!(
            "play = 'a'
            defeat = {{ restart = '2s', continues = {continues} }}
            stages.a.steps = [{{ wait = '3s' }}, {{ lose = true }}]"
        ));
        let mut game = alone(room_config(pack), Controls::default());
        game.run_for(2.0).clients[0].controls = Some(STUCK);
        while game.run_for(0.5).runs.is_empty() {}
        game.run_for(0.1).clients[0].session.status().restarts
    });
    assert_eq!(restarts, [true, false]);
}
