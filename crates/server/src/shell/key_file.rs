//! The server's key and its invite's secret, kept so that invites outlast a restart.

use anyhow::{Context, Result, bail};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use wingmate_net::quic::ServerKey;
use wingmate_protocol::Secret;
use wingmate_store::{FileFormat, format_in_toml};

const FORMAT: FileFormat = FileFormat { newest: 1, number_in: format_in_toml };

pub struct KeyFile {
    path: PathBuf,
    pkcs8: Vec<u8>,
    pub key: ServerKey,
    pub secret: Secret,
}

impl KeyFile {
    pub fn load_or_create(path: &Path) -> Result<KeyFile> {
        if !path.exists() {
            let failed = || format!("can't write the server's key to {}", path.display());
            create(path).with_context(failed)?;
        }
        KeyFile::load(path)
    }

    pub fn load(path: &Path) -> Result<KeyFile> {
        let shown = path.display();
        // The parser's errors are left out, since they quote the file.
        let table: Option<toml::Table> =
            encoding_rs::UTF_8.decode(&FORMAT.read(path)?).0.parse().ok();
        let field = |name| table.as_ref()?.get(name);
        let read = || {
            let pkcs8 = hex::decode(field("key")?.as_str()?).ok()?;
            let secret = field("secret")?.as_str()?.parse().ok().filter(Secret::is_for_a_server)?;
            Some(KeyFile {
                path: path.into(),
                key: ServerKey::from_pkcs8(&pkcs8).ok()?,
                pkcs8,
                secret,
            })
        };
        match (field("format").and_then(toml::Value::as_integer), read()) {
            (Some(1), Some(file)) => Ok(file),
            _ => bail!("{shown} is not a server key; move it away to have a new one made"),
        }
    }

    pub fn replace_secret(&mut self) -> Result<()> {
        self.secret = Secret::generate_for_a_server()?;
        FORMAT.write(&self.path, text(&self.pkcs8, self.secret).as_bytes())
    }
}

fn text(pkcs8: &[u8], secret: Secret) -> String {
    let (format, key, secret) = (FORMAT.newest, hex::encode(pkcs8), secret.reveal());
    format!(
        "# Keep this file private.\nformat = {format}\nkey = \"{key}\"\nsecret = \"{secret}\"\n"
    )
}

/// The file is readable by its owner only from the start. If two servers race, one key wins.
fn create(path: &Path) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text(&ServerKey::generate()?, Secret::generate_for_a_server()?).as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}
