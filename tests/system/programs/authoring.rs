use super::coop::play_together;
use crate::support::*;

fn rain(speed: &str) -> String {
    format!(
        "<bulletml><action label='top'><repeat><times>9999</times><action>
        <fire><direction type='absolute'>90</direction><speed>{speed}</speed><bullet/></fire><wait>10</wait>
        </action></repeat></action></bulletml>"
    )
}

fn write_small_pack(sandbox: &Sandbox, points: u32) {
    let steps =
        format!("[{{ wait = 5 }}, {{ reward = {{ points = {points} }} }}, {{ wait = '60s' }}]");
    sandbox.write("small/pack.toml", format!("{HEAD}stages.test.steps = {steps}"));
}

#[test]
fn a_new_pack_checks_installs_and_plays_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("wingmate-pack new packs/Night_Flight --from barrage").exits(0);
    assert_has(
        &sandbox.run("wingmate-pack new packs/Night_Flight").exits(2).stderr,
        "is not empty",
    );
    let report = sandbox
        .run("wingmate-pack check packs/Night_Flight --from cinder:supernova --json")
        .exits(0)
        .json();
    assert!(report["ok"] == true && report["peak_bullets"].as_u64().unwrap() > 2000, "{report}");
    assert_has(
        &sandbox.run("wingmate-pack install packs/Night_Flight").exits(0).stdout,
        "Installed `night-flight`",
    );
    std::fs::remove_dir_all(sandbox.path("packs")).unwrap();
    sandbox.run("wingmate play night-flight --ticks 10").exits(0);
}

#[test]
fn check_lists_problems_and_reports_caps() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.xml", rain("$rnak"));
    assert_has(
        &sandbox.run("wingmate-pack check bad.xml").exits(2).stdout,
        "bad.xml:2: `$rnak` is not a valid expression",
    );
    assert_eq!(
        sandbox.run("wingmate-pack check bad.xml --json").exits(2).json()["problems"][0]["line"],
        2
    );
    let litter = "<fire><speed>0</speed><bulletRef label='b'/></fire>".repeat(2);
    sandbox.write("breed.xml", format!("<bulletml><action label='top'>{litter}</action><bullet label='b'><action>{litter}</action></bullet></bulletml>"));
    assert_has(
        &sandbox.run("wingmate-pack check breed.xml").exits(0).stdout,
        "the cap on `scripted_bullets` was reached",
    );
}

#[test]
fn check_tells_of_a_built_in_games_name_and_of_a_slip_in_a_map_that_is_in_no_pack() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine/pack.toml",
        "format = 2\nname = 'swarm'\nplay = 'a'\nstages.a.steps = { wait = 1 }",
    );
    assert_has(&sandbox.run("wingmate-pack check mine").exits(0).stdout, "is a built-in game");

    let tiles = wingmate_content::builtin_game("outpost").unwrap();
    sandbox.write("tiles.png", tiles.get("maps/tiles.png").unwrap().1);
    sandbox.write("loose.tmx", tmx_of(&["..."], &[]).replace("name='solid'", "name='soild'"));
    assert_has(&sandbox.run("wingmate-pack check loose.tmx").exits(0).stdout, "write `solid`");
}

#[test]
fn trace_and_bench_print_their_columns() {
    let sandbox = Sandbox::new();
    sandbox.write("rain.xml", rain("2"));
    let trace = sandbox.run("wingmate-pack trace rain.xml").exits(0).stdout;
    // After two ticks the emitter has sunk 1 pixel, and the bullet has gone 2 to the right.
    assert_eq!(
        (trace.lines().count(), trace.lines().nth(1).unwrap()),
        (600, "1 1 2 241.0000 160.5000 1.5811")
    );
    let bench = sandbox.run("wingmate-pack bench rain.xml").exits(0).stdout;
    let columns: Vec<&str> = bench.lines().nth(1).unwrap().split(' ').collect();
    assert_eq!((columns.len(), columns[1], columns[7]), (8, "3600", "rain.xml"));
}

#[test]
fn friends_who_lack_a_pack_fetch_it_once() {
    let sandbox = Sandbox::new();
    sandbox.run("wingmate-pack new mine").exits(0);
    for is_first_visit in [true, false] {
        let (verdict, reports) = play_together(&sandbox, "--game mine", 1);
        assert_eq!(verdict["game"], "mine");
        assert!(
            reports.iter().all(|report| (report["pack_bytes_fetched"] != 0) == is_first_visit),
            "{reports:?}"
        );
    }
}

#[test]
fn playing_a_folder_reloads_on_save_and_keeps_the_last_good_version() {
    let sandbox = Sandbox::new();
    write_small_pack(&sandbox, 100);
    let game = sandbox.start("wingmate play small --ticks 420 --report report.json");
    eventually("a second of play", || {
        sandbox
            .run("wingmate-replay verify data/replays")
            .stdout
            .contains("score 100")
            .then_some(())
    });
    write_small_pack(&sandbox, 777);
    let log = game.wait_for_log("reloaded at tick");
    let tick: u32 =
        log.split("reloaded at tick ").nth(1).unwrap().lines().next().unwrap().parse().unwrap();
    assert!(tick >= 60, "it came back to where it was: {log}");
    sandbox.write("small/pack.toml", "format = ");
    game.wait_for_log("pack.toml:1: this is not valid TOML");
    game.wait().exits(0);
    let report = sandbox.json("report.json");
    assert_eq!((&report["score"], &report["final_tick"]), (&777.into(), &420.into()));
}

#[test]
fn a_preview_reloads_on_save() {
    let sandbox = Sandbox::new();
    sandbox.write("rain.xml", rain("1"));
    let preview = sandbox.start("wingmate preview rain.xml --ticks 6000");
    // It may not be watching yet, so save until it notices.
    eventually("a reload", || {
        sandbox.write("saved.tmp", rain("3"));
        std::fs::rename(sandbox.path("saved.tmp"), sandbox.path("rain.xml")).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200));
        preview.log().contains("reloaded at tick").then_some(())
    });
    sandbox.write("rain.xml", rain("1 +"));
    preview.wait_for_log("rain.xml:2: `1 +` is not a valid expression");
}
