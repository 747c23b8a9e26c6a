//! Work in a tick is bounded whatever a pack says.

use crate::support::*;
use wingmate_sim::*;

fn reached(game: &Game, cap: Cap) -> bool {
    game.events.contains(&Event::CapReached(cap))
}

fn pattern(limits: &str, body: &str) -> Game {
    let rules = format!(
        "limits = {{ {limits} }}\nship.safe_on_arrival = 10000\nbullets.b = {{}}\nactors.a.guns = {{ pattern = 'p.xml', bullet = 'b', then = 'stop' }}"
    );
    Game::with_files(
        &rules,
        "{ spawn = 'a', y = 0.5 }",
        &[("p.xml", &format!("<bulletml>{body}</bulletml>"))],
    )
}

#[test]
fn at_the_bullet_cap_the_newest_are_refused() {
    let rules = "limits.bullets = 10\nbullets.b = {}\nactors.a.guns = { form = 'ring', bullet = 'b', count = 36, direction = 0 }";
    let mut game = Game::of(rules, "{ spawn = 'a', y = 0.5 }");
    assert_eq!(game.run(1).world.bullets.count(), 10);
    assert_near(game.bullets()[9].velocity, (3.0, 0.0));
    assert_eq!(game.count(|event| *event == Event::CapReached(Cap::Bullets)), 1);
}

#[test]
fn bullets_that_breed_stop_at_a_cap() {
    let litter = "<fire><speed>0</speed><bulletRef label='b'/></fire>".repeat(3);
    let body = format!(
        "<action label='top'>{litter}</action><bullet label='b'><action>{litter}<wait>9</wait></action></bullet>"
    );
    let mut game = pattern("", &body);
    assert!(game.run(200).world.bullets.count() <= 20_000);
    assert!(reached(&game, Cap::ScriptedBullets));
}

#[test]
fn a_loop_whose_wait_turns_out_to_be_nothing_is_stopped() {
    let spin = "<repeat><times>9999</times><action><repeat><times>9999</times><action><wait>$rank</wait></action></repeat></action></repeat>";
    let mut game = pattern("", &format!("<action label='top'>{spin}</action>"));
    assert_eq!(game.run(100).count(|event| *event == Event::CapReached(Cap::PatternSteps)), 1);
}

#[test]
fn recursion_stops_at_a_depth() {
    let mut game =
        pattern("", "<action label='top'><wait>1</wait><actionRef label='top'/><vanish/></action>");
    assert!(reached(game.run(100), Cap::PatternDepth));
    let mut game = Game::of("scripts.s.steps = [{ wait = 1 }, { call = 's' }]", "{ start = 's' }");
    assert!(reached(game.run(100), Cap::ScriptDepth));
}

#[test]
fn actors_and_scripts_that_multiply_stop_at_their_caps() {
    let mut game = Game::of(
        "actors.a.steps = [{ wait = 1 }, { spawn = 'a' }, { spawn = 'a' }]",
        "{ spawn = 'a', y = 0.1 }",
    );
    assert!(game.run(30).world.actors.len() == 500 && reached(&game, Cap::Actors));
    let mut game = Game::of(
        "scripts.s.steps = [{ wait = 1 }, { start = 's' }, { start = 's' }]",
        "{ start = 's' }",
    );
    assert!(reached(game.run(30), Cap::Scripts));
}

#[test]
fn a_long_script_is_spread_over_ticks() {
    let mut game =
        Game::of("limits.script_steps = 100", "{ repeat = 500, steps = { wave = true } }");
    assert!(game.run(1).world.wave < 50 && reached(&game, Cap::ScriptSteps));
    assert_eq!(game.run(20).world.wave, 500);
}
