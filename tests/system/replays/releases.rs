//! What each release leaves behind: the hashes of its rules, and replays that must verify for ever.
//! `UPDATE_RELEASE=1 scripts/test releases` brings this version's up to date, and no other's.

use crate::support::*;
use std::fs;
use std::path::Path;
use wingmate_content::{builtin_game, builtin_names, compile_rules};
use wingmate_replay::fuzz::{Game, generate_pack};
use wingmate_replay::{Verdict, record_bots, verify};
use wingmate_sim::Setup;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MEND: &str =
    "if this version is not released yet, run: UPDATE_RELEASE=1 scripts/test releases";
const GENERATED_PACKS: u64 = 6;

fn is_updating() -> bool {
    std::env::var_os("UPDATE_RELEASE").is_some()
}

#[test]
fn the_list_of_shipped_rules_has_the_built_in_games_as_they_are() {
    let path = repository().join("crates/replay/shipped-rules.txt");
    let listed = fs::read_to_string(&path).unwrap();
    let others = listed.lines().filter(|line| line.split(' ').next() != Some(VERSION));
    let ours = builtin_names().map(|name| {
        format!("{VERSION} {name} {}", builtin_game(name).unwrap().rules_only().hash())
    });
    let wanted: String = others.map(String::from).chain(ours).map(|line| line + "\n").collect();
    if is_updating() && listed != wanted {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == wanted, "a game's rules have changed; {MEND}");
}

#[test]
fn released_replays_keep_verifying() {
    let releases = repository().join("tests/releases");
    if is_updating() {
        record_what_is_stale(&releases.join(VERSION));
    }
    assert!(releases.join(VERSION).is_dir(), "this version has no replays; {MEND}");
    for entry in walkdir::WalkDir::new(&releases).min_depth(2) {
        let path = entry.unwrap().into_path();
        let report = verify(&fs::read(&path).unwrap()[..]);
        assert!(
            matches!(report.verdict, Verdict::Verified | Verdict::VerifiedOutcomes),
            "{} is {:?} at tick {}. Make the change a pack option; or {MEND}",
            path.display(),
            report.verdict,
            report.ticks
        );
    }
}

fn record_what_is_stale(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let refresh = |name: &str, record: &dyn Fn() -> Vec<u8>| {
        let path = folder.join(format!("{name}.wmr"));
        if !fs::read(&path).is_ok_and(|old| verify(&old[..]).verdict == Verdict::Verified) {
            fs::write(path, record()).unwrap();
        }
    };
    for name in builtin_names() {
        refresh(name, &|| record_bots(&builtin(name), Setup::seeded(1), 2, 3600).0);
    }
    for seed in 0..GENERATED_PACKS {
        refresh(&format!("generated-{seed}"), &|| {
            let files = generate_pack(seed);
            let rules = compile_rules(&files).unwrap();
            let game = Game::new(&rules).with_source(&files);
            game.record(seed, &game.run_case(seed).unwrap().0).unwrap()
        });
    }
}
