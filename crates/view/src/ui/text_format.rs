//! Numbers and messages, as a player reads them.

use wingmate_sim::{TICKS_PER_SECOND, Tick};

/// Such as 1,234,567.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Such as 3:07.
pub fn clock(tick: Tick) -> String {
    let seconds = tick.0 / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// With a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}

pub fn players(count: usize) -> String {
    format!("{count} player{}", if count == 1 { "" } else { "s" })
}

/// Such as "Ana, Ben and Cy".
pub fn all_of(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
