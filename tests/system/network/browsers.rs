//! WebTransport clients beside the desktop's, on one port and under the same limits.

use super::rooms::{come, dismissal, open, secret_of};
use crate::support::*;
use wingmate_protocol::{BrowserKey, Fingerprint, JoinIntent, Secret};
use wingmate_server::Limits;
use wingmate_tests::{Conditions, Pilot, Rig};

fn server(limits: Limits) -> Rig {
    Rig::serving_browsers(room_config(builtin("barrage")), limits)
}

#[test]
fn a_browser_and_the_desktop_game_play_one_run_on_a_bad_line_and_both_can_pass_on_the_link() {
    let mut config = room_config(builtin("barrage"));
    config.start_with = Some(2);
    let mut rig = Rig::serving_browsers(config, Limits::default());
    let browser = rig.join(Some(Pilot::Human), Conditions::bad());
    rig.is_next_a_browser = false;
    let desktop = rig.join(Some(Pilot::Human), Conditions::bad());
    rig.run_for(20.0);
    for client in [browser, desktop] {
        assert_eq!(rig.clients[client].session.site(), rig.invite.site.as_ref());
    }
    assert!(rig.clients[browser].link.traffic().round_trip_millis > 100);
    let outcome = rig.finish();
    assert!(outcome.runs[0].summary.final_tick.0 > 1000 && outcome.desyncs == 0, "{outcome:?}");
}

#[test]
fn a_link_with_another_key_or_fingerprint_reaches_no_room() {
    let other_key =
        Rig::serving_browsers(room_config(builtin("swarm")), Limits::default()).invite.site.clone();
    let changes: [&dyn Fn(&mut Rig); 3] = [
        &|rig| rig.invite.site.clone_from(&other_key),
        &|rig| rig.invite.site.as_mut().unwrap().key = Some(BrowserKey::from_bytes([9; 33])),
        &|rig| rig.invite.fingerprint = Fingerprint::of(b"another"),
    ];
    for change in changes {
        let mut rig = server(Limits::default());
        change(&mut rig);
        let client = open(&mut rig, "a", true);
        assert_has(&dismissal(&rig, client), "may not have the key");
        assert_has(&rig.metrics.render(), "wingmate_rooms 0");
    }
}

#[test]
fn browsers_are_held_to_the_limits_that_they_share_with_everyone_else() {
    let usual = Limits::default;
    for (limits, text) in [
        (Limits { max_rooms: 2, ..usual() }, "at its limit of 2 rooms; try again later"),
        (Limits { max_connections: 2, ..usual() }, "full, at 2 connections"),
        (Limits { max_connections_per_address: Some(2), ..usual() }, "your address already has 2"),
        (Limits { max_handshakes_per_address: Some(2), ..usual() }, "connected too often"),
    ] {
        let mut rig = server(limits);
        rig.share_one_address();
        let [.., third] = [true, false, true].map(|is_browser| {
            rig.is_next_a_browser = is_browser;
            open(&mut rig, "a", true)
        });
        assert_has(&dismissal(&rig, third), text);
    }

    let mut rig = server(Limits { max_wrong_secrets: Some(2), ..usual() });
    let (right, wrong) = (rig.invite.secret, Secret::generate_for_a_server().unwrap());
    rig.share_one_address();
    let tries = [wrong, wrong, right].map(|secret| come(&mut rig, secret, JoinIntent::Join));
    assert_has(&dismissal(&rig, tries[1]), "the invite's secret is wrong");
    assert_has(&dismissal(&rig, tries[2]), "too many wrong secrets");
}

#[test]
fn a_room_outlasts_its_owners_locked_phone_unless_its_place_is_needed() {
    for is_needed in [false, true] {
        let mut rig = server(Limits { max_rooms: 1, ..Limits::default() });
        let owner = open(&mut rig, "Ana's", false);
        let secret = secret_of(&rig, owner);
        rig.set_outage(owner, true).run_for(240.0);
        if is_needed {
            let other = open(&mut rig, "Ben's", false);
            assert!(rig.clients[other].dismissal.is_none());
        }
        let friend = come(&mut rig, secret, JoinIntent::Join);
        assert_eq!(rig.clients[friend].dismissal.is_some(), is_needed);
        assert_has(&rig.metrics.render(), "wingmate_rooms 1");
    }
}
