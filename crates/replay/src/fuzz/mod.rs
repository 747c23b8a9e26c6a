//! Hunts for nondeterminism. A case plays random inputs once, and then again in each way that must
//! make no difference. One seed decides all of it.
//!
//! [`check`] does that for any [`Simulation`], and knows nothing of Wingmate. [`Game`] is
//! Wingmate's own, [`Players`] gives it inputs, and [`generate_pack`] gives it rules.
//! [`explore`] plays on from where earlier tries got to, and so reaches a game's end.

mod coverage;
pub mod explore;
mod game;
mod generator;
mod invariants;
mod pack_tree;
mod players;

pub use coverage::{Coverage, Reach};
pub use game::Game;
pub use generator::{Focus, generate_pack, generate_pack_with};
pub use pack_tree::{Node, PackTree, declared_tables};
pub use players::Players;
pub use wingmate_determinism::{
    Check, Divergence, Fields, HashFile, Passed, Simulation, Trace, check,
};

use wingmate_sim::{Rules, TickInput};

/// Plays the case that `seed` decides, and returns how many ticks it had. Recording needs the
/// rules' source, so that one check is left to [`Game::with_source`].
pub fn run_case(rules: &Rules, seed: u64) -> Result<u32, Divergence<TickInput>> {
    Game::new(rules).run_case(seed).map(|(inputs, _)| inputs.len() as u32)
}
