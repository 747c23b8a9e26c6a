//! Exit 2 is for what only the operator can mend, so that a supervisor starts again after any other.

use anyhow::{Error, Result};
use std::io::{self, ErrorKind};
use std::process::ExitCode;

pub fn code(result: Result<ExitCode>) -> ExitCode {
    let may_pass =
        result.as_ref().is_err_and(|error| is_lack_of_space(error) || is_lack_of_address(error));
    let code = wingmate_cli::exit_code(result);
    if may_pass { ExitCode::FAILURE } else { code }
}

pub fn is_lack_of_space(error: &Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(io_kind(error), Some(StorageFull | QuotaExceeded | FileTooLarge))
}

/// The port is taken, or the interface isn't up yet.
fn is_lack_of_address(error: &Error) -> bool {
    matches!(io_kind(error), Some(ErrorKind::AddrInUse | ErrorKind::AddrNotAvailable))
}

fn io_kind(error: &Error) -> Option<ErrorKind> {
    error.downcast_ref().map(io::Error::kind)
}
