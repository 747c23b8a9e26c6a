//! The memory of the server whose rooms were last listed.

use anyhow::Result;
use std::path::PathBuf;
use wingmate_protocol::Invite;
use wingmate_store::DataDir;

/// Apart from the settings, which people show each other, since it holds a secret.
fn last_server_file(data: &DataDir) -> PathBuf {
    data.0.join("last-server")
}

pub fn recall(data: &DataDir) -> Option<Invite> {
    let bytes = wingmate_store::read_file(&last_server_file(data)).ok()?;
    String::from_utf8_lossy(&bytes).parse().ok().filter(Invite::is_for_a_server)
}

pub fn remember(server: &Invite, data: &DataDir) -> Result<()> {
    wingmate_store::write_atomically(&last_server_file(data), (server.reveal() + "\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::stored_samples::releases_with;

    #[test]
    fn every_releases_last_server_is_recalled() {
        for data in releases_with("last-server").into_iter().map(DataDir) {
            let stored = std::fs::read_to_string(last_server_file(&data)).unwrap();
            assert_eq!(recall(&data).unwrap().reveal(), stored.trim());
        }
    }
}
