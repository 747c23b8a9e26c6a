//! A server whose standard output or data folder can't be written to.

use super::operating::metrics_address;
use crate::support::*;
use std::fs;
use wingmate_tests::http_get;

const ONE_RUN: &str = "wingmate-server --bind 127.0.0.1:0 --invite-file invite --ticks 30";
const GUEST: &str = "wingmate join @invite --bot --data-dir guest";

/// Root can write whatever a folder's mode is, but not through a file.
pub fn block_replays(sandbox: &Sandbox, data: &str) {
    let _ = fs::remove_dir(sandbox.path(&format!("{data}/replays")));
    sandbox.write(&format!("{data}/replays"), "");
}

#[test]
fn a_result_that_cannot_be_printed_is_logged_and_the_server_exits_1() {
    // Descriptor 3 holds the pipe open for reading: for ever but unread, or only until it is opened.
    for (script, cause) in [
        ("exec >/dev/full", "No space left"),
        ("mkfifo pipe; exec 3<>pipe >pipe 3<&-", "Broken pipe"),
        ("mkfifo pipe; exec 3<>pipe >pipe; timeout 1 yes", "nothing is reading it"),
    ] {
        let sandbox = Sandbox::new();
        let server = sandbox.start_in_shell(&format!("{script}; exec \"$0\"/{ONE_RUN}"));
        sandbox.invite();
        sandbox.run(GUEST).exits(0);
        let log = server.wait().exits(1).stderr;
        assert_has(&log, cause);
        assert_has(&log, "\"final_tick\":30");
    }
    let script = "mkfifo pipe; exec 3<>pipe >pipe 3<&- \"$0\"/wingmate-server --bind 127.0.0.1:0";
    assert_has(
        &Sandbox::new().start_in_shell(script).wait().exits(2).stderr,
        "can't print the invite",
    );
}

#[test]
fn a_server_that_could_never_record_does_not_start() {
    let sandbox = Sandbox::new();
    let full = sandbox.run(&format!("{ONE_RUN} --min-free-mb 999999999999"));
    assert_has(&full.exits(1).stderr, "--min-free-mb is 999999999999");
    block_replays(&sandbox, "data");
    assert_has(
        &sandbox.run("wingmate-server --bind 127.0.0.1:0").exits(2).stderr,
        "can't record runs in",
    );
    assert!(!sandbox.path("invite").exists());
}

#[test]
fn health_fails_for_as_long_as_runs_cannot_be_recorded() {
    let sandbox = Sandbox::new();
    let (full, _) = sandbox.serve("--metrics 127.0.0.1:0 --min-free-mb 999999999999");
    let (status, text) = http_get(&metrics_address(&full), "/health");
    assert!(status == 503 && text.contains("MB free"), "{status} {text}");
    full.wait_for_log("can't record runs in");

    let (server, _) = sandbox.serve("--metrics 127.0.0.1:0 --min-free-mb 0");
    let health = || http_get(&metrics_address(&server), "/health").0;
    assert_eq!(health(), 200);
    block_replays(&sandbox, "data");
    assert_eq!(health(), 503);
    fs::remove_file(sandbox.path("data/replays")).unwrap();
    assert_eq!(health(), 200);
    assert_eq!(fs::read_dir(sandbox.path("data/replays")).unwrap().count(), 0);
}

#[test]
fn a_server_whose_one_run_has_no_replay_exits_1() {
    let sandbox = Sandbox::new();
    let server = sandbox.start(ONE_RUN);
    sandbox.invite();
    block_replays(&sandbox, "data");
    sandbox.run(GUEST).exits(0);
    assert!(server.wait().exits(1).json()["replay"].is_null());
    sandbox.run("wingmate-replay verify guest/replays").exits(0);
}
