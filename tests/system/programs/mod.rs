//! The real binaries, as separate processes.

#[cfg(target_os = "linux")]
mod action;
mod authoring;
#[cfg(unix)]
mod benchmarks;
mod bots;
mod coop;
mod fleet;
mod fuzzing;
#[cfg(target_os = "linux")]
mod hanging_up;
mod inspecting;
mod mistyping;
mod operating;
#[cfg(target_os = "linux")]
mod recording;
mod recovery;
#[cfg(target_os = "linux")]
mod rooms_window;
mod scores;
mod seats;
mod shared_folder;
mod site;
mod stored_server;
mod theatre;
#[cfg(target_os = "linux")]
mod unwritable;
mod verifying;
#[cfg(target_os = "linux")]
mod window;

use crate::support::*;

#[test]
fn every_program_has_help_and_a_version_and_exits_2_on_bad_input() {
    let sandbox = Sandbox::new();
    for program in ["wingmate", "wingmate-server", "wingmate-replay", "wingmate-pack"] {
        assert_has(&sandbox.run(&format!("{program} --help")).exits(0).stdout, "Usage:");
        assert_has(
            &sandbox.run(&format!("{program} --version")).exits(0).stdout,
            env!("CARGO_PKG_VERSION"),
        );
    }
    for (line, cause) in [
        ("wingmate play barage", "`barage` is neither a game nor a folder"),
        ("wingmate play barrage --from nowhere", "the game has no stage `nowhere`"),
        ("wingmate join wingmate://127.0.0.1:9/abc", "the invite has no fingerprint"),
        ("wingmate join @missing", "can't read missing"),
        ("wingmate watch missing.wmr", "can't watch missing.wmr"),
        ("wingmate-server --players 5", "1..=4"),
        ("wingmate-server --full-snapshot-rate lots", "give bytes a second"),
        ("wingmate-replay record barrage --difficulty cruel -o a.wmr", "easy, normal and hard"),
        ("wingmate-pack trace missing.xml", "can't read missing.xml"),
    ] {
        assert_has(&sandbox.run(line).exits(2).stderr, cause);
    }
}
