//! Numbers and messages, as a player reads them.

pub use wingmate_sim::rules::grouped;
use wingmate_sim::{TICKS_PER_SECOND, Tick};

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

/// Such as "1 point" or "1,200 points".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn players(count: usize) -> String {
    counted(count as u64, "player")
}

/// Such as "Ana, Ben and Cy".
pub fn all_of(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
