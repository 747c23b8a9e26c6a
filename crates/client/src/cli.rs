//! The command line.

use crate::export::ExportArgs;
use crate::key_command::KeyCommand;
use clap::builder::FalseyValueParser;
use clap::{Args, Parser, Subcommand, value_parser};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use wingmate_bot::Skill;
use wingmate_cli::{DataDirArg, RunArgs};
use wingmate_protocol::{Relay, Site};
use wingmate_server::HostArgs;

/// Online co-op arcade games. With no command it opens the title screen.
#[derive(Parser)]
#[command(name = "wingmate", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Stop at this tick, or sooner if the first run ends
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub ticks: Option<u32>,
    /// Save the last frame
    #[arg(long, global = true, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// The window's size
    #[arg(long, global = true, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    pub window: [u32; 2],
    /// Neither look for games on the local network, nor show one there
    #[arg(long, global = true, env = "WINGMATE_NO_DISCOVERY", value_parser = FalseyValueParser::new())]
    pub no_discovery: bool,
    #[command(flatten)]
    pub data: DataDirArg,
}

/// A desktop starts a program with the whole paths of what was dropped on it. The first is opened.
pub fn opening_a_dropped_file(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let paths = arguments.iter().skip(1).take_while(|it| Path::new(it).is_absolute()).count();
    if paths > 0 {
        arguments.drain(2..=paths);
        arguments.insert(1, "open".into());
    }
    arguments
}

#[derive(Subcommand)]
pub enum Command {
    /// Play alone. A pack's folder is reloaded whenever it is saved
    Play {
        /// A built-in or installed game, or a pack's folder
        game: PathBuf,
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        pilot: PilotArgs,
    },
    /// Play, and print an invite for friends. It listens on all interfaces unless given --bind
    Host {
        /// A built-in or installed game, or a pack's folder
        game: PathBuf,
        #[command(flatten)]
        host: HostArgs,
        #[command(flatten)]
        reach: ReachArgs,
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        pilot: PilotArgs,
    },
    /// Join a friend or a server. Exits 1 if refused, or cut off for good
    Join {
        /// wingmate://... or a link for browsers, or @FILE to read it from a file, which keeps it out of `ps`
        invite: String,
        /// Watch without taking a seat
        #[arg(long)]
        spectate: bool,
        #[command(flatten)]
        pilot: PilotArgs,
    },
    /// What a desktop runs: watch a replay, play a pack, or show a link's host and ask before joining
    Open {
        /// A .wmr file, a pack, or a link [default: the title screen]
        target: Option<OsString>,
    },
    /// Watch a replay, or choose one. With both --ticks and --screenshot it skips straight to that tick
    Watch {
        /// A .wmr file [default: the list of replays in the data folder]
        file: Option<PathBuf>,
        #[command(flatten, next_help_heading = "For taking over with friends")]
        host: HostArgs,
    },
    /// List the high scores: a line for each game's rules, mode, difficulty and size of team
    Scores {
        /// Print each table as a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the fingerprint of the key by which servers know you, or move that key
    Key {
        #[command(subcommand)]
        command: Option<KeyCommand>,
    },
    /// Save a stretch of a replay as a GIF, or as a video if ffmpeg is installed. --ticks is its length
    Export(ExportArgs),
    /// Fly against one BulletML pattern, or walk in one Tiled map. It is reloaded whenever it is saved
    Preview {
        /// A BulletML file or a .tmx map
        file: PathBuf,
        /// BulletML's $rank, from 0 to 1
        #[arg(long, default_value_t = 0.5, value_parser = parse_rank)]
        rank: f32,
        /// Decides what $rand gives
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Args, Clone, Default)]
pub struct PilotArgs {
    /// The name that others see
    #[arg(long)]
    pub name: Option<String>,
    /// One of the game's ships [default: the last that was chosen, or its first]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<String>,
    /// Let the bot fly, and exit when the run ends
    #[arg(long)]
    pub bot: bool,
    /// How well it flies: novice, regular or expert
    #[arg(long, default_value_t, requires = "bot")]
    pub skill: Skill,
    /// On exit, write the final tick, the final hash and network counts as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReachArgs {
    /// Make the invite work from anywhere, through this iroh relay, or with `default` the settings'. A relay is a
    /// third party: it sees players' addresses, and when and how much they send
    #[arg(long, value_name = "URL", value_parser = parse_relay)]
    pub relay: Option<RelayArg>,
    /// Where the game's page is, so that that invite has a link for browsers too [default: the settings']
    #[arg(long, value_name = "URL", requires = "relay", value_parser = Site::parse_url)]
    pub web_url: Option<String>,
    /// Show the game under Join on this network. You let each guest in
    #[arg(long)]
    pub announce: bool,
}

#[derive(Clone)]
pub enum RelayArg {
    OfSettings,
    Own(Relay),
}

fn parse_relay(text: &str) -> Result<RelayArg, &'static str> {
    if text.trim().eq_ignore_ascii_case("default") {
        Ok(RelayArg::OfSettings)
    } else {
        text.parse().map(RelayArg::Own)
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| (240..=8192).contains(side));
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("give a width and a height from 240 to 8192, such as 1280x720")
}

fn parse_rank(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rank| (0.0..=1.0).contains(rank)).ok_or("give a number from 0 to 1")
}
