//! Ships, weapons and what they are aimed at.

use super::*;

#[test]
fn a_team_takes_the_ships_in_turn_unless_it_is_told_which() {
    let rules = pack_with(&format!("play = 'road'\n{SHIPS_AND_MODES}")).rules.clone();
    let healths = |team| {
        let world = bot_playtest::play_with(&rules, Setup::seeded(1), team, 2).world;
        world.players.iter().map(|player| player.health).collect::<Vec<_>>()
    };
    assert_eq!(healths(Team::of(4)), [10, 20, 30, 10]);
    assert_eq!(healths(Team::of(3).in_ships(&[2, 1])), [30, 20, 30]);
}

#[test]
fn a_ship_that_aims_shoots_all_round_without_moving_and_leads_what_moves() {
    let rules = rules_with(
        "arena.type = 'walled'
        ship = { aims = true, speed = 0, start = [0.5, 0.5], weapon = { every = 20, speed = 6 } }
        actors.post.radius = 6
        actors.runner = { radius = 6, edges = { sides = 'leave' }, points = 7, motion = { type = 'fly', heading = 90, speed = 2 } }
        stages.a.steps = [
            { spawn = 'post', x = 0.2, y = 0.8 }, { spawn = 'post', x = 0.9, y = 0.4 }, { wait = 'clear' },
            { spawn = 'runner', x = 0.1, y = 0.9 }, { wait = 'clear' },
        ]",
        None,
    );
    assert_eq!(win(&rules, 1, 10).score, 7);
}

#[test]
fn a_ship_that_aims_keeps_clear_of_a_crowd_that_chases_it() {
    let rules = rules_with(
        "arena.type = 'walled'
        ship = { aims = true, size = 24, speed = 3, start = [0.5, 0.5], weapon = { every = 10 } }
        actors.chaser = { radius = 10, health = 3, motion = { type = 'seek', speed = 1.5 } }
        stages.a.steps = [
            { spawn = 'chaser', x = 'rand', y = 0.03, count = 20, every = 25 },
            { spawn = 'chaser', x = 0.03, y = 'rand', count = 20, every = 25 }, { wait = 'clear' },
        ]",
        None,
    );
    assert_eq!(win(&rules, 1, 60).hits, 0);
}

#[test]
fn it_flies_up_until_its_beam_reaches() {
    let rules = rules_with(
        "ship.weapon = { beam = 120, every = 4 }
        actors.post = {}
        stages.a.steps = [{ spawn = 'post', x = 0.3, y = 0.1 }, { wait = 'clear' }]",
        None,
    );
    win(&rules, 1, 5);
}

#[test]
fn it_fires_homing_shots_without_turning_to_aim() {
    let rules = rules_with(
        "arena.type = 'walled'
        ship = { handling = 'thrust', acceleration = 0.05, turn = 0.01, start = [0.5, 0.5], weapon = { homing = 9, speed = 5 } }
        actors.post = {}
        stages.a.steps = [{ spawn = 'post', x = 0.3, y = 0.9 }, { wait = 'clear' }]",
        None,
    );
    win(&rules, 1, 4);
}

#[test]
fn with_a_piercing_shot_it_picks_a_row_of_enemies_over_a_nearer_one() {
    let score_with = |pierce: u32| {
        let lines = format!(
            "ship.weapon = {{ pierce = {pierce}, every = 6 }}
            actors.post = {{ health = 99, radius = 12 }}
            actors.row = {{ points = 1, radius = 12 }}
            stages.a.steps = [
                {{ spawn = 'post', x = 0.45, y = 0.3 }},
                {{ spawn = 'row', x = 0.6, y = 0.1, count = 4, shift = [0, 0.1] }}, {{ wait = '2s' }},
            ]"
        );
        win(&rules_with(&lines, None), 1, 3).score
    };
    assert_eq!([0, 3].map(score_with), [0, 4]);
}

#[test]
fn it_shoots_the_parts_that_shield_a_boss_first_even_one_that_is_half_hidden() {
    let rules = rules_with(
        "ship.weapon.every = 6
        actors.pod = { radius = 14, health = 5, shields_master = true }
        [actors.boss]
        radius = 40
        health = 9
        parts = [{ spawn = 'pod', offset = [-110, 0] }, { spawn = 'pod', offset = [40, -50] }]
        [stages.a]
        steps = [{ spawn = 'boss', x = 0.5, y = 0.3 }, { wait = 'clear' }]",
        None,
    );
    for players in [1, 4] {
        win(&rules, players, 12);
    }
}

#[test]
fn each_collects_its_own_items_though_a_teammate_is_nearer() {
    let rules = rules_with(
        "actors.gem = { friendly = true, belongs_to = 'each', radius = 8, pickup.points = 1, motion = { type = 'hold', fall = 1.5 } }
        stages.a.steps = [{ spawn = 'gem', x = 0.1, y = 0.1 }, { wait = '5s' }]",
        None,
    );
    assert_eq!(win(&rules, 4, 6).score, 4);
}

#[test]
fn of_items_that_it_cannot_all_catch_it_takes_power_over_points() {
    let rules = rules_with(
        "variables.power = { of = 'player' }
        actors.gem = { friendly = true, radius = 8, pickup.points = 1, motion = { type = 'hold', fall = 3 } }
        actors.cell = { like = 'gem', points = 100, pickup = { points = 0, add = { power = 1 } } }
        stages.a.steps = [{ spawn = 'gem', x = 0.25, y = 0.1 }, { spawn = 'cell', x = 0.85, y = 0.1 }, { wait = '3s' }]",
        None,
    );
    assert_eq!(win(&rules, 1, 4).score, 100);
}

#[test]
fn any_number_on_foot_with_no_map_turn_to_shoot_what_is_behind_them() {
    let manifest = format!(
        "{HEAD}ship = {{ handling = 'walk', start = [0.5, 0.5], weapon = {{ every = 10 }} }}
        actors.post.radius = 10
        stages.test.steps = {{ repeat = 3, steps = [{{ spawn = 'post', x = 0.5, y = 0.7 }}, {{ wait = 'clear' }}, {{ wait = 80 }},
            {{ spawn = 'post', x = 0.3, y = 0.3 }}, {{ wait = 'clear' }}] }}"
    );
    let rules = compile_rules(&files(&[("pack.toml", &manifest)])).unwrap();
    for players in 1..=4 {
        win(&rules, players, 30);
    }
}

#[test]
fn it_gives_up_on_an_enemy_that_its_shots_never_hurt_and_goes_on_with_the_story() {
    let (wall, floor) = ("#".repeat(16), format!("#{}#", ".".repeat(14)));
    let map = tmx_of(
        &[&wall, &floor, &floor, &floor, &floor, &floor, &wall],
        &[(3, 3, "name=start"), (3, 1, "class=rock"), (13, 4, "class=goal")],
    );
    for aims in [false, true] {
        let lines = format!(
            "arena = {{ type = 'maps', size = [256, 112] }}
            ship = {{ handling = 'walk', aims = {aims}, size = 16, core = [10, 10], weapon = {{ damage = 0, pierce = 1 }} }}
            actors.rock = {{ friendly = false }}
            actors.goal = {{ solid_to_actors = false, when_touched = {{ win = true }} }}
            stages.a.steps = [{{ go_to = 'land' }}, {{ wait = '99s' }}]"
        );
        win(&rules_with(&lines, Some(&map)), 1, 20);
    }
}
