//! What the tests are written in.

#[cfg(target_os = "linux")]
pub mod display;
mod game;
mod network;
mod programs;
mod stored;

pub use game::*;
pub use network::*;
pub use programs::*;
pub use stored::*;
pub use wingmate_tests::room as room_config;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_content::{Pack, PackFiles, builtin_game};
use wingmate_room::RoomConfig;
use wingmate_sim::{Rules, Setup, World};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

/// A file of `tests/samples`.
pub fn sample(path: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/samples").join(path)).unwrap()
}

pub fn builtin(name: &str) -> Arc<Pack> {
    Arc::new(Pack::compile(builtin_game(name).unwrap()).unwrap())
}

/// `setup`, in a wave game's endless mode, where one hit is fatal.
pub fn in_classic(rules: &Rules, setup: Setup) -> Setup {
    Setup { mode: wingmate_content::find_mode(rules, "classic").unwrap(), ..setup }
}

pub fn classic_room(game: &str) -> RoomConfig {
    let config = room_config(builtin(game));
    RoomConfig { setup: in_classic(&config.game.pack.rules, config.setup), ..config }
}

/// A pack whose one file this is.
pub fn pack_of(manifest: &str) -> Arc<Pack> {
    let pack = Pack::compile(files(&[("pack.toml", manifest)]));
    Arc::new(pack.unwrap_or_else(|problems| panic!("{problems}")))
}

/// A pack of format 2 whose one file has these lines after its name.
pub fn pack_with(lines: &str) -> Arc<Pack> {
    pack_of(&format!("format = 2\nname = 'test'\n{lines}"))
}

/// For [`pack_with`]. The story begins with 10 points, and the time trial with 500.
pub const SHIPS_AND_MODES: &str = "
    ships.dart = { title = 'Dart', health = 10 }
    ships.turret = { title = 'Turret', health = 20, aims = true }
    ships.whale = { title = 'Whale', health = 30 }
    modes.story = { title = 'Story', play = ['road'] }
    modes.time_trial = { title = 'Time trial', play = ['lair'] }
    stages.road.steps = [{ reward = { points = 10 } }, { wait = '30s' }]
    stages.lair.steps = [{ reward = { points = 500 } }, { wait = '30s' }]";

pub fn files(listing: &[(&str, &str)]) -> PackFiles {
    let mut files = PackFiles::default();
    listing.iter().for_each(|(path, text)| files.insert(path, text.as_bytes().into()).unwrap());
    files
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
