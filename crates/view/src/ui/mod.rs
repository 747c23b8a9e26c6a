//! The look that every screen shares: colours, layout, cards, key caps and messages.

mod accessibility;
mod card;
mod layout;
mod overlays;
pub mod text_format;
pub mod theme;
mod toasts;
mod widgets;

pub use accessibility::{Accessibility, FlashLimiter};
pub use card::{Card, Row};
pub use layout::{Layout, effect_scale};
pub use overlays::{draw_countdown, draw_notice, draw_problems};
pub use toasts::Toasts;
pub use widgets::{
    draw_bar, draw_key, draw_keys, draw_keys_within, draw_plate, draw_scroll_bar, key_width,
    keys_width,
};
