//! Keeps the player's key.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use wingmate_protocol::{KeyPair, generate_key};
use wingmate_sim::codec;
use wingmate_store::{DataDir, create_once, decode_text, read_file, write_atomically};

pub fn text_of(key: &KeyPair) -> String {
    format!("# Keep this private: whoever has it can play as you.\n{}\n", key.reveal())
}

pub fn read(path: &Path) -> Result<KeyPair> {
    let bytes = read_file(path)?;
    decode_text(&bytes).parse().with_context(|| format!("can't use {}", path.display()))
}

/// One that is damaged is left as it is, since its owner may yet mend it.
pub fn load_or_create(data: &DataDir) -> Result<KeyPair> {
    let path = data.player_key();
    if !path.exists() {
        create_once(&path, text_of(&generate_key()?).as_bytes())?;
    }
    read(&path)
}

/// Returns where the old file is kept, if there was one with another key.
pub fn replace(key: &KeyPair, data: &DataDir) -> Result<Option<PathBuf>> {
    let (path, mut kept) = (data.player_key(), None);
    if path.exists() && !read(&path).is_ok_and(|old| old.public() == key.public()) {
        let old = read_file(&path)?;
        let copy = path.with_extension(format!("replaced-{:08x}.key", codec::digest(&old) as u32));
        create_once(kept.insert(copy), &old)?;
    }
    write_atomically(&path, text_of(key).as_bytes()).map(|()| kept)
}
