//! Outpost's tools, shop, choices, checkpoints and second dungeon.

use super::walking::START;
use crate::support::*;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::*;

const DUMMY: &str = "actors.dummy = { look = 'pot', friendly = false, health = 50, weight = 10000, touch_damage = 0 }";

/// Ana stands at (40, 40) on open ground, and faces east.
fn field(objects: &[(i32, i32, &str)], steps: &str) -> Game {
    let rows = ["................."; 14];
    let mut game = Game::on_map(&rows, &[&[START], objects].concat(), DUMMY, steps);
    game.player_mut(ANA).stance.facing = Angle::RIGHT;
    game
}

fn practice(from: &str) -> Game {
    let mut game = Game::builtin("outpost").starting_at(from);
    game.run(5);
    game
}

/// Takes away the creatures that would get in a puzzle's way.
fn calm(mut game: Game) -> Game {
    let rules = game.rules.clone();
    game.world.actors.retain(|it| rules.actors[it.kind].friendly || rules.actors[it.kind].optional);
    game
}

/// Brings the whole party to a cell of the map, and the view with it.
fn visit(game: &mut Game, column: i32, row: i32) -> &mut Game {
    let at = Vec2::whole(16 * column + 8, 16 * row + 8);
    game.world.players.iter_mut().for_each(|player| player.position = at);
    game.world.view = (at - Vec2::whole(136, 112)).max(Vec2::ZERO);
    game.run(2)
}

fn strike(game: &mut Game, seat: Seat, facing: Angle) -> &mut Game {
    game.player_mut(seat).stance.facing = facing;
    game.tap(seat)
}

fn answer(game: &mut Game, place: usize) -> &mut Game {
    assert!(!game.run(30).world.choices().is_empty());
    while usize::from(game.world.choices()[0].ballot(ANA).unwrap().cursor) != place {
        game.hold(ANA, (0, 1), Buttons::NONE).run(2).hold(ANA, (0, 0), Buttons::NONE).run(2);
    }
    game.tap(ANA).run(2)
}

fn hear_out(game: &mut Game) -> &mut Game {
    while game.run(15).world.cutscene.is_some() {
        game.tap(ANA);
    }
    game
}

fn has(game: &Game, item: &str) -> bool {
    game.world.items.iter(&game.rules).any(|(_, power)| power.title == item)
}

fn place_name(game: &Game) -> &str {
    &game.world.map(&game.rules).unwrap().title
}

#[test]
fn a_tap_swings_the_sword_and_a_hold_shoots_the_bow_once_it_is_found() {
    let harm = |steps, ticks| {
        let mut game = field(&[(9, 2, "class=dummy")], steps);
        game.hold(ANA, (0, 0), Buttons::FIRE).run(ticks).hold(ANA, (0, 0), Buttons::NONE);
        50 - game.run(60).actor("dummy").health
    };
    assert_eq!(
        [harm("", 60), harm("{ give = 'bow' }", 8), harm("{ give = 'bow' }", 60)],
        [0, 0, 2]
    );
}

#[test]
fn a_flare_burns_what_is_near_and_refills() {
    let objects = [(4, 2, "class=dummy"), (9, 2, "class=dummy")];
    for (steps, near, spare) in [("", 50, 0), ("'get_flare'", 48, 2)] {
        let mut game = field(&objects, steps);
        let dummies = game.hold(ANA, (0, 0), Buttons::BOMB).run(5).actors("dummy");
        assert_eq!([dummies[0].health, dummies[1].health], [near, 50]);
        assert_eq!(game.run(15 * 60).player(ANA).bombs, spare);
    }
}

#[test]
fn heroes_side_by_side_hit_harder_mend_and_score_triple() {
    let outcome = |ben_y| {
        let mut game = field(&[(3, 2, "class=dummy"), (3, 2, "class=pot")], "");
        game.send(Change::Join(BEN)).run(1).place(BEN, 40, ben_y).run(30);
        game.player_mut(ANA).health = 5;
        let score = game.tap(ANA).player(ANA).score;
        game.world.actors.truncate(1);
        (50 - game.run(660).actor("dummy").health, game.player(ANA).health, score)
    };
    assert_eq!([outcome(70), outcome(150)], [(2, 6, 30), (1, 5, 10)]);
}

#[test]
fn the_hen_is_a_lone_heros_wingmate() {
    assert_eq!(practice("grotto").run(30).player(ANA).wingmates().count(), 1);
    let mut without = Game::within("outpost", "{ go_to = 'grotto' }");
    assert_eq!(without.run(30).player(ANA).wingmates().count(), 0);
}

