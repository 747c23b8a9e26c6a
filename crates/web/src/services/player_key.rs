//! Keeps the player's key. All tabs share it, so it is read whenever it is needed.

use crate::page::{OrExplain, window};
use anyhow::{Context, Result};
use wingmate_protocol::{KeyPair, generate_key};

const NAME: &str = "wingmate-player-key";

/// Not IndexedDB, since a connection can't wait for an answer.
fn storage() -> Result<web_sys::Storage> {
    window()
        .local_storage()
        .ok()
        .flatten()
        .context("this browser's storage is off, so it can't keep a key")
}

pub fn load_or_create() -> Result<KeyPair> {
    let storage = storage()?;
    if let Some(text) = storage.get_item(NAME).or_explain()? {
        return text.parse().context("the key that this browser keeps can't be used");
    }
    let key = generate_key()?;
    storage.set_item(NAME, &key.reveal()).or_explain().map(|()| key)
}

pub fn replace(key: &KeyPair) -> Result<()> {
    let storage = storage()?;
    if let Some(old) = storage.get_item(NAME).or_explain()? {
        storage.set_item(&format!("{NAME}-replaced-{}", js_sys::Date::now()), &old).or_explain()?;
    }
    storage.set_item(NAME, &key.reveal()).or_explain()
}
