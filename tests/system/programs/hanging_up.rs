//! SIGHUP, as when a terminal is closed.

use crate::support::*;

const HOST: &str =
    "wingmate host barrage --bind 127.0.0.1:0 --invite-file invite --bot --players 2";
const SERVER: &str = "wingmate-server --bind 127.0.0.1:0 --invite-file invite --grace-seconds 2";

/// `signal` is how `env` sets SIGHUP, which the tests themselves may have been left ignoring.
fn with_a_guest(sandbox: &Sandbox, signal: &str, line: &str) -> [Running; 2] {
    let host = sandbox.start_in_shell(&format!("exec env {signal}=HUP \"$0\"/{line}"));
    sandbox.invite();
    let guest = sandbox.start("wingmate join @invite --bot --data-dir guest");
    host.wait_for_log("run 1 starts");
    [host, guest]
}

#[test]
fn a_server_or_a_host_that_is_hung_up_on_finishes_its_replay_and_tells_its_guests() {
    for line in [SERVER, HOST] {
        let sandbox = Sandbox::new();
        let [host, guest] = with_a_guest(&sandbox, "--default-signal", line);
        host.signal("HUP");
        host.wait().exits(0);
        sandbox.run("wingmate-replay verify data/replays").exits(0);
        guest.wait().exits(0);
    }
}

#[test]
fn under_nohup_both_play_on() {
    for line in [SERVER, HOST] {
        let (sandbox, line) = (Sandbox::new(), format!("{line} --ticks 300"));
        let [host, _guest] = with_a_guest(&sandbox, "--ignore-signal", &line);
        host.signal("HUP");
        host.wait().exits(0);
        assert_eq!(sandbox.run("wingmate-replay verify data/replays --json").json()["ticks"], 300);
    }
}
