//! `wingmate-server`: serves rooms until it is stopped, or puts a load of bots on another server.

mod agones;
mod boards;
mod bots;
mod config_file;
mod exit;
#[cfg(windows)]
mod fine_timer;
mod health;
mod log;
mod monitor;
mod options;
mod packs;
mod pruning;
mod published_invite;
mod results;
mod signals;
mod tcp;
mod web;

use agones::Sidecar;
use anyhow::Result;
use health::Health;
use options::{Cli, Command, Options};
use results::Results;
use signals::Signals;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use web::BoardSite;
use wingmate_content::disk::Library;
use wingmate_protocol::{DEFAULT_PORT, Invite};
use wingmate_room::{FinishedRun, RoomConfig};
use wingmate_server::Server;
use wingmate_sim::Tick;

fn main() -> ExitCode {
    exit::code(run())
}

fn run() -> Result<ExitCode> {
    let Cli { command, options, data } = Cli::from_all_sources()?;
    let (_log, library) = (log::start(options.log_format), Library(data.resolve()?));
    #[cfg(windows)]
    fine_timer::keep_until_exit()?;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    options.threads.map(|threads| runtime.worker_threads(threads.into()));
    let runtime = runtime.enable_all().build()?;
    match command {
        Some(Command::Bots(args)) => runtime.block_on(bots::run(args, library)),
        Some(Command::Boards(command)) => boards::moderation::run(command, &library.0),
        None => runtime.block_on(serve(options, library)),
    }
}

async fn serve(options: Options, library: Library) -> Result<ExitCode> {
    let cache = packs::compile_all(options.packs.as_deref(), library.clone())?;
    let pack = match cache.find(&options.game.to_string_lossy()) {
        Some(game) => game.pack.clone(),
        None => Arc::new(library.load(&options.game)?),
    };
    let data = library.0.clone();
    let config = RoomConfig {
        last_tick: options.ticks.map(Tick),
        ..options.host.apply(RoomConfig::new(pack, &options.run)?)
    };
    let address =
        options.host.bind.unwrap_or(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), DEFAULT_PORT));
    let mut server = Server::bind_batched(address, &data)?
        .for_many_rooms(options.limits.clone())
        .offering(cache);
    if let Some(address) = options.metrics {
        let health = Health::new(server.status(), server.replay_folder());
        tokio::spawn(monitor::serve(monitor::bind(address)?, server.metrics(), health));
    }
    if let Some(days) = options.keep_replays_days {
        pruning::delete_old_replays(data.replays(), days);
    }
    match server.replay_folder().check() {
        // Space may come back, and until then players still get their own replays.
        Err(error) if exit::is_lack_of_space(&error) && options.ticks.is_none() => {
            tracing::error!("{error:#}");
        }
        checked => checked?,
    }
    let sidecar = if options.agones { Some(Sidecar::find().await?) } else { None };
    let public =
        options.public_address.as_ref().or(sidecar.as_ref().map(|sidecar| &sidecar.address));
    let public_invite = |own: &Invite| public.map_or(own.clone(), |public| public.in_invite(own));
    let boards = options.boards.start(&server, &data)?;
    let access = boards.as_ref().map(|boards| boards.access.clone());
    let board_site = access.clone().map(|boards| BoardSite { boards, packs: server.packs() });
    server = server.with_boards(access);
    if let Some(url) = options.web.start(&public_invite(server.invite()), board_site)? {
        server = server.taking_browsers(url)?;
    }
    // Last, so that a start that fails revokes nothing.
    if options.new_secret {
        server.replace_secret()?;
        tracing::info!("the secret is new, so every earlier invite is revoked");
    }
    let invite = public_invite(server.invite());
    tracing::info!(address = invite.address(), "the invite names this address");

    options.boards.publish(boards.as_ref(), &invite)?;
    let signals = Signals::listen()?;
    // A pod's output is a log, which is no place for a secret.
    if sidecar.is_none() || options.host.invite_file.is_some() {
        options.host.publish(&invite)?;
        published_invite::keep_up_to_date(options.host, invite.clone(), server.secret())?;
    }
    if let Some(sidecar) = &sidecar {
        sidecar.report_ready(invite, options.limits.max_rooms, &server).await?;
    }
    let status = server.status();
    let drain = async {
        tokio::select! {
            () = signals.asked_to_drain() => {}
            Some(()) = async { sidecar.as_ref()?.until_unwanted(options.agones_idle_seconds, status).await } => {}
        }
        tracing::info!(
            seconds = options.grace_seconds,
            "stopping: runs may go on for the grace period"
        );
        Duration::from_secs(options.grace_seconds.into())
    };
    let (results, mut is_replay_missing) = (Results::start(server.metrics())?, false);
    let on_run = |run: FinishedRun| {
        is_replay_missing |= run.replay.is_none();
        results.print(&run);
    };
    server.serve_and_drain(config, drain, signals.asked_to_stop(), on_run).await;
    tokio::task::block_in_place(|| boards.iter().for_each(|boards| boards.finish()));
    let unprinted = results.finish();
    if let Some(sidecar) = sidecar {
        sidecar.report_shutdown().await;
    }
    if unprinted > 0 {
        tracing::error!(unprinted, "stopped, with results that are only in this log");
    } else if is_replay_missing && options.ticks.is_some() {
        tracing::error!("stopped, with no whole replay of its run");
    } else {
        tracing::info!("stopped");
        return Ok(ExitCode::SUCCESS);
    }
    Ok(ExitCode::FAILURE)
}
