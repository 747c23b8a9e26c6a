//! A test rig: the real server and real clients, over real QUIC, on a simulated network, in
//! virtual time. One seed decides everything, and a panic prints it.

mod binaries;
mod client;
mod conditions;
mod dialer;
mod goals;
mod pilots;
mod rig;
mod rooms;
pub mod rude;
mod scrape;
pub mod trials;
mod wire;

pub use binaries::{build_peer, build_programs};
pub use client::Client;
pub use conditions::Conditions;
pub use goals::{Goal, Verdicts};
pub use pilots::Pilot;
pub use rig::{Outcome, Rig};
pub use rooms::{bullet_field, room};
pub use scrape::{http, http_get, metric};
