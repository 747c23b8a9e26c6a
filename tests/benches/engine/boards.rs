//! How the time for a page, and for a player's place, grows with a leaderboard.

use crate::table::Table;
use crate::timing;
use std::hint::black_box;
use tempfile::TempDir;
use wingmate_boards::{Database, RankedRun};
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint};
use wingmate_replay::Day;
use wingmate_sim::math::Random;
use wingmate_sim::{Difficulty, StateHash, Tick};
use wingmate_tests::Goal;

struct Board {
    database: Database,
    teams: u32,
    random: Random,
    _folder: TempDir,
}

fn player(number: u32) -> Fingerprint {
    Fingerprint::of(&number.to_le_bytes())
}

impl Board {
    fn of(teams: u32) -> Board {
        let (folder, mut random) = (TempDir::new().expect("a folder"), Random::seeded(1));
        let path = folder.path().join("boards.sqlite");
        let run = |number: u32| RankedRun {
            game: "barrage".into(),
            rules_hash: "0".repeat(64),
            mode: None,
            difficulty: Difficulty::Normal,
            ships: 1,
            day: None,
            score: random.below(30_000_000).into(),
            ticks: Tick(60_000),
            is_won: true,
            began: 1_800_000_000_000,
            players: vec![(format!("Pilot {number}"), player(number))],
            signed_by: player(0),
            replay_hash: std::array::from_fn(|index| number.to_be_bytes()[index % 4]),
            seed: number.into(),
            inputs_hash: StateHash(0),
        };
        let runs = (0..teams).map(run).map(|run| (run, Vec::new()));
        Database::open(&path).and_then(|database| database.add_all(runs)).expect("it fills");
        let database = Database::open(&path).expect("it opens");
        Board { database, teams, random, _folder: folder }
    }

    /// Each time for another place on the board, or another player.
    fn ask(&mut self, request: fn(u32) -> BoardRequest) -> u32 {
        let answer = self.database.answer(&request(self.random.below(self.teams)), Day(0));
        assert!(matches!(black_box(answer), Ok(BoardAnswer::Page(_))));
        1
    }
}

pub fn run(table: &mut Table) {
    let [mut small, mut large] = [1000, 1_000_000].map(Board::of);
    let anywhere: fn(u32) -> _ =
        |entry| BoardRequest::Page { board: 1, after: Some(u64::from(entry) + 1), player: None };
    let with_place: fn(u32) -> _ =
        |number| BoardRequest::Page { board: 1, after: None, player: Some(player(number)) };
    for (work, request) in
        [("Any page", anywhere), ("The first page and any player's place", with_place)]
    {
        let [few, many] =
            timing::side_by_side([&mut || small.ask(request), &mut || large.ask(request)]);
        table.compared(
            &format!("{work}, on a board of 1,000,000"),
            &format!("{:.0} µs", many / 1e3),
            &format!("A board of 1,000: {:.0} µs", few / 1e3),
            many / few,
            Goal::AtMost(2.0),
        );
    }
}
