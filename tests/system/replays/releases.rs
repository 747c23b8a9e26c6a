//! What each release leaves behind: the hashes of its rules, and replays that must verify for ever.
//! `UPDATE_RELEASE=1 scripts/test releases` brings this version's up to date, until it is released.

use super::parts::{Part, Run, all_parts, declared_parts};
use super::{rewritten, taking_over};
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use walkdir::WalkDir;
use wingmate_content::{builtin_game, builtin_names, compile_rules};
use wingmate_replay::fuzz::{Focus, Game, Players, Simulation, generate_pack_with};
use wingmate_replay::{Chunk, Report, Summary, Verdict, record_bots, verify};
use wingmate_room::RoomConfig;
use wingmate_sim::{STATE_REVISION, Setup, Stepper, TICKS_PER_SECOND};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RELEASES: &str = "tests/releases";
const SHIPPED_RULES: &str = "crates/replay/shipped-rules.txt";
/// In each version's folder: a line for each replay.
const EXPECTED: &str = "expected.txt";
/// Beside the versions' folders: for each part, a replay that uses it. Looking for one is slow.
const USERS: &str = "parts.txt";
const UPDATE: &str = "run `UPDATE_RELEASE=1 scripts/test releases`";
const GENERATED: &str = "generated-";
/// How many generated packs are tried for parts that no replay uses yet.
const PACKS_TRIED: u64 = 1000;

/// The repository, once it has been updated if that was asked for.
static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    if std::env::var_os("UPDATE_RELEASE").is_some() {
        update(&repository()).unwrap();
    }
    repository()
});

#[test]
fn the_list_of_shipped_rules_has_the_built_in_games_as_they_are() {
    let listed = fs::read_to_string(ROOT.join(SHIPPED_RULES)).unwrap();
    assert!(listed == with_our_rules(&listed), "a game's rules have changed: {UPDATE}");
}

#[test]
fn released_replays_verify_hash_for_hash() {
    let releases = ROOT.join(RELEASES);
    for version in released_versions(&ROOT).iter().map(String::as_str).chain([VERSION]) {
        assert!(
            releases.join(version).is_dir(),
            "{version} has no replays; if it is new, {UPDATE}"
        );
    }
    let folders = fs::read_dir(&releases).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        let expected = fs::read_to_string(folder.join(EXPECTED)).unwrap();
        let listed: Vec<_> = expected.lines().filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(replays_in(&folder), listed, "in {}", folder.display());
        for (name, line) in listed.iter().zip(expected.lines()) {
            let replay = fs::read(folder.join(name)).unwrap();
            let mut found = line_for(name, &verify(&replay[..]));
            // Its hashes are of another layout, so its outcomes are all that can be checked.
            if Summary::read(&replay[..]).unwrap().state_revision < STATE_REVISION {
                let [old_hash, hash] = [line, &found].map(|it| it.rsplit(' ').next().unwrap());
                found = found.replace(hash, old_hash).replace("verified-outcomes", "verified");
            }
            let folder = folder.display();
            assert_eq!(found, line, "play has changed in {folder}: see CONTRIBUTING.md, Formats");
        }
    }
}

#[test]
fn between_them_the_replays_use_every_part_of_the_engine() {
    let unused: Vec<_> = Users::as_listed(&ROOT).unused.into_iter().map(|it| it.name).collect();
    assert!(
        unused.is_empty(),
        "no replay uses {unused:?}: {UPDATE}. If that was done, see CONTRIBUTING.md, Adding a part"
    );
}

#[test]
fn a_part_that_the_run_never_comes_to_is_not_used() {
    let steps = "[{ wave = true }, { wait = 100 }, { banner = 'Late' }, { wait = 100 }]";
    let manifest = format!("{HEAD}stages.test.steps = {steps}");
    let pack = wingmate_content::Pack::compile(files(&[("pack.toml", &manifest)])).unwrap();
    let uses = |ticks, name: &str| {
        let run = Run::of(&record_bots(&pack, Setup::seeded(1), 1, ticks).0);
        all_parts().iter().find(|part| part.name == name).unwrap().is_used_by(&run)
    };
    assert!(uses(50, "step Wave") && !uses(50, "step Banner") && uses(150, "step Banner"));
}