#[test]
fn coins_buy_a_jumper_for_everyone_and_returning_the_lamps_lowers_its_price() {
    for (steps, left, health) in [
        ("{ add = { coins = 18 } }", 19.0, 10),
        ("{ add = { coins = 19 } }", 0.0, 13),
        ("{ add = { coins = 19 } }, { set = 'lamps_returned' }", 4.0, 13),
    ] {
        let mut game = field(&[(3, 2, "class=pedlar"), (2, 2, "class=coin")], steps);
        game.send(Change::Join(BEN)).run(30).tap(ANA).run(30);
        if game.world.choices()[0].offers[1].is_enabled {
            answer(&mut game, 1);
        }
        assert_eq!((game.variable("coins"), game.player(BEN).health), (left, health));
    }
}

#[test]
fn a_pie_is_sold_only_to_the_hurt() {
    let mut game = field(&[(3, 2, "class=pedlar")], "{ add = { coins = 12 } }");
    game.player_mut(ANA).health = 1;
    answer(game.tap(ANA), 3).run(30);
    assert_eq!((game.variable("coins"), game.player(ANA).health), (7.0, 10));
    assert!(!game.world.choices()[0].offers[3].is_enabled);
}

#[test]
fn the_squirrel_repays_those_who_left_its_ruby() {
    let mut game = field(&[(3, 2, "class=purse_chest"), (2, 3, "class=squirrel")], "");
    assert!(answer(game.tap(ANA), 1).flag("ruby_left"));
    hear_out(strike(game.run(20), ANA, Angle::DOWN)).run(60);
    assert_eq!((game.variable("coins"), game.player(ANA).health), (0.0, 13));
}

#[test]
fn a_befriended_duchess_brings_hearts_to_the_last_fight() {
    for (steps, hearts) in
        [("'practise_cove'", 0), ("{ set = 'duchess_befriended' }, 'practise_cove'", 1)]
    {
        let mut game = Game::within("outpost", steps);
        hear_out(game.run(1).protect(ANA)).run(600);
        assert_eq!(game.actors("heart").len(), hearts);
    }
}

#[test]
fn a_defeated_party_goes_back_to_where_it_entered_the_map_as_often_as_it_likes_and_hardier() {
    let mut game = Game::within(
        "outpost",
        "{ go_to = 'village' }, { wait = 9 }, { go_to = 'wood:from_ring' }",
    );
    let entrance = game.run(20).player(ANA).position;
    for defeats in 1..=12 {
        visit(&mut game, 38, 11).player_mut(ANA).health = 0;
        game.run_until(|game| !game.world.choices().is_empty());
        let ana = *answer(&mut game, 0).player(ANA);
        assert_eq!(
            (place_name(&game), ana.position, ana.health),
            ("Hushwood", entrance, 10 + 2 * defeats)
        );
    }
}

#[test]
fn asking_morel_lets_the_sergeant_be_relieved_without_a_fight() {
    for (asks, offers) in [(0, 2), (1, 3)] {
        let mut game = calm(Game::within("outpost", "{ go_to = 'wood:from_village' }"));
        strike(visit(game.run(2).protect(ANA), 8, 22), ANA, Angle::UP);
        hear_out(answer(&mut game, asks));
        assert_eq!(visit(&mut game, 36, 27).world.choices()[0].offers.len(), offers);
        hear_out(answer(&mut game, offers - 1));
        assert_eq!((has(&game, "Bow"), game.actors("sergeant").len()), (asks == 1, 1 - asks));
    }
}

#[test]
fn practice_starts_at_each_place_and_phase_with_its_tools_and_no_talk() {
    for (from, place, tool, phase) in [
        ("wood", "Hushwood", "Lantern", None),
        ("dungeon", "Mothball Hall", "Bow", None),
        ("lair:3", "The Lamp Room", "Flare", Some("Mothballs")),
        ("quay", "Tallow Point", "Flare", None),
        ("grotto", "Glimmer Grotto", "Whetstone", None),
        ("wrecks", "The Wrecks", "Whetstone", None),
        ("cove:3", "The Commodore's Cove", "Quiver", Some("Broadside")),
    ] {
        let mut game = practice(from);
        let fights: Vec<_> = game.run(60).world.actors.iter().filter_map(|it| it.fight).collect();
        let names: Vec<_> = fights.iter().map(|it| &*game.rules.phases[it.phase].name).collect();
        assert_eq!((place_name(&game), names), (place, Vec::from_iter(phase)));
        assert!(has(&game, tool) && game.count(|event| *event == Event::Spoke) == 0, "{from}");
    }
}

