//! How benchmarks' verdicts are counted. Nothing is timed.

use crate::support::*;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, ExitCode};
use wingmate_tests::{Goal, Verdicts};

#[test]
fn any_miss_is_marked_and_fails_the_benchmark_whatever_comes_after_it() {
    for (figure, goal, shown) in [
        (1.27, Goal::AtMost(1.25), "≤ 1.25: **missed**"),
        (1.251, Goal::AtMost(1.25), "≤ 1.25: **missed**"),
        (3.9, Goal::AtLeast(4.0), "≥ 4: **missed**"),
        (f64::NAN, Goal::AtMost(2.0), "≤ 2: **missed**"),
        (f64::NAN, Goal::AtLeast(2.0), "≥ 2: **missed**"),
    ] {
        let mut verdicts = Verdicts::default();
        assert_eq!(verdicts.judge(1.25, Goal::AtMost(1.25)), "≤ 1.25");
        assert_eq!(verdicts.exit_code(), ExitCode::SUCCESS);
        assert_eq!(verdicts.judge(figure, goal), shown);
        assert_eq!(verdicts.judge(4.0, Goal::AtLeast(4.0)), "≥ 4");
        assert_eq!(verdicts.exit_code(), ExitCode::FAILURE);
    }
}

/// Runs `scripts/bench` on three benchmarks, each of which prints `line` and exits with `code`.
fn total_of_three(line: &str, code: u8) -> (String, Option<i32>) {
    let sandbox = Sandbox::new();
    let cargo = sandbox.path("cargo");
    let built = serde_json::json!({ "target": { "name": "engine" }, "executable": cargo });
    let script =
        format!("#!/bin/sh\n[ $1 = build ] && exec echo '{built}'\necho '{line}'\nexit {code}");
    sandbox.write("cargo", script);
    std::fs::set_permissions(&cargo, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
    let mut bench = Command::new(repository().join("scripts/bench"));
    let output = bench.args(["actors", "server", "frame"]).env("PATH", path).output().unwrap();
    (String::from_utf8_lossy(&output.stderr).trim().into(), output.status.code())
}

#[test]
fn the_total_counts_every_printed_miss_and_every_benchmark_that_breaks_down() {
    let [met, missed] =
        [1.0, 1.27].map(|ratio| Verdicts::default().judge(ratio, Goal::AtMost(1.25)));
    let total = |missed: u32, code| (format!("Goals missed: {missed}."), Some(code));
    assert_eq!(total_of_three(&met, 0), total(0, 0));
    assert_eq!(total_of_three(&missed, 0), total(3, 1));
    assert_eq!(total_of_three(&format!("{missed}; {missed}"), 1), total(6, 1));
    assert_eq!(total_of_three(&met, 101), total(3, 1));
}
