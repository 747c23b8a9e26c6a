//! What a held seat and a return do to the game.

use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "
    ship = { weapon = { every = 4 }, bomb = { count = 3 } }
    actors.coin = { points = 5, pickup = {}, motion = { type = 'hold' } }
    actors.brute = { health = 100, motion = { type = 'hold' } }";

fn pair(steps: &str) -> Game {
    let mut game = Game::of(RULES, steps);
    game.send(Change::Join(BEN)).run(200).place(BEN, 77, 88);
    game
}

/// Returns for how many ticks he is then safe.
fn drop_out_and_return(game: &mut Game) -> u32 {
    let now = game.send(Change::Hold(BEN)).run(10).world.clock;
    game.send(Change::Return(BEN)).run(1).player(BEN).safe_until.since(now)
}

#[test]
fn a_ship_comes_back_as_it_left() {
    let mut game = pair("");
    game.player_mut(BEN).health = 20;
    drop_out_and_return(&mut game);
    assert_eq!(game.player(BEN).health, 20);
    assert_near(game.player(BEN).position, (77.0, 88.0));
}

#[test]
fn a_return_is_shielded_unless_it_follows_another_within_ten_seconds() {
    let mut game = pair("");
    let safe = [0, 500, 500, 600].map(|ticks| drop_out_and_return(game.run(ticks)));
    assert_eq!(safe, [120, 0, 0, 120]);
}

#[test]
fn a_shielded_ship_cant_fire_bomb_collect_or_rescue() {
    let mut game = pair("{ spawn = 'coin', x = 0.9, y = 0.1 }");
    drop_out_and_return(&mut game);
    game.put("coin", 77, 88).place(ANA, 77, 98).player_mut(ANA).health = 0;
    let deeds = |game: &Game| {
        let (ben, has_fired) =
            (game.player(BEN), game.events.contains(&Event::ShipFired { seat: BEN }));
        [has_fired, ben.bombs < 3, ben.score > 0, game.player(ANA).is_alive()]
    };
    game.hold(BEN, (0, 0), Buttons::FIRE | Buttons::BOMB);
    assert_eq!(deeds(game.run(118)), [false; 4]);
    game.hold(BEN, (0, 0), Buttons::FIRE).run(2).hold(BEN, (0, 0), Buttons::BOMB);
    assert_eq!(deeds(game.run(1)), [true; 4]);
}

#[test]
fn a_held_seat_keeps_a_run_from_being_lost_and_from_moving_until_it_is_given_up() {
    let mut game = pair("");
    game.send(Change::Hold(BEN)).run(1).player_mut(ANA).health = 0;
    let clock = game.world.clock;
    assert_eq!((game.run(600).world.ending, game.world.clock), (None, clock));
    assert_eq!(game.send(Change::Leave(BEN)).run(1).world.ending, Some(Ending::Lost));
}

#[test]
fn enemies_are_no_weaker_for_a_seat_being_held() {
    let health = |change| {
        let mut game = pair("{ wait = 300 }, { spawn = 'brute', y = 0.1 }");
        game.send(change).run(200).actor("brute").health
    };
    let whole_team = health(Change::Latency(0));
    assert_eq!(health(Change::Hold(BEN)), whole_team);
    assert!(health(Change::Leave(BEN)) < whole_team);
}
