//! A byte that picks a built-in game, then any bytes as its world. Whatever is restored must step.

#![no_main]

use std::sync::LazyLock;
use wingmate_content::{builtin_game, builtin_names, compile_rules};
use wingmate_sim::{Rules, World, codec};

static GAMES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    builtin_names().map(|name| compile_rules(&builtin_game(name).unwrap()).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&game, state)) = bytes.split_first() else { return };
    let rules = &GAMES[usize::from(game) % GAMES.len()];
    // Compressed here, as `World::save` does, since hardly any mutation of that would inflate.
    let saved = codec::compress_quickly(state);
    for bytes in [state, &saved] {
        if let Ok(world) = World::restore(bytes, rules) {
            wingmate_fuzz::play(world, rules, 4);
        }
    }
});
