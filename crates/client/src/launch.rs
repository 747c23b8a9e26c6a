//! From the command line to the first screen.

use crate::cli::{Cli, Command, PilotArgs, ReachArgs, RelayArg};
use crate::edited_files::{LooseFile, NamedGame};
use crate::frame_loop::{self, OnExit};
use crate::open_target;
use crate::services::reload::{Reloadable, Reloader};
use crate::services::settings_file::SettingsFile;
use crate::services::{Services, key_file, replay_file};
use crate::shell::Shell;
use crate::window::Window;
use anyhow::Result;
use sdl2::render::WindowCanvas;
use std::sync::Arc;
use wingmate_content::disk::Library;
use wingmate_content::find_ship;
use wingmate_protocol::{JoinIntent, RelayChoice};
use wingmate_room::RoomConfig;
use wingmate_server::{HostArgs, read_invite};
use wingmate_sim::Tick;
use wingmate_view::platform::{HostRequest, Platform, Reloads};
use wingmate_view::screens::{Notice, Pilots, Play, Preview, Replays, Screen, Title, Watch};
use wingmate_view::settings::Settings;
use wingmate_view::{App, Context};

/// All that the first screen is made from.
pub struct Launch {
    pub context: Context,
    pub settings: Settings,
    services: Services,
    /// What was wrong with the settings' file.
    warnings: Vec<String>,
}

impl Launch {
    pub fn new(library: Library, host: Option<HostArgs>) -> Launch {
        let ((platform, requests), mut warnings) = (Platform::new(), Vec::new());
        let (file, settings) = SettingsFile::open(&library.0, |why| warnings.push(why));
        let context = Context::new(platform, fastrand::u64(..));
        Launch {
            context,
            settings,
            services: Services::new(requests, library, file, host),
            warnings,
        }
    }

    pub fn show(mut self, first: Box<dyn Screen>, window: Window) -> (Shell, WindowCanvas) {
        // A failure is told when the key is needed.
        let _ = key_file::load_or_create(&self.services.library.0);
        self.context.is_seen = window.desktop.is_seen;
        let mut app = App::new(self.context, self.settings, first);
        self.warnings.into_iter().for_each(|why| app.warn(why));
        Shell::new(app, self.services, window)
    }

    /// Loads it now, and again after each save.
    pub fn reload<D: Reloadable + 'static>(
        &mut self,
        files: D,
    ) -> Result<(D::Loaded, Reloads<D::Loaded>)> {
        let (loaded, (reloader, reloads)) = (files.load()?, Reloader::start(files)?);
        self.services.start(reloader);
        Ok((loaded, reloads))
    }

    fn host(&mut self, config: RoomConfig, reach: ReachArgs, pilots: &Pilots) -> Result<Play> {
        let pack = config.game.pack.clone();
        let mut request = HostRequest::new(config, &self.settings, self.context.last_tick);
        request.web_url = reach.web_url.unwrap_or(request.web_url);
        request.relay = reach.relay.map(|relay| match relay {
            RelayArg::OfSettings => self.settings.relay.clone(),
            RelayArg::Own(relay) => RelayChoice::Own(relay),
        });
        let mut play = Play::host(self.services.host(request)?, pack, pilots, &self.context);
        play.is_announced = reach.announce;
        Ok(play)
    }

    fn pilots(&self, args: &PilotArgs) -> Pilots {
        let usual = if args.bot { "Bot" } else { &self.settings.name };
        let usual_ship = if args.bot { "" } else { self.settings.ship_of(0) };
        Pilots {
            names: vec![args.name.as_deref().unwrap_or(usual).into()],
            ships: vec![args.ship.as_deref().unwrap_or(usual_ship).into()],
            bot: args.bot.then_some(args.skill),
            only_watch: false,
        }
    }
}

pub fn run(cli: Cli) -> Result<()> {
    let library = Library(cli.data.resolve()?);
    let host = match &cli.command {
        Some(Command::Export(args)) => return crate::export::run(args, cli.ticks, &library),
        Some(Command::Scores { json }) => return crate::list_scores::run(&library.0, *json),
        Some(Command::Key { command }) => {
            return crate::key_command::run(command.as_ref(), &library.0);
        }
        Some(Command::Host { host, .. } | Command::Watch { host, .. }) => Some(host.clone()),
        _ => None,
    };
    let pilot = match &cli.command {
        Some(
            Command::Play { pilot, .. } | Command::Host { pilot, .. } | Command::Join { pilot, .. },
        ) => pilot.clone(),
        _ => PilotArgs::default(),
    };
    let mut launch = Launch::new(library.clone(), host);
    launch.services.uses_discovery = !cli.no_discovery;
    launch.context.last_tick = cli.ticks.map(Tick);
    launch.context.skips_to_last_tick = cli.ticks.is_some() && cli.screenshot.is_some();
    let mut pilots = launch.pilots(&pilot);

    // Bad input is refused before a window flashes up, and a missing display before a port opens.
    let open_window = || Window::open(cli.window, pilot.bot || cli.ticks.is_some());
    let check_ship = |config: &RoomConfig| {
        pilot.ship.iter().try_for_each(|name| find_ship(&config.game.pack.rules, name).map(drop))
    };
    let (window, first): (Window, Box<dyn Screen>) = match cli.command {
        Some(Command::Open { target }) => {
            match open_target::first_screen(
                target.as_deref(),
                &library,
                &launch.settings.name,
                &launch.context,
            ) {
                Ok(screen) => (open_window()?, screen),
                Err(error) => {
                    // Someone who clicked an icon has no terminal to read it in.
                    if let Some(window) = open_window().ok().filter(|window| window.desktop.is_seen)
                    {
                        let notice = Box::new(Notice::new("Can't open it", &error));
                        frame_loop::run(launch.show(notice, window), &OnExit::default())?;
                    }
                    return Err(error);
                }
            }
        }
        Some(Command::Watch { file: Some(file), .. }) => {
            let replay = replay_file::watch(&file, &library)?;
            (open_window()?, Box::new(Watch::new(replay, &launch.context)))
        }
        Some(Command::Watch { file: None, .. }) => {
            (open_window()?, Box::new(Replays::new(&launch.context)))
        }
        Some(Command::Preview { file, rank, seed }) => {
            let (loaded, reloads) = launch.reload(LooseFile::find(&file)?)?;
            (open_window()?, Box::new(Preview::new(loaded, reloads, rank, seed)))
        }
        Some(Command::Play { game, run, .. }) => {
            let game = NamedGame { game, run, library };
            let (config, reloads) = if game.paths().is_empty() {
                (game.load()?, None)
            } else {
                launch.reload(game).map(|(config, reloads)| (config, Some(reloads)))?
            };
            check_ship(&config)?;
            (open_window()?, Box::new(Play::alone(config, reloads, &pilots, &launch.context)))
        }
        Some(Command::Host { game, run, reach, .. }) => {
            let config = RoomConfig::new(Arc::new(library.load(&game)?), &run)?;
            check_ship(&config)?;
            (open_window()?, Box::new(launch.host(config, reach, &pilots)?))
        }
        Some(Command::Join { invite, spectate, .. }) => {
            let invite = read_invite(&invite)?;
            pilots.only_watch = spectate;
            let window = open_window()?;
            let mut play = Play::join(invite, JoinIntent::Join, pilots, &launch.context);
            play.required_ship.clone_from(&pilot.ship);
            (window, Box::new(play))
        }
        _ => (open_window()?, Box::new(Title::default())),
    };
    let on_exit = OnExit { screenshot: cli.screenshot, report: pilot.report };
    frame_loop::run(launch.show(first, window), &on_exit)
}
