//! The client's own colours and marks.

use crate::paint::{Colour, Shape};
use wingmate_sim::{MAX_SEATS, Seat, TICKS_PER_SECOND, Tick};

pub const INK: Colour = Colour::rgb([236, 242, 255]);
pub const DIM_INK: Colour = Colour::rgb([138, 152, 190]);
pub const ACCENT: Colour = Colour::rgb([90, 214, 255]);
pub const GOLD: Colour = Colour::rgb([255, 214, 110]);
pub const DANGER: Colour = Colour::rgb([255, 92, 116]);
pub const PANEL: Colour = Colour::rgb([15, 19, 38]);
pub const EDGE: Colour = Colour::rgb([42, 52, 92]);

/// Each seat differs in shape as well, so that nothing is told by colour alone.
const SEATS: [(Colour, Shape); MAX_SEATS] = [
    (Colour::rgb([70, 214, 255]), Shape::Triangle),
    (Colour::rgb([255, 200, 80]), Shape::Diamond),
    (Colour::rgb([120, 245, 140]), Shape::Square),
    (Colour::rgb([205, 160, 255]), Shape::Cross),
];

pub fn seat_colour(seat: Seat) -> Colour {
    SEATS[seat.index()].0
}

pub fn seat_mark(seat: Seat) -> Shape {
    SEATS[seat.index()].1
}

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

/// With a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .chain(['.'])
        .collect()
}
