//! Losing, lives, checkpoints, continues and modes.

use crate::support::*;
use wingmate_sim::rules::Id;
use wingmate_sim::*;

const BLOW: &str = "{ hurt = 999, who = 'party' }";

#[test]
fn a_script_can_lose_the_run_after_giving_its_reason() {
    let mut game = Game::in_format_2("", "{ wait = 5 }, { lose = true }");
    assert_eq!(game.run_until(|game| game.world.ending == Some(Ending::Lost)), 6);

    let mut game = Game::in_format_2("", "{ lose = 'The cart is gone' }");
    let banner = game.run(170).world.banner.unwrap();
    assert_eq!(
        (game.rules.texts[banner.title].as_str(), game.world.ending),
        ("The cart is gone", None)
    );
    assert_eq!(game.run(15).world.ending, Some(Ending::Lost));
}

#[test]
fn a_spare_life_brings_a_wreck_back_whole_and_the_last_does_not() {
    let steps = format!("{{ repeat = 'forever', steps = [{{ wait = 50 }}, {BLOW}] }}");
    let mut game = Game::in_format_2("defeat = { lives = 3, respawn = 10 }", &steps);
    assert!(game.run(55).player(ANA).is_down());
    assert_eq!((game.run(10).player(ANA).health, game.player(ANA).spare_lives()), (100, 1));
    let before = game.world.tick;
    let ticks = game.run_until(|game| game.world.ending.is_some());
    assert_eq!(
        (before.plus(ticks), game.player(ANA).hits),
        (Tick(251), 3),
        "a ship that is safe is spared a blow"
    );
}

/// It is lost 30 ticks after a checkpoint, at which the party had 1 coin and 10 points.
fn lost_after_a_checkpoint(defeat: &str) -> Game {
    let gain = "{ add = { coins = 1 } }, { reward = { points = 10 } }";
    let steps = format!(
        "{gain}, {{ checkpoint = true }}, {{ wait = 10 }}, {gain}, {{ set = 'far' }}, {{ spawn = 'a', y = 0.1 }},
        {{ wait = 20 }}, {{ if = 'far', lose = true }}"
    );
    let mut game = Game::in_format_2(
        &format!("variables.coins = 0\nactors.a = {{}}\ndefeat = {{ {defeat} }}"),
        &steps,
    );
    game.run_until(|game| !game.world.choices().is_empty());
    game.run(30);
    game
}

#[test]
fn a_continue_puts_everything_back_as_it_was_at_the_checkpoint() {
    let mut game = lost_after_a_checkpoint("continues = 1");
    assert_eq!((game.variable("coins"), game.flag("far")), (2.0, true));
    game.tap(ANA).run(2);
    assert_eq!((game.variable("coins"), game.flag("far")), (1.0, false));
    assert_eq!((game.player(ANA).score, game.world.actors.len()), (10, 0));
    assert_eq!(game.run(60).world.ending, Some(Ending::Lost), "there was only one");
}

#[test]
fn a_continue_brings_back_the_backdrop_of_its_checkpoint() {
    let steps =
        "{ backdrop = 'dawn' }, { checkpoint = true }, { wait = 10 }, { backdrop = 'dusk' },
        { lose = true }";
    let mut game = Game::in_format_2("defeat.continues = 1", steps);
    let backdrop = |game: &Game| game.world.extras.as_ref().unwrap().backdrops.current.look;
    let dawn = backdrop(game.run(5));
    game.run_until(|game| !game.world.choices().is_empty());
    assert_ne!(backdrop(game.run(30)), dawn);
    assert_eq!(backdrop(game.tap(ANA).run(2)), dawn);
}

#[test]
fn a_continue_can_start_the_score_again() {
    let mut game = lost_after_a_checkpoint("continues = 'unlimited', resets_score = true");
    assert_eq!(game.tap(ANA).run(2).player(ANA).score, 0);
    assert_eq!((game.run(60).world.ending, game.world.choices().len()), (None, 1));
}

#[test]
fn a_party_that_does_not_answer_gives_up() {
    let mut game = lost_after_a_checkpoint("continues = 1");
    assert_eq!([860, 20].map(|ticks| game.run(ticks).world.ending), [None, Some(Ending::Lost)]);
}

#[test]
fn a_mode_has_its_own_stages_and_formulas_can_ask_which_it_is() {
    let pack = pack_with(
        "variables.log = 0
        modes = { story = { play = ['a', 'b'] }, rush = { play = ['c', 'b'] } }
        stages.a.steps = [{ wait = 1 }, { set = { log = 1 } }]
        stages.c.steps = [{ wait = 1 }, { set = { log = 3 } }]
        stages.b.steps = [{ wait = 1 }, { set = { log = 'log * 100 + stage * 10 + rush' } }]",
    );
    let log_of = |mode| {
        let mut game = Game::begin(pack.rules.clone(), Setup { mode, ..Setup::seeded(1) });
        game.run_until(|game| game.world.ending == Some(Ending::Won));
        game.variable("log")
    };
    assert_eq!([None, Some(Id::new(1))].map(log_of), [120.0, 321.0]);
}

fn from_the_boss(from: &str) -> Game {
    let pack = "format = 2
        name = 'test'
        play = 'lair'
        defeat.continues = 1
        ship.weapon = {}
        stages.lair.steps = [{ spawn = 'ogre', y = 0.2 }, { wait = '600s' }]
        [actors.ogre]
        steps = { say = 'Who goes there?' }
        phases = [
            { name = 'one', health = 1, time = '60s' },
            { name = 'two', health = 9, time = '60s' },
        ]";
    Game::compile(files(&[("pack.toml", pack)]), from)
}

#[test]
fn a_start_at_a_phase_skips_the_speech_before_it_and_is_a_checkpoint() {
    assert_eq!(from_the_boss("lair").run(30).speech(), Some("Who goes there?"));
    let mut game = from_the_boss("lair:two");
    game.run(3);
    assert_eq!((game.speech(), game.actor("ogre").full_health), (None, 9));
    game.player_mut(ANA).health = 0;
    assert_eq!((game.run(30).world.choices().len(), game.world.ending), (1, None));
}

#[test]
fn a_phase_that_is_beaten_counts_as_clean_for_those_whom_it_did_not_hit() {
    let mut game = from_the_boss("lair:one").for_two();
    let now = game.run(5).world.clock;
    game.player_mut(BEN).clean_since = now;
    game.player_mut(ANA).clean_since = Tick(0);
    let ogre = game.actor("ogre");
    game.shoot(ogre).shoot(ogre);
    assert_eq!([ANA, BEN].map(|seat| game.player(seat).teamwork().clean_phases), [1, 0]);
}
