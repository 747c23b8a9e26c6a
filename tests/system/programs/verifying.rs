use crate::replays::{recording, with_one_input_altered, with_pilots};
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
fn ranking_and_a_time_limit_have_their_own_exit_codes() {
    let (sandbox, by_bots) = (Sandbox::new(), recording(300));
    let by_people =
        with_pilots(&by_bots, |pilot| (pilot.name, pilot.bot) = ("\x1b[2J".into(), false));
    sandbox.write("cut", &by_people[..by_people.len() - 5]);
    sandbox.write("forged", with_one_input_altered(&by_bots, 9).0);
    sandbox.write("bots", by_bots);
    sandbox.write("people", by_people);
    for (arguments, code, finding) in [
        ("people --ranked --max-seconds 100", 0, "players [\u{FFFD}[2J, \u{FFFD}[2J], bots 0"),
        ("bots", 0, "; not fit for ranking: a bot played"),
        ("people cut --ranked", 3, "cut: unfinished"),
        ("cut bots --ranked", 4, "bots: not fit for ranking: a bot played"),
        ("bots forged --ranked", 1, "forged: diverged"),
        ("bots --ranked --max-seconds 0.000001", 5, "bots: over --max-seconds"),
        ("bots missing --max-seconds 0.000001", 2, "missing: unreadable"),
    ] {
        let outcome = sandbox.run(&format!("wingmate-replay verify {arguments}")).exits(code);
        assert_has(&outcome.stdout, finding);
    }
    let folder = sandbox.run("wingmate-replay verify people forged people bots --ranked").exits(1);
    assert_eq!(folder.stderr, "4 files: 2 verified, 1 diverged, 1 not-ranked\n");
    for limit in ["0", "-1", "NaN", "1e99", "soon"] {
        let refusal = sandbox.run(&format!("wingmate-replay verify bots --max-seconds={limit}"));
        assert_has(&refusal.exits(2).stderr, "write a number above 0");
    }
}

#[test]
fn a_folder_s_lines_come_in_order_of_name() {
    let sandbox = Sandbox::new();
    let names = ["all/a.wmr", "all/b.wmr", "all/c/d.WMR", "all/e.wmr"];
    for (name, ticks) in names.iter().zip([3000, 1, 1, 1]) {
        sandbox.write(name, recording(ticks));
    }
    sandbox.write("all/notes.txt", "not a replay");
    let lines = sandbox.run("wingmate-replay verify all").exits(0).stdout;
    assert_eq!(
        lines.lines().map(|line| line.split(':').next().unwrap()).collect::<Vec<_>>(),
        names
    );
}

#[test]
fn recording_replaces_only_a_replay_of_bots() {
    let sandbox = Sandbox::new();
    let by_people = with_pilots(&recording(60), |pilot| pilot.bot &= pilot.seat.index() == 0);
    for (before, code) in [(by_people, 2), (b"name = 'mine'".to_vec(), 2), (recording(60), 0)] {
        sandbox.write("out", &before);
        sandbox.run("wingmate-replay record swarm --ticks 9 -o out").exits(code);
        assert_eq!(std::fs::read(sandbox.path("out")).unwrap() == before, code == 2);
    }
}

#[test]
fn a_wildcard_that_no_shell_expanded_is_told_to_name_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("good.wmr", recording(60));
    assert_has(&sandbox.run("wingmate-replay verify *.wmr").exits(2).stdout, "name the folder");
    assert_has(&sandbox.run("wingmate-replay verify .").exits(0).stdout, "good.wmr: verified");
}

#[cfg(unix)]
#[test]
fn nothing_in_a_folder_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("some/good.wmr", recording(60));
    sandbox.write("none/good.wmr (1)", recording(60));
    std::os::unix::fs::symlink("gone", sandbox.path("some/broken.wmr")).unwrap();
    std::os::unix::fs::symlink("../none", sandbox.path("some/link")).unwrap();
    let outcome = sandbox.run("wingmate-replay verify none some").exits(2);
    for line in ["it holds no .wmr file", "broken.wmr: unreadable", "good.wmr: verified"] {
        assert_has(&outcome.stdout, line);
    }
    assert_has(&outcome.stderr, "not .wmr files: 2");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_changes_no_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("good", recording(60));
    for (line, code) in [
        ("wingmate-replay verify good good", 0),
        ("wingmate-replay info missing", 2),
        ("wingmate-pack check missing", 2),
        ("wingmate-server --config missing", 2),
        ("wingmate play missing", 2),
        ("wingmate play barrage --bot --ticks 5", 0),
    ] {
        sandbox.run_with_room_for(9999, &format!("{line} 2>/dev/full")).exits(code);
    }
}
