//! Makes up packs that mix the engine's parts as no real game does. `packs.grammar` gives a game in
//! the keys of format 1. Half of all packs then get later keys and formulas, from their declarations.

mod grammar;
mod mixer;
mod values;

use super::PackTree;
use grammar::Grammar;
use mixer::Mixer;
use wingmate_content::PackFiles;
use wingmate_sim::math::Random;

const ARENAS: [&str; 4] = ["scrolling", "wrapping", "walled", "maps"];

/// Rule files only, and the same for the same seed. An odd seed gives format 2.
pub fn generate_pack(seed: u64) -> PackFiles {
    let mut random = Random::seeded(seed).fork();
    let arena = ARENAS[random.below(ARENAS.len() as u32) as usize];
    let is_format_1 = seed.is_multiple_of(2);
    let mut grammar = Grammar::new(random, [arena, if is_format_1 { "1" } else { "2" }]);
    let mut files = PackFiles::default();
    for (path, text) in grammar.expand("pack").split("=== ").filter_map(|it| it.split_once('\n')) {
        files.insert(path, text.into()).expect("the grammar's files are small and plainly named");
    }
    if is_format_1 {
        return files;
    }
    let mut tree = PackTree::read(&files).expect("the grammar writes TOML");
    Mixer::new(grammar).mix_pack(&mut tree);
    tree.settle().0
}
