//! Maps: walls, the view, and getting from one to another.

use crate::support::*;
use wingmate_sim::math::{Angle, Vec2};
use wingmate_sim::*;

pub const YARD: [&str; 7] = [
    "############",
    "#.....#....#",
    "#.....#....#",
    "#.....#....#",
    "#..........#",
    "#.....#....#",
    "############",
];
pub const START: (i32, i32, &str) = (2, 2, "name=start");

/// 60 cells by 20, with the party near the top left.
fn plain() -> Game {
    Game::on_map(&[&*".".repeat(60); 20], &[START], "", "")
}

#[test]
fn walking_is_four_tiles_a_second_and_faces_the_way_that_it_goes() {
    let mut game = plain();
    assert_near(
        game.hold(ANA, (1, 0), Buttons::NONE).run(60).player(ANA).position,
        (40.0 + 64.0, 40.0),
    );
    let ways = [
        ((1, 1), Angle::RIGHT),
        ((0, 1), Angle::DOWN),
        ((-1, 1), Angle::DOWN),
        ((-1, 0), Angle::LEFT),
        ((0, -1), Angle::UP),
        ((0, 0), Angle::UP),
    ];
    for (stick, facing) in ways {
        assert_eq!(
            game.hold(ANA, stick, Buttons::NONE).run(2).player(ANA).stance.facing,
            facing,
            "{stick:?}"
        );
    }
}

#[test]
fn a_walker_slides_along_a_wall_and_is_eased_round_its_corner() {
    let mut game = Game::on_map(&YARD, &[START], "", "");
    // The wall begins at 96, and the hero's body is 12 wide.
    assert_near(game.hold(ANA, (1, 0), Buttons::NONE).run(100).player(ANA).position, (90.0, 40.0));
    assert_near(game.hold(ANA, (1, -1), Buttons::NONE).run(100).player(ANA).position, (90.0, 22.0));
    game.place(ANA, 90, 66).hold(ANA, (1, 0), Buttons::NONE).run(200);
    assert_about(game.player(ANA).position.x, 170.0);
}

#[test]
fn nothing_tunnels_through_a_wall_even_when_knocked_back() {
    let mut game = Game::on_map(&YARD, &[START, (5, 2, "class=skeleton health=99")], "", "");
    game.protect(ANA).place(ANA, 72, 40).hold(ANA, (1, 0), Buttons::NONE).run(1);
    for _ in 0..10 {
        assert!(game.tap(ANA).run(18).actor("skeleton").position.x.to_f32() <= 96.0 - 7.0);
    }
    assert!(game.actor("skeleton").health < 95);
    for speed in [20, 64, 256] {
        game.put("skeleton", 80, 24).world.actors[0].momentum = Vec2::whole(speed, 0);
        game.place(ANA, 80, 56).player_mut(ANA).momentum = Vec2::whole(speed, 0);
        game.protect(ANA).run(1);
        assert_eq!(
            [game.actor("skeleton").position.x, game.player(ANA).position.x].map(|x| x.to_f32()),
            [89.0, 90.0]
        );
    }
}

#[test]
fn players_walk_through_each_other_so_none_can_be_trapped() {
    let mut game = Game::on_map(&YARD, &[START], "", "");
    game.send(Change::Join(BEN)).run(1).place(BEN, 104, 72).place(ANA, 72, 72);
    assert_near(game.hold(ANA, (1, 0), Buttons::NONE).run(60).player(ANA).position, (136.0, 72.0));
}

#[test]
fn the_view_follows_the_party_and_stops_at_the_maps_edge() {
    let mut game = plain();
    assert_eq!(game.world.view, Vec2::ZERO);
    game.hold(ANA, (1, 0), Buttons::NONE).run(300).hold(ANA, (0, 0), Buttons::NONE).run(100);
    assert_near(game.world.view, (40.0 + 320.0 - 136.0, 0.0));
    game.hold(ANA, (1, 1), Buttons::NONE).run(1200);
    assert_eq!(
        (game.world.view, game.player(ANA).position),
        (Vec2::whole(960 - 272, 320 - 224), Vec2::whole(952, 312))
    );
}

