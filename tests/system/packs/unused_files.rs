//! Only the files that a game uses leave its author's folder.

use crate::support::*;
use std::fs;
use wingmate_content::disk::{Library, read_whole_folder};
use wingmate_content::{Pack, PackFiles, PackSource, builtin_game, builtin_names, compile_rules};
use wingmate_replay::fuzz::generate_pack;
use wingmate_replay::{Playback, record_bots};
use wingmate_sim::Setup;
use wingmate_store::DataDir;

const MANIFEST: &str = "format = 1
    name = 'attic'
    play = 'visit'
    arena.type = 'maps'
    ship.handling = 'walk'";
const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'/>";
const PATTERN: &str =
    "<bulletml><action label='top'><fire><bullet/></fire><wait>9</wait></action></bulletml>";

const USED: [&str; 23] = [
    "art/bat.svg",
    "art/dot.svg",
    "art/looks.toml",
    "art/ship_2.svg",
    "art/spark.svg",
    "bonus.toml",
    "maps/cellar.tmx",
    "maps/hall.png",
    "maps/hall.tmx",
    "maps/hall.tsx",
    "maps/lamp.tx",
    "pack.toml",
    "patterns/drip.xml",
    "rules/bats.toml",
    "rules/drips.toml",
    "rules/key.toml",
    "rules/lever.toml",
    "sound/bell.wav",
    "sound/creak.wav",
    "sound/shot.wav",
    "sound/sounds.toml",
    "sound/theme.wav",
    "visit.toml",
];
const UNUSED: [&str; 14] = [
    "art/bat_2.svg",
    "art/dragon.svg",
    "art/sketch.png",
    "drafts/dragon.toml",
    "drafts/fire.xml",
    "drafts/lair.png",
    "drafts/lair.tmx",
    "drafts/lair.tsx",
    "notes/diary.toml",
    "notes/plan.txt",
    "notes/private.png",
    "notes/spare.xml",
    "sound/hit.wav",
    "sound/memo.wav",
];

fn stored_sample(path: &str) -> Vec<u8> {
    fs::read(repository().join("tests/stored/0.1.0/pack").join(path)).unwrap()
}

fn map(tileset: &str, objects: &str) -> String {
    format!(
        "<map width='2' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' source='{tileset}'/>
        <layer width='2' height='1'><data encoding='csv'>1,1</data></layer>
        <objectgroup>{objects}</objectgroup></map>"
    )
}

fn tileset(image: &str) -> String {
    format!("<tileset tilewidth='16' tileheight='16'><image source='{image}'/></tileset>")
}

/// An author's folder, `packs/attic`, with a file of each kind that is used and one that isn't.
fn attic() -> Sandbox {
    let sandbox = Sandbox::new();
    let write =
        |path: &str, contents: &[u8]| sandbox.write(&format!("packs/attic/{path}"), contents);
    for path in USED.iter().chain(&UNUSED) {
        match path.rsplit_once('.').unwrap().1 {
            "svg" => write(path, PICTURE.as_bytes()),
            "xml" => write(path, PATTERN.as_bytes()),
            "png" => write(path, &stored_sample("maps/tiles.png")),
            "wav" => write(path, &stored_sample("sound/chime.wav")),
            _ => write(path, b"# Dear diary"),
        }
    }
    for (path, text) in [
        ("pack.toml", MANIFEST),
        (
            "visit.toml",
            "stages.visit.steps = [{ go_to = 'hall' }, { sound = 'creak' }, { wait = '1s' },
                { if = ['key', 'pulled'], go_to = 'cellar' }, { wait = '60s' }]",
        ),
        ("bonus.toml", "stages.bonus.steps = []"),
        ("rules/bats.toml", "actors.bat.guns = 'drip'"),
        (
            "rules/drips.toml",
            "guns.drip = { pattern = 'Patterns/Drip.xml', bullet = 'drop' }\nbullets.drop = {}",
        ),
        ("rules/key.toml", "powers.key = {}"),
        ("rules/lever.toml", "scripts.lever.steps = [{ set = 'pulled' }]"),
        (
            "drafts/dragon.toml",
            "actors.dragon.guns = { pattern = 'drafts/fire.xml', bullet = 'ash' }\nbullets.ash = {}",
        ),
        ("maps/hall.tmx", &map("hall.tsx", "<object template='lamp.tx' x='20' y='8'/>")),
        ("maps/cellar.tmx", &map("hall.tsx", "")),
        ("maps/hall.tsx", &tileset("hall.png")),
        ("maps/lamp.tx", "<template><object type='bat'/></template>"),
        ("drafts/lair.tmx", &map("lair.tsx", "<object type='dragon' x='20' y='8'/>")),
        ("drafts/lair.tsx", &tileset("lair.png")),
        ("art/looks.toml", "looks.drop.image = 'dot'\nscenery.hit_look = 'spark'"),
        ("sound/sounds.toml", "effects.gong.file = 'bell'\neffects.hit.layers = []"),
    ] {
        write(path, text.as_bytes());
    }
    sandbox
}

