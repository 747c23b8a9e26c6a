use super::walking::{START, YARD};
use crate::support::*;
use wingmate_sim::math::{Angle, Vec2};
use wingmate_sim::*;

fn scene(steps: &str) -> Game {
    let objects =
        [START, (1, 5, "name=elder class=signpost"), (9, 1, "name=far"), (1, 1, "name=near")];
    Game::on_map(&YARD, &objects, "", &format!("{{ wait = 1 }}, {{ cutscene = [{steps}] }}"))
}

fn with_ben(steps: &str) -> Game {
    let mut game = scene(steps);
    game.send(Change::Join(BEN)).run(20);
    game
}

#[test]
fn move_to_starts_from_where_the_actor_is_then_goes_straight_through_walls_and_ends_exactly_on_target()
 {
    let mut game = scene(
        "{ wait = 10 }, { move_to = 'far', offset = [0.3, 0], who = 'elder', time = 70 }, { set = 'there' }",
    );
    game.run(10).put("signpost", 12, 94).run(35);
    let elder = game.actor("signpost");
    assert_near(elder.position, (12.0 + 140.3 / 2.0, 94.0 - 35.0));
    assert!(
        elder.stance.facing == Angle::RIGHT && elder.velocity != Vec2::ZERO && !game.flag("there")
    );
    assert_eq!(
        game.run(35).actor("signpost").position,
        Vec2::whole(152, 24) + Vec2::new(math::Fx(19661), math::Fx::ZERO)
    );
    assert!(game.run(1).flag("there"));
}

#[test]
fn move_to_takes_zero_time_too_and_moves_players_as_well() {
    let mut game = scene(
        "{ move_to = 'near', who = 'elder', time = 0 }, { move_to = 'far', who = 'player', time = 0 }, { set = 'there' }",
    );
    assert!(game.run(1).flag("there") && game.world.cutscene.is_none());
    assert_eq!(
        [game.actor("signpost").position, game.player(ANA).position],
        [Vec2::whole(24, 24), Vec2::whole(152, 24)]
    );

    let mut game = with_ben(
        "{ move_to = 'far', who = 'party', time = 60 }, { pose = 'celebrate', who = 'party' }, { wait = 9 }",
    );
    game.run(45);
    assert_eq!(
        [ANA, BEN].map(|seat| game.player(seat).position),
        [Vec2::whole(152, 24), Vec2::whole(164, 24)]
    );
    assert_eq!(game.player(BEN).stance.pose, Pose::Celebrating);
}

#[test]
fn input_is_ignored_until_the_queue_is_empty() {
    let mut game = scene("{ wait = 30 }, { face = 'north', who = 'elder' }, { wait = 30 }");
    game.run(1).hold(ANA, (0, 1), Buttons::FIRE).run(60);
    assert_eq!(
        (game.player(ANA).position, game.count(|event| matches!(event, Event::ShipFired { .. }))),
        (Vec2::whole(40, 40), 0)
    );
    assert_near(game.run(15).player(ANA).position, (40.0, 56.0));
}

#[test]
fn hazards_pause_while_the_world_goes_on() {
    let rules = "actors.fowl = { look = 'hen', motion = { type = 'fly', heading = 90, speed = 0.1 } }
    actors.gunner = { look = 'bat', friendly = false, motion = { type = 'seek', speed = 0.1 }, guns = { form = 'ring', bullet = 'dust', speed = 0.2, every = 25 } }";
    let play = |steps| {
        Game::on_map(&YARD, &[START, (8, 5, "class=fowl"), (4, 4, "class=gunner")], rules, steps)
    };
    let (mut paused, mut plain) = (play("{ wait = 40 }, { cutscene = { wait = 100 } }"), play(""));
    paused.run(200);
    plain.run(100);
    assert_eq!(
        (paused.bullets(), paused.actor("gunner").position),
        (plain.bullets(), plain.actor("gunner").position)
    );
    assert_about(paused.actor("fowl").position.x - plain.actor("fowl").position.x, 10.0);
}

