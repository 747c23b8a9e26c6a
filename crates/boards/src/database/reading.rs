//! Lists, pages and places. No query's work grows with the number of teams on a board.

use super::Database;
use anyhow::{Context, Error, Result};
use rusqlite::{OptionalExtension, Params, Row};
use wingmate_protocol::{
    Board, BoardAnswer, BoardPage, BoardRequest, Entry, Fingerprint, PAGE_ENTRIES,
};
use wingmate_replay::Day;
use wingmate_sim::Tick;

const DAYS_LISTED: i32 = 7;
const MOST_LISTED: i64 = 1000;

impl Database {
    pub fn answer(&self, request: &BoardRequest, today: Day) -> Result<BoardAnswer> {
        // So that a page and its places are of one moment.
        let _snapshot = self.0.unchecked_transaction()?;
        let answer = match *request {
            BoardRequest::List { day } => Some(BoardAnswer::List(self.list(day, today)?)),
            BoardRequest::Page { board, after, player } => {
                let page = self.page(board.cast_signed(), after.map(u64::cast_signed), player)?;
                page.map(|page| BoardAnswer::Page(page.into()))
            }
            BoardRequest::Replay(entry) => {
                let find = "SELECT bytes FROM replays JOIN shown ON id = entry WHERE entry = ?";
                let bytes =
                    self.0.query_row(find, [entry.cast_signed()], |row| row.get::<_, Vec<u8>>(0));
                bytes.optional()?.map(|bytes| BoardAnswer::Replay(bytes.into()))
            }
        };
        Ok(answer.unwrap_or(BoardAnswer::Missing))
    }

    fn list(&self, day: Option<i32>, today: Day) -> Result<Vec<Board>> {
        let days = day.map_or((0, today.0 - DAYS_LISTED + 1, i32::MAX), |day| (day, day, day));
        let mut boards = self.boards(
            "SELECT * FROM boards WHERE day = ? OR day BETWEEN ? AND ? ORDER BY id DESC LIMIT ?",
            (days.0, days.1, days.2, MOST_LISTED),
        )?;
        boards.retain(|board| board.teams > 0);
        Ok(boards)
    }

    fn page(
        &self,
        id: i64,
        after: Option<i64>,
        player: Option<Fingerprint>,
    ) -> Result<Option<BoardPage>> {
        let Some(board) = self.boards("SELECT * FROM boards WHERE id = ?", [id])?.pop() else {
            return Ok(None);
        };
        let find_start = "SELECT -score FROM entries WHERE id = ? AND board = ?";
        let start =
            after.map_or(Ok(Some(i64::MIN)), |entry| self.number(find_start, (entry, id)))?;
        let Some(start) = start else { return Ok(None) };
        let mut entries = self.entries(
            "SELECT entries.* FROM standings CROSS JOIN entries ON id = entry
            WHERE standings.board = ? AND (minus_score, entry) > (?, ?) ORDER BY minus_score, entry LIMIT ?",
            (id, start, after.unwrap_or(0), PAGE_ENTRIES as i64 + 1),
        )?;
        let has_more = entries.len() > PAGE_ENTRIES;
        entries.truncate(PAGE_ENTRIES);
        self.fill_in_places(id, &mut entries)?;
        let best = player.map(|player| self.best_of(id, player)).transpose()?.flatten();
        Ok(Some(BoardPage { board, entries, has_more, best }))
    }

    fn best_of(&self, board: i64, player: Fingerprint) -> Result<Option<Entry>> {
        let mut best = self.entries(
            "SELECT shown.* FROM flown CROSS JOIN shown ON id = entry
            WHERE key = ? AND flown.board = ? ORDER BY minus_score, entry LIMIT 1",
            (player.to_string(), board),
        )?;
        self.fill_in_places(board, &mut best).map(|()| best.pop())
    }

    /// The first tie may have begun on an earlier page, so the count goes on only from the second.
    fn fill_in_places(&self, board: i64, entries: &mut [Entry]) -> Result<()> {
        let mut next = 0;
        for (index, tie) in entries.chunk_by_mut(|a, b| a.score == b.score).enumerate() {
            let place =
                if index < 2 { self.place_of(board, tie[0].score.cast_signed())? } else { next };
            tie.iter_mut().for_each(|entry| entry.place = place);
            next = place + tie.len() as u64;
        }
        Ok(())
    }

    pub(super) fn place_of(&self, board: i64, score: i64) -> Result<u64> {
        let above = self.number(
            "SELECT coalesce(sum(teams), 0) FROM shifts CROSS JOIN tallies USING (shift)
            WHERE board = ?1 AND prefix > (?2 >> shift) AND prefix <= (?2 >> shift | 15)",
            (board, score),
        )?;
        Ok(above.unwrap_or(0).cast_unsigned() + 1)
    }

    pub(super) fn teams_on(&self, board: i64) -> Result<u64> {
        let count = "SELECT coalesce(sum(teams), 0) FROM tallies WHERE board = ? AND shift = 60";
        Ok(self.number(count, [board])?.unwrap_or(0).cast_unsigned())
    }

    fn boards(&self, sql: &str, values: impl Params) -> Result<Vec<Board>> {
        let read = |row: &Row| {
            let (id, game, rules_hash, mode, difficulty, ships, day): (
                i64,
                _,
                _,
                String,
                String,
                _,
                i32,
            ) = row.try_into()?;
            Ok(Board {
                id: id.cast_unsigned(),
                game,
                rules_hash,
                mode: Some(mode).filter(|mode| !mode.is_empty()),
                difficulty: difficulty.parse().ok().context("a board's difficulty is damaged")?,
                ships,
                day: (day != 0).then(|| Day(day).to_string()),
                teams: self.teams_on(id)?,
            })
        };
        self.0.prepare_cached(sql)?.query_and_then(values, read)?.collect()
    }

    /// With no places yet.
    fn entries(&self, sql: &str, values: impl Params) -> Result<Vec<Entry>> {
        self.0.prepare_cached(sql)?.query_and_then(values, entry_in)?.collect()
    }
}

fn entry_in(row: &Row) -> Result<Entry> {
    let (id, _, _, score, ticks, is_won, began, players, signed_by): (
        i64,
        i64,
        String,
        i64,
        _,
        _,
        _,
        String,
        String,
    ) = row.try_into()?;
    let key = |digits: &str| digits.parse::<Fingerprint>().map_err(Error::msg);
    let players: Vec<(String, String)> = serde_json::from_str(&players)?;
    let players = players.into_iter().map(|(name, digits)| Ok((name, key(&digits)?)));
    Ok(Entry {
        id: id.cast_unsigned(),
        place: 0,
        score: score.cast_unsigned(),
        ticks: Tick(ticks),
        is_won,
        began: Day::and_time_at(began),
        players: players.collect::<Result<_>>()?,
        signed_by: key(&signed_by)?,
    })
}
