//! `wingmate-server`: serves rooms until it is stopped, or puts a load of bots on another server.

mod agones;
mod bots;
mod config_file;
mod monitor;
mod options;
mod output;
mod packs;
mod pruning;
mod signals;

use agones::Sidecar;
use anyhow::Result;
use options::{Cli, Command, Options};
use output::Output;
use signals::Signals;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use wingmate_content::store::{self, Library};
use wingmate_server::{DEFAULT_PORT, RoomConfig, Server};
use wingmate_sim::Tick;

fn main() -> ExitCode {
    store::exit_code(run())
}

fn run() -> Result<ExitCode> {
    let Cli { command, options, data } = Cli::from_all_sources()?;
    let (output, library) = (Output::start(options.log_format), Library(data.resolve()?));
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    options.threads.map(|threads| runtime.worker_threads(threads.into()));
    let runtime = runtime.enable_all().build()?;
    match command {
        Some(Command::Bots(args)) => runtime.block_on(bots::run(args, library)),
        None => runtime.block_on(serve(options, library, &output)).map(|()| ExitCode::SUCCESS),
    }
}

async fn serve(options: Options, library: Library, output: &Output) -> Result<()> {
    let shelf = packs::shelve(options.packs.as_deref())?;
    let pack = match shelf.find(&options.game.to_string_lossy()) {
        Some(offer) => offer.pack.clone(),
        None => Arc::new(library.load(&options.game)?),
    };
    let data = library.0.clone();
    let config = RoomConfig {
        last_tick: options.ticks.map(Tick),
        library: Some(library),
        shelf,
        ..options.host.apply(RoomConfig::new(pack, &options.run)?)
    };
    let address =
        options.host.bind.unwrap_or(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), DEFAULT_PORT));
    let mut server = Server::bind(address, &data)?.for_many_rooms(options.limits.clone());
    if let Some(address) = options.metrics {
        tokio::spawn(monitor::serve(
            monitor::bind(address).await?,
            server.metrics(),
            server.standing(),
        ));
    }
    let sidecar = if options.agones { Some(Sidecar::find().await?) } else { None };
    // Last, so that a start that fails revokes nothing.
    if options.new_secret {
        server.replace_secret()?;
        tracing::info!("the secret is new, so every earlier invite is revoked");
    }
    let public =
        options.public_address.as_ref().or(sidecar.as_ref().map(|sidecar| &sidecar.address));
    let invite = public.map_or(server.invite().clone(), |public| public.in_invite(server.invite()));
    tracing::info!(address = invite.address(), "the invite names this address");
    if let Some(days) = options.keep_replays_days {
        tokio::spawn(pruning::delete_old_replays(data.replays(), days));
    }

    let signals = Signals::listen()?;
    // A pod's output is a log, which is no place for a secret.
    if sidecar.is_none() || options.host.invite_file.is_some() {
        options.host.publish(&invite)?;
    }
    if let Some(sidecar) = &sidecar {
        sidecar.report_ready(&invite, options.limits.max_rooms, server.standing()).await?;
    }
    let standing = server.standing();
    let drain = async {
        tokio::select! {
            () = signals.asked_to_drain() => {}
            Some(()) = async { sidecar.as_ref()?.until_unwanted(options.agones_idle_seconds, standing).await } => {}
        }
        tracing::info!(
            seconds = options.grace_seconds,
            "stopping: runs may go on for the grace period"
        );
        Duration::from_secs(options.grace_seconds.into())
    };
    server
        .serve_and_drain(config, drain, signals.asked_to_stop(), |run| output.print_run(&run))
        .await;
    if let Some(sidecar) = sidecar {
        sidecar.report_shutdown().await;
    }
    tracing::info!("stopped");
    Ok(())
}
