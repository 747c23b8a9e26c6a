//! Putting runs on their boards.

use super::Database;
use crate::RankedRun;
use anyhow::Result;
use rusqlite::OptionalExtension;
use std::collections::BTreeSet;
use wingmate_protocol::Ranking;

impl Database {
    /// It is on the disk when this returns. Adding it again changes nothing.
    pub fn add(&self, run: &RankedRun, replay: &[u8]) -> Result<Ranking> {
        self.write(|| self.add_one(run, replay))
    }

    /// The same for many, with one wait for the disk.
    pub fn add_all(&self, mut runs: impl Iterator<Item = (RankedRun, Vec<u8>)>) -> Result<()> {
        self.write(|| runs.try_for_each(|(run, replay)| self.add_one(&run, &replay).map(drop)))
    }

    fn add_one(&self, run: &RankedRun, replay: &[u8]) -> Result<Ranking> {
        let refused = |why: &str| Ok(Ranking::Refused(why.into()));
        let keys: BTreeSet<String> = run.players.iter().map(|(_, key)| key.to_string()).collect();
        for key in &keys {
            if self.number("SELECT 1 FROM barred WHERE key = ?", [key])?.is_some() {
                return refused("a moderator has barred one of its players");
            }
        }
        let (board, team) = (self.board_for(run)?, Vec::from_iter(keys.iter().cloned()).join(" "));
        let score = i64::try_from(run.score).unwrap_or(i64::MAX);
        let mut entry =
            self.number("SELECT id FROM entries WHERE replay_hash = ?", [run.replay_hash])?;
        if let Some(id) = entry {
            if self.number("SELECT 1 FROM shown WHERE id = ?", [id])?.is_none() {
                return refused("a moderator has removed it");
            }
        } else if self.standing(board, &team)?.is_none_or(|(_, best)| score > best) {
            entry = self.insert(run, board, &team, score)?;
            let Some(id) = entry else { return refused("its inputs are a copy of another run's") };
            self.execute("INSERT INTO replays VALUES (?, ?)", (id, replay))?;
            for key in &keys {
                self.execute("INSERT INTO flown VALUES (?, ?, ?, ?)", (key, board, -score, id))?;
            }
            self.refresh_standing(board, &team)?;
        }
        let (best_entry, best) = self.standing(board, &team)?.unwrap_or_default();
        Ok(Ranking::Placed {
            place: self.place_of(board, best)?,
            teams: self.teams_on(board)?,
            is_best: entry == Some(best_entry),
            is_daily: run.day.is_some(),
        })
    }

    /// `None` if the board has these inputs on this seed already.
    fn insert(&self, run: &RankedRun, board: i64, team: &str, score: i64) -> Result<Option<i64>> {
        let players = run.players.iter().map(|(name, key)| (name, key.to_string()));
        self.number(
            "INSERT INTO entries (board, team, score, ticks, is_won, began, players, signed_by, replay_hash, seed, inputs_hash)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
            (
                board, team, score, run.ticks.0, run.is_won, run.began,
                serde_json::to_string(&players.collect::<Vec<_>>())?, run.signed_by.to_string(),
                run.replay_hash, run.seed.cast_signed(), run.inputs_hash.0.cast_signed(),
            ),
        )
    }

    fn board_for(&self, run: &RankedRun) -> Result<i64> {
        let (mode, day) = (run.mode.as_deref().unwrap_or_default(), run.day.map_or(0, |day| day.0));
        let id = self.number(
            "INSERT INTO boards (game, rules_hash, mode, difficulty, ships, day) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET game = game RETURNING id",
            (&run.game, &run.rules_hash, mode, run.difficulty.to_string(), run.ships, day),
        )?;
        Ok(id.unwrap_or_default())
    }

    /// The team's best entry, and its score.
    fn standing(&self, board: i64, team: &str) -> Result<Option<(i64, i64)>> {
        let mut find = self.0.prepare_cached(
            "SELECT entry, -minus_score FROM standings WHERE board = ? AND team = ?",
        )?;
        Ok(find.query_row((board, team), |row| row.try_into()).optional()?)
    }

    /// After any change to which of the team's entries are shown.
    pub(super) fn refresh_standing(&self, board: i64, team: &str) -> Result<()> {
        self.execute("DELETE FROM standings WHERE board = ? AND team = ?", (board, team))?;
        self.execute(
            "INSERT INTO standings SELECT board, -score, id, team FROM shown WHERE board = ? AND team = ?
            ORDER BY score DESC, id LIMIT 1",
            (board, team),
        )?;
        Ok(())
    }
}
