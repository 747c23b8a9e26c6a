//! A test rig: the real server and real clients, over real QUIC, on a simulated network, in
//! virtual time. One seed decides everything, and a panic prints it.

mod client;
mod pilots;
mod rig;
mod rooms;
mod wire;

pub use client::Client;
pub use pilots::Pilot;
pub use rig::{Outcome, Rig};
pub use rooms::{bullet_field, room};
pub use wire::Conditions;
