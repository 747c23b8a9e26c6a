//! The limits on flashes and shake.

use super::*;
use wingmate_content::{Pack, builtin_game};
use wingmate_sim::Setup;

/// The ticks at which a blast, and a boss under fire, light up in a fight with a kill and a
/// hit on every tick; and the furthest that the field shakes.
fn fight(ticks: u32, speed_up: f32) -> ([Vec<u32>; 2], f32) {
    let Pack { rules, art, .. } = Pack::compile(builtin_game("barrage").unwrap()).unwrap();
    let (world, mut effects) = (World::new(&rules, Setup::default()), Effects::new(&rules));
    let (actor, kind, at) = (ActorId(1), Default::default(), Default::default());
    let (mut lit, mut shake) = ([Vec::new(), Vec::new()], 0.0_f32);
    effects.speed_up = speed_up;
    for tick in 0..ticks {
        effects.advance(1.0);
        effects.particles.clear();
        let killed = Event::Killed { actor, kind, at, by: None, points: 0 };
        for event in [killed, Event::ActorHit { actor, at }] {
            effects.start(event, EffectContext { world: &world, rules: &rules, art: &art });
        }
        lit[0].extend(effects.particles.has(Kind::Flash).then_some(tick));
        lit[1].extend((effects.flash_of(actor) == 1.0).then_some(tick));
        shake = shake.max(effects.shake().length());
    }
    (lit, shake)
}

#[test]
fn no_second_has_more_than_three_flashes_even_in_a_fast_replay() {
    for speed_up in [1, 4] {
        let (lit, shake) = fight(180 * speed_up, speed_up as f32);
        for ticks in lit {
            assert!(
                ticks.len() > 6 && ticks.windows(4).all(|four| four[3] - four[0] > 60 * speed_up),
                "{ticks:?}"
            );
        }
        assert!(shake > 0.0);
    }
}

#[test]
fn flashes_and_shake_can_be_turned_off() {
    Accessibility { flashes: false, shake: false, colour_blind: false }.make_current();
    assert_eq!(fight(60, 1.0), ([vec![], vec![]], 0.0));
}
