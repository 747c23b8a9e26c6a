//! Ships to choose from, their scripts, aiming, and items.

use crate::support::*;
use wingmate_sim::math::Angle;
use wingmate_sim::*;

#[test]
fn each_player_flies_the_ship_that_they_chose() {
    let rules = "ship.weapon = { damage = 2, speed = 5 }
        ships.swift = { speed = 6, health = 40, bomb = { count = 1 } }
        ships.tank = { order = 1, speed = 2, weapon = { speed = 9 } }";
    let mut game = Game::in_format_2(rules, "");
    game.send(Change::JoinWith(BEN, 1)).send(Change::JoinWith(Seat::ALL[2], 77));
    game.hold(ANA, (1, 0), Buttons::FIRE).hold(BEN, (1, 0), Buttons::FIRE).run(2);
    let of = |seat| {
        let (player, shot) =
            (game.player(seat), game.world.shots.iter().find(|it| it.seat == seat));
        let shot = shot.map(|it| (it.velocity.y.to_f32(), game.rules.weapons[it.weapon].damage));
        (player.velocity.x.to_f32(), player.health, player.bombs, shot)
    };
    assert_eq!(of(ANA), (6.0, 40, 1, Some((-5.0, 2))));
    assert_eq!(of(BEN), (2.0, 100, 0, Some((-9.0, 2))));
    assert_eq!(of(Seat::ALL[2]), (0.0, 40, 1, None), "one that isn't on offer is the first");
}

#[test]
fn a_ship_that_aims_fires_one_way_and_flies_another() {
    let fired_by = |aims| {
        let mut game = Game::in_format_2(&format!("ship.aims = {aims}\nship.weapon = {{}}"), "");
        let stick = Stick::toward(-1, 0).aiming(Some(Angle::RIGHT));
        game.send(Change::Controls(ANA, Controls { stick, buttons: Buttons::FIRE })).run(2);
        assert_near(game.player(ANA).velocity, (-4.0, 0.0));
        game.world.shots[0].velocity
    };
    assert_near(fired_by(true), (10.0, 0.0));
    assert_near(fired_by(false), (0.0, -10.0));
}

#[test]
fn an_upgrade_changes_a_ships_numbers_and_added_health_is_given() {
    let rules = "variables.level = { of = 'player' }
        ship.speed = '2 + level'
        ship.health = '50 + level * 10'
        ship.multiplier = '1 + level / 2'";
    let steps = "{ hurt = 5, who = 'party' }, { each_player = { add = { level = 3 } } }, { wait = 1 }, { reward = { points = 10 } }";
    let mut game = Game::in_format_2(rules, steps);
    let ana = game.hold(ANA, (1, 0), Buttons::NONE).run(3).player(ANA);
    assert_eq!((ana.velocity.x.to_f32(), ana.health, ana.score), (5.0, 75, 25));
}

#[test]
fn a_ships_scripts_run_for_its_kills_grazes_hits_and_fall() {
    let rules = "variables.log = 0
        ship.weapon = {}
        ship.health = 40
        ship.safe_after_hit = 0
        ship.graze = {}
        ship.when_kills = { add = { log = 1 } }
        ship.when_grazed = { add = { log = 10 } }
        ship.when_hit = { add = { log = 100 } }
        ship.when_down = { add = { log = 1000 } }
        bullets.dot = {}
        actors.rat = {}
        actors.turret.guns = { form = 'aimed', bullet = 'dot', every = 20, volleys = 2, then = 'stop' }";
    let mut game =
        Game::in_format_2(rules, "{ spawn = 'turret', y = 0.5 }, { spawn = 'rat', y = 0.1 }");
    let rat = game.run(1).actor("rat");
    assert_eq!(game.shoot(rat).run(200).variable("log"), 1221.0);
}

#[test]
fn a_bomb_can_clear_only_what_is_near_and_run_a_script() {
    let rules = "ship.bomb = { within = 100, damage = 5, points_per_bullet = 7, steps = { set = 'rang' } }
        bullets.dot = {}
        actors.turret = { health = 9, guns = { form = 'ring', bullet = 'dot', count = 3, speed = 0, every = 999 } }";
    let mut game =
        Game::in_format_2(rules, "{ spawn = 'turret', y = 0.7 }, { spawn = 'turret', y = 0.1 }");
    game.run(3).hold(ANA, (0, 0), Buttons::BOMB).run(1);
    let healths: Vec<u32> = game.world.actors.iter().map(|actor| actor.health).collect();
    assert_eq!((healths, game.bullets().len()), (vec![4, 9], 3));
    assert_eq!((game.player(ANA).score, game.flag("rang")), (21, true));
}

#[test]
fn a_magnet_draws_the_pickups_in_its_reach() {
    let rules = "ship.magnet = 120
        actors.gem = { radius = 4, pickup = { points = 5 } }
        actors.rock = { like = 'gem', magnetic = false }";
    let steps =
        "{ spawn = 'gem', y = 0.7 }, { spawn = 'gem', y = 0.5 }, { spawn = 'rock', y = 0.7 }";
    let mut game = Game::in_format_2(rules, steps);
    assert_eq!((game.run(60).player(ANA).score, game.world.actors.len()), (5, 2));
}

#[test]
fn an_item_that_belongs_to_a_player_cannot_be_taken_by_another() {
    let rules = "actors.gem = { radius = 4, belongs_to = 'each', pickup = { points = 5 } }";
    let mut game = Game::in_format_2(rules, "{ spawn = 'gem', y = 0.5 }").for_two();
    game.run(1).place(BEN, 320, 240).run(5);
    assert_eq!([ANA, BEN].map(|it| game.player(it).score), [0, 5]);
    assert_eq!(game.actors("gem").iter().map(Actor::owner).collect::<Vec<_>>(), [Some(ANA)]);
}

#[test]
fn a_named_script_that_a_ship_calls_acts_on_its_player() {
    let rules = "ship.steps = { if = 'seat == 2', call = 'scratch' }\nscripts.scratch.steps = { hurt = 30 }";
    let mut game = Game::in_format_2(rules, "").for_two();
    assert_eq!([ANA, BEN].map(|seat| game.run(2).player(seat).health), [100, 70]);
}
