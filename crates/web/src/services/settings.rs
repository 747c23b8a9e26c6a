//! The settings, in the same TOML as the desktop's.

use super::storage::Storage;
use wasm_bindgen_futures::spawn_local;
use wingmate_view::settings::Settings;
use wingmate_view::settings::text::Stored;

pub struct StoredSettings {
    storage: Storage,
    /// As this page last read or wrote them.
    known: Settings,
}

const NAME: &str = "settings";

async fn read(storage: &Storage) -> Option<Stored> {
    storage.get(NAME).await.map(|bytes| Stored::parse(&bytes))
}

impl StoredSettings {
    pub async fn open(storage: &Storage) -> (StoredSettings, Settings) {
        let Stored { settings: known, warning, .. } =
            read(storage).await.unwrap_or_else(|| Stored::parse(&[]));
        warning.into_iter().for_each(|it| storage.warn(format!("in the stored settings, {it}")));
        (StoredSettings { storage: storage.clone(), known: known.clone() }, known)
    }

    /// Writes only what has changed here, since another tab may have changed the rest.
    pub fn save(&mut self, after: Settings) {
        let (storage, before) =
            (self.storage.clone(), std::mem::replace(&mut self.known, after.clone()));
        spawn_local(async move {
            let stored = read(&storage).await.map_or_else(|| Stored::of(&before), Ok);
            match stored.and_then(|stored| stored.with_changes(&before, &after)) {
                Ok(text) => storage.put(NAME, text.into()),
                Err(error) => storage.warn(format!("the settings are not saved: {error:#}")),
            }
        });
    }
}
