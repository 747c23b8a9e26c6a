//! What the client and the server have in common at the command line.

use anyhow::{Result, anyhow};
use clap::value_parser;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use tracing_subscriber::filter::Targets;
use wingmate_protocol::{Invite, parse_address};
use wingmate_room::{RoomConfig, SnapshotRate};
use wingmate_sim::MAX_SEATS;
use wingmate_store::{read_file, write_unsynced};

#[derive(Clone, Debug, clap::Args)]
pub struct HostArgs {
    /// The address and UDP port to listen on; port 0 picks a free one, and [::] takes IPv4 too
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    pub bind: Option<SocketAddr>,
    /// Start as soon as this many players have joined [default: when all who have are ready]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    players: Option<u8>,
    /// Bytes a second of full snapshots for each client, such as 500, 4kB or unlimited
    #[arg(long, value_name = "RATE", default_value = "1kB")]
    full_snapshot_rate: SnapshotRate,
    /// Let enemies aim at where players are now, even if that means hits that a screen never showed
    #[arg(long)]
    no_fair_hits: bool,
    /// Write the invite to this file instead of printing it. Only you can read it; on Windows, whoever its folder allows. A link goes to FILE.link
    #[arg(long, value_name = "FILE")]
    pub invite_file: Option<PathBuf>,
}

impl HostArgs {
    pub fn apply(&self, config: RoomConfig) -> RoomConfig {
        RoomConfig {
            start_with: self.players,
            full_snapshot_rate: self.full_snapshot_rate,
            fair_hits: !self.no_fair_hits,
            ..config
        }
    }

    pub fn publish(&self, invite: &Invite) -> Result<()> {
        let line = format!("{}\n", invite.reveal());
        let link = invite.reveal_link().map(|link| link + "\n");
        let Some(path) = &self.invite_file else {
            let lines = line + &link.unwrap_or_default();
            // A new error, since programs end without a word on a closed pipe.
            return std::io::stdout().write_all(lines.as_bytes()).map_err(|error| {
                anyhow!("can't print the invite ({error}); --invite-file puts it in a file")
            });
        };
        // First, for whoever waits for the invite's file.
        if let Some(link) = link {
            write_unsynced(&path.with_added_extension("link"), link.as_bytes())?;
        }
        write_unsynced(path, line.as_bytes())
    }
}

/// quinn's own lines quote whatever a peer says.
pub fn our_logs() -> Targets {
    Targets::new().with_target("wingmate", tracing::Level::INFO)
}

/// An invite or a link, or `@FILE`.
pub fn read_invite(argument: &str) -> Result<Invite> {
    Ok(match argument.strip_prefix('@') {
        Some(path) => encoding_rs::UTF_8.decode(&read_file(Path::new(path))?).0.parse()?,
        None => argument.parse()?,
    })
}
