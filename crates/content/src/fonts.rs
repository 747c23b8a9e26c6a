//! The built-in fonts: Latin, Greek and Cyrillic from DejaVu Sans Condensed. `scripts/subset-fonts` makes them.

pub static REGULAR: &[u8] = include_bytes!("../fonts/regular.ttf");
pub static BOLD: &[u8] = include_bytes!("../fonts/bold.ttf");
