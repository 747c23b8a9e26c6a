//! Which runs the high scores take, and in which table.

use crate::support::*;
use serde_json::{Value, json};

/// Standing still earns each player these points, and wins.
fn write_game(sandbox: &Sandbox, folder: &str, points: u32, wait: &str) {
    let steps = format!("[{{ reward = {{ points = {points} }} }}, {{ wait = '{wait}' }}]");
    sandbox.write(&format!("{folder}/pack.toml"), format!("{HEAD}stages.test.steps = {steps}"));
}

fn tables(sandbox: &Sandbox) -> Vec<Value> {
    let lines = sandbox.run("wingmate scores --json").exits(0).stdout;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Of each table, its size of team and its best score's points and names.
fn bests(sandbox: &Sandbox) -> Vec<Value> {
    let best =
        |it: Value| json!([it["players"], it["scores"][0]["score"], it["scores"][0]["names"]]);
    tables(sandbox).into_iter().map(best).collect()
}

#[test]
fn a_strangers_game_of_the_same_name_and_a_team_each_have_a_table_of_their_own() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, "ours", 10, "0.2s");
    write_game(&sandbox, "theirs", 9000, "0.2s");
    sandbox.run("wingmate play ours --ticks 99 --name Ana").exits(0);
    for (game, names) in [("theirs", &["Ana"][..]), ("ours", &["Ana", "Ana"])] {
        let (server, _) =
            sandbox.serve(&format!("--game {game} --players {} --ticks 99", names.len()));
        let join = |name| sandbox.start(&format!("wingmate join @invite --ticks 99 --name {name}"));
        names
            .iter()
            .map(join)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| drop(it.wait().exits(0)));
        server.wait().exits(0);
    }
    let (mut bests, tables) = (bests(&sandbox), tables(&sandbox));
    bests.sort_by_key(|best| best[1].as_u64());
    assert_eq!(
        bests,
        [json!([1, 10, ["Ana"]]), json!([2, 20, ["Ana", "Ana 2"]]), json!([1, 9000, ["Ana"]])]
    );
    assert!(tables.iter().all(|table| table["game"] == "test" && table["difficulty"] == "normal"));
    let verdict = sandbox.run("wingmate-replay verify --json data/replays").exits(0).json();
    assert!(tables.iter().any(|table| table["rules_hash"] == verdict["rules_hash"]));
    assert_has(
        &sandbox.run("wingmate scores").exits(0).stdout,
        "), normal, 2 players: 20 Ana, Ana",
    );
}

#[test]
fn a_run_beside_a_bot_doesnt_count() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, "game", 10, "0.2s");
    let (server, _) = sandbox.serve("--game game --players 2 --ticks 99");
    let bot = sandbox.start("wingmate join @invite --bot");
    sandbox.run("wingmate join @invite --ticks 99 --name Ana").exits(0);
    assert_eq!(server.wait().exits(0).json()["score"], 20);
    bot.wait().exits(0);
    assert_has(&sandbox.run("wingmate scores").exits(0).stderr, "no high scores");
}

#[cfg(unix)]
#[test]
fn someone_who_left_gets_no_score_and_the_rest_stay_off_the_solo_table() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, "game", 10, "8s");
    let (server, _) = sandbox.serve("--game game --players 2 --ticks 9999");
    let [ana, ben] = ["Ana", "Ben"]
        .map(|name| sandbox.start(&format!("wingmate join @invite --ticks 9999 --name {name}")));
    server.wait_for_log("run 1 starts");
    ben.signal("TERM");
    ana.wait().exits(0);
    assert_eq!(bests(&sandbox), [json!([2, 20, ["Ana"]])]);
}

#[test]
fn every_score_of_the_first_release_is_listed_however_many_outrank_it() {
    let sandbox = Sandbox::new();
    for score in 1..=12 {
        let file = json!({ "format": 1, "score": score, "names": ["Zoë\u{1b}[2J"], "ticks": 9 });
        sandbox.write(&format!("data/scores/barrage/hard/{score}-0.json"), file.to_string());
    }
    let [table] = tables(&sandbox).try_into().unwrap();
    assert_eq!(
        (&table["rules_hash"], table["scores"].as_array().unwrap().len()),
        (&Value::Null, 12)
    );
    let text = sandbox.run("wingmate scores").exits(0).stdout;
    assert_has(&text, "barrage (from 0.1.0), hard, 1 player: 12 Zoë\u{FFFD}[2J; 11 ");
}

#[test]
fn a_mode_has_tables_of_its_own_and_its_replay_names_it() {
    let sandbox = Sandbox::new();
    let lines = SHIPS_AND_MODES.replace("30s", "0.2s");
    sandbox.write("game/pack.toml", format!("format = 2\nname = 'test'\n{lines}"));
    for (flags, cause) in [
        ("play game --mode golf", "no mode `golf`; use `story` or `time_trial`"),
        ("play game --ship raft", "no ship `raft`; use `dart`, `turret` or `whale`"),
        ("host game --ship raft --bind 127.0.0.1:0", "no ship `raft`"),
    ] {
        assert_has(&sandbox.run(&format!("wingmate {flags}")).exits(2).stderr, cause);
    }
    for flags in ["--mode story", "--mode time-trial --ship whale"] {
        sandbox.run(&format!("wingmate play game --ticks 99 {flags}")).exits(0);
    }
    let tables = tables(&sandbox);
    let bests = tables.iter().map(|it| json!([it["mode"], it["scores"][0]["score"]]));
    assert_eq!(bests.collect::<Vec<_>>(), [json!([null, 10]), json!(["time_trial", 500])]);

    let replay = format!("data/replays/{}", tables[1]["scores"][0]["replay"].as_str().unwrap());
    let tool = |command| sandbox.run(&format!("wingmate-replay {command} {replay}")).exits(0);
    let [info, verdict] = ["info --json", "verify --json"].map(|command| tool(command).json());
    assert_eq!(
        [&info["mode"], &verdict["mode"], &info["stage"]],
        ["time_trial", "time_trial", "lair"]
    );
    let bytes = std::fs::read(sandbox.path(&replay)).unwrap();
    let mut playback = wingmate_replay::Playback::open(&bytes[..]).unwrap();
    playback.advance().unwrap();
    assert_eq!(playback.world.players[0].health, 30);
}

#[test]
fn a_guest_who_names_a_ship_that_the_game_lacks_is_told_which_there_are() {
    let sandbox = Sandbox::new();
    sandbox.write("game/pack.toml", format!("format = 2\nname = 'test'\n{SHIPS_AND_MODES}"));
    let _server = sandbox.serve("--game game --mode time_trial");
    let refused = sandbox.run("wingmate join @invite --ship raft --ticks 99").exits(1);
    assert_has(&refused.stderr, "no ship `raft`; use `dart`, `turret` or `whale`");
}