#[test]
fn a_declared_part_is_used_only_if_play_depends_on_it() {
    let manifest = "format = 2\nname = 'test'\nplay = 'test'
        variables = { kills = 0 }
        bullets.unfired = { laser = { width = 9 } }
        actors.post = { motion = { type = 'ride', fall = 'kills' }, health = '1 + kills' }
        stages.test.steps = [
            { spawn = 'post', x = 0.1, y = 0.1 }, { wait = 100 }, { add = { kills = 'max(1, rank)' } },
            { heal = 5, who = 'party', if = 'rand > 2' }, { wait = 'random(50, 90)' },
        ]";
    let pack = wingmate_content::Pack::compile(files(&[("pack.toml", manifest)])).unwrap();
    let [early, late] = [50, 300].map(|ticks| {
        let run = Run::of(&record_bots(&pack, Setup::seeded(1), 1, ticks).0);
        let used = declared_parts().into_iter().filter(|part| part.is_used_by(&run));
        BTreeSet::from_iter(used.map(|part| part.name))
    });
    for part in ["key world.add", "formulas in flow", "function max", "function random"] {
        assert!(late.contains(part) && !early.contains(part), "{part}: {early:?}, {late:?}");
    }
    for part in ["key bullet.laser", "key laser.width", "key directing.heal", "name rank"] {
        assert!(!late.contains(part), "{part}");
    }
}

#[test]
fn a_released_version_is_never_updated() {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{RELEASES}/released.txt"), format!("0.0.1\n{VERSION}\n"));
    sandbox.write(SHIPPED_RULES, "");
    assert_has(&update(&sandbox.path("")).unwrap_err(), "has been released");
    assert!(sandbox.read(SHIPPED_RULES).is_empty());
    assert!(!sandbox.path(RELEASES).join(VERSION).exists());
}

fn released_versions(root: &Path) -> Vec<String> {
    let list = fs::read_to_string(root.join(RELEASES).join("released.txt")).unwrap();
    list.lines().filter(|line| !line.starts_with('#')).map(|line| line.trim().into()).collect()
}

fn with_our_rules(listed: &str) -> String {
    let others = listed.lines().filter(|line| line.split(' ').next() != Some(VERSION));
    let ours = builtin_names().map(|name| {
        format!("{VERSION} {name} {}", builtin_game(name).unwrap().rules_only().hash())
    });
    others.map(String::from).chain(ours).map(|line| line + "\n").collect()
}

/// Their paths from `folder`, in order.
fn replays_in(folder: &Path) -> Vec<String> {
    let paths = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    let names = paths.map(|path| path.strip_prefix(folder).unwrap().display().to_string());
    names.filter(|name| name.ends_with(".wmr")).map(|name| name.replace('\\', "/")).collect()
}

fn line_for(name: &str, report: &Report) -> String {
    let Report { verdict, ticks, score: Some(score), final_hash: Some(hash), .. } = report else {
        panic!("{name} can't be played: {:?}", report.error);
    };
    format!("{name} {verdict} ticks {ticks} score {score} hash {hash}")
}

/// Which replay uses each part.
struct Users {
    /// By the part's name, the replay's path among the releases.
    found: BTreeMap<String, String>,
    unused: Vec<Part>,
}

impl Users {
    /// As much of the list as is true.
    fn as_listed(root: &Path) -> Users {
        let releases = root.join(RELEASES);
        let list = fs::read_to_string(releases.join(USERS)).unwrap_or_default();
        let listed: BTreeSet<_> = list.lines().filter_map(|line| line.rsplit_once(": ")).collect();
        let mut users = Users { found: BTreeMap::new(), unused: all_parts() };
        for name in replays_in(&releases) {
            if listed.iter().any(|&(_, user)| user == name) {
                let replay = fs::read(releases.join(&name)).unwrap();
                users.credit(&name, &replay, |part| listed.contains(&(part, name.as_str())), 1);
            }
        }
        users
    }

    /// Credits the replay with the sought parts that it uses and that had no user, if there are at
    /// `least` so many. Returns whether there were.
    fn credit(
        &mut self,
        name: &str,
        replay: &[u8],
        is_sought: impl Fn(&str) -> bool,
        least: usize,
    ) -> bool {
        let run = Run::of(replay);
        let used = self.unused.iter().filter(|it| is_sought(&it.name) && it.is_used_by(&run));
        let used: Vec<_> = used.map(|part| (part.name.clone(), name.to_owned())).collect();
        let is_enough = used.len() >= least.max(1);
        if is_enough {
            self.found.extend(used);
            self.unused.retain(|part| !self.found.contains_key(&part.name));
        }
        is_enough
    }

    fn save(&self, root: &Path) {
        let list = self.found.iter().map(|(part, name)| format!("{part}: {name}\n"));
        fs::write(root.join(RELEASES).join(USERS), list.collect::<String>()).unwrap();
    }

    fn focus(&self) -> Focus {
        let each = self.unused.iter().map(|part| &part.focus);
        Focus {
            keys: each.clone().flat_map(|it| it.keys.clone()).collect(),
            names: each.flat_map(|it| it.names.clone()).collect(),
        }
    }
}

