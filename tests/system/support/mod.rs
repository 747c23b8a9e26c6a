//! What the tests are written in.

#[cfg(target_os = "linux")]
pub mod display;
mod game;
mod network;
mod programs;

pub use game::*;
pub use network::*;
pub use programs::*;
pub use wingmate_tests::room as room_config;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_content::{Pack, PackFiles, builtin_game};
use wingmate_sim::{Seat, World};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

pub fn builtin(name: &str) -> Arc<Pack> {
    Arc::new(Pack::compile(builtin_game(name).unwrap()).unwrap())
}

pub fn files(listing: &[(&str, &str)]) -> PackFiles {
    let mut files = PackFiles::default();
    listing.iter().for_each(|(path, text)| files.insert(path, text.as_bytes().into()).unwrap());
    files
}

pub fn seats<const N: usize>() -> [Seat; N] {
    std::array::from_fn(|index| Seat::try_from(index as u8).unwrap())
}

#[track_caller]
pub fn assert_same_world(left: &World, right: &World) {
    if let Some(difference) = left.first_difference(right) {
        panic!("{difference}");
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
