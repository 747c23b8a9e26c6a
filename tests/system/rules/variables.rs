//! Variables of the party, a player and an actor; scripts' parameters; and variables in text.

use crate::support::*;
use wingmate_sim::rules::fill_in;
use wingmate_sim::*;

#[test]
fn five_kills_are_counted_with_one_variable_and_shown_in_a_banner() {
    let rules =
        "variables.slain = 0\nship.weapon = {}\nactors.rat.when_killed = { add = { slain = 1 } }";
    let steps = "{ spawn = 'rat', y = 0.1, count = 5, shift = [0.1, 0] }, { until = 'slain >= 3' },
        { banner = '{slain} of 5', subtitle = '{{{5 - slain}}} left' }, { until = 'slain == 5' }, { win = true }";
    let mut game = Game::in_format_2(rules, steps);
    for _ in 0..4 {
        let rat = game.run(2).actor("rat");
        game.shoot(rat);
    }
    let banner = game.run(2).world.banner.unwrap();
    let mut values = game.world.extras.as_ref().unwrap().variables.in_banner.iter();
    let lines = [banner.title, banner.subtitle.unwrap()];
    assert_eq!(lines.map(|it| fill_in(&game.rules.texts[it], &mut values)), ["3 of 5", "{2} left"]);
    let last = game.actor("rat");
    assert_eq!(
        (game.world.ending, game.shoot(last).run(1).world.ending),
        (None, Some(Ending::Won))
    );
}

#[test]
fn each_player_has_their_own_and_a_kill_counts_for_the_killer() {
    let rules = "variables = { xp = { of = 'player', start = 'seat * 10' }, sum = 0 }
        ship.weapon = {}
        difficulty.health_per_player = 0
        actors.rat.when_killed = [{ add = { xp = 3 } }, { set = { sum = 'total(xp)' } }]";
    let mut game = Game::in_format_2(rules, "{ spawn = 'rat', y = 0.1 }").for_two();
    let rat = game.run(1).actor("rat");
    game.shoot(rat);
    assert_eq!([ANA, BEN].map(|it| game.variable_in(Row::Player(it), "xp")), [13.0, 20.0]);
    assert_eq!(game.variable("sum"), 33.0);
}

#[test]
fn each_actor_has_its_own_which_outlast_it_for_its_last_script() {
    let rules = "variables = { size = { of = 'actor', start = 1 }, loot = 0 }
        [actors.slime]
        steps = [{ wait = 'size * 10' }, { add = { size = 100 } }, { end = 'explode' }]
        when_killed = [{ wait = 2 }, { add = { loot = 'size' } }]";
    let steps =
        "{ spawn = 'slime', y = 0.1 }, { spawn = 'slime', y = 0.1, variables = { size = 2 } }";
    let mut game = Game::in_format_2(rules, steps);
    assert_eq!([15, 10].map(|ticks| game.run(ticks).variable("loot")), [101.0, 203.0]);
}

#[test]
fn a_variable_keeps_to_its_bounds_and_values_in_one_step_are_set_together() {
    let rules =
        "variables = { fuel = { start = 5, min = 0, max = 'tank' }, tank = 8, a = 1, b = 2 }";
    let steps = "{ add = { fuel = 9 } }, { wait = 1 }, { add = { fuel = -99 } }, { set = { a = 'b', b = 'a', tank = true } }";
    let mut game = Game::in_format_2(rules, steps);
    assert_eq!([1, 1].map(|ticks| game.run(ticks).variable("fuel")), [8.0, 0.0]);
    assert_eq!(["a", "b", "tank"].map(|it| game.variable(it)), [2.0, 1.0, 1.0]);
}

#[test]
fn a_script_takes_parameters_and_keeps_them_across_its_own_calls() {
    let rules = "variables.log = 0
        scripts.note = { params = { digit = 9 }, steps = { set = { log = 'log * 10 + digit' } } }
        [scripts.twice]
        params = ['digit']
        steps = [{ call = 'note', with = { digit = 'digit + 1' } }, { wait = 1 }, { set = { log = 'log * 10 + digit' } }]";
    let steps = "{ call = 'twice', with = { digit = 3 } }, { call = 'note' }";
    assert_eq!(Game::in_format_2(rules, steps).run(5).variable("log"), 439.0);
}

#[test]
fn a_reward_goes_to_one_player_or_to_all() {
    let steps = "{ each_player = { reward = { points = 'seat' } } }, { reward = { points = 100 } },
        { each_player = { if = 'seat == 2', reward = { points = 1000 }, who = 'party' } }";
    let mut game = Game::in_format_2("", steps).for_two();
    game.run(1);
    assert_eq!([ANA, BEN].map(|it| game.player(it).score), [1101, 1102]);
}

#[test]
fn a_gauge_is_the_partys_unless_it_asks_about_a_player() {
    let rules = "variables = { gold = 4, xp = { of = 'player', start = 'seat' } }
        panel = [{ title = 'Gold', text = '{gold + total(xp)}' }, { title = 'Level', meter = 'xp / 4' }]";
    let mut game = Game::in_format_2(rules, "").for_two();
    let (Game { world, rules, .. }, second) = (&*game.run(1), Some(BEN));
    let [gold, level] = &rules.panel[..] else { panic!() };
    assert_eq!((gold.is_personal, level.is_personal), (false, true));
    assert_eq!(world.values_of(&gold.text.values, None, rules), [7]);
    assert_eq!(world.values_of(level.meter.as_slice(), second, rules), [0.5]);
}
