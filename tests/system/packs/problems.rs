//! An error names the file, the line, the cause and the mend.

use crate::support::*;
use wingmate_content::{Pack, Problems};

pub fn problems_in(listing: &[(&str, &str)]) -> String {
    let manifest = format!("{HEAD}arena.scroll = 1\nbullets.shot = {{}}");
    let mut files = files(&[("pack.toml", &manifest), ("stage.toml", "stages.test.steps = []")]);
    listing.iter().for_each(|(path, text)| files.set(path, *text).unwrap());
    Pack::compile(files).map_or_else(|problems| problems.to_string(), |_| "none".into())
}

pub fn problems_in_pattern(xml: &str) -> String {
    problems_in(&[("guns.toml", "guns.g = { pattern = 'p.xml', bullet = 'shot' }"), ("p.xml", xml)])
}

#[test]
fn every_problem_is_reported_at_once() {
    let enemies = "[actors.drone]
helth = 3
radius = 9000
guns = { pattern = 'patterns/flowr.xml', bullet = 'shot' }
motion = { type = 'sin', period = 9 }
look = 'shpi'
";
    let stage = "[stages.test]
steps = [
    { at = 100, spawn = 'drnoe' },
    { at = 50, wait = '2 minutes' },
    { repeat = 'forever', steps = [{ spawn = 'drone' }] },
    { spwan = 'drone' },
]";
    let ship = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";
    let found = problems_in(&[
        ("enemies.toml", enemies),
        ("stage.toml", stage),
        ("patterns/flower.xml", ""),
        ("art/ship.svg", ship),
    ]);
    let expected = "\
enemies.toml:2: `helth` is not a key of `drone`
  mend: write `health`
enemies.toml:3: `radius` is 9000, which is out of range
  mend: write a value from 0 to 1024
enemies.toml:4: the pack has no pattern `patterns/flowr.xml`
  mend: write `patterns/flower.xml`, or give the path of an .xml file from the pack's folder
enemies.toml:5: `type` can't be `sin`
  mend: write `sine`
stage.toml:3: `spawn` names `drnoe`, but no actor has that name
  mend: write `drone`, or define it under [actors.drnoe]
stage.toml:4: `at` goes back from 100 to 50
  mend: put the steps in order of distance
stage.toml:4: `wait` can't be `2 minutes`
  mend: write ticks, such as `30`, or a time, such as `\"0.5s\"` or `\"10ms\"`
stage.toml:5: this loop never waits
  mend: put a step such as `{ wait = \"1s\" }` in it
stage.toml:6: `spwan` is not a key of `steps`
  mend: write `spawn`
enemies.toml:6: warning: there is no picture for the look `shpi`
  mend: write `ship`, or draw art/shpi.svg";
    assert_eq!(found, expected);
}

#[test]
fn a_patterns_problems_have_their_lines_too() {
    let found = problems_in_pattern(
        "<bulletml>
<action label='top'>
  <fire><bulletRef label='petel'/></fire>
  <changespeed/>
  <wait>3 +* $rank</wait>
  <repeat><times>9999</times><action><fire><direction type='absolut'>1</direction><bullet/></fire></action></repeat>
</action>
<bullet label='petal'/></bulletml>",
    );
    let expected = "\
p.xml:3: no <bullet> has the label `petel`
  mend: write `petal`, or add <bullet label=\"petel\">
p.xml:4: <changespeed> can't be inside <action>
  mend: write <changeSpeed>
p.xml:5: `3 +* $rank` is not a valid expression
  mend: write a number where one is missing
p.xml:6: <direction> has no type `absolut`
  mend: write `aim`, `absolute`, `relative` or `sequence`
p.xml:6: this loop never waits
  mend: put a <wait> of 1 or more in it";
    assert_eq!(found, expected);
}

