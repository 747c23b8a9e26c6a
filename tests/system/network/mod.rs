//! Rooms and sessions together, in virtual time.

mod bad_connection;
mod browsers;
mod choosing;
mod company;
mod continuing;
mod downloads;
mod drop_outs;
mod fairness;
mod idling;
mod knocking;
mod lasers;
mod limits;
mod lobby;
mod real_links;
mod rooms;

use crate::support::*;
use wingmate_protocol::{Inputs, Phase, ToServer};
use wingmate_replay::{Verdict, verify};
use wingmate_room::{Dismissal, RoomConfig, SnapshotRate};
use wingmate_sim::*;

fn barrage(round_trip_millis: i64) -> Scenario {
    Scenario::new(room_config(builtin("barrage")), round_trip_millis)
}

#[track_caller]
fn assert_all_agree(game: &mut Scenario, clients: &[usize]) {
    let summary = game.finish();
    let report = verify(&game.replay[..]);
    assert_eq!((report.verdict, report.final_hash), (Verdict::Verified, Some(summary.final_hash)));
    for &client in clients {
        assert!(game.clients[client].session.is_finished());
        assert_eq!(
            (game.confirmed(client).hash(), game.clients[client].session.stats().desyncs),
            (summary.final_hash, 0)
        );
    }
}

#[test]
fn the_server_plays_sixty_ticks_a_second_without_drift() {
    let mut game = barrage(0);
    game.join(&["ana"]);
    let before = game.run_for(2.0).server_tick();
    assert_eq!(game.run_for(300.0).server_tick() - before, 18_000);
}

#[test]
fn prediction_tunes_itself_from_no_delay_to_a_second() {
    for (round_trip, loss_percent) in [(0, 0), (150, 5), (1000, 5)] {
        let mut game = barrage(round_trip);
        game.loss_percent = loss_percent;
        let players = [game.join(&["ana"]), game.join(&["ben", "cy"])];
        let late_at_first = game.run_for(8.0).clients[0].session.stats().late_inputs;
        let session = &game.run_for(40.0).clients[0].session;
        let (stats, shown) = (session.stats(), session.view().unwrap().0.tick.0);
        let lead = i64::from(shown) - i64::from(game.server_tick()) - round_trip * 30 / 1000;
        assert!((0..=4).contains(&lead), "{lead} ticks early at {round_trip} ms");
        assert!(
            stats.late_inputs - late_at_first <= loss_percent && stats.rollbacks > 0,
            "{stats:?}"
        );
        assert_all_agree(&mut game, &players);
    }
}

#[test]
fn your_own_ship_answers_on_the_next_frame_and_a_right_guess_is_never_rolled_back() {
    let mut game = barrage(200);
    let ana = game.join(&["ana"]);
    game.clients[ana].controls = Some(Controls::default());
    let rollbacks = game.run_for(3.0).clients[ana].session.stats().rollbacks;
    game.clients[ana].controls =
        Some(Controls { stick: Stick::toward(1, 0), buttons: Buttons::NONE });
    game.run_for(0.034);
    assert!(game.clients[ana].session.view().unwrap().0.players[0].position.x.to_f32() > 320.0);
    assert_about(game.confirmed(ana).players[0].position.x, 320.0);
    assert_eq!(game.run_for(2.0).clients[ana].session.stats().rollbacks, rollbacks);
}

#[test]
fn steady_full_snapshots_follow_their_allowance() {
    let fulls = |rate| {
        let config = RoomConfig { full_snapshot_rate: rate, ..room_config(builtin("barrage")) };
        let mut game = Scenario::new(config, 20);
        let ana = game.join(&["ana"]);
        let stats = game.run_for(20.0).clients[ana].session.stats();
        assert!((590..=600).contains(&stats.delta_snapshots), "thirty a second: {stats:?}");
        stats.full_snapshots
    };
    let (usual, doubled) =
        (fulls(SnapshotRate::BytesPerSecond(1000)), fulls(SnapshotRate::BytesPerSecond(2000)));
    assert!(
        usual > 10 && (usual * 3 / 2..usual * 5 / 2).contains(&doubled),
        "{usual} and {doubled}"
    );
    assert_eq!(fulls(SnapshotRate::BytesPerSecond(0)), 1);
    assert!(fulls(SnapshotRate::Unlimited) > 590);
}

#[test]
fn a_player_who_drops_out_rejoins_the_same_fight_and_nobody_else_gets_the_seat() {
    let mut game = barrage(80);
    let [ana, ben] = [game.join(&["ana", "al", "amy"]), game.join(&["ben"])];
    game.run_for(15.0).disconnect(ben, false);
    let (seat, stranger) = (game.clients[ben].session.seats()[0], game.join(&["cy"]));
    assert!(
        matches!(&game.clients[stranger].dismissal, Some(Dismissal::Refused(why)) if why.contains("full"))
    );
    let away = *game.run_for(3.0).confirmed(ana).player(seat).unwrap();
    assert!(!away.present);

    game.connect(ben);
    let back = *game.run_for(2.0).confirmed(ana).player(seat).unwrap();
    assert!(back.present && back.score >= away.score && back.position != away.position);
    assert_eq!(game.clients[ben].session.stats().reconnects, 1);
    assert_all_agree(&mut game, &[ana, ben]);
}

