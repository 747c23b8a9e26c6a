//! Each of a server's limits refuses with its reason, and lets the next one in when there is room.

use super::rooms::{come, dismissal, open, secret_of, server};
use crate::support::*;
use wingmate_protocol::{JoinIntent, Secret};
use wingmate_server::Limits;
use wingmate_tests::{Conditions, Rig, metric};

fn refusals(rig: &Rig, reason: &str) -> f64 {
    metric(&rig.metrics.render(), &format!("refusals_total{{reason=\"{reason}\"}}"))
}

#[test]
fn rooms_and_connections_are_counted_in_all_and_by_address() {
    let usual = Limits::default;
    for (limits, reason, text) in [
        (Limits { max_rooms: 2, ..usual() }, "rooms", "at its limit of 2 rooms; try again later"),
        (Limits { max_connections: 2, ..usual() }, "connections", "full, at 2 connections"),
        (
            Limits { max_connections_per_address: Some(2), ..usual() },
            "connections_per_address",
            "your address already has 2",
        ),
    ] {
        let mut rig = server(limits);
        rig.share_one_address();
        let [_, second, third] = ["a", "b", "c"].map(|name| open(&mut rig, name, true));
        assert_has(&dismissal(&rig, third), text);
        assert_eq!(refusals(&rig, reason), 1.0);
        rig.leave(third);
        rig.leave(second);
        let next = open(rig.run_for(1.0), "d", true);
        assert!(rig.clients[next].session.view().is_some(), "{reason}");
    }
}

#[test]
fn an_address_that_guesses_or_connects_too_often_waits_and_others_do_not() {
    let usual = Limits::default;
    for (limits, text) in [
        (Limits { max_wrong_secrets: Some(3), ..usual() }, "too many wrong secrets"),
        (Limits { max_handshakes_per_address: Some(3), ..usual() }, "connected too often"),
    ] {
        let mut rig = server(limits);
        let (right, wrong) = (rig.invite.secret, Secret::generate_for_a_server().unwrap());
        for _ in 0..4 {
            let elsewhere = come(&mut rig, wrong, JoinIntent::Join);
            assert_has(&dismissal(&rig, elsewhere), "the invite's secret is wrong");
        }
        rig.share_one_address();
        let tries =
            [wrong, wrong, wrong, right].map(|secret| come(&mut rig, secret, JoinIntent::Join));
        assert_has(&dismissal(&rig, tries[2]), "the invite's secret is wrong");
        assert_has(&dismissal(&rig, tries[3]), text);
        let later = come(rig.run_for(20.0), right, JoinIntent::Join);
        assert!(rig.clients[later].session.view().is_some());
    }
}

#[test]
fn a_crowd_of_handshakes_is_thinned_and_told_why() {
    let mut rig = server(Limits { max_handshakes: 4, ..Limits::default() });
    let slow = Conditions { round_trip_millis: 300, ..Conditions::default() };
    (0..12).for_each(|_| _ = rig.join(None, slow));
    let refused: Vec<_> = rig
        .run_for(3.0)
        .clients
        .iter()
        .flat_map(|client| &client.dismissal)
        .map(ToString::to_string)
        .collect();
    assert!((4..=8).contains(&refused.len()), "{refused:?}");
    refused.iter().for_each(|why| assert_has(why, "too many new connections"));
}

#[test]
fn spectators_a_runs_length_and_idleness_have_limits() {
    let mut rig = server(Limits {
        max_spectators: 1,
        max_run_minutes: 1,
        max_idle_minutes: 2,
        ..Limits::default()
    });
    let ana = open(&mut rig, "Ana's", true);
    rig.clients[ana].gets_ready = false;
    let secret = secret_of(&rig, ana);
    let [_, second] = [(); 2].map(|()| {
        rig.run_for(0.3).come_with(secret, JoinIntent::Join, None, Conditions::default())
    });
    assert_has(&dismissal(rig.run_for(0.3), second), "its limit of 1 spectators");

    assert_eq!(rig.run_for(61.0).ended_runs()[0].summary.final_tick.0, 3600);
    assert_has(&rig.clients[ana].session.take_chat()[0].text, "allows none longer");
    assert!(rig.run_for(110.0).clients[ana].dismissal.is_none());
    assert_has(&dismissal(rig.run_for(10.0), ana), "idle for too long");
}

#[test]
fn recording_stops_before_the_disk_fills_and_players_still_get_their_replay() {
    let mut rig = server(Limits { min_free_mb: u64::MAX, ..Limits::default() });
    let ana = open(&mut rig, "Ana's", true);
    let run = rig.run_for(100.0).finish().runs.remove(0);
    assert!(run.replay.is_none() && !rig.replays().exists());
    assert_eq!(metric(&rig.metrics.render(), "unrecorded_runs_total"), 1.0);
    assert_eq!(
        wingmate_replay::verify(&rig.clients[ana].replays[0][..]).final_hash,
        Some(run.summary.final_hash)
    );
}