#[test]
fn a_speech_stays_until_all_have_pressed_or_three_seconds_after_the_first_did() {
    let mut game = with_ben(
        "{ say = 'One' }, { say = 'Two' }, { say = 'Three' }, { say = 'Four', time = 30 }",
    );
    assert_eq!(game.run(2000).tap(ANA).run(20).tap(ANA).speech(), Some("One"));
    assert_eq!(game.tap(BEN).speech(), Some("Two"));
    assert_eq!(game.run(20).tap(BEN).run(178).speech(), Some("Two"));
    assert_eq!(game.run(1).speech(), Some("Three"));
    // Someone who has left isn't waited for at all.
    assert_eq!(game.run(20).tap(ANA).send(Change::Leave(BEN)).run(1).speech(), Some("Four"));
    assert_eq!(game.run_until(|game| game.world.cutscene.is_none()), 30);
}

#[test]
fn a_skipped_command_still_takes_effect() {
    let mut game = scene(
        "{ move_to = 'far', who = 'elder', time = '60s' }, { wait = '60s' }, { give = 'boots' }, { spawn = 'pot', place = 'near' }",
    );
    assert_eq!(game.run(20).tap(ANA).actor("signpost").position, Vec2::whole(152, 24));
    assert!(game.world.cutscene.is_some() && game.actors("pot").is_empty());
    assert_eq!(game.run(20).tap(ANA).actor("pot").position, Vec2::whole(24, 24));
    assert_near(
        game.hold(ANA, (1, 0), Buttons::NONE).run(1).player(ANA).velocity,
        (1.25 * 64.0 / 60.0, 0.0),
    );
}

#[test]
fn flags_and_items_are_set_and_tested() {
    let ask = "{ if = ['met', 'lantern'], unless = 'angry', say = 'Yes', else = { say = 'No' } }";
    let mut game = scene(&format!(
        "{ask}, {{ set = 'met' }}, {ask}, {{ give = 'lantern' }}, {ask}, {{ set = 'angry' }}, {ask}, {{ unset = 'angry' }}, {ask}, {{ take = 'lantern' }}, {ask}"
    ));
    let answers = [(); 6].map(|()| {
        let answer = game.run(20).speech().unwrap().to_owned();
        game.tap(ANA);
        answer
    });
    assert_eq!(answers, ["No", "No", "Yes", "No", "Yes", "No"]);
}

#[test]
fn cutscenes_that_begin_together_take_turns() {
    let mut game = Game::on_map(
        &YARD,
        &[START],
        "",
        "{ start = { say = 'Second', time = 20 } }, { cutscene = [{ start = { say = 'Third', time = 20 } }, { say = 'First', time = 20 }] }",
    );
    let mut heard: Vec<String> =
        (0..80).filter_map(|_| game.run(1).speech().map(String::from)).collect();
    heard.dedup();
    assert_eq!(heard, ["First", "Second", "Third"]);
}

#[test]
fn someone_who_joins_in_the_middle_of_a_cutscene_sees_the_same_line_and_can_dismiss_it() {
    let mut room = Scenario::new(room_config(builtin("outpost")), 150);
    room.loss_percent = 5;
    let ana = room.join(&["Ana"]);
    room.clients[ana].controls = Some(Controls::default());
    let line = room.run_for(4.0).confirmed(ana).cutscene.unwrap().speech.unwrap();
    let ben = room.join(&["Ben"]);
    assert_eq!(room.run_for(1.0).confirmed(ben).cutscene.unwrap().speech, Some(line));
    // The bot reads and presses, and Ana, who never does, holds nothing up for good.
    assert!(room.run_for(25.0).confirmed(ana).cutscene.is_none());
    let end = room.finish().final_hash;
    assert_eq!([room.confirmed(ana).hash(), room.confirmed(ben).hash()], [end; 2]);
    assert_eq!(wingmate_replay::verify(&room.replay[..]).final_hash, Some(end));
}

#[test]
fn each_of_barrages_bosses_speaks_before_it_fights() {
    for boss in ["tollkeeper", "harbourmaster", "lanternfish", "reef_queen", "stoker", "heliarch"] {
        let mut game = Game::within("barrage", &format!("{{ spawn = '{boss}' }}"));
        game.run_until(|game| game.speech().is_some());
        assert!(game.actor(boss).fight.is_none() && game.fired() == 0);
        game.run_until(|game| game.actor(boss).fight.is_some());
    }
}
