//! Prints each run's result, on a thread of its own, so that a full pipe stalls no room. A result
//! that can't be printed goes to the log instead, and is counted.

use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use wingmate_room::FinishedRun;
use wingmate_server::Metrics;

const MOST_WAITING: usize = 4096;
/// How long a server that has stopped waits for a slow reader.
const TIME_TO_READ: Duration = Duration::from_secs(5);
const UNREAD: &str = "nothing is reading it";

pub struct Results {
    /// The first stays here while it is being written.
    waiting: Mutex<VecDeque<String>>,
    changed: Condvar,
    metrics: Arc<Metrics>,
}

impl Results {
    pub fn start(metrics: Arc<Metrics>) -> io::Result<Arc<Results>> {
        let results =
            Arc::new(Results { waiting: Mutex::default(), changed: Condvar::new(), metrics });
        let shared = results.clone();
        std::thread::Builder::new().name("results".into()).spawn(move || shared.write_lines())?;
        Ok(results)
    }

    pub fn print(&self, run: &FinishedRun) {
        let (line, mut waiting) = (serde_json::json!(run).to_string(), self.waiting.lock());
        if waiting.len() < MOST_WAITING {
            waiting.push_back(line);
            self.changed.notify_all();
        } else {
            self.log_instead(&line, UNREAD);
        }
    }

    /// Returns how many were never printed.
    pub fn finish(&self) -> u64 {
        let mut waiting = self.waiting.lock();
        self.changed.wait_while_for(&mut waiting, |lines| !lines.is_empty(), TIME_TO_READ);
        waiting.drain(..).for_each(|line| self.log_instead(&line, UNREAD));
        self.metrics.unprinted_results.get()
    }

    fn write_lines(&self) {
        let mut waiting = self.waiting.lock();
        loop {
            self.changed.wait_while(&mut waiting, |lines| lines.is_empty());
            let line = format!("{}\n", waiting[0]);
            let write = || io::stdout().write_all(line.as_bytes());
            let written = MutexGuard::unlocked(&mut waiting, write);
            if let (Some(line), Err(error)) = (waiting.pop_front(), written) {
                self.log_instead(&line, error);
            }
            self.changed.notify_all();
        }
    }

    fn log_instead(&self, result: &str, cause: impl Display) {
        self.metrics.unprinted_results.inc();
        tracing::error!(%result, "a run's result can't go to standard output: {cause}");
    }
}