#[test]
fn loops_that_never_wait_are_found_through_calls_starts_and_spawns() {
    for spinning in [
        "scripts = { a.steps = { call = 'b' }, b.steps = { choose = [{ wait = 1 }, { call = 'a' }] } }",
        "scripts.a.steps = [{ start = 'a' }, { wait = 1 }]",
        "actors.a.steps = { spawn = 'a' }",
        "scripts = { a.steps = { repeat = 'forever', steps = { call = 'b' } }, b.steps = { wait = 0 } }",
        "guns.g = { form = 'ring', bullet = 'shot', every = 0 }",
    ] {
        assert_has(&problems_in(&[("more.toml", spinning)]), "never waits");
    }
    let waits = "scripts = { a.steps = { repeat = 'forever', steps = { call = 'b' } }, b.steps = { wait = 1 } }";
    assert_eq!(problems_in(&[("more.toml", waits)]), "none");
    assert_has(
        &problems_in_pattern(
            "<bulletml><action label='top'><actionRef label='top'/></action></bulletml>",
        ),
        "never waits",
    );
}

#[test]
fn other_slips_are_named() {
    for (file, text, cause) in [
        (
            "pack.toml",
            "format = 3\nnovelty = 1",
            "pack.toml:1: this pack has format 3, and this Wingmate reads up to 2\n  mend: update Wingmate",
        ),
        ("pack.toml", "format = 1\nname = '../x'\nplay = 'test'", "`../x` can't be a pack's name"),
        ("pack.toml", "format = 1\nname = 'x'", "`pack.toml` has no `play`"),
        ("more.toml", "\n[actors.a\n", "more.toml:2: this is not valid TOML"),
        ("more.toml", "bullets.SHOT = {}", "the bullet `SHOT` is also defined in pack.toml"),
        ("more.toml", "actors.a.health = 1.5", "write a whole number"),
        ("more.toml", "actors.a.radius = nan", "`radius` can't be `nan`"),
        (
            "stage.toml",
            "stages.test.steps = { end = 'vanish' }",
            "`end` acts on an actor, but this step is in a stage",
        ),
        ("art/looks.toml", "looks.a.color = 'red'", "this is not a colour"),
        ("art/looks.toml", "palette.rose = '#ff0080'\nlooks.a.tints = ['rse']", "write `rose`"),
        ("art/looks.toml", "looks.a.tints = true", "there is no palette"),
        (
            "art/looks.toml",
            "palette.rose = '#ff0080'\nlooks.a.tints = true",
            "no picture for the look `a`",
        ),
        (
            "art/looks.toml",
            "looks.a = { wire = [[0, 1]], layers = { look = 'b' } }",
            "the look `b`",
        ),
        ("art/looks.toml", "bosses.a = { title = 'A', portrait = 'b' }", "the look `b`"),
    ] {
        assert_has(&problems_in(&[(file, text)]), cause);
    }
}

#[test]
fn a_slip_in_a_maps_object_is_reported_on_its_line_of_the_map() {
    let objects = [
        (0, 0, "class=skelton"),
        (1, 0, "class=bat helth=3"),
        (2, 0, "class=exit to=wood:gate"),
        (3, 0, "class=exit to=wod"),
        (4, 0, "class=bat if=gate_opn"),
        (4, 0, "class=start"),
    ];
    let mut files = wingmate_content::builtin_game("outpost").unwrap();
    files.set("maps/test.tmx", tmx_of(&["....."], &objects)).unwrap();
    files.set("test.toml", "scripts.test.steps = [{ face = 'north', who = 'maude' },\n{ sound = 'dor' }, { look = 'bat', who = 'party' }]").unwrap();
    let problems = Pack::compile(files).unwrap_err().to_string();
    for expected in [
        "maps/test.tmx:5: `class` names `skelton`, but no actor has that name\n  mend: write `skeleton`",
        "maps/test.tmx:6: `helth` is not a key of `object`\n  mend: write `health`",
        "maps/test.tmx:7: maps/wood.tmx has no object called `gate`",
        "maps/test.tmx:8: no actor or marker is called `wod`",
        "maps/test.tmx:9: no variable, and no flag that is set, is called `gate_opn`\n  mend: write `gate_open`",
        "maps/test.tmx:10: `start` is a marker's name, not a class",
        "test.toml:1: no actor or marker is called `maude`\n  mend: write `maud`",
        "test.toml:2: warning: there is no sound called `dor`\n  mend: write `door`",
        "test.toml:2: `look` can't act on a player",
    ] {
        assert_has(&problems, expected);
    }
}

