//! A server's leaderboards, as they are asked for and sent. Their texts are strangers'.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wingmate_keys::Fingerprint;
use wingmate_sim::{Difficulty, Tick};

pub const PAGE_ENTRIES: usize = 25;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardRequest {
    /// The lasting boards, and the daily ones of the last week, or else of this day alone.
    List { day: Option<i32> },
    /// From the top, or from just `after` this entry. With a `player`, their best too.
    Page { board: u64, after: Option<u64>, player: Option<Fingerprint> },
    /// Of this entry.
    Replay(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardAnswer {
    /// The newest first.
    List(Vec<Board>),
    Page(Box<BoardPage>),
    Replay(ByteBuf),
    /// It was never there, or a moderator has removed it.
    Missing,
    /// Why there is no answer now.
    Unavailable(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub id: u64,
    pub game: String,
    pub rules_hash: String,
    pub mode: Option<String>,
    pub difficulty: Difficulty,
    pub ships: u8,
    /// The date, if it is a daily run's.
    pub day: Option<String>,
    pub teams: u64,
}

impl Board {
    /// By game, and then the daily ones first, the latest at the top.
    pub fn put_in_order(boards: &mut [Board]) {
        boards.sort_by(|a, b| {
            let kind = |it: &Board| (it.mode.clone(), it.difficulty as u8, it.ships);
            a.game.cmp(&b.game).then(b.day.cmp(&a.day)).then(kind(a).cmp(&kind(b)))
        });
    }

    /// It names the rules if any of `others` is for other rules of the same game.
    pub fn title_among(&self, others: &[Board]) -> String {
        let mut title = match (&self.day, &self.mode) {
            (Some(day), _) => format!("daily run of {day}"),
            (None, Some(mode)) => format!("{}, {}", mode.replace('_', " "), self.difficulty),
            (None, None) => self.difficulty.to_string(),
        };
        title += &match self.ships {
            1 => ", alone".into(),
            ships => format!(", {ships} players"),
        };
        if others.iter().any(|other| other.game == self.game && other.rules_hash != self.rules_hash)
        {
            title += &format!(", rules {:.6}", self.rules_hash);
        }
        title
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardPage {
    pub board: Board,
    pub entries: Vec<Entry>,
    pub has_more: bool,
    /// Of the player who was asked about.
    pub best: Option<Entry>,
}

/// A team's best run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: u64,
    /// From 1. Equal scores share one.
    pub place: u64,
    pub score: u64,
    pub ticks: Tick,
    pub is_won: bool,
    /// In UTC, as RFC 3339 has it.
    pub began: String,
    pub players: Vec<(String, Fingerprint)>,
    pub signed_by: Fingerprint,
}

/// What has become of a run that has ended, on a server with boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    /// It is safely stored, and will be judged when the boards can be reached.
    Waiting,
    /// The team's place is by this run if it `is_best`, and otherwise by an earlier one.
    Placed {
        place: u64,
        teams: u64,
        is_best: bool,
        is_daily: bool,
    },
    Refused(String),
}

impl Ranking {
    pub fn in_words(&self) -> String {
        match self {
            Ranking::Waiting => {
                "The boards can't be reached. The run is kept, and will be ranked when they can."
                    .into()
            }
            Ranking::Placed { place, teams, is_best, is_daily } => {
                let board = if *is_daily { "daily board" } else { "leaderboard" };
                let lead = if *is_best { "Ranked:" } else { "Your best still stands, at" };
                format!("{lead} number {place} of {teams} on the {board}.")
            }
            Ranking::Refused(why) => format!("Not ranked: {why}."),
        }
    }
}
