//! A progress bar on standard error, which shows only in a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};

pub fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}

/// Prints a result without tearing the bar.
pub fn print(bar: &ProgressBar, line: impl Display) -> io::Result<()> {
    bar.suspend(|| writeln!(io::stdout(), "{line}"))
}
