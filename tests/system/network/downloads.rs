//! Packs, replays and snapshots share a host's slow line with those who are playing.

use crate::support::*;
use std::time::Duration;
use wingmate_protocol::{Full, RoomId, Session, Time, ToClient, Welcome};
use wingmate_room::{RoomConfig, SnapshotRate};
use wingmate_sim::math::Random;
use wingmate_tests::{Conditions, Pilot, Rig, bullet_field};

const MEGABIT: u64 = 125_000;
/// What each player takes of the line, at most.
const PLAYER_BYTES: u64 = 5000;
const MOST_ADDED: Duration = Duration::from_millis(50);

fn line(round_trip_millis: u32) -> Conditions {
    Conditions { round_trip_millis, ..Conditions::default() }
}

/// An endless game with a comment that doesn't compress, so both its pack and its replay are large.
fn bulky(bytes: usize) -> RoomConfig {
    let mut random = Random::seeded(1);
    let noise: String =
        (0..bytes * 5 / 4).map(|_| char::from(35 + random.below(90) as u8)).collect();
    let manifest = format!("{HEAD}stages.test.steps = {{ wait = '3600s' }}\n# {noise}");
    room_config(pack_of(&manifest))
}

/// Two are playing, and have been sent all that they need, when the line becomes slow.
fn playing(config: RoomConfig, conditions: Conditions, uplink: u64) -> Rig {
    let mut rig = Rig::new(RoomConfig { start_with: Some(2), ..config }, 1);
    (0..2).for_each(|_| _ = rig.join(Some(Pilot::Keys), line(20)));
    rig.run_for(8.0).set_conditions(0, conditions).set_conditions(1, conditions);
    rig.run_for(3.0).limit_uplink(uplink);
    rig
}

fn fetch(rig: &mut Rig, conditions: Conditions) -> usize {
    let guest = rig.join(None, conditions);
    rig.clients[guest].has_pack = false;
    guest
}

fn median_wait(rig: &Rig) -> Duration {
    let waits = rig.uplink_waits(0);
    waits[waits.len() / 2]
}

fn share_of_spare_line(bytes: usize, seconds: f64, uplink: u64) -> f64 {
    bytes as f64 / seconds / (uplink - 2 * PLAYER_BYTES) as f64
}

#[test]
fn a_pack_takes_over_half_of_the_spare_line_and_adds_little_delay_to_play() {
    let jittery = Conditions { jitter_millis: 10, loss_percent: 1, ..line(60) };
    for (uplink, conditions, guests) in [
        (MEGABIT, line(4), 1),
        (MEGABIT, line(40), 1),
        (MEGABIT, line(200), 1),
        (MEGABIT, jittery, 1),
        (MEGABIT, Conditions::bad(), 1),
        (MEGABIT, line(40), 2),
        (MEGABIT / 2, line(40), 1),
        (5 * MEGABIT, line(40), 3),
        (5 * MEGABIT, line(100), 1),
    ] {
        let mut rig = playing(bulky(3_000_000), conditions, uplink);
        let guests: Vec<usize> = (0..guests).map(|_| fetch(rig.run_for(1.0), conditions)).collect();
        let received = |rig: &Rig| -> Vec<usize> {
            guests
                .iter()
                .map(|&it| rig.clients[it].session.fetch_progress().unwrap_or_default().0)
                .collect()
        };
        let seconds = 2_000_000.0 / uplink as f64;
        let (before, after) = (received(rig.limit_uplink(uplink)), received(rig.run_for(seconds)));
        let bytes = after.iter().sum::<usize>() - before.iter().sum::<usize>();
        let (share, wait) = (share_of_spare_line(bytes, seconds, uplink), median_wait(&rig));
        let figures = format!(
            "{uplink} B/s, {} ms: {wait:?}, {share:.2}, {after:?}",
            conditions.round_trip_millis
        );
        println!("{figures}");
        assert!(wait <= MOST_ADDED && share > 0.5, "{figures}");
        assert!(after.iter().all(|&bytes| bytes > 200_000), "one is starved: {figures}");
    }
}

#[test]
fn so_does_the_backlog_of_a_replay() {
    let mut rig = playing(bulky(1_000_000), line(40), MEGABIT);
    let watcher = rig.join(None, line(40));
    let bytes = rig.run_for(6.0).clients[watcher].replays[0].len();
    let (share, wait) = (share_of_spare_line(bytes, 6.0, MEGABIT), median_wait(&rig));
    println!("{wait:?}, {share:.2}");
    assert!(wait <= MOST_ADDED && share > 0.5, "{wait:?}, {share}");
}

#[test]
fn so_does_a_large_snapshot() {
    let config = RoomConfig {
        full_snapshot_rate: SnapshotRate::BytesPerSecond(0),
        ..room_config(bullet_field(50_000))
    };
    let mut rig = playing(config, line(40), MEGABIT);
    let watcher = rig.join(None, line(40));
    let seconds = rig.run_until(30.0, |rig| rig.clients[watcher].session.view().is_some());
    let bytes = rig.clients[watcher].confirmed().save().len();
    let (share, wait) = (share_of_spare_line(bytes, seconds, MEGABIT), median_wait(&rig));
    println!("{wait:?}, {share:.2}");
    assert!(bytes > 300_000 && wait <= MOST_ADDED && share > 0.5, "{bytes}: {wait:?}, {share}");
}

#[test]
fn a_download_that_is_cut_goes_on_from_where_it_was() {
    let mut rig = playing(bulky(2_000_000), line(40), MEGABIT);
    let guest = fetch(&mut rig, line(40));
    let (received, total) = rig.run_for(12.0).clients[guest].session.fetch_progress().unwrap();
    assert!(received > total / 2);
    rig.set_outage(guest, true).run_for(12.0).set_outage(guest, false);
    rig.run_until(60.0, |rig| rig.clients[guest].has_pack);
    assert_eq!(rig.clients[guest].session.stats().reconnects, 1);
    let sent = rig.bytes_sent_to(guest) as usize;
    assert!(sent < total * 5 / 4, "{sent} bytes for a pack of {total}");
}

#[test]
fn a_download_isnt_starved_by_a_route_that_becomes_longer() {
    let mut rig = playing(bulky(3_000_000), line(40), MEGABIT);
    let guest = fetch(&mut rig, line(40));
    let received = |rig: &Rig| rig.clients[guest].session.fetch_progress().unwrap().0;
    let before = received(rig.run_for(3.0).set_conditions(guest, line(240)).run_for(15.0));
    let share = share_of_spare_line(received(rig.run_for(10.0)) - before, 10.0, MEGABIT);
    assert!(share > 0.5, "{share}");
}

#[test]
fn a_snapshot_that_waits_for_its_pack_is_dropped_if_the_room_changes_game_during_a_cut() {
    let welcome = |name| {
        let game = room_config(builtin(name)).game.info.clone();
        ToClient::Welcome(Welcome { room: RoomId(1), seats: Vec::new(), game, site: None }.into())
    };
    let mut old_game = Scenario::new(room_config(builtin("barrage")), 20);
    let ana = old_game.join(&["ana"]);
    let world = old_game.run_for(5.0).confirmed(ana);
    let (tick, world) = (world.tick, world.save().into());
    let full = ToClient::Full(Full { run: 1, tick, world, feedback: Default::default() });

    let mut session = Session::default();
    for message in [welcome("barrage"), full, welcome("swarm")] {
        session.receive(Time(0), message).unwrap();
    }
    session.set_rules(builtin("swarm").rules.clone());
    session.receive(Time(0), ToClient::Status(Default::default())).unwrap();
    assert!(session.confirmed().is_none());
}
