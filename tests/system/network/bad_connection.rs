//! The real server and clients, over real QUIC, on the simulated network.

use crate::support::*;
use std::collections::BTreeSet;
use wingmate_content::builtin_names;
use wingmate_replay::{Verdict, verify};
use wingmate_room::RoomConfig;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::*;
use wingmate_tests::{Conditions, Pilot, Rig, bullet_field};

/// Nobody dies, so the run lasts.
fn endless(game: &str) -> RoomConfig {
    let mut config = room_config(builtin(game));
    config.setup.harmless = true;
    config
}

fn four(pilot: Pilot, seed: u64) -> Rig {
    Rig::with_four(endless("barrage"), pilot, Conditions::bad(), seed)
}

fn seat_of(rig: &Rig, client: usize) -> Seat {
    rig.clients[client].session.seats()[0]
}

#[test]
fn one_seed_decides_everything() {
    let play = |seed| {
        let mut rig = four(Pilot::Keys, seed);
        (rig.traffic_over(10.0), rig.finish().runs[0].summary.final_hash)
    };
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn every_game_stays_in_step_with_inputs_on_time_and_within_5_kb_a_second() {
    for (seed, game) in (1..).zip(builtin_names()) {
        let mut rig = Rig::with_four(endless(game), Pilot::Keys, Conditions::bad(), seed);
        let traffic = rig.run_for(5.0).traffic_over(60.0);
        let outcome = rig.finish();
        assert!(
            traffic.iter().all(|bytes| (2000.0..=5000.0).contains(bytes)),
            "{game}: {traffic:?}"
        );
        assert_eq!((outcome.desyncs, outcome.reconnects), (0, 0));
        assert!(
            outcome.inputs > 1400
                && outcome.late_inputs * 200 <= outcome.inputs
                && outcome.mean_ticks_early <= 4.0,
            "{game}: {outcome:?}"
        );
    }
}

#[test]
fn traffic_doesnt_grow_with_the_bullets() {
    let mut rig =
        Rig::with_four(room_config(bullet_field(50_000)), Pilot::Keys, Conditions::bad(), 1);
    let traffic = rig.traffic_over(12.0);
    assert!(
        rig.clients[0].confirmed().bullets.count() > 45_000
            && traffic.iter().all(|&bytes| bytes <= 5000.0),
        "{traffic:?}"
    );
}

#[test]
fn a_short_round_trip_costs_no_packets_of_acknowledgements_alone() {
    let traffic = |round_trip_millis| {
        let conditions = Conditions { round_trip_millis, ..Conditions::default() };
        Rig::with_four(endless("barrage"), Pilot::Keys, conditions, 1).traffic_over(20.0)
    };
    let far = traffic(100);
    for millis in [10, 14, 18, 22] {
        let near = traffic(millis);
        assert!(near[0] < 1.05 * far[0], "up, at {millis} ms: {near:?}, against {far:?}");
        // Past half of its period, an answer may reach the server too soon after its next delta.
        assert!(millis > 16 || near[1] < 1.05 * far[1], "down, at {millis} ms: {near:?}");
    }
}

#[test]
fn it_plays_from_no_delay_to_a_second_and_through_every_kind_of_fault() {
    let line = |round_trip_millis, loss_percent| Conditions {
        round_trip_millis,
        loss_percent,
        ..Conditions::default()
    };
    let messy = Conditions {
        duplicate_percent: 10,
        straggler_percent: 5,
        bytes_a_second: Some(12_000),
        ..Conditions::bad()
    };
    let drifting = |clock_drift| Conditions { clock_drift, ..Conditions::bad() };
    for (conditions, most_late_percent) in [
        (line(0, 0), 0),
        (line(500, 20), 4),
        (line(1000, 0), 2),
        (messy, 2),
        (drifting(5000), 1),
        (drifting(-5000), 1),
    ] {
        let mut rig = Rig::with_four(endless("swarm"), Pilot::Keys, conditions, 3);
        let outcome = rig.run_for(60.0).finish();
        assert!(
            outcome.desyncs + outcome.reconnects == 0 && outcome.inputs > 1200,
            "{conditions:?}: {outcome:?}"
        );
        assert!(
            outcome.late_inputs * 100 <= most_late_percent * outcome.inputs,
            "{conditions:?}: {outcome:?}"
        );
    }
}

#[test]
fn snapshots_keep_coming_when_pieces_of_them_arrive_twice() {
    let config = RoomConfig {
        full_snapshot_rate: wingmate_room::SnapshotRate::Unlimited,
        ..room_config(bullet_field(2000))
    };
    let mut rig = Rig::new(config, 1);
    rig.join(Some(Pilot::Keys), Conditions { straggler_percent: 30, ..Conditions::bad() });
    let before = rig.run_for(100.0).clients[0].session.stats().full_snapshots;
    assert!(rig.run_for(10.0).clients[0].session.stats().full_snapshots > before + 10);
}

#[test]
fn the_lead_follows_a_connection_that_gets_worse_and_better() {
    let mut rig = four(Pilot::Keys, 1);
    let mut lead_at = |round_trip_millis| {
        rig.set_conditions(0, Conditions { round_trip_millis, ..Conditions::default() })
            .run_for(12.0);
        (rig.clients[0].session.lead(), u32::from(rig.clients[0].confirmed().latency))
    };
    // The round trip, three ticks to spare, and up to three between snapshots and frames.
    let [slow, fast] = [400, 200].map(&mut lead_at);
    assert!((27..=31).contains(&slow.0) && (15..=19).contains(&fast.0), "{slow:?} {fast:?}");
    assert!(slow.1 >= slow.0 && (fast.0..fast.0 + 8).contains(&fast.1), "{slow:?} {fast:?}");
}

#[test]
fn a_machine_that_draws_twelve_frames_a_second_is_still_on_time() {
    let mut rig = Rig::with_four(endless("barrage"), Pilot::Keys, Conditions::default(), 1);
    rig.clients[0].refreshes_a_frame = 5;
    let late = rig.run_for(5.0).clients[0].session.stats().late_inputs;
    assert_eq!(rig.run_for(30.0).clients[0].session.stats().late_inputs, late);
}

#[test]
fn joining_ten_thousand_bullets_takes_under_two_seconds_and_play_resumes_within_one_of_an_outage() {
    for seed in 0..3 {
        let mut rig = Rig::new(room_config(bullet_field(10_000)), seed);
        rig.join(Some(Pilot::Keys), Conditions::bad());
        let late = rig.run_for(7.0).join(Some(Pilot::Keys), Conditions::bad());
        assert!(
            rig.time_until_in_play(late) < 2.0
                && rig.clients[late].confirmed().bullets.count() > 9000
        );
        rig.run_for(2.0).set_outage(late, true).run_for(5.0).set_outage(late, false);
        assert!(rig.time_until_in_play(late) < 1.0);
        assert_eq!(rig.finish().desyncs, 0);
    }
}

#[test]
fn someone_who_drops_out_is_out_of_play_and_comes_back_by_themselves_to_their_seat_and_score() {
    let mut rig = four(Pilot::Human, 1);
    let seat = seat_of(rig.run_for(20.0), 3);
    let ship = |rig: &Rig| *rig.clients[0].confirmed().player(seat).unwrap();
    let away = ship(rig.set_outage(3, true).run_for(3.0));
    assert!(!away.present && away.score > 0);

    let stranger = rig.run_for(30.0).join(Some(Pilot::Keys), Conditions::default());
    assert_has(
        &rig.run_for(1.0).clients[stranger].dismissal.as_ref().unwrap().to_string(),
        "the room is full",
    );
    rig.leave(stranger);
    assert_eq!((ship(&rig).score, ship(&rig).position), (away.score, away.position));
    assert!(rig.set_outage(3, false).time_until_in_play(3) < 3.0 && seat_of(&rig, 3) == seat);
    let outcome = rig.finish();
    assert_eq!((outcome.desyncs, outcome.reconnects), (0, 1));
    assert_eq!(verify(&rig.clients[3].replays[0][..]).verdict, Verdict::Verified);
}

#[test]
fn someone_whose_outage_spans_the_end_of_a_run_still_gets_its_end_and_its_replay() {
    let brief = pack_of(&format!("{HEAD}stages.test.steps = {{ wait = '6s' }}"));
    let mut rig = Rig::with_four(room_config(brief), Pilot::Keys, Conditions::bad(), 1);
    let (away, seat) = (3, seat_of(rig.run_for(3.0), 3));
    rig.set_outage(away, true).run_for(12.0).set_outage(away, false);
    rig.run_until(10.0, |rig| rig.clients[away].replays.len() > 1);
    assert_eq!(
        (seat_of(&rig, away), verify(&rig.clients[away].replays[0][..]).verdict),
        (seat, Verdict::Verified)
    );
}

#[test]
fn changing_address_mid_game_needs_no_new_connection() {
    let mut rig = four(Pilot::Keys, 1);
    for _ in 0..5 {
        rig.run_for(3.0).change_address(2);
        rig.run_until(1.5, |rig| {
            assert_eq!(rig.clients[0].confirmed().present().count(), 4);
            rig.clients[2].session.lead() > 18
        });
        assert!(rig.time_until_in_play(2) < 1.0);
    }
    assert_eq!(rig.finish().reconnects, 0);
}

#[test]
fn a_stalled_client_delays_nobody_and_costs_no_growing_memory() {
    let start =
        || Rig::with_four(room_config(bullet_field(100)), Pilot::Keys, Conditions::bad(), 1);
    // The stalled client's own queues are in this process too, and take four minutes to fill.
    let growth = |rig: &mut Rig| {
        [240.0, 120.0]
            .map(|time| allocation_counter::measure(|| _ = rig.run_for(time)).bytes_current)
    };
    // The same minutes of another run, since the clients' copies of the replay grow in leaps.
    let healthy = growth(start().run_for(80.0));
    let mut rig = start();
    rig.run_for(70.0).clients[3].is_stalled = true;
    let (before, late) =
        (rig.run_for(10.0).clients[0].confirmed().tick, rig.clients[0].session.stats().late_inputs);
    let stalled = growth(&mut rig);
    assert!(
        stalled[0] < healthy[0] + 400_000 && stalled[1] < healthy[1] + 20_000,
        "{stalled:?} bytes, against {healthy:?}"
    );
    assert!(rig.clients[0].confirmed().tick.since(before).abs_diff(6 * 3600) < 8);
    assert!(rig.clients[0].session.stats().late_inputs - late <= 6 * 3);

    rig.clients[3].is_stalled = false;
    assert!(rig.time_until_in_play(3) < 2.0);
    assert_eq!(rig.finish().desyncs, 0);
}

#[test]
fn everyone_ends_up_with_the_whole_of_each_runs_replay_late_joiners_and_spectators_too() {
    let mut rig = Rig::new(classic_room("sortie"), 1);
    rig.join(Some(Pilot::Holding(Controls::default())), Conditions::bad());
    rig.run_for(4.0).join(Some(Pilot::Keys), Conditions::bad());
    rig.run_for(1.0).join(None, Conditions::bad());
    rig.run_until(300.0, |rig| rig.clients[0].session.run_number() == Some(3));
    let runs = rig.finish().runs;
    let recorded: Vec<Vec<u8>> =
        runs.iter().map(|run| std::fs::read(run.replay.as_ref().unwrap()).unwrap()).collect();
    assert!(
        recorded.len() == 3 && rig.clients.iter().all(|client| client.replays[..3] == recorded)
    );
}

#[test]
fn a_desync_is_recovered_from_and_leaves_both_states_at_one_tick() {
    let mut rig = four(Pilot::Keys, 1);
    let world = rig.run_for(5.0).clients[1].session.confirmed_mut().unwrap();
    let spoilt_at = world.tick;
    world.players[2].score += 100;
    let desync = rig.run_for(2.0).clients[1].session.take_desync().unwrap();
    assert!(desync.noticed_at.since(spoilt_at) < 10 && desync.ours.tick == desync.servers.tick);
    let fields: Vec<String> = desync
        .ours
        .differences(&desync.servers, 9)
        .into_iter()
        .map(|difference| difference.field)
        .collect();
    assert_eq!((fields, rig.finish().desyncs), (vec!["players[2].score".to_owned()], 1));
}

#[test]
fn a_teammates_correction_is_smoothed_and_ones_own_ship_never_is() {
    let mut rig = four(Pilot::Keys, 1);
    let (ours, theirs) = (seat_of(&rig, 0), seat_of(&rig, 1));
    let (mut last, mut worst) = (None, [Fx::ZERO; 2]);
    for _ in 0..1200 {
        let client = &rig.run_for(1.0 / 60.0).clients[0];
        let (raw, corrections) =
            (client.shown().player(theirs).unwrap().position, client.session.corrections());
        let places = [raw, raw + corrections.ships[theirs.index()]];
        let moves = last
            .replace(places)
            .map_or([Vec2::ZERO; 2], |last: [Vec2; 2]| [places[0] - last[0], places[1] - last[1]]);
        worst = [0, 1].map(|way| worst[way].max(moves[way].length()));
        assert_eq!(corrections.ships[ours.index()], Vec2::ZERO);
    }
    assert!(worst[0] > Fx::whole(100) && worst[1] < worst[0].fraction(1, 3), "{worst:?}");
}

#[test]
fn each_kill_is_shown_once_and_game_over_only_when_it_is_confirmed() {
    let mut rig =
        Rig::with_four(room_config(builtin("barrage")), Pilot::Keys, Conditions::bad(), 1);
    rig.clients[0].events = Some(Vec::new());
    // Each goes to a corner, where none can revive another.
    for (client, (x, y)) in
        rig.run_for(40.0).clients.iter_mut().zip([(-1, -1), (1, -1), (-1, 1), (1, 1)])
    {
        client.hand_over_to(Pilot::Holding(Controls {
            stick: Stick::toward(x, y),
            buttons: Buttons::NONE,
        }));
    }
    rig.run_until(900.0, |rig| {
        let client = &rig.clients[0];
        assert_eq!(client.shown().ending, client.confirmed().ending);
        client.session.is_finished()
    });
    let client = &rig.clients[0];
    let kills: Vec<ActorId> = client
        .events
        .iter()
        .flatten()
        .filter_map(
            |event| if let Event::Killed { actor, .. } = event { Some(*actor) } else { None },
        )
        .collect();
    let confirmed: u32 = client.confirmed().players.iter().map(|player| player.kills).sum();
    assert!(
        confirmed > 20
            && kills.len() >= confirmed as usize
            && client.session.stats().rollbacks > 100
    );
    assert_eq!(kills.iter().collect::<BTreeSet<_>>().len(), kills.len());
}
