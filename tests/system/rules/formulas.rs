//! The one grammar of conditions and formulas, and what it can ask about the world.

use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "
    variables = { answer = 0, two = 2, zero = 0 }
    constants.dozen = 12
    formulas = { four = 'two * two', big = 'four + dozen' }
    ship.start = [0.5, 0.5]
    actors.post = { health = 8, touch_damage = 0 }";

/// On the eleventh tick, with `tower` 160 pixels above the ship and another post beside that.
fn value_of(formula: &str) -> f64 {
    let steps = format!(
        "{{ spawn = 'post', name = 'tower', y = 0.5, offset = [0, -160] }}, {{ spawn = 'post', x = 0.25, y = 0.25 }},
        {{ hurt = 2, who = 'tower' }}, {{ reward = {{ points = 70 }} }}, {{ set = 'lit' }}, {{ wait = 10 }},
        {{ set = {{ answer = '{formula}' }} }}"
    );
    Game::in_format_2(RULES, &steps).run(11).variable("answer")
}

#[track_caller]
fn assert_values(cases: &[(&str, f64)]) {
    for &(formula, expected) in cases {
        let found = value_of(formula);
        assert!((found - expected).abs() < 0.001, "`{formula}` is {found}, not {expected}");
    }
}

#[test]
fn operators_bind_as_in_arithmetic() {
    assert_values(&[
        ("1 + two * 3", 7.0),
        ("(1 + two) * 3", 9.0),
        ("10 - two - 3", 5.0),
        ("dozen / two / 3", 2.0),
        ("7 % two", 1.0),
        ("-two ^ 2", -4.0),
        ("two ^ 3 ^ 2", 512.0),
        ("two + 1 == 3", 1.0),
        ("two != 2", 0.0),
        ("two >= 2 and two <= 2 and not two < 2", 1.0),
        ("two or zero and zero", 1.0),
        ("not zero and zero", 0.0),
        ("lit and true and not false", 1.0),
        ("two * 1.5s", 180.0),
        ("TWO+Dozen", 14.0),
        ("two / zero", 0.0),
        ("2 * big", 32.0),
    ]);
}

#[test]
fn functions_give_the_usual_values_with_angles_in_degrees() {
    assert_values(&[
        ("abs(-two)", 2.0),
        ("floor(-two / 3)", -1.0),
        ("ceil(two / 3)", 1.0),
        ("round(two * 1.3)", 3.0),
        ("sqrt(two * 8)", 4.0),
        ("sqrt(-two)", 0.0),
        ("sin(two * 15)", 0.5),
        ("cos(two * 90)", -1.0),
        ("min(5, two, 3)", 2.0),
        ("max(5, two, 3)", 5.0),
        ("clamp(two, 3, 9)", 3.0),
        ("if(zero, 4, 5)", 5.0),
        ("floor(random(7, 8))", 7.0),
    ]);
}

#[test]
fn a_formula_can_ask_about_the_world() {
    assert_values(&[
        ("tower.health", 6.0),
        ("tower.health / tower.full_health", 0.75),
        ("tower.x", 0.5),
        ("tower.y * 480", 80.0),
        ("tower.age", 10.0),
        ("tower.alive", 1.0),
        ("player.health", 100.0),
        ("distance(player, tower)", 160.0),
        ("direction(tower, player)", 180.0),
        ("count(post)", 2.0),
        ("enemies", 2.0),
        ("score", 70.0),
        ("time", 10.0),
        ("players + stage + rank", 2.5),
        ("practice", 0.0),
    ]);
}

#[test]
fn a_formula_stands_for_a_number_and_is_worked_out_when_that_is_used() {
    let rules = "variables.heat = 1
        bullets.dot = {}
        [actors.drone]
        health = 'heat * 5'
        points = 'heat * 100'
        motion = { type = 'fly', speed = 'heat' }
        guns = { form = 'ring', bullet = 'dot', count = 'heat * 4', every = 20 }";
    let steps = "{ spawn = 'drone', x = 'heat / 10', y = 0.1 }, { wait = 'heat * 10' }, { set = { heat = 3 } }";
    let mut game = Game::in_format_2(rules, steps);
    let early = game.run(10).actor("drone");
    assert_near(early.position, (64.0, 58.0));
    assert_eq!((early.health, game.fired()), (5, 4));
    assert_near(game.run(20).actor("drone").velocity, (0.0, 3.0));
    assert_eq!((game.actor("drone").health, game.fired()), (5, 16));
}

#[test]
fn a_formula_is_held_to_its_keys_range() {
    let reaches = ["-huge", "huge"].map(|reach| {
        let rules = format!("variables.huge = 1000000\nship.revive_reach = '{reach}'");
        let mut game = Game::in_format_2(&rules, "");
        game.run(1).player(ANA).loadout.unwrap().revive_reach.to_f32()
    });
    assert_eq!(reaches, [0.0, 4096.0]);
}

#[test]
fn a_while_loop_tests_before_each_round_and_else_runs_otherwise() {
    let steps = "{ while = 'n < 5', steps = [
        { if = 'n % 2 == 0', add = { evens = 1 }, else = { add = { odds = 1 } } }, { add = { n = 1 } }, { wait = 1 },
    ] }, { while = false, steps = [{ add = { n = 100 } }, { wait = 1 }] }";
    let mut game = Game::in_format_2("variables = { n = 0, evens = 0, odds = 0 }", steps);
    game.run(30);
    assert_eq!(["n", "evens", "odds"].map(|it| game.variable(it)), [5.0, 3.0, 2.0]);
}

#[test]
fn searches_past_the_cap_find_nothing_and_say_so() {
    let rules =
        "limits.searches = 15\nvariables = { first = 0, second = 0 }\nactors.a.touch_damage = 0";
    let steps = "{ spawn = 'a', y = 0.1, count = 10 }, { wait = 5 },
        { set = { first = 'count(a)' } }, { set = { second = 'count(a)' } }";
    let mut game = Game::in_format_2(rules, steps);
    assert_eq!((game.run(6).variable("first"), game.variable("second")), (10.0, 0.0));
    assert_eq!(game.count(|event| *event == Event::CapReached(Cap::Searches)), 1);
}