#[test]
fn the_views_edge_stops_players_from_walking_apart() {
    let mut game = plain();
    game.hold(ANA, (1, 0), Buttons::NONE)
        .run(400)
        .send(Change::Join(BEN))
        .hold(BEN, (-1, 0), Buttons::NONE)
        .run(900);
    assert_about(game.player(ANA).position.x - game.player(BEN).position.x, 272.0 - 16.0);
}

#[test]
fn an_idle_fallen_or_absent_player_holds_nobody_back_and_is_brought_along() {
    for fate in ["idle", "fallen", "absent"] {
        let mut game = plain();
        game.send(Change::Join(BEN)).run(1);
        match fate {
            "fallen" => game.place(BEN, 20, 150).player_mut(BEN).health = 0,
            "absent" => _ = game.send(Change::Leave(BEN)),
            _ => {}
        }
        game.hold(ANA, (1, 0), Buttons::NONE).run(1000).send(Change::Join(BEN)).run(1);
        assert_about(game.player(ANA).position.x, 952.0);
        assert!(
            game.world.field(&game.rules).holds(game.player(BEN).position, Vec2::ZERO),
            "{fate}"
        );
    }
}

#[test]
fn a_teleporter_takes_the_whole_party_and_doesnt_bounce_it_straight_back() {
    let pads =
        [START, (4, 2, "name=here class=pad to=there"), (9, 2, "name=there class=pad to=here")];
    let mut game = Game::on_map(&YARD, &pads, "", "");
    let trips = |game: &Game| game.count(|event| *event == Event::Travelled) - 1;
    game.send(Change::Join(BEN))
        .hold(ANA, (1, 0), Buttons::NONE)
        .run_until(|game| trips(game) == 1);
    game.hold(ANA, (0, 0), Buttons::NONE).run(300);
    assert_eq!(
        [ANA, BEN].map(|seat| game.player(seat).position),
        [Vec2::whole(152, 40), Vec2::whole(164, 40)]
    );

    game.hold(ANA, (0, 1), Buttons::NONE).run(30);
    assert_eq!(trips(&game), 1);
    game.hold(ANA, (0, -1), Buttons::NONE).run_until(|game| trips(game) == 2);
    assert_eq!(game.player(ANA).position, Vec2::whole(72, 40));
}

#[test]
fn nor_does_it_for_someone_who_is_revived_or_comes_back_on_it() {
    let mut game = Game::on_map(
        &YARD,
        &[START, (4, 2, "name=here class=pad to=there"), (9, 2, "name=there class=pad to=here")],
        "",
        "{ wait = 9 }, { go_to = 'there' }",
    );
    game.send(Change::Join(BEN)).run(1).place(BEN, 24, 88).player_mut(BEN).health = 0;
    game.run(20).send(Change::Leave(ANA)).run(20).send(Change::Join(ANA)).run(20);
    assert!(game.player(BEN).is_alive() && game.count(|event| *event == Event::Travelled) == 2);
}

#[test]
fn another_map_brings_its_own_actors_revives_the_fallen_and_remembers_what_is_used_up() {
    let objects = [
        START,
        (3, 2, "class=heart once=true"),
        (4, 2, "class=heart"),
        (5, 2, "class=exit to=wood:from_village"),
        (9, 1, "class=pot if=seen"),
    ];
    let mut game =
        Game::on_map(&YARD, &objects, "", "{ wait = 200 }, { set = 'seen' }, { go_to = 'test' }");
    game.send(Change::Join(BEN)).run(1).place(BEN, 24, 88).player_mut(BEN).health = 0;
    assert_eq!((game.actors("heart").len(), game.actors("pot").len()), (2, 0));
    game.hold(ANA, (1, 0), Buttons::NONE).run(50).hold(ANA, (0, 0), Buttons::NONE);
    assert_eq!(
        (game.world.map(&game.rules).unwrap().title.as_str(), game.player(BEN).health),
        ("Hushwood", 5)
    );
    assert!(!game.actors("skeleton").is_empty());
    game.run(160);
    assert_eq!(
        (game.actors("heart").len(), game.actors("pot").len(), game.actors("skeleton").len()),
        (1, 1, 0)
    );
}

#[test]
fn a_full_snapshot_doesnt_grow_with_the_map() {
    let size = |side: usize| {
        Game::on_map(&vec![&*".".repeat(side); side], &[START, (9, 9, "class=slime")], "", "")
            .run(100)
            .world
            .save()
            .len()
    };
    assert_eq!(size(1000), size(50));
}
