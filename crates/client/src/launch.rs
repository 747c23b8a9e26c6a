//! From the command line to the first screen.

use crate::app::{App, Context};
use crate::cli::{Cli, Command};
use crate::online::Router;
use crate::open;
use crate::screens::{Notice, Pilots, Play, Preview, Replays, Screen, Title, Watch};
use crate::window::Window;
use anyhow::Result;
use std::sync::Arc;
use wingmate_content::disk::Library;
use wingmate_protocol::JoinIntent;
use wingmate_room::RoomConfig;
use wingmate_server::read_invite;
use wingmate_sim::Tick;

pub fn run(cli: Cli) -> Result<()> {
    let app = App::new(Context {
        library: Library(cli.data.resolve()?),
        host: match &cli.command {
            Some(Command::Host { host, .. } | Command::Watch { host, .. }) => Some(host.clone()),
            _ => None,
        },
        router: Router::default(),
        last_tick: cli.ticks.map(Tick),
        skips_to_last_tick: cli.ticks.is_some() && cli.screenshot.is_some(),
    });
    let App { context, settings, .. } = &app;
    let is_bot = matches!(
        &cli.command,
        Some(Command::Play { pilot, .. } | Command::Host { pilot, .. } | Command::Join { pilot, .. }) if pilot.bot
    );
    // Bad input is refused before a window flashes up, and a missing display before a port opens.
    let open_window = || Window::open(cli.window, is_bot || cli.ticks.is_some());
    let (screen, window): (Box<dyn Screen>, Window) = match cli.command {
        None => (Box::new(Title::default()), open_window()?),
        Some(Command::Open { target }) => match open::first_screen(target.as_deref(), context) {
            Ok(screen) => (screen, open_window()?),
            Err(error) => {
                // Someone who clicked an icon has no terminal to read it in.
                if let Some(window) = open_window().ok().filter(|window| window.desktop.is_seen) {
                    app.run(window, Box::new(Notice::new("Can't open it", &error)), None)?;
                }
                return Err(error);
            }
        },
        Some(Command::Watch { file: Some(file), .. }) => {
            (Box::new(Watch::open(&file, context)?), open_window()?)
        }
        Some(Command::Watch { file: None, .. }) => {
            (Box::new(Replays::new(context)), open_window()?)
        }
        Some(Command::Export(args)) => {
            return crate::export::run(&args, cli.ticks, &context.library);
        }
        Some(Command::Scores { json }) => return crate::list_scores::run(&context.library.0, json),
        Some(Command::Preview { file, rank, seed }) => {
            (Box::new(Preview::open(&file, rank, seed)?), open_window()?)
        }
        Some(Command::Play { game, run, pilot }) => {
            let pilots = Pilots::from_args(pilot, settings);
            (Box::new(Play::alone(&game, run, pilots, context)?), open_window()?)
        }
        Some(Command::Host { game, run, pilot, .. }) => {
            let config = RoomConfig::new(Arc::new(context.library.load(&game)?), &run)?;
            let (pilots, window) = (Pilots::from_args(pilot, settings), open_window()?);
            (Box::new(Play::host(config, pilots, settings, context)?), window)
        }
        Some(Command::Join { invite, spectate, pilot }) => {
            let (invite, window) = (read_invite(&invite)?, open_window()?);
            let mut pilots = Pilots::from_args(pilot, settings);
            pilots.names.retain(|_| !spectate);
            (Box::new(Play::join(invite, JoinIntent::Join, pilots, context)?), window)
        }
    };
    app.run(window, screen, cli.screenshot.as_deref())
}
