//! Places, pages, duplicates and moderation.

use super::*;
use std::collections::BTreeMap;
use wingmate_boards::{Database, Moderation, RankedRun, judge};
use wingmate_protocol::{BoardAnswer, BoardPage, BoardRequest, Fingerprint, Ranking};
use wingmate_sim::math::Random;
use wingmate_sim::{Difficulty, StateHash};

struct Boards {
    database: Database,
    model: RankedRun,
    runs: u64,
    sandbox: Sandbox,
}

fn player(number: u32) -> Fingerprint {
    Fingerprint::of(&number.to_le_bytes())
}

impl Boards {
    fn new() -> Boards {
        let (sandbox, replay) = (Sandbox::new(), signed_run(person("Ana", &key(1))));
        let model = judge(&replay, servers_key().fingerprint(), Secret::NONE).unwrap();
        Boards {
            database: Database::open(&sandbox.path("boards")).unwrap(),
            model,
            runs: 0,
            sandbox,
        }
    }

    fn run(&mut self, players: &[u32], score: u64) -> RankedRun {
        self.runs += 1;
        let mut replay_hash = [0; 32];
        replay_hash[..8].copy_from_slice(&self.runs.to_le_bytes());
        let players = players.iter().map(|&number| ("Ana".into(), player(number))).collect();
        RankedRun {
            score,
            players,
            replay_hash,
            inputs_hash: StateHash(self.runs),
            ..self.model.clone()
        }
    }

    fn add(&self, run: &RankedRun) -> String {
        self.database.add(run, b"replay").unwrap().in_words()
    }

    fn ask(&self, request: BoardRequest) -> BoardAnswer {
        self.database.answer(&request, TODAY).unwrap()
    }

    fn page(&self, after: Option<u64>, player: Option<Fingerprint>) -> BoardPage {
        let BoardAnswer::Page(page) = self.ask(BoardRequest::Page { board: 1, after, player })
        else {
            panic!()
        };
        *page
    }

    fn scores(&self) -> Vec<u64> {
        self.page(None, None).entries.iter().map(|entry| entry.score).collect()
    }
}

#[test]
fn places_and_pages_agree_with_counting_whatever_the_scores() {
    let (mut boards, mut random, mut bests) = (Boards::new(), Random::seeded(5), BTreeMap::new());
    for _ in 0..400 {
        let (team, bits) = (random.below(150), [2, 2, 7, 20, 63][random.below(5) as usize]);
        let score = random.next_u64() >> (64 - bits);
        let run = boards.run(&[team], score);
        let is_best = bests.get(&team).is_none_or(|&best| score > best);
        let best = *bests
            .entry(team)
            .and_modify(|best: &mut u64| *best = score.max(*best))
            .or_insert(score);
        let (place, teams) =
            (1 + bests.values().filter(|&&it| it > best).count() as u64, bests.len() as u64);
        assert_eq!(
            boards.database.add(&run, b"").unwrap(),
            Ranking::Placed { place, teams, is_best, is_daily: false }
        );
    }
    let place_of = |score: u64| 1 + bests.values().filter(|&&it| it > score).count() as u64;
    let mut expected: Vec<_> = bests.values().map(|&score| (place_of(score), score)).collect();
    expected.sort();
    let pages = std::iter::successors(Some(boards.page(None, None)), |page| {
        page.has_more.then(|| boards.page(Some(page.entries.last().unwrap().id), None))
    });
    assert_eq!(
        pages.flat_map(|page| page.entries).map(|it| (it.place, it.score)).collect::<Vec<_>>(),
        expected
    );
    for (&team, &score) in &bests {
        let best = boards.page(None, Some(player(team))).best.unwrap();
        assert_eq!((best.place, best.score), (place_of(score), score));
    }
}

