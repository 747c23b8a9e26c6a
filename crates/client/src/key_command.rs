//! `wingmate key`: showing the player's key, and carrying it to another device.

use crate::services::key_file;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;
use wingmate_cli::remark;
use wingmate_store::{DataDir, create_once};

#[derive(clap::Subcommand)]
pub enum KeyCommand {
    /// Write it to a new file. Whoever has that can play as you
    Export { file: PathBuf },
    /// Play under the key in this file from now on. The old one is kept
    Import { file: PathBuf },
}

pub fn run(command: Option<&KeyCommand>, data: &DataDir) -> Result<()> {
    match command {
        Some(KeyCommand::Export { file }) => {
            ensure!(!file.exists(), "{} is there already; choose another name", file.display());
            let text = key_file::text_of(&key_file::load_or_create(data)?);
            create_once(&std::path::absolute(file)?, text.as_bytes())?;
        }
        Some(KeyCommand::Import { file }) => {
            if let Some(kept) = key_file::replace(&key_file::read(file)?, data)? {
                remark(format!("The old key is in {}", kept.display()));
            }
        }
        None => {}
    }
    Ok(writeln!(std::io::stdout(), "{}", key_file::load_or_create(data)?.fingerprint())?)
}
