//! Ships that fly close are linked.

use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "
    variables = { meter = 0, made = 0 }
    ship.link = 80
    ship.multiplier = '1 + linked'
    ship.when_linked = { add = { made = 1 } }
    ship.bomb = { count = 1, safe = 1, free = 'meter >= 10', steps = { if = 'meter >= 10', add = { meter = -10 } } }
    actors.drone = { wingmate = true, belongs_to = 'player' }";

fn links_at(game: &mut Game, apart: i32) -> usize {
    game.place(ANA, 100, 100).place(BEN, 100 + apart, 100).run(1).world.links().count()
}

#[test]
fn a_link_forms_within_reach_and_stretches_before_it_breaks() {
    let mut game = Game::in_format_2(RULES, "").for_two();
    links_at(game.run(1), 300);
    let before = game.variable("made");
    assert_eq!([81, 79, 99, 101, 99].map(|apart| links_at(&mut game, apart)), [0, 1, 1, 0, 0]);
    assert_eq!(game.variable("made") - before, 2.0, "once for each ship");
}

#[test]
fn formulas_count_a_ships_wingmates_and_a_wreck_is_none() {
    let pay = "{ wait = 5 }, { reward = { points = 10 } }";
    let steps = format!("{pay}, {{ each_player = {{ if = 'seat == 2', hurt = 999 }} }}, {pay}");
    let mut game = Game::in_format_2(RULES, &steps).for_two();
    links_at(game.run(1), 60);
    assert_eq!([5, 5].map(|ticks| game.run(ticks).player(ANA).score), [20, 30]);
}

#[test]
fn a_drone_is_a_wingmate_to_its_own_player_alone() {
    let steps = "{ each_player = { if = 'seat == 1', spawn = 'drone', x = 0.25, y = 0.5 } }";
    let mut game = Game::in_format_2(RULES, steps).for_two();
    game.run(1).place(ANA, 100, 240).place(BEN, 220, 240).run(1);
    let links: Vec<_> = game.world.links().map(|link| (link.from, link.to)).collect();
    assert_eq!(links, [(ANA, Wingmate::Actor(game.actor("drone").id))]);
}

#[test]
fn online_a_link_does_not_hang_on_a_teammates_newest_move() {
    let mut game = Game::in_format_2(RULES, "").for_two();
    game.send(Change::Latency(6)).run(1);
    links_at(&mut game, 50);
    game.run(20);
    links_at(&mut game, 300);
    assert_eq!([5, 10].map(|ticks| game.run(ticks).world.links().count()), [1, 0]);
}

#[test]
fn a_full_meter_pays_for_a_bomb_even_with_none_left() {
    let mut game = Game::in_format_2(
        RULES,
        "{ set = { meter = 10 } }, { wait = 50 }, { set = { meter = 10 } }",
    );
    let mut bomb = |wait| {
        game.run(wait).hold(ANA, (0, 0), Buttons::BOMB).run(1).hold(ANA, (0, 0), Buttons::NONE);
        (game.count(|event| matches!(event, Event::Bombed { .. })), game.player(ANA).bombs)
    };
    assert_eq!([5, 5, 5, 50].map(&mut bomb), [(1, 1), (2, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_link_cuts_the_enemies_that_it_crosses_even_over_an_edge_and_its_ends_take_turns() {
    let rules = "
        arena.type = 'wrapping'
        ship.link = 200
        ship.link_damage = 'seat'
        actors.rock = { radius = 10, health = 100, motion = { type = 'hold' } }";
    let rocks = "{ spawn = 'rock', x = [0.3, 0.7], y = 0.9, count = 3 }";
    let mut game = Game::in_format_2(rules, rocks).for_two();
    game.run(3).place(ANA, 60, 100).place(BEN, 580, 100);
    for (rock, at) in game.world.actors.iter_mut().zip([(630, 105), (630, 115), (320, 100)]) {
        (rock.position, rock.health) = (math::Vec2::whole(at.0, at.1), 100);
    }
    let health: Vec<_> = game.run(60).actors("rock").iter().map(|rock| rock.health).collect();
    assert_eq!(health, [100 - 5 - 5 * 2, 100, 100]);
}

#[test]
fn revives_and_time_linked_are_counted_for_each_player() {
    let steps = "{ wait = 60 }, { each_player = { if = 'seat == 2', hurt = 999 } },
        { until = 'total(revives) == 1' }, { reward = { points = 'revives * 7' } }";
    let mut game = Game::in_format_2(RULES, steps).for_two();
    links_at(game.run(1), 60);
    game.run(100).place(ANA, 150, 100).run(2);
    let [ana, ben] = [ANA, BEN].map(|seat| game.player(seat).teamwork());
    assert_eq!((ana.revives, ben.revives, game.player(BEN).score), (1, 0, 0));
    assert!(game.player(ANA).score >= 7 && (58..=64).contains(&ben.linked_ticks), "{ben:?}");
}
