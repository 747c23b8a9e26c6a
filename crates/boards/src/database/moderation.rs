//! What a moderator can do. Nothing is deleted, so each step can be undone.

use super::{Database, SecretName};
use anyhow::{Result, ensure};
use rusqlite::Params;
use wingmate_protocol::Fingerprint;

#[derive(Clone, Copy)]
pub enum Moderation {
    /// The team's next best takes its place.
    Remove(u64),
    Restore(u64),
    /// Every entry that the key flew in is hidden, and no more are taken.
    Bar(Fingerprint),
    Unbar(Fingerprint),
    ReplaceFleetSecret,
}

impl Database {
    /// Returns how many entries it bore on.
    pub fn moderate(&self, step: Moderation) -> Result<usize> {
        self.write(|| match step {
            Moderation::Remove(entry) => self.set_removed(entry, true),
            Moderation::Restore(entry) => self.set_removed(entry, false),
            Moderation::Bar(key) => {
                let is_new =
                    self.execute("INSERT OR IGNORE INTO barred VALUES (?)", [key.to_string()])? > 0;
                ensure!(is_new, "the key {} is barred already", key.tag());
                self.count_barred(key, 1)
            }
            Moderation::Unbar(key) => {
                let was_barred =
                    self.execute("DELETE FROM barred WHERE key = ?", [key.to_string()])? > 0;
                ensure!(was_barred, "the key {} is not barred", key.tag());
                self.count_barred(key, -1)
            }
            Moderation::ReplaceFleetSecret => self.replace_secret(SecretName::Fleet).map(|()| 0),
        })
    }

    fn set_removed(&self, entry: u64, is_removed: bool) -> Result<usize> {
        let update = "UPDATE entries SET is_removed = ? WHERE id = ? RETURNING board, team";
        let count = self.update_entries(update, (is_removed, entry.cast_signed()))?;
        ensure!(count > 0, "there is no entry {entry}");
        Ok(count)
    }

    fn count_barred(&self, key: Fingerprint, change: i64) -> Result<usize> {
        self.update_entries(
            "UPDATE entries SET barred_keys = barred_keys + ? WHERE id IN (SELECT entry FROM flown WHERE key = ?)
            RETURNING board, team",
            (change, key.to_string()),
        )
    }

    fn update_entries(&self, sql: &str, values: impl Params) -> Result<usize> {
        let mut update = self.0.prepare(sql)?;
        let teams: Vec<(i64, String)> =
            update.query_map(values, |row| row.try_into())?.collect::<Result<_, _>>()?;
        teams.iter().try_for_each(|(board, team)| self.refresh_standing(*board, team))?;
        Ok(teams.len())
    }
}
