use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "
    ship = { speed = 4, weapon = { every = 1000 } }
    difficulty.health_per_player = 0
    bullets.deadly = { damage = 100 }
    guns.aimed = { form = 'aimed', bullet = 'deadly', every = 1000, delay = 5 }
    actors.sniper = { guns = 'aimed', touch_damage = 0, points = 10 }";

fn pair(steps: &str) -> Game {
    let mut game = Game::of(RULES, steps).for_two();
    game.run(1);
    game
}

#[test]
fn a_teammate_who_reaches_a_wreck_revives_it_with_half_health_and_two_seconds_of_safety() {
    let mut game = pair("");
    game.place(ANA, 100, 200).place(BEN, 300, 200).player_mut(ANA).health = 0;
    game.hold(ANA, (1, 1), Buttons::FIRE).hold(BEN, (-1, 0), Buttons::NONE).run(41);
    assert!(
        game.player(ANA).is_down() && game.world.shots.is_empty(),
        "36 apart is just out of reach"
    );
    assert_near(game.player(ANA).position, (100.0, 200.0));
    let now = game.world.tick;
    assert_eq!((game.run(1).player(ANA).health, game.player(ANA).safe_until), (50, now.plus(120)));
}

#[test]
fn the_next_wave_revives_the_fallen() {
    let mut game = pair("{ wait = 50 }, { wave = true }");
    game.player_mut(ANA).health = 0;
    assert_eq!((game.run(49).player(ANA).health, game.run(1).player(ANA).health), (0, 50));
}

#[test]
fn aim_picks_the_nearest_living_player_and_the_dead_stop_nothing() {
    let mut game = pair("{ spawn = 'sniper', x = 0.5, y = 0.5 }");
    game.place(ANA, 400, 240).place(BEN, 500, 240).player_mut(ANA).health = 0;
    game.run_until(|game| game.world.ending.is_some());
    assert_eq!(
        (game.player(ANA).hits, game.player(BEN).hits, game.world.ending),
        (0, 1, Some(Ending::Lost))
    );

    let mut game = pair("{ spawn = 'sniper', x = 0.5, y = 0.5 }");
    assert_near(
        game.place(ANA, 500, 240).place(BEN, 320, 140).run(5).bullets()[0].velocity,
        (0.0, -3.0),
    );
}

#[test]
fn aim_at_no_distance_is_down() {
    let mut game = Game::of(RULES, "{ spawn = 'sniper', x = 0.5, y = 0.875 }");
    assert_near(game.run(6).bullets()[0].velocity, (0.0, 3.0));
}

#[test]
fn there_is_no_friendly_fire_and_scores_are_each_players_own() {
    let mut game = pair("{ spawn = 'sniper', x = 0.5, y = 0.25, guns = [] }");
    game.place(ANA, 320, 300).place(BEN, 320, 400).hold(BEN, (0, 0), Buttons::FIRE).run(60);
    assert_eq!(
        (game.player(ANA).health, game.player(ANA).score, game.player(BEN).score),
        (100, 0, 10)
    );
    assert_eq!(game.world.team_score(), 10);
}

#[test]
fn a_run_with_nobody_present_stands_still() {
    let mut game = Game::of(RULES, "{ spawn = 'sniper', x = 0.5, y = 0.1 }");
    let bullets = game.run(10).bullets();
    game.send(Change::Leave(ANA)).run(100);
    assert_eq!((game.bullets(), game.world.ending), (bullets, None));
}

#[test]
fn someone_who_joins_a_run_is_safe_for_two_seconds() {
    let mut game = Game::of(RULES, "");
    let joined = game.run(500).world.clock;
    let ben = *game.send(Change::Join(BEN)).run(1).player(BEN);
    assert!(ben.is_safe(joined.plus(119)) && !ben.is_safe(joined.plus(120)));
}

#[test]
fn a_wreck_stays_where_it_fell_though_the_field_scrolls_or_its_ship_was_coasting() {
    for (name, enemy) in [("barrage", "dart"), ("asteroids", "small_rock")] {
        let spawn = format!("spawn = '{enemy}', x = 0.25, y = 0.25, motion = {{ type = 'hold' }}");
        let mut game = Game::within(name, &format!("{{ {spawn} }}"));
        game.send(Change::Join(BEN)).run(1).protect(BEN);
        let position = game.actor(enemy).position;
        let ana = game.player_mut(ANA);
        (ana.position, ana.momentum) = (position, math::Vec2::whole(1, 0));
        (ana.health, ana.safe_until) = (1, Tick(0));
        let wreck = *game.run(1).player(ANA);
        assert!(wreck.is_down(), "{name}");
        assert_eq!(game.run(600).player(ANA).position, wreck.position, "{name}");
    }
}

#[test]
fn a_shot_and_a_bullet_pass_through_each_other() {
    let mut game = Game::of(RULES, "{ spawn = 'sniper', x = 0.5, y = 0.1 }");
    game.hold(ANA, (0, 0), Buttons::FIRE).run(33);
    let (shot, bullet) = (game.world.shots[0].position, game.bullets()[0].position);
    assert!(shot.x == bullet.x && shot.y < bullet.y, "they have met head on");
}