fn paths(files: &PackFiles) -> Vec<&str> {
    files.iter().map(|(path, _)| path).collect()
}

fn only_file_in(sandbox: &Sandbox, folder: &str) -> Vec<u8> {
    let entries: Vec<_> = fs::read_dir(sandbox.path(folder)).unwrap().collect();
    assert_eq!(entries.len(), 1, "in {folder}");
    fs::read(entries[0].as_ref().unwrap().path()).unwrap()
}

fn stored_in(sandbox: &Sandbox, folder: &str) -> PackFiles {
    PackFiles::from_bundle(&only_file_in(sandbox, folder)[8..]).unwrap()
}

#[track_caller]
fn assert_carries_only_used_rules(replay: &[u8]) {
    let rules = Playback::open(replay).unwrap().header.rule_files().unwrap();
    let is_rule = |path: &&str| !["art/", "sound/", ".png"].iter().any(|part| path.contains(part));
    assert_eq!(paths(&rules), USED.into_iter().filter(is_rule).collect::<Vec<_>>());
}

#[test]
fn check_lists_what_is_left_out_and_install_leaves_it_out() {
    let sandbox = attic();
    let report = sandbox.run("wingmate-pack check packs/attic --json").exits(0).json();
    assert_eq!(report["left_out"], serde_json::json!(UNUSED));
    assert_has(
        &sandbox.run("wingmate-pack check packs/attic").exits(0).stdout,
        "\n  notes/private.png\n",
    );

    sandbox.run("wingmate-pack install packs/attic").exits(0);
    let installed = stored_in(&sandbox, "data/packs");
    assert_eq!(paths(&installed), USED);
    assert_eq!(Pack::compile(installed.clone()).unwrap().warnings, []);
    assert_eq!(Pack::used_files(installed.clone()), installed);
}

#[test]
fn a_guest_is_sent_only_what_is_used_and_the_replay_carries_only_that() {
    let hosts = [
        "wingmate host packs/attic --bot --bind 127.0.0.1:0 --invite-file invite --players 2 --ticks 30",
        "--game packs/attic --players 1 --ticks 30",
        "--packs packs --game attic --players 1 --ticks 30",
    ];
    for line in hosts {
        let sandbox = attic();
        let host = if line.starts_with("--") { sandbox.serve(line).0 } else { sandbox.start(line) };
        sandbox.invite();
        let report = "--report guest.json --data-dir guest";
        sandbox.run(&format!("wingmate join @invite --bot {report}")).exits(0);
        host.wait().exits(0);
        assert_eq!(paths(&stored_in(&sandbox, "guest/cache")), USED, "{line}");
        assert_eq!(sandbox.json("guest.json")["desyncs"], 0);
        assert_carries_only_used_rules(&only_file_in(&sandbox, "data/replays"));
        sandbox.run("wingmate-replay verify data/replays").exits(0);
    }
}

#[test]
fn replays_of_playing_alone_and_of_bots_carry_only_what_is_used() {
    let sandbox = attic();
    sandbox.run("wingmate play packs/attic --ticks 30").exits(0);
    sandbox.run("wingmate-replay record packs/attic --ticks 30 -o bots.wmr").exits(0);
    assert_carries_only_used_rules(&only_file_in(&sandbox, "data/replays"));
    assert_carries_only_used_rules(&fs::read(sandbox.path("bots.wmr")).unwrap());
    sandbox.run("wingmate-replay verify data/replays bots.wmr").exits(0);
}

