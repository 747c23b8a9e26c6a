use crate::replays::{recording, with_one_input_altered};
use crate::support::*;

#[test]
fn a_recording_verifies_and_the_same_seed_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    for name in ["a.wmr", "b.wmr"] {
        sandbox
            .run(&format!(
                "wingmate-replay record barrage --players 3 --ticks 2000 --seed 8 -o {name}"
            ))
            .exits(0);
    }
    assert_eq!(
        std::fs::read(sandbox.path("a.wmr")).unwrap(),
        std::fs::read(sandbox.path("b.wmr")).unwrap()
    );
    assert_has(
        &sandbox.run("wingmate-replay verify a.wmr").exits(0).stdout,
        "a.wmr: verified: 2000 ticks",
    );
}

#[test]
fn one_altered_input_exits_1_and_names_the_tick() {
    let sandbox = Sandbox::new();
    let (forged, tick) = with_one_input_altered(&recording(900), 500);
    sandbox.write("forged.wmr", forged);
    assert_has(
        &sandbox.run("wingmate-replay verify forged.wmr").exits(1).stdout,
        &format!("diverged at tick {tick}:"),
    );
    assert_eq!(
        sandbox.run("wingmate-replay verify forged.wmr --json").exits(1).json()["first_mismatch"],
        tick
    );
}

#[test]
fn missing_empty_and_random_files_exit_2_and_the_worst_verdict_wins() {
    let (sandbox, replay) = (Sandbox::new(), recording(300));
    let mut random = wingmate_sim::math::Random::seeded(1);
    sandbox.write("empty", "");
    sandbox.write("random", (0..5000).map(|_| random.next_u32() as u8).collect::<Vec<u8>>());
    sandbox.write("cut", &replay[..replay.len() - 5]);
    sandbox.write("forged", with_one_input_altered(&replay, 9).0);
    sandbox.write("good", replay);
    for (files, code, finding) in [
        ("missing", 2, "missing: unreadable"),
        ("empty", 2, "it is empty"),
        ("random", 2, "it is not a Wingmate replay"),
        ("good cut", 3, "cut: unfinished, but intact: 300 ticks"),
        ("cut forged good", 1, "good: verified"),
        ("forged empty", 2, "forged: diverged"),
    ] {
        assert_has(
            &sandbox.run(&format!("wingmate-replay verify {files}")).exits(code).stdout,
            finding,
        );
    }
}

#[test]
fn the_fuzzer_runs_by_cases_or_by_time() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run("wingmate-replay fuzz barrage --seed 40 --cases 3").exits(0).stdout,
        "no divergence in 3 cases",
    );
    assert_has(
        &sandbox.run("wingmate-replay fuzz --seed 50 --seconds 1").exits(0).stdout,
        "barrage: no divergence",
    );
}
