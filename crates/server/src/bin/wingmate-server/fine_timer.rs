//! Windows wakes a program every 15.6 ms unless it asks for better, which is nearly a whole tick.

use std::io;
use std::time::Duration;

/// The library asks for the finest timer for as long as it sleeps, and that holds for the whole process.
pub fn keep_until_exit() -> io::Result<()> {
    let hold = || spin_sleep::native_sleep(Duration::MAX);
    std::thread::Builder::new().name("fine timer".into()).spawn(hold).map(drop)
}
