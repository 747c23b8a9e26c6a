//! A player's replays on their way to disk: alone, as a host and as a guest.

use super::unwritable::block_replays;
use crate::support::*;
use std::collections::BTreeSet;
use std::fs;

/// Each plays until the given tick, with its data in `data`.
fn each_way_to_play(ticks: u32, check: impl Fn(&Sandbox, &str)) {
    for way in ["play barrage", "host barrage --bind 127.0.0.1:0 --invite-file own", "join @invite"]
    {
        let sandbox = Sandbox::new();
        let _server = sandbox.serve(&format!("--data-dir server --ticks {ticks}"));
        check(&sandbox, &format!("wingmate {way} --bot --ticks {ticks}"));
    }
}

#[test]
fn a_full_disk_leaves_no_file_with_nothing_to_play() {
    let files = |sandbox: &Sandbox| fs::read_dir(sandbox.path("data/replays")).unwrap().count();
    each_way_to_play(5, |sandbox, line| {
        assert_has(&sandbox.run_with_room_for(8, line).exits(0).stderr, "is not recorded");
        assert_eq!(files(sandbox), 0, "{line}");
    });
    let sandbox = Sandbox::new();
    sandbox.run_with_room_for(1, "wingmate-replay record barrage --ticks 5 -o a.wmr").exits(2);
    assert!(!sandbox.path("a.wmr").exists());
}

/// The toast's red border is the only red so high in the middle of the window.
#[test]
fn the_window_says_that_a_run_is_not_recorded() {
    each_way_to_play(20, |sandbox, line| {
        let has_a_warning = || {
            sandbox.run(&format!("{line} --screenshot last.png")).exits(0);
            let picture = image::open(sandbox.path("last.png")).unwrap().into_rgb8();
            let is_red = |x, y| matches!(picture[(x, y)].0, [160..=255, 0..120, 0..140]);
            (0..20).any(|y| (440..840).all(|x| is_red(x, y)))
        };
        assert!(line.contains("join") || !has_a_warning(), "{line}");
        let _ = fs::remove_dir_all(sandbox.path("data"));
        block_replays(sandbox, "data");
        assert!(has_a_warning(), "{line}");
    });
}

/// The ids of the threads on whose lines of `trace` any of `parts` is.
fn threads_that<'t>(trace: &'t str, parts: &[&str]) -> BTreeSet<&'t str> {
    let lines = trace.lines().filter(|line| parts.iter().any(|part| line.contains(part)));
    lines.filter_map(|line| line.split(' ').next()).collect()
}

/// The main thread draws, and ticks a room that is alone. A host's ticks where it waits for packets.
#[test]
fn no_thread_that_ticks_or_draws_writes_a_replay() {
    each_way_to_play(130, |sandbox, line| {
        let strace = "strace -f -y -o trace -e trace=execve,openat,write,/^epoll_p?wait";
        sandbox.start_in_shell(&format!("exec {strace} \"$0\"/{line}")).wait().exits(0);
        let trace = sandbox.read("trace");
        let writers = threads_that(&trace, &[".wmr>"]);
        let hurried = threads_that(&trace, &["execve(", "epoll_wait(", "epoll_pwait("]);
        assert!(!writers.is_empty() && writers.is_disjoint(&hurried), "{line}");
    });
}

#[test]
fn a_high_score_names_its_replay_though_another_thread_writes_that() {
    let rules = "actors.prize = { points = 100, steps = [{ wait = 20 }, { end = 'explode' }] }
        stages.test.steps = [{ spawn = 'prize', x = 0.5, y = 0.1 }, { wait = 'clear' }]";
    for way in ["play pack", "host pack --bind 127.0.0.1:0", "join @invite"] {
        let sandbox = Sandbox::new();
        sandbox.write("pack/pack.toml", format!("{HEAD}{rules}"));
        let _server = sandbox.serve("--data-dir server --game pack");
        // Each write first asks for the free space, so this slows the disk and nothing else.
        let strace = "strace -f -o trace -e trace=statfs -e inject=statfs:delay_enter=100ms";
        let script = format!("exec {strace} \"$0\"/wingmate {way} --ticks 3000");
        sandbox.start_in_shell(&script).wait().exits(0);
        let replay = sandbox.high_scores("test").pop().unwrap().replay.expect(way);
        sandbox.run(&format!("wingmate-replay verify data/replays/{replay}")).exits(0);
    }
}
