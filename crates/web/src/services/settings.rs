//! The settings, in the same TOML as the desktop's.

use super::storage::Storage;
use wasm_bindgen_futures::spawn_local;
use wingmate_view::settings::{Settings, text};

pub struct StoredSettings {
    storage: Storage,
    /// As this page last read or wrote them.
    known: Settings,
}

const NAME: &str = "settings";

/// What can't be understood is set aside.
async fn read(storage: &Storage) -> Option<Settings> {
    let bytes = storage.get(NAME).await?;
    let set_aside = |why| {
        storage.put(&format!("damaged/{NAME}"), bytes.to_vec());
        storage.remove(NAME);
        storage.warn(format!("the stored settings are damaged ({why}); using the defaults"));
    };
    text::parse(&bytes).map_err(set_aside).ok()
}

impl StoredSettings {
    pub async fn open(storage: &Storage) -> (StoredSettings, Settings) {
        let known = read(storage).await.unwrap_or_default();
        (StoredSettings { storage: storage.clone(), known: known.clone() }, known)
    }

    /// Writes only what has changed here, since another tab may have changed the rest.
    pub fn save(&mut self, after: Settings) {
        let (storage, before) =
            (self.storage.clone(), std::mem::replace(&mut self.known, after.clone()));
        spawn_local(async move {
            let stored = read(&storage).await;
            match text::with_changes(stored.as_ref().unwrap_or(&before), &before, &after) {
                Ok(text) => storage.put(NAME, text.into()),
                Err(error) => storage.warn(format!("the settings are not saved: {error:#}")),
            }
        });
    }
}
