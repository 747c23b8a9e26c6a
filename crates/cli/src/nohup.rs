//! Whether a program was started to outlast its terminal.

/// SIGHUP is signal 1.
const HANG_UP_BIT: u128 = 1;

/// False if SIGHUP is ignored, as under `nohup`, which a handler would undo. Only Linux tells that
/// without `unsafe`, so elsewhere the signal is left as it was.
pub fn should_stop_on_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask & HANG_UP_BIT == 0)
}
