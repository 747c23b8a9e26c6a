//! High scores. Each has a name of its own, so that two tabs lose none:
//! `scores-1/GAME/DIFFICULTY/RULES_HASH/PLAYERS[-MODE]/STATE_HASH`.

use super::replays;
use super::storage::Storage;
use std::collections::{BTreeMap, BTreeSet};
use wingmate_sim::Difficulty;
use wingmate_store::{Category, Score, Standings, TABLE_SIZE};
use wingmate_view::platform::{NewScore, ScoreTable};

const FOLDER: &str = "scores-1/";

fn folder_of(game: &str, difficulty: Difficulty) -> String {
    format!("{FOLDER}{game}/{}/", difficulty.name())
}

pub async fn games(storage: &Storage) -> Vec<String> {
    let names = storage.names_from(FOLDER).await;
    let games: BTreeSet<&str> = names.iter().filter_map(|name| name.split('/').nth(1)).collect();
    games.into_iter().map(String::from).collect()
}

/// By the size of the team, the mode and the rules' hash, each with its best first.
async fn tables(
    storage: &Storage,
    game: &str,
    difficulty: Difficulty,
) -> BTreeMap<((usize, Option<String>), String), Vec<Score>> {
    let mut tables = BTreeMap::<_, Vec<Score>>::new();
    for name in storage.names_from(&folder_of(game, difficulty)).await {
        let score = storage.get(&name).await.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if let [.., rules_hash, players, _] = name.split('/').collect::<Vec<_>>()[..]
            && let (Some(players), Some(score)) = (Category::parse_players_and_mode(players), score)
        {
            tables.entry((players, rules_hash.into())).or_default().push(score);
        }
    }
    for scores in tables.values_mut() {
        scores.sort_by_key(Score::rank);
        scores.truncate(TABLE_SIZE);
    }
    tables
}

pub async fn read(storage: &Storage, game: String, difficulty: Difficulty) -> Vec<ScoreTable> {
    let replays = storage.names_from(replays::FOLDER).await;
    let table = |(((players, mode), rules_hash), scores)| {
        let category = Category {
            game: game.clone(),
            rules_hash: Some(rules_hash),
            difficulty,
            mode,
            players,
        };
        ScoreTable::of(Standings { category, scores }, |name| replays.get(name).map(Into::into))
    };
    tables(storage, &game, difficulty).await.into_iter().map(table).collect()
}

/// Returns its place in its table, from 1, if it has one.
pub async fn submit(storage: &Storage, new: NewScore) -> Option<usize> {
    let table = new.category.players_and_mode();
    let Category { game, rules_hash, difficulty, mode, players } = new.category;
    let score =
        Score::of(&new.world, new.names, new.replay.map(|path| path.to_string_lossy().into()));
    let rules_hash = rules_hash?;
    let name = format!("{}{rules_hash}/{table}/{}", folder_of(&game, difficulty), new.world.hash());
    let others = tables(storage, &game, difficulty).await.remove(&((players, mode), rules_hash));
    let place = score.place_among(&others.unwrap_or_default())?;
    storage.put(&name, serde_json::to_vec(&score).ok()?);
    Some(place)
}
