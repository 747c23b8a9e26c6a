//! The last few replays that servers have sent. An export or a race reads one again, so it needs a file.

use super::{replay_file, replay_list};
use anyhow::Result;
use wingmate_content::disk::Library;
use wingmate_sim::codec;
use wingmate_view::replay::LoadedReplay;

const MOST_KEPT: usize = 16;

pub fn keep_and_watch(replay: &[u8], library: &Library) -> Result<LoadedReplay> {
    let folder = library.0.received_packs().join("replays");
    let path = folder.join(format!("{:016x}.wmr", codec::digest(&replay)));
    wingmate_store::write_unsynced(&path, replay)?;
    let others = replay_list::list(&folder).into_iter().filter(|other| other.path != path);
    for oldest in others.skip(MOST_KEPT - 1) {
        let _ = std::fs::remove_file(oldest.path); // Another window may have got there first.
    }
    replay_file::watch(&path, library)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs::{self, File};
    use std::time::{Duration, SystemTime};
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::Setup;
    use wingmate_store::DataDir;

    #[test]
    fn the_oldest_received_replays_give_way_to_a_new_one() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("cache/replays");
        fs::create_dir_all(&folder).unwrap();
        let aged = |minutes: usize| folder.join(format!("{minutes}.wmr"));
        for minutes in 1..=2 * MOST_KEPT {
            let time = SystemTime::now() - Duration::from_secs(60 * minutes as u64);
            File::create(aged(minutes)).unwrap().set_modified(time).unwrap();
        }
        let pack = Pack::compile(builtin_game("swarm").unwrap()).unwrap();
        let (replay, _) = wingmate_replay::record_bots(&pack, Setup::seeded(1), 1, 10);

        let newest = keep_and_watch(&replay, &Library(DataDir(home.path().into()))).unwrap();

        assert_eq!(fs::read_dir(&folder).unwrap().count(), MOST_KEPT);
        assert!(newest.path.exists() && (1..MOST_KEPT).all(|minutes| aged(minutes).exists()));
    }
}
