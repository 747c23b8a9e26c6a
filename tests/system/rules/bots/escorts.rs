//! Allies that must live.

use super::*;

/// The decoy outlasts the stage, and is always the handier target.
fn hunted(ship: &str) -> Rules {
    let lines = format!(
        "ship = {{ {ship}, weapon = {{ every = 8 }} }}
        actors.barge = {{ ally = true, name = 'barge', health = 1, radius = 14, when_killed = {{ lose = true }} }}
        actors.decoy = {{ health = 9999, touch_damage = 0 }}
        actors.hunter = {{ health = 3, radius = 12, target = 'allies', motion = {{ type = 'seek', speed = 1.2 }} }}
        stages.a.steps = [
            {{ spawn = 'barge', x = 0.15, y = 0.75 }}, {{ spawn = 'decoy', x = 0.4, y = 0.6 }},
            {{ spawn = 'hunter', x = '0.3 * rand', y = 0.02, count = 4, every = 150 }}, {{ wait = '15s' }},
        ]"
    );
    rules_with(&lines, None)
}

#[test]
fn it_shoots_what_hunts_an_escort_before_anything_else() {
    for ship in ["aims = false", "aims = true", "handling = 'walk', speed = 3"] {
        let trial = bot_playtest::play(&hunted(ship), Setup::seeded(1), 1, 1000);
        assert_eq!(trial.ending, Some(Ending::Won), "{ship}: {trial:?}");
    }
}

#[test]
fn it_holds_its_fire_while_there_is_only_an_ally() {
    let rules = rules_with(
        "ship.aims = true
        actors.barge = { ally = true, health = 5 }
        stages.a.steps = [{ spawn = 'barge', x = 0.5, y = 0.5 }, { repeat = 120, steps = [{ wait = 1 }, { if = 'player.firing', lose = true }] }]",
        None,
    );
    win(&rules, 1, 3);
}

#[test]
fn on_a_map_it_walks_with_an_escort_and_leaves_the_exit_alone() {
    let (wall, floor) = ("#".repeat(60), format!("#{}#", ".".repeat(58)));
    let rows = [&*wall, &floor, &floor, &floor, &floor, &floor, &floor, &floor, &wall];
    let objects = [
        (4, 4, "name=start"),
        (1, 1, "class=exit"),
        (1, 7, "name=away"),
        (6, 4, "class=mule"),
        (56, 4, "name=home"),
    ];
    let rules = rules_with(
        "arena = { type = 'maps', size = [256, 144] }
        ship = { handling = 'walk', size = 16, core = [10, 10], weapon = { every = 12, speed = 4, radius = 3, life = 30 } }
        actors.exit = { solid_to_actors = false, when_touched = [{ go_to = 'away' }, { lose = true }] }
        actors.wolf = { friendly = false, health = 2, target = 'mule', motion = { type = 'seek', speed = 0.5 } }
        [actors.mule]
        ally = true
        name = 'mule'
        health = 3
        target = 'home'
        motion = { type = 'seek', speed = 0.5 }
        when_killed = { lose = true }
        [stages.a]
        steps = [
            { go_to = 'land' }, { wait = '10s' }, { spawn = 'wolf', place = 'mule', offset = [100, 30] },
            { until = 'distance(mule, home) < 20' },
        ]",
        Some(&tmx_of(&rows, &objects)),
    );
    for players in [1, 4] {
        win(&rules, players, 40);
    }
}
