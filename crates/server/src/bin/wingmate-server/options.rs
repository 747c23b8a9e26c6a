//! Every setting, once. Each is a flag, an environment variable and a key of the TOML file.

use crate::boards::{BoardsArgs, moderation};
use crate::log::LogFormat;
use crate::web::WebArgs;
use crate::{bots, config_file, monitor};
use anyhow::Result;
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, value_parser};
use std::net::SocketAddr;
use std::path::PathBuf;
use wingmate_cli::{DataDirArg, RunArgs, match_arguments};
use wingmate_server::{HostArgs, Limits, PublicAddress};

/// Left set, it would revoke the invites at every start.
const ONLY_A_FLAG: &str = "new_secret";

/// Serve Wingmate's games, in many rooms. Prints an invite, and then a line of JSON for each run.
///
/// It listens on this machine only, until it is given --bind. A flag comes before its environment
/// variable, and that before its key in the --config file.
#[derive(clap::Parser)]
#[command(name = "wingmate-server", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub data: DataDirArg,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Put a load on a server, from clients with no window. Exits 1 if any failed
    Bots(bots::Args),
    /// Moderate the leaderboards in the data folder, even while their server runs
    #[command(subcommand)]
    Boards(moderation::Command),
}

#[derive(clap::Args)]
pub struct Options {
    /// A TOML file of these settings, with the flags' names as its keys
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// What rooms play at first: a built-in, installed or extra game, or a pack's folder
    #[arg(long, default_value = "barrage")]
    pub game: PathBuf,
    /// A folder with a pack in each of its folders, for rooms to choose from too
    #[arg(long, value_name = "DIR")]
    pub packs: Option<PathBuf>,
    #[command(flatten)]
    pub host: HostArgs,
    /// The name or address that the invite gives, if players can't reach the bound one
    #[arg(long, value_name = "HOST[:PORT]")]
    pub public_address: Option<PublicAddress>,
    /// Revoke the invite of every server of this data folder, and serve with a new one
    #[arg(long)]
    pub new_secret: bool,
    #[command(flatten)]
    pub run: RunArgs,
    /// Play one run in one room, up to this tick at most, and exit
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub ticks: Option<u32>,
    /// Serve /metrics and /health over HTTP [with no address: 127.0.0.1:7461]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "true", value_parser = monitor::parse_address)]
    pub metrics: Option<SocketAddr>,
    /// How the log on standard error is written
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    pub log_format: LogFormat,
    /// After SIGTERM or SIGHUP, how long runs may go on. Ctrl+C or a second SIGTERM ends them at once
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub grace_seconds: u32,
    /// Delete servers' replays that are older than this, and never a player's [default: keep them all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub keep_replays_days: Option<u32>,
    /// Threads that rooms share [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Run in an Agones fleet: report to its sidecar, and give the invite to that
    #[arg(long)]
    pub agones: bool,
    /// In a fleet, stop when there has been no room for this long since the last allocation
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    pub agones_idle_seconds: u32,
    #[command(flatten)]
    pub web: WebArgs,
    #[command(flatten)]
    pub boards: BoardsArgs,
    #[command(flatten)]
    pub limits: Limits,
}

impl Cli {
    /// A bad flag or variable ends the program, as does `--help`.
    pub fn from_all_sources() -> Result<Cli> {
        let plain = Cli::command().mut_args(|arg| match arg.get_action() {
            ArgAction::SetTrue => arg.value_parser(BoolishValueParser::new()),
            _ => arg,
        });
        let command = plain.clone().mut_args(with_variable);
        let parse = |command| {
            match_arguments(command, std::env::args_os(), |argument, _| argument == "invite")
        };
        let mut matches = parse(command.clone());
        if let Some(path) = matches
            .get_one::<PathBuf>("config")
            .filter(|_| matches.subcommand_name() != Some("bots"))
        {
            let settings = config_file::read(path, &plain, &[ONLY_A_FLAG, "config"])?;
            let with_default = |command: clap::Command, (id, value): (String, String)| {
                command.mut_arg(id, |arg| arg.default_value(value))
            };
            matches = parse(settings.into_iter().fold(command, with_default));
        }
        Ok(Cli::from_arg_matches(&matches)?)
    }
}

fn with_variable(arg: Arg) -> Arg {
    let name = format!("WINGMATE_{}", arg.get_id().as_str().to_uppercase());
    if arg.get_id() == ONLY_A_FLAG { arg } else { arg.env(name).hide_env_values(true) }
}
