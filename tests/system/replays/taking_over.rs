//! A room that goes on from a moment of a replay.

use super::recording;
use crate::support::*;
use wingmate_replay::seek::*;
use wingmate_replay::*;
use wingmate_room::RoomConfig;
use wingmate_sim::*;

const MOMENT: Tick = Tick(500);

/// Of two ships, the second is chosen. Also returns the world that it goes on from.
pub fn room_for(players: u8) -> (RoomConfig, World) {
    let original = recording(900);
    let mut playback = Playback::open(&original[..]).unwrap();
    let mut index = SeekIndex::new(&playback, KEYFRAME_BYTES);
    while playback.world.tick < MOMENT {
        playback.advance().unwrap();
        assert!(index.add_tick(&playback));
    }
    let config = RoomConfig {
        setup: playback.header.setup,
        keeps_seed: true,
        prefix: index.inputs_until(MOMENT),
        taken_over_seats: vec![BEN, ANA],
        start_with: Some(players),
        ..room_config(builtin("barrage"))
    };
    (config, playback.world)
}

#[test]
fn friends_take_over_the_chosen_seats_after_a_countdown_and_their_replay_is_marked_and_verifies() {
    let (config, moment) = room_for(2);
    let mut game = Scenario::new(config, 60);
    let [host, friend] = [game.join(&["ana"]), game.join(&["ben"])];

    for seconds_left in [3, 2, 1] {
        game.run_for(if seconds_left == 3 { 0.6 } else { 1.0 });
        let status = game.clients[friend].session.status();
        assert_eq!((status.countdown, status.is_taken_over), (seconds_left, true));
        assert_same_world(game.confirmed(friend), &moment);
    }
    assert_eq!([host, friend].map(|it| game.clients[it].session.seats()[0]), [BEN, ANA]);

    let summary = game.run_for(4.0).finish();
    assert!(summary.final_tick > MOMENT.plus(180));
    let report = verify(&game.replay[..]);
    assert_eq!((report.verdict, report.final_hash), (Verdict::Verified, Some(summary.final_hash)));
    assert_eq!(report.players, ["ben", "ana"]);
    assert_eq!(Playback::open(&game.replay[..]).unwrap().header.taken_over_at, Some(MOMENT));
}

#[test]
fn a_bot_flies_the_ship_that_nobody_takes() {
    let mut game = Scenario::new(room_for(1).0, 0);
    let host = game.join(&["ana"]);
    let world = game.run_for(5.0).confirmed(host);
    assert!(world.tick > MOMENT && world.present().count() == 2);
    let pilots = &game.clients[host].session.status().pilots;
    assert_eq!(pilots.iter().map(|pilot| pilot.bot).collect::<Vec<_>>(), [true, false]);
}
