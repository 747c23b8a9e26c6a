//! What the targets share.

use wingmate_bot::Team;
use wingmate_sim::{Events, Rules, World, codec, step};

/// Bots play on from `world`, which must then still be one that a client would accept.
pub fn play(mut world: World, rules: &Rules, ticks: u32) {
    let (mut team, mut events) = (Team::of(2), Events::default());
    for _ in 0..ticks {
        let input = team.input(&world, rules);
        step(&mut world, rules, &input, &mut events);
    }
    let saved = as_saved(&codec::encode(&world));
    assert_eq!(World::restore(&saved, rules).map(|copy| copy.hash()), Ok(world.hash()));
}

/// Wraps an encoded world as `World::save` does.
pub fn as_saved(state: &[u8]) -> Vec<u8> {
    codec::compress_quickly(state)
}