#[test]
fn slips_that_would_quietly_do_nothing_are_named() {
    for (steps, expected) in [
        (
            "{ spwan = 'a', x = 0.5, count = 3 }",
            "stage.toml:2: `spwan` is not a key of `steps`\n  mend: write `spawn`",
        ),
        ("{ wait = 1, banner = 'x' }", "stage.toml:2: this step has both `wait` and `banner`"),
        ("{ wait = 'claer' }", "mend: write `clear`"),
        ("{ spawn = 'a', y = 0, x = 320 }", "it is a share of the field, not pixels"),
        ("{ spawn = 'a', y = 0, every = 9 }", "`every` does nothing without `count`"),
        ("{ spawn = 'a' }", "starts above the field and never moves"),
        ("{ wait = '60*$rank' }", "`wait` can't be a formula"),
    ] {
        let problems = problems_in(&[(
            "stage.toml",
            &format!("actors.a = {{}}\nstages.test.steps = [{steps}]"),
        )]);
        assert_has(&problems, expected);
        assert_eq!(problems.matches("mend:").count(), 1, "{problems}");
    }
}

#[test]
fn an_authors_first_guesses_are_met_with_the_right_way_to_write_them() {
    for (rules, mend) in [
        ("actors.a.motion = 'sine'", "write `{ type = \"sine\", ... }`"),
        ("actors.a.guns = 'ring'", "write `{ form = \"ring\", ... }`"),
        ("actors.a.pace = '1 + rank'", "begin each variable with `$`"),
        ("actors.a.hp = 3", "look up the key that you mean in the pages of docs/authors"),
        ("ship.speed = 3", "`ship` belongs in pack.toml"),
        ("looks.a.scale = 2", "`looks` belongs in art/looks.toml"),
        ("effects.shot.layers = []", "`effects` belongs in sound/sounds.toml"),
        ("[actors.a.phases]\n[actors.a.phases]", "or in a list such as `phases`, write `[[`"),
        ("stages.b.steps = { spawn = 'a', y = 100 }\nactors.a = {}", "where 0.5 is the middle"),
    ] {
        let problems = problems_in(&[("more.toml", rules)]);
        assert_has(&problems, mend);
        assert_eq!(problems.matches("mend:").count(), 1, "{problems}");
    }
    let own = "motions.sine = { type = 'hold' }\nactors.a = { motion = 'sine', once = 'True' }";
    assert_eq!(problems_in(&[("more.toml", own)]), "none");
}

#[test]
fn a_damaged_picture_is_not_said_to_be_missing() {
    let looks = ("art/looks.toml", "looks.queen.image = 'moth'");
    let problems = problems_in(&[("art/Moth.svg", "<svg>"), looks]);
    assert_has(&problems, "this is not valid XML");
    assert_eq!(problems.matches("mend:").count(), 1, "{problems}");
    assert_has(&problems_in(&[("art/bat.svg", "<svg>"), looks]), "no picture for the look `moth`");
}

#[test]
fn a_sound_that_is_given_as_a_file_is_met_with_its_name() {
    let mut files = wingmate_content::builtin_game("outpost").unwrap();
    files.set("test.toml", "scripts.ring.steps.sound = 'sound/door.wav'").unwrap();
    assert_has(&Problems(Pack::compile(files).unwrap().warnings).to_string(), "mend: write `door`");
}

