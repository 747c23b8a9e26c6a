//! Tells whoever is waiting how far an export has come, and hears them cancel it.

use anyhow::{Result, ensure};
use sdl2::EventPump;
use sdl2::event::Event;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::thread::JoinHandle;

pub struct Progress {
    /// SDL turns Ctrl+C into an event, which leaves time to tidy up.
    events: EventPump,
    /// Ends when the theatre that started this export lets go of it.
    supervisor: Option<JoinHandle<()>>,
    percent: Option<u32>,
    is_cancelled: bool,
}

impl Progress {
    pub fn new(events: EventPump, is_supervised: bool) -> Progress {
        let await_end_of_input = || drop(io::copy(&mut io::stdin(), &mut io::sink()));
        let supervisor = is_supervised.then(|| std::thread::spawn(await_end_of_input));
        Progress { events, supervisor, percent: None, is_cancelled: false }
    }

    /// Fails once the export has been cancelled.
    pub fn report(&mut self, share: f32) -> Result<()> {
        self.is_cancelled |= self.supervisor.as_ref().is_some_and(JoinHandle::is_finished)
            || self.events.poll_iter().any(|event| matches!(event, Event::Quit { .. }));
        ensure!(!self.is_cancelled, "the export was cancelled");
        let percent = (100.0 * share) as u32;
        if self.percent.replace(percent) == Some(percent) {
            return Ok(());
        }
        if self.supervisor.is_some() {
            writeln!(io::stderr(), "{percent}")?;
        } else if io::stderr().is_terminal() {
            write!(io::stderr(), "exporting {percent:>3}%\r")?;
        }
        Ok(())
    }

    pub fn finish(self, saved: &Path) -> Result<()> {
        if io::stderr().is_terminal() {
            writeln!(io::stderr(), "exporting 100%")?;
        }
        Ok(writeln!(io::stdout(), "{}", saved.display())?)
    }
}
