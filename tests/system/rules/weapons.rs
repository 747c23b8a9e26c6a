//! Levels of a weapon, and shots that home, pierce or are beams.

use crate::support::*;
use wingmate_sim::*;

/// Three posts in a column above the ship, nearest first, or off to one side.
fn range(weapon: &str, across: f32) -> Game {
    let rules = format!(
        "variables.power = 1\nship.weapon = {{ {weapon} }}\nactors.post = {{ health = 100, radius = 12 }}"
    );
    let steps = format!(
        "{{ spawn = 'post', x = {across}, y = 0.6, count = 3, shift = [0, -0.2] }},
        {{ repeat = 'forever', steps = [{{ wait = 100 }}, {{ add = {{ power = 1 }} }}] }}"
    );
    let mut game = Game::in_format_2(&rules, &steps);
    game.run(3);
    game
}

fn damage_taken(game: &Game) -> Vec<u32> {
    game.actors("post").iter().map(|post| 100 - post.health).collect()
}

#[test]
fn each_level_changes_the_one_before_and_the_highest_stays() {
    let mut game = range("level = 'power', levels = [{ damage = 5 }, { count = 2, gap = 1 }]", 0.5);
    assert_eq!([(); 4].map(|()| damage_taken(game.tap(ANA).run(98))[0]), [1, 6, 16, 26]);
}

#[test]
fn a_shot_pierces_so_many_and_hits_each_once() {
    assert_eq!(damage_taken(range("pierce = 1, speed = 4", 0.5).tap(ANA).run(99)), [1, 1, 0]);
}

#[test]
fn a_homing_shot_turns_to_the_nearest_enemy_no_faster_than_its_rate() {
    let mut game = range("homing = 4, speed = 5", 0.75);
    let heading = math::Angle::of(game.tap(ANA).run(3).world.tracked_shots()[0].shot.velocity);
    assert!((heading.degrees().to_num::<f32>() - 20.0).abs() < 0.1, "{heading:?}");
    assert_eq!(damage_taken(game.run(90)), [1, 0, 0]);
    assert_eq!(damage_taken(range("speed = 5", 0.75).tap(ANA).run(90)), [0, 0, 0]);
}

#[test]
fn a_beam_hits_at_once_stops_at_what_it_cannot_pierce_and_stays_on_its_ship() {
    let mut game = range("beam = 600, pierce = 1, every = 10", 0.5);
    assert_eq!(damage_taken(game.hold(ANA, (0, 0), Buttons::FIRE).run(1)), [1, 1, 0]);
    assert_eq!(damage_taken(game.run(20)), [3, 3, 0]);
    let length = |game: &Game| game.world.tracked_shots()[0].beam.unwrap().length;
    assert_about(length(game.run(1)), 420.0 - 192.0 - 6.0);
    game.hold(ANA, (1, 0), Buttons::FIRE).run(15);
    assert_eq!(game.world.tracked_shots()[0].shot.position, game.player(ANA).position);
    assert_about(length(&game), 600.0);
}

#[test]
fn other_weapons_fire_beside_the_main_one_at_their_own_rates() {
    let mut game =
        range("every = 10, beam = 600, also = [{ every = 30, beam = 600, damage = 10 }]", 0.5);
    assert_eq!(damage_taken(game.hold(ANA, (0, 0), Buttons::FIRE).run(60))[0], 6 + 20);
}