#[test]
fn a_resubmitted_run_is_there_once_and_its_inputs_under_another_key_not_at_all() {
    let mut boards = Boards::new();
    let run = boards.run(&[1], 50);
    assert_eq!(
        [boards.add(&run), boards.add(&run)],
        ["Ranked: number 1 of 1 on the leaderboard."; 2]
    );
    let copy = RankedRun { inputs_hash: run.inputs_hash, ..boards.run(&[2], 50) };
    assert_has(&boards.add(&copy), "its inputs are a copy of another run's");
    assert_eq!(boards.scores(), [50]);
}

#[test]
fn rules_mode_difficulty_size_and_day_each_have_their_own_board() {
    let mut boards = Boards::new();
    let run = boards.run(&[1], 50);
    boards.add(&run);
    for run in [
        RankedRun { rules_hash: "other".into(), ..boards.run(&[1], 5) },
        RankedRun { mode: Some("endless".into()), ..boards.run(&[1], 5) },
        RankedRun { difficulty: Difficulty::Hard, ..boards.run(&[1], 5) },
        RankedRun { ships: 2, ..boards.run(&[1], 5) },
        RankedRun { day: Some(TODAY), ..boards.run(&[1], 5) },
        RankedRun { day: Some(Day(TODAY.0 - 7)), ..boards.run(&[1], 5) },
    ] {
        assert_has(&boards.add(&run), "Ranked: number 1 of 1");
    }
    let listed = |day| match boards.ask(BoardRequest::List { day }) {
        BoardAnswer::List(boards) => boards.len(),
        _ => 0,
    };
    assert_eq!((listed(None), listed(Some(TODAY.0 - 7))), (6, 1));
}

#[test]
fn a_removed_entry_gives_way_to_the_teams_last_and_a_barred_key_takes_its_teams_with_it() {
    let mut boards = Boards::new();
    let runs = [(&[1][..], 10), (&[1], 40), (&[2], 30), (&[2, 1], 20)]
        .map(|(team, score)| boards.run(team, score));
    runs.iter().for_each(|run| drop(boards.add(run)));
    let after = |step| (boards.database.moderate(step).unwrap(), boards.scores());
    assert_eq!(after(Moderation::Remove(2)), (1, vec![30, 20, 10]));
    assert_has(&boards.add(&runs[1]), "a moderator has removed it");
    assert_eq!(boards.ask(BoardRequest::Replay(2)), BoardAnswer::Missing);
    assert_eq!(after(Moderation::Bar(player(1))), (3, vec![30]));
    assert_has(&boards.add(&runs[3]), "a moderator has barred one of its players");
    assert_eq!(
        (boards.page(None, None).board.teams, boards.page(None, Some(player(1))).best),
        (1, None)
    );
    assert_eq!(after(Moderation::Unbar(player(1))), (3, vec![30, 20, 10]));
    assert_eq!(after(Moderation::Restore(2)), (1, vec![40, 30, 20]));
    assert_eq!(boards.ask(BoardRequest::Replay(1)), BoardAnswer::Replay(b"replay".to_vec().into()));
}

#[test]
fn a_newer_database_or_anyone_elses_is_refused_by_name_and_left_as_it_is() {
    let Boards { sandbox, database, .. } = Boards::new();
    drop(database);
    let alter = |name, sql| {
        rusqlite::Connection::open(sandbox.path(name)).unwrap().execute_batch(sql).unwrap()
    };
    alter("boards", "PRAGMA user_version = 2");
    alter("recipes", "CREATE TABLE recipes (name)");
    sandbox.write("words", "These are words, and not a database.");
    for (name, why) in [
        ("boards", "it is from a newer Wingmate (format 2; this one reads up to 1)"),
        ("recipes", "it is another program's database"),
        ("words", "file is not a database"),
    ] {
        let (path, before) = (sandbox.path(name), std::fs::read(sandbox.path(name)).unwrap());
        let error = format!("{:#}", Database::open(&path).err().unwrap());
        assert_has(&error, &format!("{}: {why}", path.display()));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