/// In the grotto, with the puzzles before the lamps solved.
fn at_the_lamps() -> Game {
    let mut game = calm(practice("grotto"));
    strike(visit(&mut game, 25, 34), ANA, Angle::LEFT).run(60);
    assert!(game.flag("bell_rung"), "an arrow crosses the pool");
    game
}

fn flare_between_each_pair(game: &mut Game, ticks_between: u32) -> bool {
    for (column, ticks) in [(20, ticks_between), (31, 60)] {
        visit(game, column, 20).player_mut(ANA).bombs = 1;
        game.hold(ANA, (0, 0), Buttons::BOMB).run(2).hold(ANA, (0, 0), Buttons::NONE).run(ticks);
    }
    game.flag("lamps_lit")
}

#[test]
fn four_lamps_must_burn_together_and_last_longer_after_a_miss() {
    assert!(flare_between_each_pair(&mut at_the_lamps(), 240));
    let mut slow = at_the_lamps();
    assert!(!flare_between_each_pair(&mut slow, 420));
    assert!(flare_between_each_pair(slow.run(600), 420));
}

#[test]
fn the_spouts_rest_while_a_friend_stands_on_the_plate() {
    let mut game = calm(practice("grotto"));
    assert!(!visit(&mut game, 6, 20).run(60).bullets().is_empty());
    assert!(visit(&mut game, 8, 20).run(300).bullets().is_empty());
}

#[test]
fn two_bells_open_the_way_only_if_they_ring_together() {
    for (ticks_between, opens) in [(170, true), (240, false)] {
        let mut game = at_the_lamps();
        flare_between_each_pair(&mut game, 60);
        strike(visit(&mut game, 5, 8), ANA, Angle::UP).run(30);
        strike(visit(&mut game, 20, 10), ANA, Angle::UP).run(40);
        visit(&mut game, 26, 9).run(ticks_between - 40);
        strike(visit(&mut game, 31, 10), ANA, Angle::UP).run(40);
        assert_eq!(game.flag("bells_rung"), opens);
    }
}

#[test]
fn a_buoy_that_is_knocked_into_its_ring_gives_up_a_lost_lamp() {
    let mut game = calm(practice("grotto"));
    visit(&mut game, 46, 34).put("buoy", 744, 540).place(ANA, 744, 556);
    strike(&mut game, ANA, Angle::UP).run(60);
    assert_eq!(visit(&mut game, 45, 33).variable("lamps"), 1.0);
}

#[test]
fn two_wind_the_capstan_twice_as_fast() {
    let wound = |players| {
        let mut game = calm(practice("wrecks"));
        if players == 2 {
            game.send(Change::Join(BEN)).run(1).protect(BEN);
        }
        visit(game.protect(ANA), 40, 18).run(290).variable("wound")
    };
    assert_eq!([wound(1), wound(2)], [10.0, 20.0]);
}

#[test]
fn a_bosun_gets_up_again_unless_the_other_falls_too() {
    for (ticks_between, are_beaten) in [(200, true), (260, false)] {
        let mut game = calm(practice("wrecks"));
        visit(game.protect(ANA), 40, 18).run_until(|game| game.flag("gate_wound"));
        visit(&mut game, 26, 17).run(5);
        for (bosun, ticks) in [("port", ticks_between), ("starboard", 5)] {
            let actor = game.actor(bosun);
            game.actor_mut(actor.id).health = 1;
            let at = actor.position + Vec2::new(Fx::ZERO, Fx::whole(16));
            game.player_mut(ANA).position = at;
            strike(game.run(1), ANA, Angle::UP).run(ticks);
        }
        assert_eq!(game.flag("bosuns_beaten"), are_beaten);
    }
}

#[test]
fn the_commodores_claws_shield_him_until_both_are_broken() {
    let mut game = practice("cove:2");
    game.protect(ANA).run(90);
    for is_shielded in [true, false] {
        assert!(game.actor("commodore").is_shielded());
        let claw = game.actor("claw");
        game.actor_mut(claw.id).health = 1;
        game.player_mut(ANA).position = claw.position + Vec2::whole(0, 16);
        strike(&mut game, ANA, Angle::UP).run(20);
        assert_eq!(game.actor("commodore").is_shielded(), is_shielded);
    }
}

#[test]
fn the_last_words_stay_up_however_fire_is_pressed() {
    let mut game = Game::within("outpost", "{ go_to = 'village' }, 'last_words', { win = true }");
    while game.world.ending.is_none() {
        game.tap(ANA);
    }
    assert!(game.world.tick > Tick(9 * 60));
}