/// A replay that still verifies is not recorded again.
fn update(root: &Path) -> Result<(), String> {
    if released_versions(root).iter().any(|version| version == VERSION) {
        return Err(format!("{VERSION} has been released: raise the version in Cargo.toml"));
    }
    let listed = fs::read_to_string(root.join(SHIPPED_RULES)).unwrap();
    if listed != with_our_rules(&listed) {
        fs::write(root.join(SHIPPED_RULES), with_our_rules(&listed)).unwrap();
    }

    let folder = root.join(RELEASES).join(VERSION);
    fs::create_dir_all(&folder).unwrap();
    for path in replays_in(&folder).into_iter().map(|name| folder.join(name)) {
        let verdict = verify(&fs::read(&path).unwrap()[..]).verdict;
        if !matches!(verdict, Verdict::Verified | Verdict::Unfinished) {
            fs::remove_file(path).unwrap();
        }
    }
    let users = record_what_is_missing(root);

    let mut lines = String::new();
    for name in replays_in(&folder) {
        let is_user = users.found.values().any(|user| *user == format!("{VERSION}/{name}"));
        if name.starts_with(GENERATED) && !is_user {
            fs::remove_file(folder.join(name)).unwrap();
        } else {
            lines += &(line_for(&name, &verify(&fs::read(folder.join(&name)).unwrap()[..])) + "\n");
        }
    }
    fs::write(folder.join(EXPECTED), lines).unwrap();
    Ok(())
}

/// Each built-in game, and then whatever uses a part that no release's replay does.
fn record_what_is_missing(root: &Path) -> Users {
    let releases = root.join(RELEASES);
    let free_name =
        |name: &str| Some(format!("{VERSION}/{name}.wmr")).filter(|it| !releases.join(it).exists());
    for game in builtin_names() {
        if let Some(name) = free_name(game) {
            let replay = record_bots(&builtin(game), Setup::seeded(1), 2, 3600).0;
            fs::write(releases.join(name), replay).unwrap();
        }
    }
    let mut users = Users::as_listed(root);
    for name in replays_in(&releases) {
        // The games' replays are recorded again as the games change, so no part rests on them.
        let is_lasting = builtin_names().all(|game| name != format!("{VERSION}/{game}.wmr"));
        if is_lasting && !users.unused.is_empty() {
            users.credit(&name, &fs::read(releases.join(&name)).unwrap(), |_| true, 1);
        }
    }
    users.save(root);
    let offer = |users: &mut Users, name: &str, record: &dyn Fn() -> Vec<u8>, least| {
        let Some(name) = free_name(name).filter(|_| !users.unused.is_empty()) else { return false };
        let replay = record();
        let is_kept = users.credit(&name, &replay, |_| true, least);
        if is_kept {
            let unused = Vec::from_iter(users.unused.iter().take(8).map(|part| &part.name));
            eprintln!("recorded {name}; {} parts are left: {unused:?}", users.unused.len());
            fs::create_dir_all(releases.join(&name).parent().unwrap()).unwrap();
            fs::write(releases.join(name), replay).unwrap();
            users.save(root);
        }
        is_kept
    };
    offer(&mut users, "taken-over", &taken_over, 1);
    // It is kept apart, so that `verify` passes all that is beside the games.
    offer(&mut users, "unfinished/online", &unfinished, 1);
    let mut misses = 0;
    for seed in 0..PACKS_TRIED {
        // So that there are few replays, each must bring a fair share of what is left.
        let (least, focus) = (users.unused.len() / (8 + 4 * misses), users.focus());
        let is_kept =
            offer(&mut users, &format!("{GENERATED}{seed}"), &|| generated(seed, &focus), least);
        misses = if is_kept { 0 } else { misses + 1 };
    }
    users
}

fn online(config: RoomConfig) -> Scenario {
    let mut game = Scenario::new(config, 150);
    game.join(&["Ana"]);
    game.join(&["Žofie 翼"]);
    game.run_for(12.0);
    game
}

fn taken_over() -> Vec<u8> {
    let mut game = online(taking_over::room_for(2).0);
    game.finish();
    game.replay
}

/// It stops partway through a chunk. Its pilots are marked as people, as no other's are.
fn unfinished() -> Vec<u8> {
    let replay = online(RoomConfig { start_with: Some(2), ..room_config(builtin("swarm")) }).replay;
    let replay = rewritten(&replay, |chunk| {
        if let Chunk::Pilot(pilot) = chunk {
            pilot.bot = false;
        }
    });
    replay[..replay.len() - 20].to_vec()
}

/// At most half a minute of the fuzzer's case.
fn generated(seed: u64, focus: &Focus) -> Vec<u8> {
    let files = generate_pack_with(seed, focus);
    let rules = compile_rules(&files).unwrap();
    let (game, mut players) = (Game::new(&rules).with_source(&files), Players::new(seed));
    let (mut world, mut stepper) = (game.start(seed), Stepper::default());
    let inputs = (0..30 * TICKS_PER_SECOND).map_while(|_| {
        players.input(&world, &rules).inspect(|input| game.step(&mut world, input, &mut stepper))
    });
    game.record(seed, &inputs.collect::<Vec<_>>()).unwrap()
}
