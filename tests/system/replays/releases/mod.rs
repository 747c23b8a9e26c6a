//! What each release leaves behind: the hashes of its rules, and replays that must verify for ever.
//! `UPDATE_RELEASE=1 scripts/test releases` brings this version's up to date, until it is released.

mod update;
mod users;

use super::parts::{Run, all_parts, declared_parts};
use crate::support::*;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use update::update;
use users::Users;
use walkdir::WalkDir;
use wingmate_content::{builtin_game, builtin_names};
use wingmate_replay::{Report, Summary, record_bots, verify};
use wingmate_sim::{STATE_REVISION, Setup};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RELEASES: &str = "tests/releases";
const SHIPPED_RULES: &str = "crates/replay/shipped-rules.txt";
/// In each version's folder: a line for each replay.
const EXPECTED: &str = "expected.txt";
const UPDATE: &str = "run `UPDATE_RELEASE=1 scripts/test releases`";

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
    let pack = pack_of(&manifest);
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
    let pack = pack_of(manifest);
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
