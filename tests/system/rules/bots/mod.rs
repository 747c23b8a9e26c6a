//! The bot plays every game from its world and its rules alone.

mod arenas;
mod dodging;
mod escorts;
mod prompts;
mod shooting;
mod skills;
mod wingmates;

use crate::support::*;
use wingmate_bot::Team;
use wingmate_content::bot_playtest::{self, Trial};
use wingmate_content::{compile_rules, find_start};
use wingmate_replay::{Verdict, record_bots, verify};
use wingmate_sim::*;

const WAVE_GAMES: [&str; 3] = ["asteroids", "swarm", "sortie"];

/// A pack of format 2 that begins with the stage `a`. With a `map`, that is called `land`.
fn rules_with(lines: &str, map: Option<&str>) -> Rules {
    let manifest = format!("format = 2\nname = 'test'\n{lines}");
    let manifest =
        if lines.contains("play =") { manifest } else { format!("play = 'a'\n{manifest}") };
    let mut listing = vec![("pack.toml", &*manifest)];
    listing.extend(map.map(|map| ("maps/land.tmx", map)));
    compile_rules(&files(&listing)).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Experts play, and must win within so many seconds.
#[track_caller]
fn win(rules: &Rules, players: usize, seconds: u32) -> Trial {
    let trial = bot_playtest::play(rules, Setup::seeded(1), players, seconds * TICKS_PER_SECOND);
    assert_eq!(trial.ending, Some(Ending::Won), "{players} players: {trial:?}");
    trial
}

fn easy(seed: u64) -> Setup {
    Setup { difficulty: Difficulty::Easy, ..Setup::seeded(seed) }
}

#[test]
fn it_clears_five_waves_of_each_game_on_easy_alone_or_in_a_team() {
    for (game, players, seed) in
        WAVE_GAMES.iter().flat_map(|game| [(game, 1, 1), (game, 1, 2), (game, 1, 3), (game, 4, 4)])
    {
        let rules = &builtin(game).rules;
        let played = bot_playtest::play(rules, in_classic(rules, easy(seed)), players, 3 * 3600);
        assert!(played.wave > 5 && played.caps.is_empty(), "{game}, seed {seed}: {played:?}");
    }
}

#[test]
fn each_game_gets_harder_as_it_goes() {
    for game in WAVE_GAMES {
        // What a wave throws at someone who only watches: its enemies, their speed, and their fire.
        let [early, late] = [0, 11].map(|wave| {
            let rules = &builtin(game).rules;
            let mut game = Game::begin(rules.clone(), in_classic(rules, Setup::seeded(1)));
            game.run(1).protect(ANA).world.actors.clear();
            game.world.wave = wave;
            game.run_until(|game| game.world.wave > wave);
            game.run(200);
            let enemies: Vec<Actor> = game
                .world
                .actors
                .iter()
                .filter(|actor| actor.holds_up_wave(&game.rules))
                .copied()
                .collect();
            let motion: f32 = enemies.iter().map(|enemy| enemy.velocity.length().to_f32()).sum();
            (enemies.len(), motion, game.run(700).fired())
        });
        assert!(
            late.0 > 2 * early.0 && late.1 > 2.0 * early.1 && late.2 > early.2,
            "{game}: {early:?} {late:?}"
        );
    }
}

#[test]
fn each_endless_game_beats_even_a_pair_of_bots_and_sooner_on_hard() {
    for game in WAVE_GAMES {
        let rules = builtin(game).rules.clone();
        let [normal, hard] = [Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
            let waves_reached = |seed| {
                let setup = in_classic(&rules, Setup { difficulty, ..Setup::seeded(seed) });
                let played = bot_playtest::play(&rules, setup, 2, 20 * 3600);
                assert_eq!(played.ending, Some(Ending::Lost), "{game}, seed {seed}: {played:?}");
                played.wave
            };
            (1..=3).map(waves_reached).sum::<u32>()
        });
        assert!(hard < normal, "{game}: {hard} waves on hard, and {normal} on normal");
    }
}

#[test]
fn it_flies_up_to_an_enemy_that_its_shots_fall_short_of() {
    let rules = "ship.weapon = { speed = 10, life = 12 }\nactors.target = { points = 7 }";
    let game = Game::of(rules, "{ spawn = 'target', x = 0.3, y = 0.1 }");
    assert_eq!(bot_playtest::play(&game.rules, game.world.setup, 1, 300).score, 7);
}

#[test]
fn it_fights_a_boss_on_foot_to_the_end_and_never_waits_for_the_clock() {
    let rules = builtin("outpost").rules.clone();
    let start = find_start(&rules, "lair").unwrap();
    for (players, seed) in [1, 2, 4].into_iter().flat_map(|players| [(players, 1), (players, 2)]) {
        let mut game = Game::begin(rules.clone(), Setup { start, ..Setup::seeded(seed) });
        let mut team = Team::of(players);
        let lair = game.world.stage;
        while game.world.stage == lair && game.world.tick < Tick(10 * 3600) {
            let input = team.input(&game.world, &rules);
            input.changes().iter().for_each(|&change| _ = game.send(change));
            game.run(1);
        }
        let beaten = game.count(|event| matches!(event, Event::PhaseEnded { beaten: true, .. }));
        assert_eq!(beaten, 3, "{players} players, seed {seed}");
    }
}

#[test]
fn outpost_is_played_from_opening_to_ending_through_inputs_alone_and_its_replay_verifies() {
    for players in [1, 2] {
        let (replay, world) =
            record_bots(&builtin("outpost"), Setup::seeded(1), players, 20 * 3600);
        assert_eq!(world.ending, Some(Ending::Won), "{players} players, at tick {}", world.tick);
        assert!(
            (13 * 3600..20 * 3600).contains(&world.tick.0),
            "bots read quickly: {}",
            world.tick
        );
        let report = verify(&replay[..]);
        assert_eq!((report.verdict, report.final_hash), (Verdict::Verified, Some(world.hash())));
    }
}
