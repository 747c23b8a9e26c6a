//! The fuzzer passes what is sound, and reaches what it says it does.

use super::parts::*;
use crate::support::*;
use std::collections::BTreeSet;
use wingmate_content::{PackFiles, builtin_game, builtin_names, compile_rules};
use wingmate_replay::fuzz::{Coverage, Game, PackTree, declared_tables, generate_pack};

fn fuzzed(files: &PackFiles, seeds: impl IntoIterator<Item = u64>) -> Coverage {
    let rules = compile_rules(files).unwrap();
    let game = Game::new(&rules).with_source(files).allowing_ships_anywhere();
    let cases = seeds.into_iter().map(|seed| game.run_case(seed).unwrap().1);
    cases.fold(Coverage::default(), Coverage::merge)
}

#[test]
fn it_finds_nothing_in_the_built_in_games_and_reaches_bosses_and_cutscenes() {
    let games = builtin_names().map(|name| fuzzed(&builtin_game(name).unwrap(), 0..6));
    let all = games.inspect(|game| assert!(game.ticks > 2500, "{game}"));
    let all = all.fold(Coverage::default(), Coverage::merge);
    for count in ["late_starts", "joins", "leaves", "boss_ticks", "cutscene_ticks"] {
        assert!(all.counts[count] > 0, "no {count}");
    }
    let checks = Vec::from_iter(all.engine["checks"].iter().cloned()).join(", ");
    for check in ["second run", "restored", "rollbacks", "other runs", "recorded"] {
        assert_has(&checks, check);
    }
}

#[test]
fn coverage_names_what_was_missed() {
    let rules = "actors = { seen = {}, unseen = {}, unplaced = {} }\nstages.test.steps = [{ spawn = 'seen', y = 0.5 }, { wait = '900s' }, { spawn = 'unseen', y = 0.5 }]";
    let coverage = fuzzed(&files(&[("pack.toml", &format!("{HEAD}{rules}"))]), 0..2);
    assert_has(&coverage.to_string(), "actors: 1 of 2; missed unseen");
}

#[test]
fn its_players_choose_ships_and_modes_and_answer_prompts() {
    let manifest = "format = 2\nname = 'test'\nplay = 'test'
        ship = { aims = true }
        ships = { dart = {}, barge = {} }
        modes = { arcade = {}, endless = {} }
        defeat = { continues = 1 }
        bullets = { ray = { laser = {} }, spare = { laser = {} } }
        actors.turret = { health = 'none', guns = { form = 'aimed', bullet = 'ray' } }
        stages.test.steps = [
            { ask = 'Which way?', options = [{ text = 'Left' }, { text = 'Right' }, { text = 'Up', needs = '1 > 2' }] },
            { spawn = 'turret', y = 0.2 }, { wait = 90 }, { lose = true }, { wait = 600 },
        ]";
    let coverage = fuzzed(&files(&[("pack.toml", manifest)]), 0..8);
    let text = coverage.to_string();
    for line in
        ["ships: 2 of 2", "modes: 2 of 2", "lasers: 1 of 2; missed spare", "missed \"Up\"\n"]
    {
        assert_has(&text, line);
    }
    for count in ["prompt_ticks", "continues", "aiming_ticks", "laser_ticks"] {
        assert!(coverage.counts[count] > 0, "no {count}");
    }
}

#[test]
fn generated_packs_are_of_both_formats_and_hold_every_declared_key() {
    let mut missing: Vec<_> = (declared_tables(|_| true).into_iter())
        .flat_map(|table| table.keys.iter().map(move |key| (table.name, key)))
        .filter(|(_, key)| key.since > 1)
        .collect();
    for seed in 0..400 {
        let files = generate_pack(seed);
        let manifest: toml::Table = toml::from_slice(files.get("pack.toml").unwrap().1).unwrap();
        assert_eq!(manifest["format"].as_integer(), Some(1 + seed as i64 % 2));
        let tree = PackTree::read(&files).unwrap();
        missing.retain(|(_, key)| !tree.any(|node| node.is_under(key)));
        if missing.is_empty() {
            return;
        }
    }
    panic!("{:?}", Vec::from_iter(missing.iter().map(|(table, key)| (table, key.name))));
}

#[test]
fn generated_packs_compile_and_repeat() {
    for seed in 0..200 {
        let files = generate_pack(seed);
        assert!(files == generate_pack(seed) && files != generate_pack(seed + 1));
        compile_rules(&files).unwrap_or_else(|problems| panic!("seed {seed}: {problems}"));
    }
}

#[test]
fn generated_packs_use_every_part_of_the_engine() {
    let packs = (0..24).map(|seed| fuzzed(&generate_pack(seed), [seed]));
    let all = packs.fold(Coverage::default(), Coverage::merge);
    let mut missing = BTreeSet::new();
    for (kind, parts) in [
        ("arena", ARENAS),
        ("handling", HANDLINGS),
        ("motion", MOTIONS),
        ("edge", EDGES),
        ("pattern", OPS),
        ("step", COMMANDS),
        ("step", DIRECTIONS),
    ] {
        missing.extend(parts.iter().map(|part| format!("{kind} {part}")));
    }
    missing.remove("step Direct"); // Each is listed by its direction.
    assert_eq!(&missing - &all.engine["parts"], BTreeSet::new());
    for event in ["Spoke", "Travelled", "PhaseEnded", "Collected", "Killed", "CapReached"] {
        assert!(all.engine["events"].contains(event), "no {event}");
    }
}
