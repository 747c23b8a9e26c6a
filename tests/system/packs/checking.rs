//! What `wingmate-pack check` makes of a pack, with `--strict` and without.

use crate::support::*;
use wingmate_content::bot_playtest::can_be_won;
use wingmate_content::{Pack, find_mode};
use wingmate_sim::Setup;

/// Its `rules` begin on line 4.
fn sandbox_with(format: u32, rules: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("game/pack.toml", format!("format = {format}\nname = 'game'\nplay = 's'\n{rules}"));
    sandbox
}

#[test]
fn a_blank_pack_is_one_file_that_bots_finish() {
    let sandbox = Sandbox::new();
    sandbox.run("wingmate-pack new First_Try --blank").exits(0);
    assert_eq!(sandbox.path("First_Try").read_dir().unwrap().count(), 1);
    assert_has(&sandbox.read("First_Try/pack.toml"), "name = \"first-try\"");
    let report = sandbox.run("wingmate-pack check First_Try --strict --json").exits(0).json();
    assert!(report["trials"][0]["score"].as_u64() > Some(0), "{report}");
    sandbox.run("wingmate-pack new other --blank --from swarm").exits(2);
}

#[test]
fn an_empty_manifest_is_one_problem_that_says_where_to_start() {
    for text in ["", "# To do\n"] {
        let problems = Pack::compile(files(&[("pack.toml", text)])).unwrap_err();
        assert_eq!(problems.0.len(), 1, "{problems}");
        assert_has(&problems.to_string(), "pack.toml:1: this file is empty");
        assert_has(&problems.to_string(), "wingmate-pack new DIR --blank");
    }
}

#[test]
fn a_warning_fails_a_strict_check_and_as_it_always_has_any_check_of_format_1() {
    for (format, flags, code) in [(2, "", 0), (2, "--strict", 2), (1, "", 2)] {
        let sandbox = sandbox_with(format, "ship.look = 'lost'\nstages.s.steps = { wait = 5 }");
        let report =
            sandbox.run(&format!("wingmate-pack check game --json {flags}")).exits(code).json();
        assert_eq!(report["ok"], code == 0);
        assert_eq!(report["problems"][0]["severity"], "warning");
    }
}

#[test]
fn a_game_that_never_ends_fails_a_strict_check_which_names_the_step_that_waits() {
    let rules = "stages.s.steps = [\n{ wait = '2s' },\n{ until = 'opened' },\n]
        actors.key.when_touched = { set = 'opened' }";
    let sandbox = sandbox_with(2, rules);
    for (flags, code, tally) in [("", 0, "No problems."), ("--strict", 2, "1 problem.")] {
        let said = sandbox.run(&format!("wingmate-pack check game {flags}")).exits(code).stdout;
        assert_has(&said, "pack.toml:6: 1 bot on easy didn't finish: at");
        assert_has(&said, "stuck, and this step had waited since 0:02 for its `until` to hold");
        assert_has(&said, tally);
    }
}

#[test]
fn a_strict_check_lets_a_game_be_long_or_endless_but_not_stuck_or_lost() {
    let cases = [
        ("{ wait = '1000s' }", None),
        ("{ repeat = 'forever', steps = [{ until = 'time > due' }, { add.due = 60 }] }", None),
        (
            "{ start = [{ wait = 9 }, { lose = true }] }, { repeat = 'forever', steps = { wait = 1 } }",
            None,
        ),
        (
            "{ repeat = 'forever', steps = [{ spawn = 'post', y = 0.1 }, { wait = 'clear' }] }",
            Some("the oldest that is left is `post`"),
        ),
        ("{ while = 'score == 0', steps = { wait = 9 } }", Some("it was still going")),
        ("{ wait = 9 }, { if = 'score == 0', lose = true }", Some("a `lose` step ended it")),
    ];
    for (steps, fault) in cases {
        let sandbox = sandbox_with(
            2,
            &format!("variables.due = 0\nactors.post = {{}}\nstages.s.steps = [{steps}]"),
        );
        let checked = sandbox.run("wingmate-pack check game --strict");
        assert_has(&checked.stdout, fault.unwrap_or("No problems."));
        checked.exits(if fault.is_some() { 2 } else { 0 });
    }
}

