//! What else lies in an author's folder.

use crate::support::*;
use serde_json::Value;

type Files<'a> = &'a [(&'a str, &'a [u8])];

const SVG: &[u8] = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";

fn manifest() -> String {
    format!("{HEAD}actors.foe = {{}}\nstages.test.steps = [{{ spawn = 'foe', y = 0.2 }}]")
}

/// Each problem's severity, file and cause.
fn findings(files: Files) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("pack/pack.toml", manifest());
    files.iter().for_each(|(path, bytes)| sandbox.write(&format!("pack/{path}"), bytes));
    let report = sandbox.run("wingmate-pack check pack --json").json();
    let line =
        |it: &Value| ["severity", "file", "cause"].map(|key| it[key].as_str().unwrap()).join(" ");
    report["problems"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn other_tools_files_and_masters_beside_what_is_used_do_no_harm() {
    let (png, ogg) = (sample("art/dot.png"), sample("sound/loop.ogg"));
    let files: [(&str, &[u8]); 10] = [
        ("old/sketch.json", br#"{"tilewidth": 0, "tilesets": []}"#),
        ("sound/theme.flac", &vec![0; 65 << 20]),
        ("taplo.toml", b"[formatting]\nalign_entries = true"),
        ("package.json", b"{"),
        ("art/foe.png", &png),
        ("art/foe.jpg", b"x"),
        ("art/foe.psd", b"x"),
        ("sound/theme.ogg", &ogg),
        ("sound/theme.mp3", b"x"),
        ("masters/theme.flac", b"x"),
    ];
    assert_eq!(findings(&files), [""; 0]);
}

#[test]
fn what_is_ambiguous_or_was_meant_to_be_used_gets_one_message() {
    let (png, copy, opus) = (sample("art/dot.png"), manifest(), sample("sound/opus.ogg"));
    let wall = format!(
        "<svg xmlns='http://www.w3.org/2000/svg'><use href='{}'/></svg>",
        "QUJD".repeat(999)
    );
    let cases: [(Files, &str); 13] = [
        (&[("more.toml", b"[enemies.bat]")], "warning more.toml this is left out"),
        (&[("sound/march.m4a", b"x")], "warning sound/march.m4a this is left out"),
        (
            &[("art/foe.svg", "<svg viewBox='0 0 9 9'><text>翼</text></svg>".as_bytes())],
            "warning art/foe.svg the game's font has no `翼`",
        ),
        (
            &[("pack - Copy.toml", copy.as_bytes())],
            "error pack - Copy.toml this looks like a copy of pack.toml",
        ),
        (
            &[
                ("a.toml", b"actors = { b = {}, c = {} }"),
                ("a (1).toml", b"actors = { b = {}, c = {} }"),
            ],
            "error a (1).toml this looks like a copy of a.toml",
        ),
        (&[("foes.toml", b"[actor.bat]")], "error foes.toml"),
        (
            &[("art/foe.svg", SVG), ("art/foe.png", &png)],
            "error art/foe.png there are two pictures called `foe`: this and art/foe.svg",
        ),
        (
            &[("images/foe.png", &png)],
            "warning images/foe.png this is left out, since the look `foe` is looked for elsewhere",
        ),
        (
            &[("art/foe.tga", b"x")],
            "warning art/foe.tga this is left out, since .tga pictures can't be read",
        ),
        (
            &[("music/Theme.mp3", b"x")],
            "warning music/Theme.mp3 this is left out, since the sound `theme`",
        ),
        (
            &[("sound/theme.oga", &opus)],
            "warning sound/theme.oga this can't be read as sound: it holds another codec",
        ),
        (
            &[("foes.toml.txt", b"")],
            "warning foes.toml.txt this is left out, since its name ends in .txt",
        ),
        (&[("art/foe.svg", wall.as_bytes())], "warning art/foe.svg `QUJDQUJDQUJD…` is outside"),
    ];
    for (files, expected) in cases {
        let found = findings(files);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?}");
    }
}

#[test]
fn a_picture_that_an_svg_links_to_goes_with_it_if_it_is_in_the_pack() {
    let (sandbox, png) = (Sandbox::new(), sample("art/dot.png"));
    let svg = |link| {
        format!(
            "\n<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><image width='9' height='9' href='{link}'/></svg>"
        )
    };
    sandbox.write("pack/pack.toml", manifest());
    ["pack/parts/my wïng.png", "outside.png"].iter().for_each(|path| sandbox.write(path, &png));
    sandbox.write("pack/art/foe.svg", svg("../parts/my%20w%C3%AFng.png"));
    let report = sandbox.run("wingmate-pack check pack --json").exits(0).json();
    assert_eq!(report["left_out"], serde_json::json!([]));

    sandbox.write("pack/art/foe.svg", svg("../../outside.png"));
    let output = sandbox.run("wingmate-pack check pack").exits(2).stdout;
    assert_has(&output, "art/foe.svg:1: warning: `../../outside.png` is not a picture in the pack");
    assert!(output.ends_with("\n1 warning.\n"), "{output}");
}

#[test]
fn an_empty_value_in_a_pattern_is_0_and_another_engines_element_is_called_that() {
    let sandbox = Sandbox::new();
    let run = |inside: &str| {
        sandbox.write(
            "a.xml",
            format!("<bulletml><action label='top'>{inside}<wait>9</wait></action></bulletml>"),
        );
        sandbox.run("wingmate-pack trace a.xml")
    };
    let fire = |value| {
        run(&format!("<fire><direction type='absolute'>{value}</direction><bullet/></fire>"))
            .exits(0)
            .stdout
    };
    assert!(fire(" ") == fire("0") && fire("0") != fire("1"));
    let log = run("<if><cond>1</cond><then><vanish/></then></if>").exits(2).stderr;
    assert!(
        log.contains("<if> is not standard BulletML, but another engine's")
            && !log.contains("<cond>"),
        "{log}"
    );
}
