//! Leaderboards: their settings, and starting them.

mod fleet_link;
mod local;
pub mod moderation;
mod outbox;
mod remote;

use anyhow::{Context, Result, ensure};
use local::LocalBoards;
use outbox::Outbox;
use remote::RemoteBoards;
use std::path::PathBuf;
use std::sync::Arc;
use wingmate_protocol::Invite;
use wingmate_server::{BoardAccess, Server};
use wingmate_store::{DataDir, read_file, write_atomically};

#[derive(clap::Args)]
#[command(next_help_heading = "Leaderboards")]
pub struct BoardsArgs {
    /// Rank this server's runs, keep the boards in the data folder, and offer daily runs
    #[arg(long)]
    boards: bool,
    /// With --boards, write the invite with which other servers hand over their runs. Whoever has it is trusted
    #[arg(long, value_name = "FILE")]
    fleet_invite_file: Option<PathBuf>,
    /// Hand runs over to the server that wrote this --fleet-invite-file, and offer its boards
    #[arg(long, value_name = "FILE")]
    boards_at: Option<PathBuf>,
}

pub struct RunningBoards {
    pub access: BoardAccess,
    outbox: Arc<Outbox>,
    /// If they are kept here.
    local: Option<Arc<LocalBoards>>,
}

impl RunningBoards {
    pub fn finish(&self) {
        self.outbox.finish();
        // Tasks still hold the database when the program exits, so SQLite never gets to close it.
        if let Some(Err(error)) = self.local.as_ref().map(|local| local.checkpoint()) {
            tracing::error!("some of the boards are only in boards.sqlite-wal: {error:#}");
        }
    }
}

fn database_path(data: &DataDir) -> PathBuf {
    data.boards().join("boards.sqlite")
}

impl BoardsArgs {
    pub fn start(&self, server: &Server, data: &DataDir) -> Result<Option<RunningBoards>> {
        ensure!(!self.boards || self.boards_at.is_none(), "give --boards or --boards-at, not both");
        ensure!(
            self.boards || self.fleet_invite_file.is_none(),
            "--fleet-invite-file needs --boards"
        );
        let outbox =
            || Outbox::open(data.boards().join("waiting"), server.unjudged_runs_reporter());
        if let Some(path) = &self.boards_at {
            let invite = encoding_rs::UTF_8.decode(&read_file(path)?).0.parse::<Invite>();
            let invite =
                invite.with_context(|| format!("{} holds no fleet's invite", path.display()))?;
            let outbox = outbox()?;
            let access =
                BoardAccess::new(RemoteBoards::start(invite, server.key(), outbox.clone())?);
            Ok(Some(RunningBoards { access, outbox, local: None }))
        } else if self.boards {
            let outbox = outbox()?;
            let local = LocalBoards::start(
                &database_path(data),
                server.key().fingerprint(),
                outbox.clone(),
            )?;
            let access = BoardAccess::new(local.clone());
            Ok(Some(RunningBoards { access, outbox, local: Some(local) }))
        } else {
            Ok(None)
        }
    }

    /// `invite` is the players'.
    pub fn publish(&self, boards: Option<&RunningBoards>, invite: &Invite) -> Result<()> {
        let wanted = self.fleet_invite_file.as_ref().zip(boards.and_then(|it| it.local.as_ref()));
        let Some((path, local)) = wanted else { return Ok(()) };
        let secret = local.fleet_secret()?;
        write_atomically(path, (Invite { secret, ..invite.clone() }.reveal() + "\n").as_bytes())
    }
}
