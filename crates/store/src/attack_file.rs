//! Each game's [`AttackHistory`] on disk, in `attacks/GAME.json`.

use crate::AttackHistory;
use crate::files::lock;
use crate::versioned_file::{JSON_1, read_json};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u16,
    attacks: AttackHistory,
}

/// A file that is damaged is set aside.
pub fn read(path: &Path) -> Result<AttackHistory> {
    if !path.exists() {
        return Ok(AttackHistory::default());
    }
    Ok(read_json::<Stored>(path)?.attacks)
}

/// The file is read afresh and under a lock, since another window may be adding to it.
pub fn add(path: &Path, new: &AttackHistory) -> Result<()> {
    let _held = lock(&path.with_extension("lock"))?;
    let mut attacks = read(path)?;
    attacks.add(new);
    let text = serde_json::to_string_pretty(&Stored { format: JSON_1.newest, attacks })?;
    JSON_1.write(path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DataDir, Tally, write_atomically};

    #[test]
    fn counts_add_up_and_a_newer_file_is_left_alone_and_a_damaged_one_set_aside() {
        let home = tempfile::tempdir().unwrap();
        let (data, mut new) = (DataDir(home.path().into()), AttackHistory::default());
        new.count("hard/kite/Gale", Tally { tries: 2, clean: 1 });
        (0..2).for_each(|_| data.add_attacks("sky", &new).unwrap());
        let tally = data.attack_history("sky").unwrap().of("hard/kite/Gale");
        assert_eq!(tally, Tally { tries: 4, clean: 2 });

        let path = home.path().join("attacks/sky.json");
        write_atomically(&path, b"{\"format\":2}").unwrap();
        assert!(data.add_attacks("sky", &new).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"{\"format\":2}");
        write_atomically(&path, b"{\"format\":1,").unwrap();
        assert!(data.attack_history("sky").unwrap_err().to_string().contains("set aside"));
        assert!(data.attack_history("sky").unwrap().is_empty());
    }

    #[test]
    fn windows_that_add_at_once_lose_no_counts() {
        let home = tempfile::tempdir().unwrap();
        let (data, mut new) = (DataDir(home.path().into()), AttackHistory::default());
        new.count("Gale", Tally { tries: 1, clean: 0 });
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..20).for_each(|_| data.add_attacks("sky", &new).unwrap()));
            }
        });
        assert_eq!(data.attack_history("sky").unwrap().of("Gale").tries, 80);
    }
}
