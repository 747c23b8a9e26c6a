//! Lasers, and bullets that don't fly straight.

use super::*;

/// The hits that an unarmed expert takes in 20 seconds from a turret with these guns.
fn hits_from(bullets: &str, guns: &str) -> u32 {
    let lines = format!(
        "ship = {{ health = 9999, safe_on_arrival = 0, speed = 3, focus_speed = 1.5, magnet = 1 }}
        {bullets}
        actors.turret = {{ health = 'none', guns = {guns} }}
        stages.a.steps = [{{ spawn = 'turret', x = 0.5, y = 0.25 }}, {{ wait = '20s' }}]"
    );
    win(&rules_with(&lines, None), 1, 21).hits
}

#[test]
fn it_steps_out_of_a_warning_before_the_laser_is_lit() {
    let ray = "bullets.ray.laser = { width = 90, warn = 45, time = 40 }";
    assert_eq!(hits_from(ray, "{ form = 'aimed', bullet = 'ray', every = 100 }"), 0);
}

#[test]
fn it_crosses_a_warning_to_get_behind_a_laser_that_will_sweep_faster_than_it_flies() {
    let ray = "bullets.ray.laser = { width = 14, warn = 70, time = 80, turn = 1.5 }";
    let gun = "{ form = 'aimed', bullet = 'ray', direction = -15, every = 240 }";
    assert_eq!(hits_from(ray, gun), 0);
}

#[test]
fn it_dodges_curved_lasers() {
    let whip = "bullets.whip.laser = { curved = true, length = 200, width = 12, turn = 0.5 }";
    let gun = "{ form = 'aimed', bullet = 'whip', count = 5, gap = 20, direction = -20, speed = 4, every = 50 }";
    assert_eq!(hits_from(whip, gun), 0);
}

#[test]
fn an_expert_foresees_bullets_that_curve() {
    let gun = "{ form = 'ring', bullet = 'orb', count = 30, turn = 5, speed = 5, every = 12, flight = { turn = 0.9, time = 150 } }";
    assert_eq!(hits_from("bullets.orb.radius = 7", gun), 0);
}

#[test]
fn an_expert_weaves_through_walls_of_bullets_that_no_single_dash_passes() {
    let gun = "{ form = 'ring', bullet = 'orb', count = 70, direction = '360 * rand', speed = '1 + rand', every = 16 }";
    assert_eq!(hits_from("bullets.orb.radius = 4", gun), 0);
}
