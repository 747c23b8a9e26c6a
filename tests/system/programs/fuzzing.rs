//! `wingmate-replay fuzz` and `explore`, as a pack's CI runs them.

use crate::support::*;

fn write_pack(sandbox: &Sandbox, folder: &str, rules: &str) {
    sandbox.write(
        &format!("{folder}/pack.toml"),
        format!("format = 2\nname = 'test'\nplay = 'test'\n{rules}"),
    );
}

const SHORT: &str = "stages.test.steps = { wait = 150 }";
const UNHEARD: &str =
    "stages.test.steps = [{ wait = '900s' }, { win = true }, { say = '<b> & ]]>' }]";

#[test]
fn the_fuzzer_runs_by_cases_or_by_time() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run("wingmate-replay fuzz barrage --seed 40 --cases 3").exits(0).stdout,
        "no divergence in 3 cases",
    );
    let all = sandbox.run("wingmate-replay fuzz --seed 50 --seconds 1").exits(0).stdout;
    for part in ["barrage: no divergence", "boss phases: ", "generated: no divergence"] {
        assert_has(&all, part);
    }
}

#[test]
fn the_fuzzer_takes_a_folder_and_keeps_replays_that_verify() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/pack.toml", format!("{HEAD}stages.test.steps = {{ wait = 150 }}"));
    let line =
        sandbox.run("wingmate-replay fuzz mine --cases 2 --keep kept --json").exits(0).json();
    assert_eq!((&line["game"], &line["coverage"]["cases"]), (&"test".into(), &2.into()));
    assert_eq!(sandbox.run("wingmate-replay verify kept").exits(0).stdout.lines().count(), 2);
}

#[test]
fn missed_coverage_exits_3_and_is_a_failure_in_junit() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "mine", UNHEARD);
    let fuzz = |kind| {
        sandbox.run(&format!(
            "wingmate-replay fuzz mine --seeds 7..9 --junit out/r.xml --require {kind}"
        ))
    };
    assert_has(&fuzz("stages").exits(0).stdout, "seeds: 7..9");
    assert_has(&sandbox.read("out/r.xml"), "tests=\"3\" failures=\"0\"");
    assert_has(
        &fuzz("stages,speeches").exits(3).stdout,
        "required, but missed, speeches: \"<b> & ]]>\"",
    );
    let xml = sandbox.read("out/r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.parent().unwrap().attribute("name"), Some("coverage"));
    assert_eq!(failure.text(), Some("speeches: \"<b> & ]]>\""));
}

#[test]
fn a_hash_file_names_the_tick_and_the_field_in_which_two_builds_differ() {
    let sandbox = Sandbox::new();
    for (folder, gain) in [("here", 1), ("there", 2)] {
        let rules = format!(
            "variables.gold = 0\nstages.test.steps = [{{ wait = 40 }}, {{ set = {{ gold = {gain} }} }}, {{ wait = 40 }}]"
        );
        write_pack(&sandbox, folder, &rules);
    }
    let fuzz = |flags: &str| sandbox.run(&format!("wingmate-replay fuzz {flags}"));
    let written = fuzz("here --cases 2 --write-hashes a.hashes --json").exits(0).json();
    assert_has(&written["coverage"].to_string(), "a run in a fresh process");
    fuzz("here --cases 2 --compare-hashes a.hashes").exits(0);
    let found = fuzz("there --cases 1 --compare-hashes a.hashes --json").exits(1).json();
    assert_has(found["detail"].as_str().unwrap(), "variables");
    assert_eq!((&found["check"], &found["tick"]), (&"the run in the hash file".into(), &41.into()));
    assert_has(
        &fuzz("here --cases 3 --compare-hashes a.hashes").exits(2).stderr,
        "has no case 3 of test",
    );
    assert_has(
        &fuzz("here --cases 1 --write-hashes here/pack.toml").exits(2).stderr,
        "isn't a hash file",
    );
}

#[cfg(unix)]
#[test]
fn the_command_that_repeats_a_failure_works_whatever_its_paths_hold() {
    let sandbox = Sandbox::new();
    let in_shell = |line: &str| sandbox.start_in_shell(&format!("exec \"$0\"/{line}")).wait();
    let fuzz_with_gold = |gold: u32, flag: &str| {
        write_pack(&sandbox, "Sam's pack", &format!("variables.gold = {gold}\n{SHORT}"));
        in_shell(&format!("wingmate-replay fuzz \"Sam's pack\" --cases 1 --json {flag} 'a $b'"))
    };
    fuzz_with_gold(1, "--write-hashes").exits(0);
    let found = fuzz_with_gold(2, "--compare-hashes").exits(1).json();
    let again = in_shell(found["repeat"].as_str().unwrap()).exits(1);
    assert_has(&again.stdout, "the run in the hash file");
}

#[test]
fn what_is_required_is_missed_when_nothing_is_played() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "mine", "stages.test.steps = [{ wait = '30s' }, { say = 'Late' }]");
    sandbox.run("wingmate-replay fuzz mine --require speeches --rounds 0").exits(3);
}

#[test]
fn a_corpus_is_kept_between_runs_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "mine", "stages.test.steps = [{ wait = '30s' }, { say = 'Late' }]");
    let fuzz = |rounds| {
        sandbox.run(&format!(
            "wingmate-replay fuzz mine --corpus kept --require speeches --rounds {rounds}"
        ))
    };
    fuzz(0).exits(3);
    fuzz(8).exits(0);
    fuzz(0).exits(0);
    let mut newer = std::fs::read(sandbox.path("kept/test.corpus")).unwrap();
    newer[11] += 1;
    sandbox.write("kept/test.corpus", &newer);
    assert_has(&fuzz(1).exits(2).stderr, "from a newer Wingmate");
    assert!(std::fs::read(sandbox.path("kept/test.corpus")).unwrap() == newer);
}

#[test]
fn explore_writes_the_win_that_it_finds_or_says_how_far_it_got() {
    let sandbox = Sandbox::new();
    write_pack(&sandbox, "open", SHORT);
    write_pack(
        &sandbox,
        "shut",
        "variables.key = 0\nstages.test.steps = [{ wait = 30 },\n{ until = 'key == 1' }]",
    );
    assert_has(
        &sandbox.run("wingmate-replay explore open -o win.wmr").exits(0).stdout,
        "found a win",
    );
    sandbox.run("wingmate-replay verify --won win.wmr").exits(0);
    let stuck = sandbox.run("wingmate-replay explore shut --seconds 1 -o none.wmr").exits(1);
    assert_has(&stuck.stdout, "where pack.toml:6 waits");
    assert!(!sandbox.path("none.wmr").exists());
}
