//! Closing the terminal ends the game as closing its window does.

use signal_hook::consts::{SIGHUP, SIGTERM};
use signal_hook::iterator::Signals;
use std::io;

/// SDL turns SIGTERM into a request to quit, and leaves SIGHUP to kill the process.
pub fn quit_on_hang_up() -> io::Result<()> {
    if wingmate_cli::should_stop_on_hang_up() {
        let mut hang_ups = Signals::new([SIGHUP])?;
        let pass_on =
            move || hang_ups.forever().try_for_each(|_| signal_hook::low_level::raise(SIGTERM));
        std::thread::Builder::new().name("hang-up".into()).spawn(pass_on)?;
    }
    Ok(())
}
