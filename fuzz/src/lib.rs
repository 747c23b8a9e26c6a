//! What the targets share.

use wingmate_bot::Team;
use wingmate_sim::{Rules, Stepper, World};

/// Bots play on from `world`, which must then still be one that a client would accept.
pub fn play(mut world: World, rules: &Rules, ticks: u32) {
    let (mut team, mut stepper) = (Team::of(2), Stepper::default());
    for _ in 0..ticks {
        let input = team.input(&world, rules);
        stepper.step(&mut world, rules, &input);
    }
    assert_eq!(World::restore(&world.save(), rules).map(|copy| copy.hash()), Ok(world.hash()));
}
