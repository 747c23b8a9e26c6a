//! Nobody is hit by a laser that their screen didn't show.

use super::fairness::ticks_to_react;
use crate::support::*;
use wingmate_protocol::{REACTION_TICKS, Stats};
use wingmate_room::RoomConfig;
use wingmate_sim::*;
use wingmate_tests::{Conditions, Pilot, Rig};

/// Frail enemies keep coming, so a teammate's shot is always ending a laser, or failing to.
const LASERS: &str = "
    play = 'a'
    ship = { health = 9999, safe_after_hit = 30, weapon = { every = 8, count = 3, gap = 30 } }
    bullets.ray.laser = { length = 800, width = 10, warn = 30, time = 30 }
    bullets.sweep.laser = { length = 800, width = 10, warn = 30, time = 90, turn = 0.6 }
    bullets.whip.laser = { curved = true, length = 160, width = 10, turn = 0.4 }
    actors.sniper = { health = 6, guns = { form = 'aimed', bullet = 'ray', every = 70 } }
    actors.beacon = { health = 6, guns = { form = 'aimed', bullet = 'sweep', every = 130 } }
    actors.squid = { health = 6, guns = { form = 'aimed', bullet = 'whip', every = 50, speed = 4 } }
    [stages.a]
    steps = { while = 'true', steps = [
        { if = 'count(sniper) < 2', steps = { spawn = 'sniper', x = 'rand', y = 0.1 } }, { wait = 20 },
        { if = 'count(beacon) < 2', steps = { spawn = 'beacon', x = 'rand', y = 0.1 } }, { wait = 20 },
        { if = 'count(squid) < 2', steps = { spawn = 'squid', x = 'rand', y = 0.1 } }, { wait = 20 },
    ] }";

#[test]
fn on_a_bad_link_lasers_hit_as_each_screen_showed() {
    let [fair, control] = [true, false].map(|fair_hits| {
        let config = RoomConfig { fair_hits, ..room_config(pack_with(LASERS)) };
        let mut rig = Rig::with_four(config, Pilot::Keys, Conditions::bad(), 1);
        rig.run_for(120.0);
        let total = |of: fn(Stats) -> u32| -> u32 {
            rig.clients.iter().map(|client| of(client.session.stats())).sum()
        };
        let counts =
            [total(|it| it.hits), total(|it| it.surprise_hits), total(|it| it.hits_taken_back)];
        let kills: u32 = rig.clients[0].confirmed().players.iter().map(|it| it.kills).sum();
        println!("fair hits {fair_hits}: hits, surprises, taken back {counts:?}; {kills} kills");
        assert!(kills > 50 && counts[0] > 100 && rig.finish().desyncs == 0, "{counts:?} {kills}");
        counts
    });
    // The goal for every game: 0.2%.
    let is_within_bounds =
        |[hits, surprises, taken_back]: [u32; 3]| (surprises + taken_back) * 500 <= hits;
    assert!(is_within_bounds(fair) && !is_within_bounds(control), "{fair:?} {control:?}");
}

#[test]
fn a_laser_that_a_rollback_lays_across_a_ship_leaves_its_player_time_to_move() {
    let pack = pack_with(
        "play = 'a'\nship.safe_on_arrival = 0
        bullets.ray.laser = { length = 800, width = 10, warn = 0, time = 999 }
        actors.turret.guns = { form = 'fan', bullet = 'ray', every = 9999 }
        stages.a.steps = [{ spawn = 'turret', x = 0.1, y = 0.1 }, { wait = '99s' }]",
    );
    let mut game = Game::begin(pack.rules.clone(), Setup::seeded(1));
    game.run_until(|game| !game.world.lasers().is_empty());
    // Its muzzle is still far from the ship.
    let ticks = ticks_to_react(game, "turret", (320, 48));
    assert!((1..=2).contains(&(ticks - REACTION_TICKS)), "{ticks}");
}