#[test]
fn a_pack_that_was_installed_whole_is_found_by_either_hash_and_passed_on_without_the_rest() {
    let sandbox = attic();
    let library = Library(DataDir(sandbox.path("data")));
    let whole = Pack::compile(read_whole_folder(&sandbox.path("packs/attic")).unwrap()).unwrap();
    library.install(&whole).unwrap();
    let (old_replay, _) = record_bots(&whole, Setup::seeded(1), 1, 30);
    sandbox.write("old.wmr", old_replay);
    sandbox.run("wingmate-replay verify old.wmr").exits(0);

    let (used, loaded) = (library.named("attic").unwrap(), library.load("attic".as_ref()).unwrap());
    assert_eq!((paths(&used), &loaded.files), (USED.into(), &used));
    assert_eq!(format!("{:?}", loaded.rules), format!("{:?}", compile_rules(&used).unwrap()));
    for files in [whole.files, used] {
        assert_eq!(library.find("attic", files.hash()), Some(files));
    }
    sandbox.run("wingmate-pack new again --from attic").exits(0);
    assert!(sandbox.path("again/notes/private.png").exists());
}

#[test]
fn an_unused_pattern_or_map_can_still_be_checked() {
    let sandbox = attic();
    for file in ["notes/spare.xml", "drafts/lair.tmx"] {
        sandbox.run(&format!("wingmate-pack check packs/attic/{file}")).exits(0);
    }
}

#[test]
fn the_built_in_games_use_all_their_files() {
    for files in builtin_names().filter_map(builtin_game) {
        assert_eq!(paths(&Pack::used_files(files.clone())), paths(&files));
    }
}

/// The same game, with each named thing in a file of its own.
fn scattered(mut files: PackFiles) -> PackFiles {
    let rules = files.rules_only();
    for (path, bytes) in rules.iter().filter(|(path, _)| path.ends_with(".toml")) {
        let mut rest: toml::Table = toml::from_slice(bytes).unwrap();
        for kind in ["bullets", "guns", "motions", "actors", "powers", "scripts", "stages"] {
            let Some(toml::Value::Table(things)) = rest.remove(kind) else { continue };
            for (name, thing) in things {
                files
                    .set(&format!("each/{kind}/{name}.toml"), format!("{kind}.'{name}' = {thing}"))
                    .unwrap();
            }
        }
        files.set(path, rest.to_string()).unwrap();
    }
    files
}

#[test]
fn any_game_plays_the_same_without_its_unused_files() {
    let mut left_out = 0;
    for (number, files) in
        builtin_names().filter_map(builtin_game).chain((0..150).map(generate_pack)).enumerate()
    {
        let mut files = scattered(files);
        files.set("maps/walls.png", stored_sample("maps/tiles.png")).unwrap(); // For generated maps.
        let packs =
            [Pack::compile, Pack::compile_used].map(|compile| compile(files.clone()).unwrap());
        left_out += paths(&packs[0].files).len() - paths(&packs[1].files).len();
        let [whole, used] = packs.map(|pack| {
            let end = record_bots(&pack, Setup::seeded(1), 2, 400).1;
            let places: Vec<_> = end.actors.iter().map(|actor| actor.position).collect();
            (end.tick, end.team_score(), end.bullets.count(), places)
        });
        assert_eq!(whole, used, "game {number}");
    }
    assert!(left_out > 300, "{left_out}");
}

#[test]
fn a_file_of_scenes_that_no_backdrop_names_stays_behind_with_its_pictures() {
    let sandbox = Sandbox::new();
    let layer = |look: &str| format!("{{ shape = 'flat', look = '{look}' }}");
    let scene = |name: &str, look| format!("scenes.{name}.layers = [{}]\n", layer(look));
    let manifest = "format = 2\nname = 'tour'\nplay = 'a'\nship.look = 'draft'
        stages.a = { backdrop = 'bay', steps = [{ backdrop = 'dusk' }, { wait = 5 }] }";
    sandbox.write("tour/pack.toml", manifest);
    let bay = format!("{}layers.spare = {}", scene("bay", "sea"), layer("gull"));
    sandbox.write("tour/art/scenes/bay.toml", bay);
    sandbox.write("tour/art/scenes/draft.toml", scene("draft", "secret") + &scene("b", "sun"));
    sandbox.write("tour/art/scenes/dusk.toml", scene("dusk", "sun"));
    for look in ["draft", "gull", "sea", "secret", "sun"] {
        sandbox.write(&format!("tour/art/{look}.svg"), PICTURE);
    }
    let report = sandbox.run("wingmate-pack check tour --json").exits(0).json();
    assert_eq!(report["left_out"], serde_json::json!(["art/scenes/draft.toml", "art/secret.svg"]));
    sandbox.run("wingmate-pack install tour").exits(0);
    let installed = Pack::compile(stored_in(&sandbox, "data/packs")).unwrap();
    assert_eq!(installed.art.scenes.names().collect::<Vec<_>>(), ["bay", "dusk"]);
    assert!(installed.files.get("art/secret.svg").is_none());
}
