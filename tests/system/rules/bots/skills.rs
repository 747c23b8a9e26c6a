//! The three skills.

use super::*;
use wingmate_bot::Skill;

fn play_as(skill: Skill, rules: &Rules, setup: Setup, ticks: u32) -> Trial {
    bot_playtest::play_with(rules, setup, Team::of(1).with_skill(skill), ticks)
}

#[test]
fn each_skill_takes_clearly_fewer_hits_in_barrage_than_the_one_below() {
    let rules = builtin("barrage").rules.clone();
    let start = find_start(&rules, "cinder:3").unwrap();
    let [novice, regular, expert] = Skill::ALL.map(|skill| {
        let setup = |seed| Setup { start, harmless: true, ..Setup::seeded(seed) };
        (1..=3).map(|seed| play_as(skill, &rules, setup(seed), 3600).hits).sum::<u32>()
    });
    assert!(2 * novice > 3 * regular && regular > 2 * expert, "{novice} {regular} {expert}");
}

/// In how many of 20 runs a ship is hit by one ball, which comes from so far in so many ticks.
fn hits_by_a_ball(skill: Skill, [radius, pixels, ticks]: [u32; 3]) -> u32 {
    let lines = format!(
        "ship = {{ speed = 2, safe_on_arrival = 0, start = [0.5, 0.84] }}
        bullets.ball.radius = {radius}
        actors.gun = {{ friendly = true, guns = {{ form = 'aimed', bullet = 'ball', speed = '{pixels} / {ticks}', every = 999 }} }}
        stages.a.steps = [{{ wait = 30 }}, {{ spawn = 'gun', x = 0.5, y = '0.84 - {pixels} / 480' }}, {{ wait = 999 }}]"
    );
    let rules = rules_with(&lines, None);
    (1..=20).map(|seed| play_as(skill, &rules, Setup::seeded(seed), 40 + ticks).hits).sum()
}

#[test]
fn a_novice_is_hit_by_what_comes_within_300_ms_or_quickly_from_afar() {
    let [sudden, from_afar, slow] = [[12, 80, 18], [30, 380, 45], [12, 150, 70]];
    for ball in [sudden, from_afar] {
        let hits = [Skill::Novice, Skill::Expert].map(|skill| hits_by_a_ball(skill, ball));
        assert!(hits[0] >= 15 && hits[1] == 0, "{ball:?}: {hits:?}");
    }
    assert!(hits_by_a_ball(Skill::Novice, slow) <= 4);
}
