//! Makes up packs that mix the engine's parts as no real game does. `packs.grammar` gives a game in
//! the keys of format 1. Half of all packs then get later keys and formulas, from their declarations.

mod focus;
mod grammar;
mod mixer;
mod values;

pub use focus::Focus;

use super::PackTree;
use grammar::Grammar;
use mixer::Mixer;
use wingmate_content::PackFiles;
use wingmate_sim::math::Random;

const ARENAS: [&str; 4] = ["scrolling", "wrapping", "walled", "maps"];

/// Rule files only, and the same for the same seed. An odd seed gives format 2.
pub fn generate_pack(seed: u64) -> PackFiles {
    match seed.is_multiple_of(2) {
        true => write_pack(seed, "1").0,
        false => generate_pack_with(seed, &Focus::drawn(&mut Random::seeded(!seed))),
    }
}

/// Of format 2, whatever the seed.
pub fn generate_pack_with(seed: u64, focus: &Focus) -> PackFiles {
    let (files, grammar) = write_pack(seed, "2");
    let given = PackTree::read(&files).expect("the grammar writes TOML");
    let mixed = Mixer::new(grammar, focus, &given).mix_pack(given).settle();
    mixed.map_or(files, |(files, _)| files)
}

fn write_pack(seed: u64, format: &'static str) -> (PackFiles, Grammar) {
    let mut random = Random::seeded(seed).fork();
    let arena = ARENAS[random.below(ARENAS.len() as u32) as usize];
    let (mut grammar, mut files) = (Grammar::new(random, [arena, format]), PackFiles::default());
    for (path, text) in grammar.expand("pack").split("=== ").filter_map(|it| it.split_once('\n')) {
        files.insert(path, text.into()).expect("the grammar's files are small and plainly named");
    }
    (files, grammar)
}
