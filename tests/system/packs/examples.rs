//! The example games compile cleanly, bots finish them, and the fuzzer passes them.

use crate::support::*;
use wingmate_content::disk::read_whole_folder;
use wingmate_content::{Pack, bot_playtest};
use wingmate_replay::fuzz;
use wingmate_sim::{Ending, Setup, TICKS_PER_SECOND};

fn assert_is_sound(name: &str) {
    let files = read_whole_folder(&repository().join("examples").join(name)).unwrap();
    let pack = Pack::compile(files).unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(pack.warnings, []);
    for players in [1, 4] {
        let trial =
            bot_playtest::play(&pack.rules, Setup::seeded(1), players, 600 * TICKS_PER_SECOND);
        assert!(trial.ending == Some(Ending::Won) && trial.caps.is_empty(), "{players}: {trial:?}");
    }
    let game = fuzz::Game::new(&pack.rules).with_source(&pack.files);
    (0..3).for_each(|seed| _ = game.run_case(seed).unwrap());
}

#[test]
fn the_boss_fight() {
    assert_is_sound("boss");
}

#[test]
fn the_twin_stick_arena() {
    assert_is_sound("arena");
}

#[test]
fn the_quest() {
    assert_is_sound("quest");
}