#[test]
fn a_game_is_endless_only_if_nothing_that_it_can_come_to_wins_it() {
    let cases = [
        ("'spin'", [false, false]),
        ("'rest', 'rest'", [true, true]),
        ("{ lose = true }", [false, false]),
        ("{ spawn = 'boss', y = 0 }, 'spin'", [true, true]),
        ("{ start = { win = true } }, 'spin'", [true, true]),
        ("{ ask = '?', options = [{ text = 'a', steps = 'spin' }, { text = 'b' }] }", [true, true]),
        ("{ while = 'wave < 9 or survival', steps = 'rest' }", [true, false]),
        ("{ if = 'wave > 9', unless = 'story', win = true }, 'spin'", [false, true]),
    ];
    for (steps, expected) in cases {
        let pack = pack_with(&format!(
            "play = 's'
            modes = {{ story = {{}}, survival = {{}} }}
            scripts.rest.steps = {{ wait = 1 }}
            scripts.spin.steps = {{ repeat = 'forever', steps = 'rest' }}
            actors.boss.phases = {{ name = 'a', health = 1, time = 9, steps = {{ spawn = 'core' }} }}
            actors.core.when_killed = {{ win = true }}
            stages.s.steps = [{steps}]"
        ));
        let setup =
            |name| Setup { mode: find_mode(&pack.rules, name).unwrap(), ..Setup::seeded(1) };
        let found = ["story", "survival"].map(|mode| can_be_won(&pack.rules, setup(mode)));
        assert_eq!(found, expected, "{steps}");
    }
}

#[test]
fn bots_play_each_mode_and_each_stage_that_is_in_none() {
    let rules = "modes = { story.play = ['s', 'last'], rush = { play = 'last', order = 1 } }
        stages.s.steps = { reward = { points = 1 } }
        stages.last.steps = { reward = { points = 'if(rush, 20, 10)' } }
        stages.sketch.steps = { reward = { points = 300 } }";
    let sandbox = sandbox_with(2, rules);
    let solo_trials = |flags: &str| {
        let report =
            sandbox.run(&format!("wingmate-pack check game --json {flags}")).exits(0).json();
        let solo = report["trials"].as_array().unwrap().iter().filter(|it| it["players"] == 1);
        solo.map(|it| format!("{} {} {}", it["mode"], it["from"], it["score"]).replace('"', ""))
            .collect::<Vec<_>>()
    };
    assert_eq!(solo_trials(""), ["story s 11", "rush last 20", "null sketch 300"]);
    assert_eq!(solo_trials("--from last"), ["story last 10", "rush last 20"]);
}

#[test]
fn a_pack_of_format_1_is_told_what_moving_on_would_gain_and_need_and_still_passes() {
    let rules = "arena.scroll = 1\nstages.s.steps = [{ set = 'gate open' }, { wait = 5 }]";
    let said = sandbox_with(1, rules).run("wingmate-pack check game --strict").exits(0).stdout;
    assert_has(&said, "note: this pack has format 1");
    assert_has(&said, "only with `carried = true`");
    assert_has(
        &said,
        "note: in format 2, pack.toml:5: no condition could test a flag called `gate open`",
    );
    let moved = sandbox_with(2, &rules.replace("gate open", "gate_open"));
    assert!(!moved.run("wingmate-pack check game").exits(0).stdout.contains("note:"));
}

#[test]
fn win_false_is_passed_over_in_format_1_and_in_format_2_is_a_problem_that_suggests_lose() {
    let compile = |format| {
        let manifest =
            format!("format = {format}\nname = 'a'\nplay = 's'\nstages.s.steps.win = false");
        Pack::compile(files(&[("pack.toml", &manifest)]))
    };
    assert_has(&compile(1).unwrap().warnings[0].mend, "`lose = true`");
    assert_eq!(
        compile(2).unwrap_err().to_string(),
        "pack.toml:4: `win = false` does nothing\n  mend: for a defeat, write `lose = true`"
    );
}

