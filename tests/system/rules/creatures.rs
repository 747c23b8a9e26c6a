//! What lives on a map, and what the action button does to it.

use super::walking::{START, YARD};
use crate::support::*;
use wingmate_content::art::Frames;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::*;

/// Ana faces east, toward whatever is in the next cells.
fn facing(objects: &[(i32, i32, &str)], rules: &str) -> Game {
    let mut game = Game::on_map(&YARD, &[&[START], objects].concat(), rules, "");
    game.player_mut(ANA).stance.facing = Angle::RIGHT;
    game
}

fn swings(game: &Game) -> usize {
    game.world.shots.len() + game.world.tracked_shots().len()
}

#[test]
fn an_actor_is_solid_to_the_map_solid_to_others_and_friendly_unless_told() {
    let rules =
        "actors.thing = { look = 'pot', motion = { type = 'fly', heading = 90, speed = 1 } }";
    for (keys, stops_at) in [("", 89.0), (" solid_to_map=false", 144.0)] {
        let mut game = facing(&[(1, 1, &format!("class=thing{keys}"))], rules);
        assert_about(game.run(119).actor("thing").position.x, stops_at);
    }
    for (keys, stops_at) in [("", 72.0 - 13.0), (" solid_to_actors=false", 90.0)] {
        let mut game = facing(&[(4, 2, &format!("class=signpost{keys}"))], "");
        assert_about(
            game.hold(ANA, (1, 0), Buttons::NONE).run(100).player(ANA).position.x,
            stops_at,
        );
        assert_eq!(game.player(ANA).health, 10);
    }
    let mut game = facing(&[(3, 2, "class=signpost")], "");
    assert_eq!(game.tap(ANA).run(20).actor("signpost").health, 10);
    let mut game = facing(&[(3, 2, "class=signpost friendly=false")], "");
    assert_eq!(game.tap(ANA).run(20).actor("signpost").health, 9);
}

#[test]
fn the_action_button_talks_to_a_friend_and_otherwise_attacks_even_toward_another_player() {
    let mut game = facing(&[(3, 2, "class=signpost text=Hello")], "");
    assert!(game.tap(ANA).speech() == Some("Hello") && swings(&game) == 0);
    assert!(game.run(20).tap(ANA).speech().is_none() && swings(game.run(5)) == 0);

    game.send(Change::Join(BEN)).run(1).place(BEN, 40, 54).player_mut(ANA).stance.facing =
        Angle::DOWN;
    assert!(game.tap(ANA).speech().is_none() && swings(&game) == 1);
    assert_eq!(game.run(20).player(BEN).health, 10);
}

#[test]
fn a_sword_strikes_each_foe_before_it_once_and_knocks_it_back() {
    let mut game = facing(
        &[(3, 2, "class=dummy"), (3, 2, "class=dummy"), (1, 2, "class=dummy")],
        "actors.dummy = { look = 'pot', friendly = false, solid_to_actors = false }",
    );
    let dummies = game.tap(ANA).run(100).actors("dummy");
    assert_eq!(dummies.iter().map(|dummy| dummy.health).collect::<Vec<_>>(), [9, 9, 10]);
    // 4 a tick, of which 0.85 is left after each.
    assert_near(dummies[0].position, (56.0 + 4.0 / 0.15, 40.0));
}

#[test]
fn a_skeleton_chases_and_hurts_on_touch() {
    let mut game = facing(&[(5, 2, "class=skeleton")], "");
    assert_near(game.run(1).actor("skeleton").velocity, (-32.0 / 60.0, 0.0));
    assert_eq!(game.actor("skeleton").stance.facing, Angle::LEFT);
    game.run_until(|game| game.player(ANA).health == 9);
    assert!(game.run(30).player(ANA).position.x < Fx::whole(30) && game.player(ANA).health == 9);
}

#[test]
fn a_bat_crosses_a_wall_that_stops_a_skeleton() {
    let mut game = facing(&[(8, 1, "class=skeleton"), (8, 2, "class=bat")], "");
    game.place(ANA, 60, 24).protect(ANA).run(400);
    assert_about(game.actor("skeleton").position.x, 112.0 + 7.0);
    assert!(game.actor("bat").position.is_within(Fx::whole(8), game.player(ANA).position));
}

#[test]
fn a_slime_hops_toward_a_player_and_rests_between_hops() {
    let mut game = facing(&[(5, 5, "class=slime")], "");
    let distance =
        |game: &Game| (game.actor("slime").position - game.player(ANA).position).length().to_f32();
    let (before, is_fast) =
        (distance(&game), |game: &Game| game.actor("slime").velocity.length() > Fx::whole(2));
    assert!(game.run_until(is_fast) >= 53);
    assert!(
        game.run(40).actor("slime").velocity.length() < Fx(0x1000)
            && distance(&game) < before - 15.0
    );
    assert!(game.run_until(is_fast) >= 13);
}