#[test]
fn slips_that_leave_a_game_playable_are_warnings() {
    let mut files = wingmate_content::builtin_game("outpost").unwrap();
    let map = tmx_of(&["#.."], &[(0, 0, "name=start"), (1, 0, "to=wood")]);
    let rules = "bullets.b.look = 'art/bat.png'
        guns.g = { pattern = 'p.xml', bullet = 'b' }
        actors.a = { health = 9, phases = { name = 'one', health = 9, time = 9 } }";
    let pattern = "<bulletml><action label='top' engine='other'>
        <fire speed='3'><direction typ='absolute'>9</direction><bullet/></fire></action></bulletml>";
    for (path, text) in [("maps/test.tmx", &*map), ("test.toml", rules), ("p.xml", pattern)] {
        files.set(path, text).unwrap();
    }
    let expected = "\
maps/test.tmx:5: warning: `start` is in a solid cell, or off the map
  mend: move it onto open ground
maps/test.tmx:6: warning: `to` does nothing on an object that has no class
  mend: set its Class to the name of an actor
p.xml:2: warning: the attribute `speed` of <fire> does nothing
  mend: put a <speed> element inside it
p.xml:2: warning: the attribute `typ` of <direction> does nothing
  mend: write `type`
test.toml:1: warning: there is no picture for the look `art/bat.png`
  mend: write `bat`, or draw art/bat.svg
test.toml:3: warning: with its own `health`, a boss can be killed before its first phase
  mend: remove it: each phase has a `health`";
    assert_eq!(Problems(Pack::compile(files).unwrap().warnings).to_string(), expected);
}

#[test]
fn slips_in_maps_and_patterns_that_would_do_nothing_are_warnings() {
    let mut files = wingmate_content::builtin_game("outpost").unwrap();
    let map = tmx_of(&["..."], &[(0, 0, "abvoe=true author=me"), (3, 0, "class=bat")])
        .replace("name='solid'", "name='Soild'")
        .replace("</map>", "<properties><property name='musci' value='a'/></properties></map>");
    let pattern = "<bulletml><action label='top'><!-- 30 -->\n40<vanish/></action></bulletml>";
    let rules = "bullets.b = {}\nguns.g = { pattern = 'p.xml', bullet = 'b' }";
    for (path, text) in [("maps/test.tmx", &*map), ("test.toml", rules), ("p.xml", pattern)] {
        files.set(path, text).unwrap();
    }
    let expected = "\
maps/test.tmx:3: warning: the property `Soild` does nothing
  mend: write `solid`
maps/test.tmx:5: warning: the property `abvoe` does nothing
  mend: write `above`
maps/test.tmx:6: warning: this actor is off the map
  mend: move it onto the map
maps/test.tmx:7: warning: the property `musci` does nothing
  mend: write `music`
p.xml:2: warning: the text `40` in <action> does nothing
  mend: put it inside an element, or a comment";
    assert_eq!(Problems(Pack::compile(files).unwrap().warnings).to_string(), expected);
}

#[test]
fn a_journey_to_a_misspelt_map_is_met_with_the_maps_name() {
    for written in ["dungoen", "maps/dungeon.tmx"] {
        let mut files = wingmate_content::builtin_game("outpost").unwrap();
        files.set("test.toml", format!("actors.hole.to = '{written}'")).unwrap();
        assert_has(&Pack::compile(files).err().unwrap().to_string(), "mend: write `dungeon`");
    }
}

#[test]
fn a_path_of_the_wrong_kind_is_met_with_what_to_give_instead() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/pack.toml", HEAD);
    sandbox.write("notes.txt", "");
    sandbox.write("mine/LICENCE", "");
    for (command, advice) in [
        ("wingmate preview mine", "give its folder to `wingmate play`"),
        ("wingmate play mine/pack.toml", "a game is a folder"),
        ("wingmate play mine/LICENCE", "is neither a game nor a folder"),
        ("wingmate-pack check missing.xml", "can't read missing.xml"),
        ("wingmate-pack check a.tmx --from 1", "--from is for a pack"),
        ("wingmate-pack check mine/pack.tmol", "mine/pack.tmol doesn't exist"),
        ("wingmate-pack check notes.txt", "not a pattern, a map, or a file in a pack's folder"),
    ] {
        assert_has(&sandbox.run(command).exits(2).stderr, advice);
    }
}