#[test]
fn from_format_2_a_pickup_that_appears_on_a_ship_runs_its_when_touched() {
    let rules = "actors.coin = { pickup.points = 5, when_touched.reward.points = 70 }
        stages.s.steps = [{ spawn = 'coin', x = 0.5, y = 0.875 }, { wait = 60 }]";
    for (format, score) in [(1, 5), (2, 75)] {
        let manifest = format!("format = {format}\nname = 'a'\nplay = 's'\n{rules}");
        let mut game = Game::compile(files(&[("pack.toml", &manifest)]), "s");
        assert_eq!(game.run(5).player(ANA).score, score);
    }
}

#[test]
fn a_lasers_bare_colour_is_no_problem_while_the_rules_have_one() {
    let manifest =
        "format = 2\nname = 'a'\nplay = 's'\nstages.s.steps = []\nbullets.ray.laser = {}";
    let looks = ("art/looks.toml", "looks.ray.color = '#ff4060'");
    let found = Pack::compile(files(&[("pack.toml", manifest), looks, ("typo.toml", "= 1")]));
    let blamed: Vec<String> = found.unwrap_err().0.into_iter().map(|it| it.file).collect();
    assert_eq!(blamed, ["typo.toml"]);
}

#[test]
fn toml_that_came_with_a_fence_or_with_old_line_endings_is_told_so() {
    let cases =
        [("```toml\nformat = 2\n```\n", "backticks"), ("format = 2\rname = 'a'\r", "line endings")];
    for (text, mend) in cases {
        assert_has(&Pack::compile(files(&[("pack.toml", text)])).unwrap_err().0[0].mend, mend);
    }
}

#[test]
fn a_recording_that_cannot_be_decoded_is_a_warning_and_in_format_1_a_note() {
    // Sound headers, each before a frame that claims more samples than one can hold.
    let mp3 = [&[0xFF, 0xFB, 0x90, 0][..], &[0xFE; 413]].concat().repeat(20);
    for (format, code) in [(2, 2), (1, 0)] {
        let sandbox = sandbox_with(format, "stages.s.steps = { wait = 5 }");
        sandbox.write("game/sound/theme.mp3", &mp3);
        let said = sandbox.run("wingmate-pack check game --strict").exits(code).stdout;
        assert_has(&said, "sound/theme.mp3:1: ");
        assert_has(&said, "can't be decoded");
    }
}

#[test]
fn what_does_nothing_on_a_map_is_noted_and_fails_no_check() {
    let rules = "arena.type = 'maps'\nship.handling = 'walk'\nactors.exit.look = 'none'
        stages.s.steps = [{ go_to = 'hall' }, { go_to = 'stairs' },
            { go_to = 'gate' }, { go_to = 'yard' }, { go_to = 'gate' }]";
    let sandbox = sandbox_with(1, rules);
    let tiles = wingmate_content::builtin_game("outpost").unwrap();
    sandbox.write("game/tiles.png", tiles.get("maps/tiles.png").unwrap().1);
    let hall = tmx_of(&["..."], &[(0, 0, "name=stairs")]).replace("1,1,1", "1,1,90001");
    sandbox.write("game/hall.tmx", hall);
    let objects = [(0, 0, "name=gate"), (4, 0, "class=exit to=stairs")];
    sandbox.write("game/yard.tmx", tmx_of(&["....."], &objects));
    sandbox.write("game/game.tiled-project", "{}");

    let said = sandbox.run("wingmate-pack check game").exits(0).stdout;
    let missing_tile = "note: hall.tmx shows tile 90000 of `tiles.png`, which has no such tile";
    assert_has(&said, missing_tile);
    assert_has(&said, "note: pack.toml:8: hall.tmx has no object called `gate`");
    assert_has(&said, ": yard.tmx has no object called `stairs`");
    assert_eq!(said.matches("has no object called").count(), 2, "{said}");
    assert_has(&said, "note: game.tiled-project isn't read");
    assert_has(&sandbox.run("wingmate-pack check game/hall.tmx").exits(0).stdout, missing_tile);
}
