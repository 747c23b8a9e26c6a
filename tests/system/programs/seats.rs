//! A seat outlasts its player's process.

use crate::support::*;

#[test]
fn a_client_that_is_killed_and_started_again_gets_its_own_ship_back() {
    let sandbox = Sandbox::new();
    let (server, _) = sandbox.serve("--game swarm --players 1 --ticks 240");
    let crashed = sandbox.start("wingmate join @invite --name Ana --bot");
    server.wait_for_log("run 1 starts");
    drop(crashed);
    sandbox.run("wingmate join @invite --name Ana --bot").exits(0);
    let log = server.log();
    assert!(log.matches("seat=1").count() == 2 && !log.contains("seat=2"), "{log}");
    let replay = server.wait().exits(0).json()["replay"].as_str().unwrap().to_owned();
    let report = wingmate_replay::verify(&std::fs::read(replay).unwrap()[..]);
    assert_eq!(report.refusals, ["a bot played"]);
}
