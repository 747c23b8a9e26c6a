//! `wingmate-server boards`: a moderator's commands. They work while the server runs.

use anyhow::{Result, ensure};
use std::io::Write;
use std::process::ExitCode;
use wingmate_boards::{Database, Moderation};
use wingmate_protocol::Fingerprint;
use wingmate_store::DataDir;

#[derive(Clone, Copy, clap::Subcommand)]
pub enum Command {
    /// Take an entry off its board. Its number is on the board's page
    Remove { entry: u64 },
    /// Put a removed entry back
    Restore { entry: u64 },
    /// Hide every entry that a player's key flew in, and rank no more of its runs
    Bar {
        #[arg(value_parser = Fingerprint::as_typed)]
        fingerprint: Fingerprint,
    },
    /// Undo that
    Unbar {
        #[arg(value_parser = Fingerprint::as_typed)]
        fingerprint: Fingerprint,
    },
    /// Stop trusting the fleet's invite. The next start writes a new one
    RevokeFleet,
}

pub fn run(command: Command, data: &DataDir) -> Result<ExitCode> {
    let path = super::database_path(data);
    ensure!(
        path.exists(),
        "there are no boards at {}; give the server's --data-dir",
        path.display()
    );
    let (step, done) = match command {
        Command::Remove { entry } => (Moderation::Remove(entry), "Removed"),
        Command::Restore { entry } => (Moderation::Restore(entry), "Restored"),
        Command::Bar { fingerprint } => (Moderation::Bar(fingerprint), "Barred"),
        Command::Unbar { fingerprint } => (Moderation::Unbar(fingerprint), "Unbarred"),
        Command::RevokeFleet => (Moderation::ReplaceFleetSecret, "Revoked"),
    };
    let entries = Database::open(&path)?.moderate(step)?;
    writeln!(std::io::stdout(), "{done}. Entries affected: {entries}.")?;
    Ok(ExitCode::SUCCESS)
}
