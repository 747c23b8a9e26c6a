//! The server's key and its invite's secret, kept so that invites outlast a restart.

use anyhow::{Context, Result, bail};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_keys::KeyPair;
use wingmate_net::quic::ServerKey;
use wingmate_protocol::Secret;
use wingmate_store::{FileFormat, create_once, format_in_toml};

const FORMAT: FileFormat = FileFormat { newest: 1, number_in: format_in_toml };

pub struct KeyFile {
    path: PathBuf,
    pkcs8: Vec<u8>,
    pub key: ServerKey,
    /// The same key, for signing runs.
    pub pair: Arc<KeyPair>,
    pub secret: Secret,
}

impl KeyFile {
    pub fn load_or_create(path: &Path) -> Result<KeyFile> {
        if !path.exists() {
            let failed = || "the server's key can't be kept";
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
                pair: KeyPair::from_pkcs8(&pkcs8)?.into(),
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
        #[cfg(unix)]
        let owner = self.path.metadata()?.uid();
        FORMAT.write(&self.path, text(&self.pkcs8, self.secret).as_bytes())?;
        // Root may do this for a service, which must still be able to read the file.
        #[cfg(unix)]
        if self.path.metadata()?.uid() != owner {
            lchown(&self.path, Some(owner), None)
                .with_context(|| format!("can't give {} back to its owner", self.path.display()))?;
        }
        Ok(())
    }
}

fn text(pkcs8: &[u8], secret: Secret) -> String {
    let (format, key, secret) = (FORMAT.newest, hex::encode(pkcs8), secret.reveal());
    format!(
        "# Keep this file private.\nformat = {format}\nkey = \"{key}\"\nsecret = \"{secret}\"\n"
    )
}

fn create(path: &Path) -> Result<()> {
    create_once(path, text(&ServerKey::generate()?, Secret::generate_for_a_server()?).as_bytes())
}
