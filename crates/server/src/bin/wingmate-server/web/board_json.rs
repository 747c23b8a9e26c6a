//! The boards as JSON.

use serde_json::{Value, json};
use wingmate_protocol::{Board, BoardPage, Entry};

pub fn list(boards: &[Board]) -> Value {
    json!({ "boards": boards })
}

pub fn page(page: &BoardPage) -> Value {
    let next = page.entries.last().filter(|_| page.has_more);
    json!({
        "board": page.board,
        "entries": page.entries.iter().map(entry).collect::<Value>(),
        "next": next.map(|last| format!("{}.json?after={}", page.board.id, last.id)),
        "best": page.best.as_ref().map(entry),
    })
}

fn entry(entry: &Entry) -> Value {
    let players =
        entry.players.iter().map(|(name, key)| json!({ "name": name, "key": key.to_string() }));
    json!({
        "id": entry.id, "place": entry.place, "score": entry.score, "ticks": entry.ticks, "won": entry.is_won,
        "began": entry.began, "players": players.collect::<Value>(), "signed_by": entry.signed_by.to_string(),
        "replay": format!("replays/{}.wmr", entry.id),
    })
}
