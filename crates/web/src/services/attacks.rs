//! Each game's history of attacks: `attacks-1/GAME`.

use super::storage::Storage;
use wingmate_store::AttackHistory;

fn name_of(game: &str) -> String {
    format!("attacks-1/{game}")
}

/// One that is damaged is set aside.
pub async fn read(storage: &Storage, game: &str) -> AttackHistory {
    let name = name_of(game);
    let Some(bytes) = storage.get(&name).await else { return AttackHistory::default() };
    serde_json::from_slice(&bytes).unwrap_or_else(|_| {
        storage.put(&format!("damaged/{}/{name}", js_sys::Date::now()), bytes.to_vec());
        storage.remove(&name);
        storage
            .warn(format!("your history of attacks in {game} is damaged, and has been set aside"));
        AttackHistory::default()
    })
}

/// It is read afresh, since another tab may have added to it.
pub async fn add(storage: Storage, game: String, new: AttackHistory) {
    let mut history = read(&storage, &game).await;
    history.add(&new);
    if let Ok(bytes) = serde_json::to_vec(&history) {
        storage.put(&name_of(&game), bytes);
    }
}
