//! Whether a program was started to outlast its terminal.

use std::process::Command;

/// False if SIGHUP is ignored, as under `nohup`, which a handler would undo. Asking the system takes
/// `unsafe`, but a child inherits an ignored signal, and so survives its own hang-up.
pub fn should_stop_on_hang_up() -> bool {
    let child = Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).env_clear().status();
    child.is_ok_and(|status| !status.success())
}
