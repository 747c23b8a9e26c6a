//! `wingmate-server`: serves one room until it is stopped.

use anyhow::Result;
use clap::Parser;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use wingmate_content::store::{self, DataDirArg, Library, RunArgs};
use wingmate_server::{DEFAULT_PORT, HostArgs, RoomConfig, Server};
use wingmate_sim::Tick;

/// Serve a Wingmate game. Prints an invite, and then a line of JSON for each run.
///
/// It listens on this machine only, until it is given --bind.
#[derive(Parser)]
#[command(name = "wingmate-server", version)]
struct Cli {
    /// A built-in or installed game, or a pack's folder
    #[arg(long, default_value = "barrage")]
    game: PathBuf,
    #[command(flatten)]
    host: HostArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Play one run, up to this tick at most, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    #[command(flatten)]
    data: DataDirArg,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    wingmate_server::log_to_stderr();
    store::exit_code(serve(cli))
}

#[tokio::main(flavor = "current_thread")]
async fn serve(cli: Cli) -> Result<ExitCode> {
    let data = cli.data.resolve()?;
    let pack = Arc::new(Library(data.clone()).load(&cli.game)?);
    let config = RoomConfig {
        last_tick: cli.ticks.map(Tick),
        library: Some(Library(data.clone())),
        ..cli.host.apply(RoomConfig::new(pack, &cli.run)?)
    };
    let server = Server::bind(
        cli.host.bind.unwrap_or(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), DEFAULT_PORT)),
        &data,
    )?;
    let stop = stop_signal()?;
    cli.host.publish(server.invite())?;
    server
        .serve(config, stop, |run| {
            // Whoever started us may have read the invite and gone.
            let _ = writeln!(std::io::stdout(), "{}", serde_json::json!(run));
        })
        .await;
    Ok(ExitCode::SUCCESS)
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
