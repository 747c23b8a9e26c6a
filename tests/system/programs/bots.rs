//! Bots at the command line.

use crate::support::*;
use serde_json::Value;

/// The boss can't be beaten, and its fire can't be dodged.
const PACK: &str = "format = 2
    name = 'test'
    play = 'road'
    defeat.continues = 1
    ship.safe_on_arrival = 0
    ships = { dart.health = 10, whale = { health = 999, multiplier = 3 } }
    modes = { story = {}, trial.play = 'lair' }
    bullets.wave.radius = 250
    actors.boss.phases = { name = 'Flood', health = 9999, time = 90, guns = { form = 'aimed', bullet = 'wave', speed = 20, every = 999 } }
    stages.road.steps = [{ reward = { points = 10 } }, { wait = 60 }]
    stages.lair.steps = [{ spawn = 'boss', x = 0.5, y = 0.2 }, { wait = 'clear' }]";

#[test]
fn record_says_how_each_run_went_with_the_ships_and_the_mode_that_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/pack.toml", PACK);
    let record =
        |flags: &str| sandbox.run(&format!("wingmate-replay record pack --seed 4 {flags}"));
    let text = record("--players 3 --ship whale,dart --runs 2").exits(0).stdout;
    assert_has(
        &text,
        "seed 5: won after 0:01 in road; hits 0, bombs 0, grazes 0, continues 0, score 70",
    );
    assert_has(&text, "2 of 2 won");

    let lost = record("--mode trial --json").exits(0).json();
    let keys = ["ending", "hits", "continues"].map(|key| lost[key].to_string());
    assert_eq!(keys, ["\"lost\"", "2", "1"]);
    let text = record("--mode trial --harmless --sections -o a.wmr").exits(0).stdout;
    assert_has(&text, "a.wmr: recorded");
    assert_has(&text, "   1   0:01    1.0    0.0       0       1.0  lair:Flood");

    assert_has(&record("--ship eel").exits(2).stderr, "use `dart` or `whale`");
    assert_has(&record("--skill ace").exits(2).stderr, "novice, regular or expert");
    record("--runs 2 -o b.wmr").exits(2);
}

#[test]
fn record_and_a_bot_client_fly_as_experts_unless_given_another_skill() {
    let sandbox = Sandbox::new();
    let recorded = |flag: &str| {
        let line = format!("wingmate-replay record sortie --seed 1 --ticks 90 --json {flag}");
        sandbox.run(&line).exits(0).json()["final_hash"].clone()
    };
    let played = |flag: &str| {
        let flags = "--bot --seed 1 --ticks 60 --window 320x240 --report r.json";
        sandbox.run(&format!("wingmate play sortie {flags} {flag}")).exits(0);
        sandbox.json("r.json")["final_hash"].clone()
    };
    for hash in [&recorded as &dyn Fn(&str) -> Value, &played] {
        let [usual, expert, novice] = ["", "--skill expert", "--skill novice"].map(hash);
        assert!(usual == expert && usual != novice, "{usual} {expert} {novice}");
    }
    sandbox.run("wingmate play sortie --skill novice").exits(2);
}
