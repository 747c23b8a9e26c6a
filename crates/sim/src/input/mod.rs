//! All that reaches a world from outside.

mod change;
mod controls;
mod log;
mod seat;

pub use change::{Change, Impact, LATENCY_WINDOW_TICKS, MAX_LATENCY, TickInput};
pub use controls::{Buttons, Controls, Stick};
pub use log::InputLog;
pub use seat::{MAX_SEATS, Seat, Seats};
