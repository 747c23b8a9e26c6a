//! How any program ends.

use std::process::ExitCode;

/// An error is printed with its causes, and exits 2.
pub fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        // A reader such as `head` has had all that it wants.
        let pipe_closed = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
        if !error.downcast_ref().is_some_and(pipe_closed) {
            let lines: Vec<String> =
                format!("{error:#}").lines().map(wingmate_sim::printable).collect();
            eprintln!("error: {}", lines.join("\n"));
        }
        ExitCode::from(2)
    })
}
