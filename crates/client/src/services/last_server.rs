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
