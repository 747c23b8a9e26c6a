//! A session in this process, with something done to it, against the real server over QUIC.

use crate::support::*;
use std::time::Instant;
use wingmate_bot::Bot;
use wingmate_protocol::{LinkEvent, Session, Stats, Time, ToClient};

/// Plays a run of 480 ticks, and checks that it ends where the server does.
fn play(
    flags: &str,
    lets_through: impl Fn(&ToClient) -> bool,
    mut meddle: impl FnMut(&mut Session),
) -> (Stats, serde_json::Value) {
    let sandbox = Sandbox::new();
    let (server, invite) = sandbox.serve(&format!("--players 1 --ticks 480 {flags}"));
    let mut link =
        link_to(invite.parse().unwrap(), party(&["ana"]), wingmate_protocol::JoinIntent::Join);
    let (mut session, mut bot, started) = (Session::default(), Bot::default(), Instant::now());
    eventually("the run to end", || {
        let now = Time::from(started.elapsed());
        while let Some(event) = link.poll() {
            let LinkEvent::Message(message) = event else { panic!("{event:?}") };
            if lets_through(&message) {
                session.receive(now, message).unwrap();
            }
        }
        if session.game_needed().is_some() {
            session.set_rules(builtin("barrage").rules.clone());
        }
        meddle(&mut session);
        session.advance(now, |seat, world, rules| bot.controls(world, rules, seat));
        session.take_outbox().into_iter().for_each(|message| link.send(message));
        session.is_finished().then_some(())
    });
    let summary = server.wait().exits(0).json();
    assert_eq!(summary["final_hash"], session.confirmed().unwrap().hash().to_string());
    (session.stats(), summary)
}

#[test]
fn a_client_whose_state_is_corrupted_notices_and_recovers_from_a_full_snapshot() {
    let mut is_spoilt = false;
    let (stats, _) = play(
        "--full-snapshot-rate 0",
        |_| true,
        |session| match session.confirmed_mut() {
            Some(world) if world.tick.0 > 150 && !is_spoilt => {
                world.players[0].score += 1_000_000;
                is_spoilt = true;
            }
            Some(world) if world.tick.0 > 400 => {
                assert!(world.players[0].score < 1_000_000, "it has recovered before the end")
            }
            _ => {}
        },
    );
    assert_eq!(
        (stats.desyncs, stats.full_snapshots),
        (1, 3),
        "one on joining, one to recover, one at the end"
    );
}

#[test]
fn a_client_plays_from_full_snapshots_alone() {
    let (stats, summary) = play("", |message| !matches!(message, ToClient::Delta(_)), |_| {});
    assert!(
        stats.delta_snapshots == 0 && stats.desyncs == 0 && stats.full_snapshots > 8,
        "{stats:?}"
    );
    assert!(summary["score"].as_u64().unwrap() >= 300, "its shots reached the server: {summary}");
}
