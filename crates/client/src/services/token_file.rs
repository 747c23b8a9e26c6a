//! Keeps the token that reclaims a player's seats, so that it outlasts a crash.

use anyhow::{Context, Result, bail};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{Read, Seek, Write};
use wingmate_protocol::{Fingerprint, Secret};
use wingmate_sim::codec;
use wingmate_store::DataDir;

/// How many programs may play at once under one name from one folder, each with a token of its own.
const MOST_AT_ONCE: u32 = 64;

/// The file is locked for as long as this lives, and the system unlocks it if the process dies. So
/// a second window never takes the first one's seat, and one that follows a crash does.
pub struct TokenFile {
    locked: File,
    secret: Secret,
}

impl TokenFile {
    /// `name` is the first player's.
    pub fn claim(data: &DataDir, name: &str) -> Result<TokenFile> {
        let folder = data.0.join("tokens");
        let failed = || format!("can't keep a token in {}", folder.display());
        fs::create_dir_all(&folder).with_context(failed)?;
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        for number in 1..=MOST_AT_ONCE {
            let path = folder.join(format!("{:016x}-{number}", codec::digest(&name)));
            let file = options.open(path).with_context(failed)?;
            match file.try_lock() {
                Ok(()) => return TokenFile::read_or_fill(file).with_context(failed),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error).with_context(failed),
            }
        }
        bail!("{}: {MOST_AT_ONCE} are in use", failed())
    }

    fn read_or_fill(file: File) -> Result<TokenFile> {
        let mut digits = Vec::new();
        (&file).take(64).read_to_end(&mut digits)?;
        if let Ok(secret) = String::from_utf8_lossy(&digits).parse() {
            return Ok(TokenFile { locked: file, secret });
        }
        TokenFile::fill(file, Secret::generate()?)
    }

    fn fill(mut locked: File, secret: Secret) -> Result<TokenFile> {
        locked.set_len(0)?;
        locked.rewind()?;
        locked.write_all(secret.reveal().as_bytes())?;
        Ok(TokenFile { locked, secret })
    }

    /// The token goes with the player. The old name loses it, or two windows could come to share it.
    pub fn rename(&mut self, data: &DataDir, name: &str) -> Result<()> {
        self.locked.set_len(0)?;
        self.locked.unlock()?;
        *self = TokenFile::fill(TokenFile::claim(data, name)?.locked, self.secret)?;
        Ok(())
    }

    pub fn token_for(&self, server: Fingerprint) -> Secret {
        self.secret.token_for(server)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::stored_samples::releases_with;

    #[test]
    fn every_releases_token_is_found_by_its_players_name() {
        for release in releases_with("tokens") {
            let stored = fs::read_dir(release.join("tokens")).unwrap().next().unwrap().unwrap();
            let home = tempfile::tempdir().unwrap();
            fs::create_dir(home.path().join("tokens")).unwrap();
            fs::copy(stored.path(), home.path().join("tokens").join(stored.file_name())).unwrap();
            let token = TokenFile::claim(&DataDir(home.path().into()), "Zoë").unwrap();
            assert_eq!(token.secret.reveal(), fs::read_to_string(stored.path()).unwrap());
        }
    }

    #[test]
    fn a_token_lasts_but_is_shared_with_no_other_window_and_no_other_name() {
        let home = tempfile::tempdir().unwrap();
        let claim = |name| TokenFile::claim(&DataDir(home.path().into()), name).unwrap();
        let (first, second) = (claim("../Ana"), claim("../Ana"));
        assert_ne!(first.secret, second.secret);
        let secret = { first }.secret;
        assert_ne!(claim("Ben").secret, secret);
        assert_eq!(claim("../Ana").secret, secret);
    }

    #[test]
    fn a_token_follows_its_player_to_a_new_name() {
        let home = tempfile::tempdir().unwrap();
        let data = DataDir(home.path().into());
        let mut file = TokenFile::claim(&data, "").unwrap();
        file.rename(&data, "Ana").unwrap();
        let secret = { file }.secret;
        assert_eq!(TokenFile::claim(&data, "Ana").unwrap().secret, secret);
        assert_ne!(TokenFile::claim(&data, "").unwrap().secret, secret);
    }
}
