//! Names and chat, made fit to show.

use wingmate_sim::{Seat, printable};

pub const MAX_NAME_CHARS: usize = 16;
pub const MAX_CHAT_CHARS: usize = 160;

/// A stranger's text as it may be shown: short and printable.
pub fn tidy_text(text: &str, most_chars: usize) -> String {
    printable(&text.trim().chars().take(most_chars).collect::<String>())
}

/// The same, and never empty.
pub fn tidy_name(name: &str, seat: Seat) -> String {
    match tidy_text(name, MAX_NAME_CHARS) {
        name if name.is_empty() => format!("Player {}", seat.index() + 1),
        name => name,
    }
}

pub fn tidy_spectator_name(name: &str) -> String {
    Some(tidy_text(name, MAX_NAME_CHARS)).filter(|it| !it.is_empty()).unwrap_or("Spectator".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_any_script_but_no_control_codes() {
        assert_eq!(tidy_name(" Žofie 翼 ", Seat::FIRST), "Žofie 翼");
        assert_eq!(tidy_name("a\x1b[2J\nb", Seat::FIRST), "a\u{FFFD}[2J\u{FFFD}b");
        assert_eq!(tidy_name("", Seat::FIRST), "Player 1");
    }
}
