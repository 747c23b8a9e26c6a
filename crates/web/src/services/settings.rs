//! The settings, in the same TOML as the desktop's.

use super::storage::Storage;
use anyhow::{Result, anyhow};
use wasm_bindgen_futures::spawn_local;
use wingmate_store::refuse_newer;
use wingmate_view::settings::Settings;
use wingmate_view::settings::text::{FORMAT, Stored};

pub struct StoredSettings {
    storage: Storage,
    /// As this page last read or wrote them.
    known: Settings,
}

const NAME: &str = "settings";

/// An error means that they must be left alone.
async fn read(storage: &Storage) -> Result<Option<Stored>> {
    let stored = storage.get(NAME).await.map(|bytes| Stored::parse(&bytes));
    if let Some(format) = stored.as_ref().and_then(|it| it.format) {
        refuse_newer(format, FORMAT).map_err(|newer| {
            anyhow!("this browser's settings are from a newer Wingmate ({newer}), and are left as they are")
        })?;
    }
    Ok(stored)
}

impl StoredSettings {
    pub async fn open(storage: &Storage) -> (StoredSettings, Settings) {
        let stored = read(storage).await.unwrap_or_else(|error| {
            storage.warn(format!("{error}; using the default settings"));
            None
        });
        let Stored { settings: known, warning, .. } = stored.unwrap_or_else(|| Stored::parse(&[]));
        warning.into_iter().for_each(|it| storage.warn(format!("in the stored settings, {it}")));
        (StoredSettings { storage: storage.clone(), known: known.clone() }, known)
    }

    /// Writes only what has changed here, since another tab may have changed the rest.
    pub fn save(&mut self, after: Settings) {
        let (storage, before) =
            (self.storage.clone(), std::mem::replace(&mut self.known, after.clone()));
        spawn_local(async move {
            let stored =
                read(&storage).await.and_then(|it| it.map_or_else(|| Stored::of(&before), Ok));
            match stored.and_then(|stored| stored.with_changes(&before, &after)) {
                Ok(text) => storage.put(NAME, text.into()),
                Err(error) => storage.warn(format!("the settings are not saved: {error:#}")),
            }
        });
    }
}
