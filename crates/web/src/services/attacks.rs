//! Each game's history of attacks: `attacks-1/GAME`.

use super::storage::Storage;
use wingmate_store::AttackHistory;

fn name_of(game: &str) -> String {
    format!("attacks-1/{game}")
}

pub async fn read(storage: &Storage, game: &str) -> AttackHistory {
    let bytes = storage.get(&name_of(game)).await;
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// It is read afresh, since another tab may have added to it.
pub async fn add(storage: Storage, game: String, new: AttackHistory) {
    let mut history = read(&storage, &game).await;
    history.add(&new);
    if let Ok(bytes) = serde_json::to_vec(&history) {
        storage.put(&name_of(&game), bytes);
    }
}
