//! The server's one key, kept so that its fingerprint stays the same.

use anyhow::{Context, Result};
use std::io::{ErrorKind, Write};
use std::path::Path;
use wingmate_content::store::read_file;
use wingmate_protocol::quic::ServerKey;

pub fn load_or_create(path: &Path) -> Result<ServerKey> {
    if !path.exists() {
        create(path)
            .with_context(|| format!("can't write the server's key to {}", path.display()))?;
    }
    let damaged =
        || format!("{} is not a server key; move it away to have a new one made", path.display());
    ServerKey::from_pkcs8(&read_file(path)?).with_context(damaged)
}

/// The file is readable by its owner only from the start. If two servers race, one key wins.
fn create(path: &Path) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&ServerKey::generate()?)?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}
