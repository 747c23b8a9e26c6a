//! A player's bytes on the wire, beside GGRS's: a round trip of 100 ms, no loss, and keys that
//! change six times a second. IP and UDP headers are counted.

use crate::table::Table;
use std::process::{Command, Stdio};
use std::sync::Arc;
use wingmate_content::{Pack, builtin_game};
use wingmate_room::RoomConfig;
use wingmate_tests::{Conditions, Goal, Pilot, Rig, build_peer, room};

const ROUND_TRIP_MILLIS: u32 = 100;
const OUR_SECONDS: f64 = 120.0;

pub fn run(table: &mut Table) {
    let shown = |[up, down]: [f64; 2]| format!("{:.2} kB/s up, {:.2} down", up / 1e3, down / 1e3);
    let [both_ways, down]: [fn([f64; 2]) -> f64; 2] = [|[up, down]| up + down, |[_, down]| down];
    for (players, way, share, goal) in
        [(4, "both ways", both_ways, 0.2), (2, "download", down, 0.5)]
    {
        let ([guest, host], theirs) = (ours(players), ggrs(players));
        let beside = format!("GGRS: {}", shown(theirs));
        let work = format!("A guest's traffic, {players} players, {way}");
        table.compared(
            &work,
            &shown(guest),
            &beside,
            share(guest) / share(theirs),
            Goal::AtMost(goal),
        );
        let work = format!("The host's, {players} players, both ways");
        table.compared(&work, &shown(host), &beside, both_ways(host) / both_ways(theirs), None);
    }
}

/// Bytes a second, up and down, for the guest with the most and for a host at home.
fn ours(players: u8) -> [[f64; 2]; 2] {
    let mut config = room(Arc::new(Pack::compile(builtin_game("barrage").unwrap()).unwrap()));
    config.setup.harmless = true;
    let mut rig = Rig::new(RoomConfig { start_with: Some(players), ..config }, 1);
    let conditions = Conditions { round_trip_millis: ROUND_TRIP_MILLIS, ..Conditions::default() };
    rig.join(Some(Pilot::Keys), Conditions::default()); // The host's own bytes never leave their machine.
    (1..players).for_each(|_| _ = rig.join(Some(Pilot::Keys), conditions));
    rig.run_until(30.0, |rig| rig.clients.iter().all(|client| client.session.view().is_some()));
    let guests = rig.traffic_of_each(OUR_SECONDS).split_off(1);
    assert_eq!(rig.finish().desyncs, 0);
    let rates = |way: usize| guests.iter().map(move |guest| guest[way]);
    [[0, 1].map(|way| rates(way).fold(0.0, f64::max)), [1, 0].map(|way| rates(way).sum())]
}

fn ggrs(players: u8) -> [f64; 2] {
    let mut peer = Command::new(build_peer("ggrs", env!("CARGO_TARGET_TMPDIR")));
    peer.args([players.to_string(), ROUND_TRIP_MILLIS.to_string()]);
    let output = peer.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "the GGRS peer failed");
    let line = String::from_utf8(output.stdout).unwrap();
    let (up, down) = line.trim().split_once(' ').unwrap();
    [up, down].map(|bytes| bytes.parse().unwrap())
}
