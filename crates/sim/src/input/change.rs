//! One tick's input, and its bytes.

use super::controls::{Buttons, Controls, Stick};
use super::seat::{MAX_SEATS, Seat};
use crate::math::Angle;
use crate::time::TICKS_PER_SECOND;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The most ticks that hazards wait for a player's latency.
pub const MAX_LATENCY: u8 = 40;
/// A room measures the latency over this many ticks, and so changes it at most once in them.
pub const LATENCY_WINDOW_TICKS: u32 = 2 * TICKS_PER_SECOND;
pub(super) const MAX_CHANGES_PER_TICK: usize = 4 * MAX_SEATS;

/// What a hit does, as nearly as an input's two bytes can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impact {
    pub damage: u8,
    /// The way that the ship is thrown, in 256ths of a turn; 0 if it isn't.
    pub recoil: u8,
}

impl Impact {
    pub(crate) fn new(damage: u32, recoil: Option<Angle>) -> Impact {
        Impact {
            damage: damage.try_into().unwrap_or(u8::MAX),
            recoil: recoil.map_or(0, |way| ((way.0 >> 24) as u8).max(1)),
        }
    }

    pub(crate) fn recoil(self) -> Option<Angle> {
        (self.recoil > 0).then_some(Angle(u32::from(self.recoil) << 24))
    }
}

/// Stored as three bytes: the kind and the seat, a nibble each, then the stick and the buttons.
/// An aim takes the two high bits of the seat's nibble, the stick's highest, and the buttons' high nibble.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u8; 3]", into = "[u8; 3]")]
pub enum Change {
    Controls(Seat, Controls),
    /// Brings a seat's ship into play, safe and armed. Rooms write it for a seat's first ship only.
    Join(Seat),
    /// Takes a ship out of play, and gives up any hold on its seat.
    Leave(Seat),
    /// How many of the newest ticks some player's screen can only guess at. Hazards are kept from
    /// depending on them; see [`Player::seen`](crate::Player::seen).
    Latency(u8),
    /// Takes a ship out of play while its player is cut off. It still counts as one of the team.
    Hold(Seat),
    /// Brings back a ship that is out of play, with no more safety than [`Absence`](crate::Absence) allows.
    Return(Seat),
    /// Makes a ship safe for a moment, from a hazard that its player's screen didn't show there.
    Spare(Seat),
    /// Hits a ship as its player's screen showed, in place of whatever else would in this tick.
    Hit(Seat, Impact),
    /// As `Join`, in this of the ships on offer. `Join` takes the first.
    JoinWith(Seat, u8),
}

impl Change {
    /// For a seat's first ship, which is this of those on offer.
    pub fn joining(seat: Seat, ship: u8) -> Change {
        if ship == 0 { Change::Join(seat) } else { Change::JoinWith(seat, ship) }
    }

    /// `None` for one that concerns the whole run.
    pub fn seat(self) -> Option<Seat> {
        use Change::{Controls, Hit, Hold, Join, JoinWith, Latency, Leave, Return, Spare};
        match self {
            Controls(seat, _) | Join(seat) | Leave(seat) | Hold(seat) | Return(seat) => Some(seat),
            Spare(seat) | Hit(seat, _) | JoinWith(seat, _) => Some(seat),
            Latency(_) => None,
        }
    }
}

impl From<Change> for [u8; 3] {
    fn from(change: Change) -> [u8; 3] {
        match change {
            Change::Controls(seat, Controls { stick, buttons }) => match stick.aim {
                None => [seat.0, stick.tilt, buttons.0],
                Some(aim) => [
                    0x90 | (aim >> 5 & 3) << 2 | seat.0,
                    (aim >> 4) << 7 | stick.tilt & 0x7F,
                    aim << 4 | buttons.0 & 0x0F,
                ],
            },
            Change::JoinWith(seat, ship) => [0x80 | seat.0, ship, 0],
            Change::Join(seat) => [0x10 | seat.0, 0, 0],
            Change::Leave(seat) => [0x20 | seat.0, 0, 0],
            Change::Latency(ticks) => [0x30, ticks, 0],
            Change::Hold(seat) => [0x40 | seat.0, 0, 0],
            Change::Return(seat) => [0x50 | seat.0, 0, 0],
            Change::Spare(seat) => [0x60 | seat.0, 0, 0],
            Change::Hit(seat, impact) => [0x70 | seat.0, impact.damage, impact.recoil],
        }
    }
}

impl TryFrom<[u8; 3]> for Change {
    type Error = &'static str;
    fn try_from([head, stick, buttons]: [u8; 3]) -> Result<Change, Self::Error> {
        if head >> 4 == 9 {
            let aim = Some((head >> 2 & 3) << 5 | (stick >> 7) << 4 | buttons >> 4);
            let (stick, buttons) = (Stick { tilt: stick & 0x7F, aim }, Buttons(buttons & 0x0F));
            return Ok(Change::Controls(Seat(head & 3), Controls { stick, buttons }));
        }
        let seat = Seat::try_from(head & 0x0F)?;
        let controls =
            Controls { stick: Stick { tilt: stick, aim: None }, buttons: Buttons(buttons) };
        match (head >> 4, stick, buttons) {
            (0, ..) => Ok(Change::Controls(seat, controls)),
            (1, 0, 0) => Ok(Change::Join(seat)),
            (2, 0, 0) => Ok(Change::Leave(seat)),
            (3, ..=MAX_LATENCY, 0) if seat == Seat::FIRST => Ok(Change::Latency(stick)),
            (4, 0, 0) => Ok(Change::Hold(seat)),
            (5, 0, 0) => Ok(Change::Return(seat)),
            (6, 0, 0) => Ok(Change::Spare(seat)),
            (7, damage, recoil) => Ok(Change::Hit(seat, Impact { damage, recoil })),
            (8, ship @ 1.., 0) => Ok(Change::JoinWith(seat, ship)),
            _ => Err("unknown kind of input"),
        }
    }
}

/// What changed since the last tick. The world remembers the rest, so empty means "as before".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TickInput(ArrayVec<Change, MAX_CHANGES_PER_TICK>);

impl TickInput {
    /// There is room for four changes a seat; more are dropped.
    pub fn push(&mut self, change: Change) {
        let _ = self.0.try_push(change);
    }

    pub fn changes(&self) -> &[Change] {
        &self.0
    }
}

impl FromIterator<Change> for TickInput {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> TickInput {
        TickInput(changes.into_iter().take(MAX_CHANGES_PER_TICK).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_aim_is_stored_with_any_seat_stick_and_buttons() {
        for (step, seat) in (0..Stick::AIMS).zip(Seat::all().cycle()) {
            let aim = Angle::of_turn(step.into(), Stick::AIMS.into());
            let stick = Stick::new(step, step % 4).aiming(Some(aim + Angle(1 << 23)));
            let change = Change::Controls(seat, Controls { stick, buttons: Buttons(step % 16) });
            assert_eq!((stick.aim(), <[u8; 3]>::from(change).try_into()), (Some(aim), Ok(change)));
        }
    }
}