#[test]
fn a_sheet_has_a_column_for_each_facing_two_frames_of_0_2_seconds_and_a_column_of_poses() {
    let cell = |facing, pose, age, is_moving| {
        let mut stance = Stance::default();
        (stance.facing, stance.pose) = (facing, pose);
        Frames::Sheet.cell(age, stance, is_moving)
    };
    assert_eq!(
        [Angle::DOWN, Angle::LEFT, Angle::UP, Angle::RIGHT].map(|facing| cell(
            facing,
            Pose::Standing,
            12,
            false
        )),
        [[0, 0], [1, 0], [2, 0], [3, 0]]
    );
    assert_eq!(
        [0, 11, 12, 23, 24].map(|age| cell(Angle::UP, Pose::Standing, age, true)[1]),
        [0, 0, 1, 1, 0]
    );
    assert_eq!(
        [Pose::Celebrating, Pose::Dead].map(|pose| cell(Angle::UP, pose, 12, true)),
        [[4, 0], [4, 1]]
    );
    let art = builtin("outpost").art.clone();
    assert_eq!(art.look("hero").unwrap().size(), [5.0 * 16.0, 2.0 * 16.0], "a cell is one tile");
    assert!(
        ["hero", "skeleton", "slime", "bat", "keeper", "duchess"].iter().all(|look| art
            .look(look)
            .unwrap()
            .frames
            == Frames::Sheet)
    );
}

#[test]
fn a_healing_item_heals_up_to_the_maximum() {
    let mut game = facing(&[(3, 2, "class=heart"), (4, 2, "class=heart")], "");
    game.player_mut(ANA).health = 5;
    assert_eq!(game.hold(ANA, (1, 0), Buttons::NONE).run(10).player(ANA).health, 8);
    assert_eq!((game.run(20).player(ANA).health, game.world.actors.len()), (10, 0));
}

#[test]
fn a_lever_opens_its_door() {
    let mut game =
        facing(&[(3, 2, "class=lever switch=pulled"), (6, 4, "class=signpost opens=pulled")], "");
    let look = |game: &Game| {
        game.rules.looks[game.actor("lever").look(&game.world, &game.rules).unwrap()].0.clone()
    };
    game.hold(ANA, (1, 0), Buttons::NONE).run(30);
    assert_eq!((look(&game).as_str(), game.actors("signpost").len()), ("lever", 1));
    game.tap(ANA);
    assert_eq!((look(&game).as_str(), game.actors("signpost").len()), ("lever_on", 0));
}

#[test]
fn two_plates_open_a_door_for_two_players_or_for_one_who_is_quick() {
    let objects = [
        (1, 1, "class=plate switch=a stays=1s"),
        (5, 1, "class=plate switch=b stays=1s"),
        (6, 4, "class=signpost opens=a,b"),
    ];
    for (ticks_between, opens) in [(59, true), (62, false)] {
        let mut game = facing(&objects, "");
        game.place(ANA, 24, 24)
            .run(200)
            .place(ANA, 56, 56)
            .run(ticks_between)
            .place(ANA, 88, 24)
            .run(200);
        assert_eq!(
            (game.actors("signpost").is_empty(), game.flag("a"), game.flag("b")),
            (opens, false, true)
        );
        game.send(Change::Join(BEN)).run(1).place(BEN, 24, 24).run(1);
        assert!(game.actors("signpost").is_empty());
    }
}

#[test]
fn two_players_can_stand_on_both_plates_of_the_dungeon_at_once() {
    let beside = "{ move_to = 'west_plate', offset = [24, 0], who = 'party', time = 60 }";
    let mut game = Game::within("outpost", &format!("{{ go_to = 'dungeon:from_wood' }}, {beside}"));
    game.send(Change::Join(BEN)).run(120).protect(ANA).protect(BEN);
    game.hold(ANA, (-1, 0), Buttons::NONE).run(22).hold(ANA, (0, 0), Buttons::NONE).run(600);
    assert_eq!(game.actors("sun_door").len(), 1);
    game.hold(BEN, (1, 0), Buttons::NONE).run_until(|game| game.actors("sun_door").is_empty());
    for (seat, plate) in [ANA, BEN].into_iter().zip(game.actors("plate")) {
        assert!(game.player(seat).position.is_within(Fx::whole(16), plate.position));
    }
}

#[test]
fn a_trigger_goes_off_on_entering_and_one_that_is_once_never_again() {
    let objects =
        [(4, 2, "class=exit when_touched=pay"), (2, 4, "class=exit when_touched=pay once=true")];
    let mut game = facing(&objects, "scripts.pay.steps = { reward = { points = 1 } }");
    for (at, score) in [((72, 40), 1), ((73, 40), 1), ((40, 72), 2), ((72, 40), 3), ((40, 72), 3)] {
        assert_eq!(game.place(ANA, at.0, at.1).run(10).player(ANA).score, score);
    }
    assert_eq!(game.actor("exit").position, Vec2::whole(72, 40));
}

#[test]
fn a_key_that_is_picked_up_opens_its_door_and_can_be_taken() {
    let rules = "actors.key = { pickup = { power = 'hall_key' } }";
    let objects = [START, (3, 2, "class=key"), (6, 4, "class=signpost opens=hall_key")];
    let mut game =
        Game::on_map(&YARD, &objects, rules, "{ until = 'hall_key' }, { take = 'hall_key' }");
    game.hold(ANA, (1, 0), Buttons::NONE).run(20);
    assert!(game.world.actors.is_empty() && game.powers(ANA).is_empty());
}
