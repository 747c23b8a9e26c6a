//! The theatre: the list of replays, and watching one.

mod buttons;
mod control_bar;
mod input_display;
mod list;
mod list_row;
mod playback_state;
mod stored_replays;
mod take_over;
mod timeline;
mod watch;
mod watch_view;

pub use list::Replays;
pub use watch::Watch;
