//! All that reaches a world from outside.

use crate::math::{Angle, Fx, Vec2};
use crate::time::{TICKS_PER_SECOND, Tick};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::ops::{BitOr, Range};
use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 4;
/// The most ticks that hazards wait for a player's latency.
pub const MAX_LATENCY: u8 = 40;
/// A room measures the latency over this many ticks, and so changes it at most once in them.
pub const LATENCY_WINDOW_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MAX_CHANGES_PER_TICK: usize = 4 * MAX_SEATS;

/// A player's place in a run; always below [`MAX_SEATS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Seat = Seat(0);
    pub const ALL: [Seat; MAX_SEATS] = [Seat(0), Seat(1), Seat(2), Seat(3)];

    pub fn all() -> impl Iterator<Item = Seat> + Clone {
        Seat::ALL.into_iter()
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;
    fn try_from(number: u8) -> Result<Seat, Self::Error> {
        if usize::from(number) < MAX_SEATS { Ok(Seat(number)) } else { Err("no such seat") }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.0
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn add(&mut self, seat: Seat) {
        self.0 |= 1 << seat.0;
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all().filter(move |&seat| self.has(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}

/// Where a player steers, and for a ship that aims apart from that, where they aim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// One of 32 directions, clockwise from up, in the low bits; above them a strength from 0 to 3.
    tilt: u8,
    /// One of [`Stick::AIMS`] directions.
    aim: Option<u8>,
}

impl Stick {
    pub const CENTRED: Stick = Stick { tilt: 0, aim: None };
    pub const DIRECTIONS: u8 = 32;
    pub const AIMS: u8 = 128;
    pub const FULL: u8 = 3;

    pub fn new(direction: u8, strength: u8) -> Stick {
        match strength.min(Self::FULL) {
            0 => Stick::CENTRED,
            strength => Stick {
                tilt: strength * Self::DIRECTIONS + direction % Self::DIRECTIONS,
                aim: None,
            },
        }
    }

    /// The same, with the nearest aim that it can hold.
    pub fn aiming(self, aim: Option<Angle>) -> Stick {
        let aim = aim.map(|aim| (aim.0.wrapping_add(1 << 24) >> 25) as u8);
        Stick { tilt: self.tilt & 0x7F, aim }
    }

    pub fn aim(self) -> Option<Angle> {
        self.aim.map(|aim| Angle(u32::from(aim) << 25))
    }

    /// Whether it steers nowhere, wherever it aims.
    pub fn is_centred(self) -> bool {
        self.tilt == 0
    }

    /// As keys give it: only the signs count.
    pub fn toward(x: i32, y: i32) -> Stick {
        const EIGHTHS: [[u8; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
        let eighths = EIGHTHS[(y.signum() + 1) as usize][(x.signum() + 1) as usize];
        Stick::new(eighths * (Self::DIRECTIONS / 8), if (x, y) == (0, 0) { 0 } else { Self::FULL })
    }

    /// At most 1 long.
    #[inline]
    pub fn vector(self) -> Vec2 {
        if self.is_centred() {
            return Vec2::ZERO;
        }
        let strength = (self.tilt / Self::DIRECTIONS).min(Self::FULL);
        let direction =
            Angle::of_turn((self.tilt % Self::DIRECTIONS).into(), Self::DIRECTIONS.into());
        direction.vector(Fx::ONE.fraction(strength.into(), Self::FULL.into()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Buttons = Buttons(0);
    pub const FIRE: Buttons = Buttons(1);
    pub const FOCUS: Buttons = Buttons(2);
    pub const BOMB: Buttons = Buttons(4);

    pub fn has(self, button: Buttons) -> bool {
        self.0 & button.0 != 0
    }

    pub fn without(self, others: Buttons) -> Buttons {
        Buttons(self.0 & !others.0)
    }

    /// These buttons if `held`, and otherwise none.
    pub fn when(self, held: bool) -> Buttons {
        if held { self } else { Buttons::NONE }
    }
}

impl BitOr for Buttons {
    type Output = Buttons;
    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredControls", into = "StoredControls")]
pub struct Controls {
    pub stick: Stick,
    pub buttons: Buttons,
}

/// With no aim, it hashes as it did before there was one.
#[derive(Serialize, Deserialize)]
struct StoredControls {
    stick: u8,
    buttons: Buttons,
    aim: Option<u8>,
}

impl From<Controls> for StoredControls {
    #[inline(always)]
    fn from(Controls { stick, buttons }: Controls) -> StoredControls {
        StoredControls { stick: stick.tilt, buttons, aim: stick.aim }
    }
}

impl From<StoredControls> for Controls {
    fn from(StoredControls { stick, buttons, aim }: StoredControls) -> Controls {
        Controls { stick: Stick { tilt: stick, aim }, buttons }
    }
}

impl Controls {
    /// As much as a [`Change`] can store: beside an aim, it has room for four buttons.
    pub(crate) fn as_stored(self) -> Controls {
        let spare = Buttons(0xF0).when(self.stick.aim.is_some());
        Controls { buttons: self.buttons.without(spare), ..self }
    }
}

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

/// The inputs of consecutive ticks, kept as changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputLog {
    ticks: u32,
    /// In order, each with its tick's index in this log.
    changes: Vec<(u32, Change)>,
}

impl InputLog {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn push(&mut self, input: &TickInput) {
        self.changes.extend(input.changes().iter().map(|&change| (self.ticks, change)));
        self.ticks = self.ticks.saturating_add(1);
    }

    /// The input that steps a world on from `tick`, counting from the log's start.
    pub fn after(&self, tick: Tick) -> TickInput {
        let changes = self.changes_from(tick.0).iter().take_while(|(at, _)| *at == tick.0);
        changes.map(|&(_, change)| change).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = TickInput> {
        let mut changes = self.changes.iter().peekable();
        (0..self.ticks).map(move |tick| {
            let due = core::iter::from_fn(|| changes.next_if(|(at, _)| *at <= tick));
            due.map(|&(_, change)| change).collect()
        })
    }

    /// As many whole ticks of `range`, oldest first, as hold at most `max_changes`.
    pub fn excerpt(&self, range: Range<u32>, max_changes: usize) -> InputLog {
        let changes = self.changes_from(range.start);
        let first_left_out = changes.get(max_changes).map_or(u32::MAX, |&(at, _)| at);
        let end = range.end.min(self.ticks).min(first_left_out);
        let kept = changes.iter().take_while(|(at, _)| *at < end);
        InputLog {
            ticks: end.saturating_sub(range.start),
            changes: kept.map(|&(at, change)| (at.saturating_sub(range.start), change)).collect(),
        }
    }

    /// Of all its ticks, in order.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.changes.iter().map(|&(_, change)| change)
    }

    /// Whether a decoded log is one that `push` could have made, with no change that is never played.
    pub fn is_well_formed(&self) -> bool {
        self.changes.is_sorted_by_key(|&(at, _)| at)
            && self.changes.last().is_none_or(|&(at, _)| at < self.ticks)
            && self
                .changes
                .chunk_by(|a, b| a.0 == b.0)
                .all(|tick| tick.len() <= MAX_CHANGES_PER_TICK)
    }

    fn changes_from(&self, tick: u32) -> &[(u32, Change)] {
        // A server asks for the newest few, and a search of the whole log would fetch cold memory.
        let newest = &self.changes[self.changes.len().saturating_sub(8)..];
        let is_among_them = newest.first().is_some_and(|&(at, _)| at < tick);
        let changes = if is_among_them { newest } else { &self.changes };
        &changes[changes.partition_point(|&(at, _)| at < tick)..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    fn log_of(changes_per_tick: &[usize]) -> InputLog {
        let mut log = InputLog::default();
        for &count in changes_per_tick {
            log.push(&Seat::all().take(count).map(Change::Join).collect());
        }
        log
    }

    #[test]
    fn keys_give_eight_directions_at_full_strength() {
        assert_eq!(Stick::toward(0, 0).vector(), Vec2::ZERO);
        assert_eq!(Stick::toward(-5, 0).vector(), Vec2::whole(-1, 0));
        assert_eq!(Stick::toward(1, 1).vector(), Vec2::new(Fx(46341), Fx(46341)));
    }

    #[test]
    fn every_aim_is_stored_with_any_seat_stick_and_buttons() {
        for (step, seat) in (0..Stick::AIMS).zip(Seat::all().cycle()) {
            let aim = Angle::of_turn(step.into(), Stick::AIMS.into());
            let stick = Stick::new(step, step % 4).aiming(Some(aim + Angle(1 << 23)));
            let change = Change::Controls(seat, Controls { stick, buttons: Buttons(step % 16) });
            assert_eq!((stick.aim(), <[u8; 3]>::from(change).try_into()), (Some(aim), Ok(change)));
        }
    }

    #[test]
    fn an_excerpt_holds_the_oldest_whole_ticks_that_fit() {
        let log = log_of(&[1, 0, 2, 0, 3, 1]);
        assert_eq!(log.excerpt(1..6, 4), log_of(&[0, 2, 0]));
        assert_eq!(log.excerpt(4..99, 4), log_of(&[3, 1]));
        assert_eq!(log.excerpt(7..9, 4), log_of(&[]));
        assert_eq!(log.after(Tick(4)), log.iter().nth(4).unwrap());
    }

    #[test]
    fn a_log_has_these_bytes() {
        let controls = Controls { stick: Stick::toward(1, 0), buttons: Buttons::FIRE };
        let mut log = log_of(&[1, 0]);
        log.push(&TickInput::from_iter([Change::Controls(Seat(3), controls)]));
        let bytes = [3, 2, 0, 0x10, 0, 0, 2, 0x03, 104, 1];
        assert_eq!(codec::encode(&log), bytes);
        assert_eq!(codec::decode::<InputLog, 1024>(&bytes).unwrap(), log);
        assert!(codec::decode::<InputLog, 1024>(&[1, 1, 0, 0x14, 0, 0]).is_err());
    }
}
