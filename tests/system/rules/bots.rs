//! The bot plays every game from its world and its rules alone.

use crate::support::*;
use wingmate_content::trial;
use wingmate_replay::{Verdict, record_bots, verify};
use wingmate_sim::*;

const WAVE_GAMES: [&str; 3] = ["asteroids", "swarm", "sortie"];

fn easy(seed: u64) -> Setup {
    Setup { difficulty: Difficulty::Easy, ..Setup::seeded(seed) }
}

#[test]
fn it_clears_five_waves_of_each_game_on_easy_alone_or_in_a_team() {
    for (game, players, seed) in
        WAVE_GAMES.iter().flat_map(|game| [(game, 1, 1), (game, 1, 2), (game, 1, 3), (game, 4, 4)])
    {
        let played = trial::play(&builtin(game).rules, easy(seed), players, 3 * 3600);
        assert!(played.wave > 5 && played.caps.is_empty(), "{game}, seed {seed}: {played:?}");
    }
}

#[test]
fn each_game_gets_harder_as_it_goes() {
    for game in WAVE_GAMES {
        // What a wave throws at someone who only watches: its enemies, their speed, and their fire.
        let [early, late] = [0, 11].map(|wave| {
            let mut game = Game::builtin(game);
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
fn outpost_is_played_from_opening_to_ending_through_inputs_alone_and_its_replay_verifies() {
    for players in [1, 2] {
        let (replay, world) =
            record_bots(&builtin("outpost"), Setup::seeded(1), players, 20 * 3600);
        assert_eq!(world.ending, Some(Ending::Won), "{players} players, at tick {}", world.tick);
        let report = verify(&replay[..]);
        assert_eq!((report.verdict, report.final_hash), (Verdict::Verified, Some(world.hash())));
    }
}
