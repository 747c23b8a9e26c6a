//! The theatre: the list of replays, and watching one.

mod buttons;
mod catalogue;
mod deck;
mod inputs;
mod list;
mod take_over;
mod timeline;
mod transport;
mod watch;
mod watch_view;

pub use list::Replays;
pub use watch::Watch;
