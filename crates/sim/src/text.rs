//! Keeps strangers' text from acting as anything but text.

use alloc::string::String;

/// Replaces what a terminal or a log would obey: control codes and changes of writing direction.
pub fn printable(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_command(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}
