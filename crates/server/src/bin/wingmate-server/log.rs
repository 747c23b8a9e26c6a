//! The log. It is written by a thread of its own, and dropped if nobody reads it, so that a full
//! pipe stalls no room.

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::prelude::*;
use wingmate_cli::SecretsHidden;
use wingmate_server::our_logs;

const WAITING_LINES: usize = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line
    Json,
}

/// Dropping what it returns writes what is still waiting.
pub fn start(format: LogFormat) -> WorkerGuard {
    let queued = NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
    let (log, writer) = queued.finish(SecretsHidden(std::io::stderr()));
    let lines = tracing_subscriber::fmt::layer().with_writer(log).with_target(false);
    let lines = match format {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(our_logs()).init();
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(place, cause = ?panic.payload_as_str().unwrap_or_default(), "the server has panicked");
    }));
    writer
}
