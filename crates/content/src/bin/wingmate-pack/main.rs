//! `wingmate-pack`: the tool for people who make games.

mod check;
mod check_map;
mod format_notes;
mod manifest;
mod map_notes;
mod measure;
mod new;
mod tally;
mod trials;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use wingmate_cli::DataDirArg;
use wingmate_content::disk::{Installed, Library, StoredPack};

/// Make, check and install Wingmate games.
#[derive(Parser)]
#[command(name = "wingmate-pack", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    data: DataDirArg,
}

#[derive(Subcommand)]
enum Command {
    /// Start a pack, blank or as a copy of a game
    New {
        /// The folder to make; the pack is named after it
        dir: PathBuf,
        /// A built-in or installed game, or a pack's folder or file
        #[arg(long, value_name = "GAME", default_value = "barrage")]
        from: PathBuf,
        /// Start from the smallest playable pack instead
        #[arg(long, conflicts_with = "from")]
        blank: bool,
    },
    /// Add a pack to the game picker
    Install {
        /// A pack's folder, a .zip or a .wmpack
        pack: PathBuf,
    },
    /// Write a pack as one file, with only what its game uses
    Export {
        /// A pack's folder or file, or an installed game
        game: PathBuf,
        /// A .wmpack or a .zip [default: NAME.wmpack]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List every problem in a pack, a pattern or a map; bots then play a pack or a pattern
    Check(check::Args),
    /// Print the JSON Schema of a pack's TOML files, for an editor
    Schema,
    /// Print a BulletML pattern's flight: tick, fired, alive, mean x, mean y, RMS distance
    Trace {
        /// A BulletML file
        file: PathBuf,
    },
    /// Time BulletML patterns
    Bench {
        /// BulletML files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    wingmate_cli::exit_code(run(wingmate_cli::parse_command_line(|_, _| false)))
}

fn run(cli: Cli) -> Result<ExitCode> {
    let library = || cli.data.resolve().map(Library);
    match &cli.command {
        Command::New { dir, blank: true, .. } => new::run(dir, new::blank()?)?,
        Command::New { dir, from, .. } => new::run(dir, library()?.open(from)?.files)?,
        Command::Install { pack } => {
            let (pack, _) = StoredPack::read(pack)?.compile()?;
            let Installed { path, replaced } = library()?.install(&pack)?;
            pack.warnings.iter().for_each(wingmate_cli::remark);
            let (mut out, name) = (std::io::stdout(), &pack.rules.name);
            writeln!(out, "Installed `{name}` as {}", path.display())?;
            if let Some(old) = replaced {
                writeln!(out, "It replaces another `{name}`, which is kept as {}", old.display())?;
            }
        }
        Command::Export { game, output } => {
            let pack = library()?.load(game)?;
            let file =
                output.clone().unwrap_or_else(|| format!("{}.wmpack", pack.rules.name).into());
            anyhow::ensure!(
                file.canonicalize().ok().is_none_or(|it| game.canonicalize().ok() != Some(it)),
                "{} is the pack itself, which would lose its unused files",
                file.display()
            );
            anyhow::ensure!(
                !file.metadata().is_ok_and(|it| it.len() > 0)
                    || StoredPack::is_export_of(&file, &pack.rules.name),
                "{} is not an earlier export of `{}`; delete it, or choose another file with -o",
                file.display(),
                pack.rules.name
            );
            StoredPack::export(&pack.files, &file)?;
            pack.warnings.iter().for_each(wingmate_cli::remark);
            writeln!(std::io::stdout(), "Wrote `{}` to {}", pack.rules.name, file.display())?;
        }
        Command::Check(args) => return check::run(args, &library()?),
        Command::Schema => writeln!(std::io::stdout(), "{:#}", wingmate_content::keys::schema())?,
        Command::Trace { file } => measure::trace(file)?,
        Command::Bench { files } => measure::bench(files)?,
    }
    Ok(ExitCode::SUCCESS)
}
