//! The game's log, and what a player sees of a panic.

use crate::page::notice;
use std::io;
use web_sys::console;

/// It is given a whole line at a time.
struct Console;

impl io::Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        console::info_1(&String::from_utf8_lossy(line).trim().into());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn log_to_console() {
    tracing_subscriber::fmt().without_time().with_target(false).with_writer(|| Console).init();
    std::panic::set_hook(Box::new(|panic| {
        console::error_1(&panic.to_string().into());
        notice::show(
            "Wingmate has crashed. Reload the page; in an online run, your seat is held for a minute.",
        );
    }));
}
