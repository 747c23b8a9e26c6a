//! How any program complains, and ends.

use crate::secrets::hide_secrets;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

/// Prints a line on standard error, less any secret. `eprintln!` would panic if that is closed or full.
pub fn remark(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{}", hide_secrets(&line.to_string()));
}

/// An error is printed with its causes, and exits 2.
pub fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        // A reader such as `head` has had all that it wants.
        let pipe_closed = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
        if !error.downcast_ref().is_some_and(pipe_closed) {
            let lines: Vec<String> =
                format!("{error:#}").lines().map(wingmate_sim::printable).collect();
            remark(format!("error: {}", lines.join("\n")));
        }
        ExitCode::from(2)
    })
}
