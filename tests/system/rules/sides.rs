//! Escorts, what hunts them, and bosses with parts.

use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "
    ship.weapon = {}
    bullets.dot.damage = 4
    actors.cart = { ally = true, name = 'cart', health = 10, radius = 10, when_killed = { lose = true } }
    actors.wolf = { radius = 10, touch_damage = 3, motion = { type = 'seek', speed = 4 } }
    actors.archer.guns = { form = 'aimed', bullet = 'dot', every = 60 }";

fn with_cart(steps: &str) -> Game {
    Game::in_format_2(RULES, &format!("{{ spawn = 'cart', x = 0.1, y = 0.1 }}, {steps}"))
}

#[test]
fn an_enemy_hunts_its_own_target_though_a_player_is_nearer() {
    let heads_left = |target: &str| {
        let mut game =
            with_cart(&format!("{{ spawn = 'wolf', x = 0.4, y = 0.7, target = '{target}' }}"));
        game.run(3).actor("wolf").velocity.x.0 < 0
    };
    assert_eq!(["players", "anyone", "allies", "cart"].map(heads_left), [false, false, true, true]);
}

#[test]
fn a_touch_hurts_an_escort_twice_a_second_and_its_death_can_lose_the_run() {
    let mut game = with_cart("{ spawn = 'wolf', x = 0.1, y = 0.1, target = 'cart' }");
    assert_eq!([1, 29, 1].map(|ticks| game.run(ticks).actor("cart").health), [7, 7, 4]);
    assert_eq!((game.run(70).world.ending, game.player(ANA).kills), (Some(Ending::Lost), 0));
}

#[test]
fn enemies_bullets_hurt_an_escort_and_players_shots_do_not() {
    let mut game = with_cart("{ spawn = 'archer', x = 0.3, y = 0.1, target = 'allies' }");
    let cart = game.run(1).actor("cart");
    assert_eq!((game.shoot(cart).run(50).actor("cart").health, game.bullets().len()), (6, 0));
}

#[test]
fn an_allys_weapon_kills_for_the_player_that_it_belongs_to() {
    let rules = "actors.rat.points = 9\nactors.turret = { friendly = true, belongs_to = 'player', weapon = {} }";
    let steps = "{ spawn = 'rat', x = 0.9, y = 0.1 }, { each_player = { if = 'seat == 2', spawn = 'turret', x = 0.2, y = 0.3 } }";
    let mut game = Game::in_format_2(rules, steps).for_two();
    game.run(90);
    assert_eq!([ANA, BEN].map(|it| game.player(it).score), [0, 9]);
}

const BOSS: &str = "
    ship.weapon = { damage = 3 }
    actors.arm = { radius = 8, health = 3 }
    [actors.crab]
    parts = [{ spawn = 'arm', offset = [-60, 0], shields_master = true }, { spawn = 'arm', offset = [60, 0], health = 99 }]
    [[actors.crab.phases]]
    name = 'Pinch'
    health = 12
    time = 300
    motion = { type = 'fly', speed = 1, heading = 90 }
    steps = [{ until = 'health <= full_health / 2' }, { set = 'angry' }]
    when_beaten = { set = 'beaten' }";

fn shoot_the(game: &mut Game, kind: &str) {
    let target = game.actor(kind);
    game.shoot(target).run(1);
}

#[test]
fn a_part_moves_with_its_boss_and_shields_it_until_it_is_destroyed() {
    let mut game = Game::in_format_2(BOSS, "{ spawn = 'crab', x = 0.3, y = 0.2 }");
    assert_near(game.run(30).actor("arm").position - game.actor("crab").position, (-60.0, 0.0));
    shoot_the(&mut game, "crab");
    assert_eq!(game.actor("crab").health, 12);
    shoot_the(&mut game, "arm");
    shoot_the(&mut game, "crab");
    assert_eq!((game.actor("crab").health, game.flag("angry")), (9, false));
    shoot_the(&mut game, "crab");
    assert!(game.flag("angry") && !game.flag("beaten"));
    (0..2).for_each(|_| shoot_the(&mut game, "crab"));
    assert!(game.run(3).flag("beaten") && game.world.actors.is_empty());
}

#[test]
fn a_phase_that_runs_out_of_time_is_not_beaten() {
    let mut game = Game::in_format_2(BOSS, "{ spawn = 'crab', x = 0.1, y = 0.2 }");
    assert!(game.run(310).world.actors.is_empty() && !game.flag("beaten"));
}
