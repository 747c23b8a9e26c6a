//! Flying on from a moment of a replay, alone or as a host.

use crate::replay::LoadedReplay;
use anyhow::{Context as _, Result};
use std::sync::Arc;
use wingmate_content::RunOptions;
use wingmate_room::RoomConfig;
use wingmate_sim::{Seat, World};

/// A room that goes on from `world`, which is a moment of `replay`, with the player in `seat`.
pub fn room(replay: &LoadedReplay, world: &World, seat: Seat) -> Result<RoomConfig> {
    let pack = Arc::new(replay.playable_pack().context("this replay can't be taken over")?);
    // Friends get the ships that are in the fight before they get new ones.
    let others = world.present().map(|player| player.seat).filter(|&other| other != seat);
    Ok(RoomConfig {
        setup: world.setup,
        keeps_seed: true,
        prefix: replay.loaded().index.inputs_until(world.tick),
        taken_over_seats: [seat].into_iter().chain(others).collect(),
        ..RoomConfig::new(pack, RunOptions::default())?
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::Setup;

    /// The pack that was played, and the one that its replay is taken over with.
    fn packs_after_editing(game: &str, old: &str, new: &str) -> [Pack; 2] {
        let mut files = builtin_game(game).unwrap();
        let manifest = String::from_utf8_lossy(files.get("pack.toml").unwrap().1).into_owned();
        assert!(manifest.contains(old));
        files.set("pack.toml", manifest.replacen(old, new, 1)).unwrap();
        let played = Pack::compile(files).unwrap();
        let (replay, _) = wingmate_replay::record_bots(&played, Setup::seeded(1), 1, 10);
        let find_art = |name: &str, _| Pack::compile(builtin_game(name)?).ok();
        let (replay, _) = LoadedReplay::open("run.wmr".into(), &replay[..], find_art).unwrap();
        [played, replay.playable_pack().unwrap()]
    }

    #[test]
    fn a_game_that_has_since_been_rebalanced_is_taken_over_under_its_old_rules_with_its_art() {
        let [played, taken] = packs_after_editing("barrage", "core = 2.5", "core = 7");
        assert_eq!(taken.rules.ship.core.radius.to_f32(), 7.0);
        assert_eq!(taken.files.hash(), played.files.hash());
    }

    #[test]
    fn a_strangers_game_is_taken_over_without_art() {
        let [played, taken] = packs_after_editing("outpost", "\"outpost\"", "\"elsewhere\"");
        assert_eq!(taken.files.hash(), played.files.rules_only().hash());
    }
}
