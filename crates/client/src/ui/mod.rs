//! The look that every screen shares: colours, layout, cards, key caps and messages.

mod card;
mod comfort;
mod layout;
mod overlays;
mod parts;
pub mod theme;
mod toasts;
pub mod words;

pub use card::{Card, Row};
pub use comfort::{Comfort, FlashGate};
pub use layout::{Layout, grain};
pub use overlays::{draw_countdown, draw_problems};
pub use parts::{draw_bar, draw_key, draw_keys, draw_plate, draw_scroll_bar, key_width};
pub use toasts::Toasts;