#[test]
fn a_long_outage_is_caught_up_with_and_holds_nobody_up() {
    let mut game = barrage(80);
    let [ana, ben] = [game.join(&["ana", "al", "amy"]), game.join(&["ben"])];
    game.run_for(10.0).clients[ben].is_unplugged = true;
    let before = game.server_tick();
    assert_eq!(game.run_for(30.0).server_tick() - before, 1800);
    game.clients[ben].is_unplugged = false;
    game.run_for(1.0);
    assert!(game.server_tick() - game.confirmed(ben).tick.0 < 10);
    assert_all_agree(&mut game, &[ana, ben]);
}

#[test]
fn latecomers_and_spectators_join_mid_run_even_without_the_pack() {
    let mut game = barrage(100);
    let ana = game.join(&["ana"]);
    game.run_for(10.0);
    let [ben, watcher] = [game.join(&["ben"]), game.join(&[])];
    game.clients[watcher].has_pack = false;
    assert_eq!(game.run_for(5.0).confirmed(watcher).present().count(), 2);
    assert!(game.clients[watcher].has_pack);
    assert_all_agree(&mut game, &[ana, ben, watcher]);
}

#[test]
fn a_run_pauses_for_someone_alone_and_when_nobody_is_present() {
    let mut game = barrage(0);
    let ana = game.join(&["ana"]);
    game.run_for(2.0).clients[ana].session.pause(true);
    let paused_at = game.run_for(0.1).server_tick();
    assert_eq!(game.run_for(5.0).server_tick(), paused_at);
    game.clients[ana].session.pause(false);
    assert!((115..=120).contains(&(game.run_for(2.0).server_tick() - paused_at)));

    game.disconnect(ana, false);
    let left_at = game.run_for(0.3).server_tick();
    assert_eq!(game.run_for(50.0).server_tick(), left_at);
    assert_eq!(
        game.run_for(11.0).runs.len(),
        1,
        "after a minute the seat is let go, and the run ends"
    );
}

#[test]
fn nobody_can_pause_others_or_fly_their_ship() {
    let mut game = barrage(0);
    let [ana, ben] = [game.join(&["ana"]), game.join(&["ben"])];
    game.clients[ana].controls = Some(Controls::default());
    let tick = Tick(game.run_for(2.0).server_tick());
    let shove =
        Change::Controls(ANA, Controls { stick: Stick::toward(1, 0), buttons: Buttons::BOMB });
    let changes = vec![(1, shove), (1, Change::Leave(ANA))];
    game.forge(
        ben,
        ToServer::Inputs(Inputs {
            run: 1,
            confirmed: tick,
            sent_at: 1 << 30,
            through: tick.plus(9),
            changes,
            hits: vec![],
        }),
    );
    game.forge(
        ben,
        ToServer::Inputs(Inputs {
            run: 1,
            confirmed: Tick(u32::MAX),
            sent_at: u32::MAX,
            through: tick,
            changes: vec![],
            hits: vec![],
        }),
    );
    game.forge(ben, ToServer::Pause(true));
    let ship = game.run_for(1.0).confirmed(ana).players[0];
    assert!(ship.present && ship.bombs == 3 && ship.position.x.to_f32() == 320.0);
    assert!(game.server_tick() >= tick.0 + 59);
}

#[test]
fn a_second_run_hashes_like_the_first_run_of_a_fresh_room() {
    let mut game = barrage(0);
    let ana = game.join(&["ana"]);
    game.clients[ana].controls = Some(Controls::default());
    for runs in [1, 2] {
        while game.run_for(1.0).runs.len() < runs {}
        assert!(matches!(
            game.run_for(1.0).clients[ana].session.status().phase,
            Phase::Ended { .. }
        ));
        game.clients[ana].session.set_ready(true);
    }
    assert_eq!(game.runs[0].ending, Some(Ending::Lost));
    assert_eq!(game.runs[0].final_hash, game.runs[1].final_hash);
}

#[test]
fn a_room_can_go_on_from_recorded_inputs() {
    let mut first = barrage(0);
    first.join(&["ana"]);
    let prefix = first.run_for(10.0).room.inputs().unwrap().clone();
    let expected = first.finish().final_hash;

    let mut second = Scenario::new(RoomConfig { prefix, ..room_config(builtin("barrage")) }, 0);
    let ana = second.join(&["ana"]);
    assert_eq!(second.run_for(0.2).confirmed(ana).hash(), expected);
    assert_all_agree(second.run_for(3.0), &[ana]);
}
