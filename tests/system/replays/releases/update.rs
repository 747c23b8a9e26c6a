//! Records what this version's replays lack.

use super::{EXPECTED, RELEASES, SHIPPED_RULES, Users, VERSION};
use super::{line_for, released_versions, replays_in, with_our_rules};
use crate::replays::{taking_over, with_pilots};
use crate::support::*;
use std::fs;
use std::path::Path;
use wingmate_content::{builtin_names, compile_rules};
use wingmate_replay::fuzz::{Focus, Game, Players, Simulation, generate_pack_with};
use wingmate_replay::{Verdict, record_bots, verify};
use wingmate_room::RoomConfig;
use wingmate_sim::{Setup, Stepper, TICKS_PER_SECOND};

const GENERATED: &str = "generated-";
/// How many generated packs are tried for parts that no replay uses yet.
const PACKS_TRIED: u64 = 1000;

/// A replay that still verifies is not recorded again.
pub fn update(root: &Path) -> Result<(), String> {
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
    let replay = with_pilots(&replay, |pilot| pilot.bot = false);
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
