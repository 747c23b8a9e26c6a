//! Logs and results. They are written by threads of their own, and dropped if nobody reads them, so
//! that a full pipe stalls no room.

use std::io::Write;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::prelude::*;
use wingmate_content::store::SecretsHidden;
use wingmate_server::{FinishedRun, our_logs};

const WAITING_LINES: usize = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line
    Json,
}

/// Dropping it writes what is still waiting.
pub struct Output {
    results: NonBlocking,
    _writers: [WorkerGuard; 2],
}

impl Output {
    pub fn start(format: LogFormat) -> Output {
        let queued = || NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
        let (results, result_writer) = queued().finish(std::io::stdout());
        let (log, log_writer) = queued().finish(SecretsHidden(std::io::stderr()));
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
        Output { results, _writers: [result_writer, log_writer] }
    }

    pub fn print_run(&self, run: &FinishedRun) {
        let _ = self.results.clone().write_all(format!("{}\n", serde_json::json!(run)).as_bytes());
    }
}
