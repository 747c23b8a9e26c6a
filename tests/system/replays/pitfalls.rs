//! Faults that other games' replays have had.

use crate::support::*;
use wingmate_bot::Team;
use wingmate_content::builtin_names;
use wingmate_replay::{ReplayFile, record_bots};
use wingmate_sim::*;

#[test]
fn a_run_after_other_runs_gives_the_bytes_that_a_fresh_process_does() {
    let sandbox = Sandbox::new();
    for name in builtin_names() {
        let pack = builtin(name);
        record_bots(&pack, Setup::seeded(1), 4, 300);
        let line =
            format!("wingmate-replay record {name} --players 2 --ticks 600 --seed 9 -o fresh");
        sandbox.run(&line).exits(0);
        let fresh = std::fs::read(sandbox.path("fresh")).unwrap();
        assert!(record_bots(&pack, Setup::seeded(9), 2, 600).0 == fresh, "{name}");
    }
}

#[test]
fn a_run_that_is_restored_at_every_tick_goes_on_identically() {
    for rules in builtin_names().map(|name| builtin(name).rules.clone()) {
        let (start, _) = rules.starts.iter().last().unwrap();
        let mut straight = World::new(&rules, Setup { start, ..Setup::seeded(4) });
        let (mut restored, mut team, mut stepper) =
            (straight.clone(), Team::of(2), Stepper::default());
        for _ in 0..600 {
            let input = team.input(&straight, &rules);
            stepper.step(&mut straight, &rules, &input);
            restored = World::restore(&restored.save(), &rules).unwrap();
            let mut events = Events::default();
            step(&mut restored, &rules, &input, &mut events);
            assert_eq!(events.as_slice(), stepper.events().as_slice());
            assert_same_world(&straight, &restored);
        }
    }
}

#[test]
fn dialogue_advances_alike_when_drawn_headless_or_skipped_through() {
    let sandbox = Sandbox::new();
    sandbox.run("wingmate play outpost --bot --ticks 300 --report drawn.json").exits(0);
    let headless = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();
    assert_eq!(headless["final_hash"], sandbox.json("drawn.json")["final_hash"]);
    let file = headless["file"].as_str().unwrap();
    let [early, late] = [100, 290].map(|tick| {
        sandbox.write(
            "dump",
            sandbox.run(&format!("wingmate-replay dump {file} --tick {tick}")).stdout,
        );
        sandbox.json("dump")["cutscene"]["speech"].as_str().unwrap().to_owned()
    });
    assert_ne!(early, late, "a speech was dismissed");
    // Watching checks each tick's hash, and fails on one that differs.
    sandbox.run(&format!("wingmate watch {file} --ticks 300")).exits(0);
    let (forged, _) = super::with_one_input_altered(&std::fs::read(sandbox.path(file)).unwrap(), 9);
    sandbox.write("forged", forged);
    assert_has(&sandbox.run("wingmate watch forged --ticks 300").stderr, "diverges");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_mid_run_is_reported_and_leaves_a_replay_that_plays() {
    let sandbox = Sandbox::new();
    // Room for the header and a few seconds.
    let blocks = super::recording(0).len() / 512 + 2;
    let line = "wingmate play barrage --bot --ticks 500 --report solo.json";
    assert_has(&sandbox.run_with_room_for(blocks, line).exits(0).stderr, "is not recorded");
    assert_eq!(sandbox.json("solo.json")["final_tick"], 500);
    let verdict = sandbox.run("wingmate-replay verify data/replays --json").exits(3).json();
    assert!((60..500).contains(&verdict["ticks"].as_u64().unwrap()), "{verdict}");
}

#[test]
fn recordings_begun_in_the_same_second_each_get_a_file() {
    let sandbox = Sandbox::new();
    let write = |number: u8| {
        let mut file = ReplayFile::create(&sandbox.path("replays"), "test").unwrap();
        file.append(&[number]).unwrap();
        file
    };
    for (number, file) in (0..).zip((0..20).map(write).collect::<Vec<_>>()) {
        assert_eq!(std::fs::read(file.path()).unwrap(), [number]);
    }
}
