//! A pattern thread's state: where it is, its stack, and the changes that it has under way.

use crate::math::{Angle, Fx, Heading, Random, Real, Vec2};
use crate::rules::{Id, MAX_PATTERN_STACK, Op};
use crate::time::{Period, Tick};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub const FULL_TURN: Real = Real::lit("360");

/// How a pattern sees the thing that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Body {
    /// Degrees, from 0 up to 360. Patterns add them up, and whole degrees must stay exact.
    pub direction: Real,
    pub speed: Real,
    /// BulletML's `accel`, which despite its name is added to the velocity as it is.
    pub push: [Real; 2],
    /// These follow from the fields above, so that a change pays only for what it changes.
    heading: Heading,
    flight: Vec2,
    drift: Vec2,
}

serialize_inline!(Body { direction, speed, push, heading, flight, drift });

impl Body {
    #[inline(always)]
    pub fn new(direction: Real, speed: Real) -> Body {
        let direction = fold(direction);
        let heading = Angle::from_degrees(direction).heading();
        let flight = heading.vector(Fx::from_real(speed));
        Body { direction, speed, push: [Real::ZERO; 2], heading, flight, drift: Vec2::ZERO }
    }

    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.flight + self.drift
    }
}

/// Brings degrees into 0 up to 360.
#[inline]
pub fn fold(degrees: Real) -> Real {
    // Most are there already, and a foreseen branch is quicker than a division.
    if degrees.to_bits().cast_unsigned() < FULL_TURN.to_bits().cast_unsigned() {
        return degrees;
    }
    fold_by_division(degrees)
}

#[inline(never)]
fn fold_by_division(degrees: Real) -> Real {
    Real::from_bits(degrees.to_bits().rem_euclid(FULL_TURN.to_bits()))
}

/// The things about a body that a thread can be changing, in the order that they are applied.
#[derive(Clone, Copy)]
pub enum Channel {
    Direction,
    Speed,
    PushX,
    PushY,
}

/// A steady change that reaches `end` at `until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Ramp {
    end: Real,
    per_tick: Real,
    until: Tick,
}

/// Where the current parameters lie on the stack. Unless they start at 0, the word before them
/// links to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Frame {
    start: u8,
    params: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Thread {
    pub next: Id<Op>,
    /// Commands run while this is not in the future. It lags when a tick is skipped.
    pub clock: Tick,
    pub remainder: Period,
    pub started: bool,
    /// It lasts only until its changes are over.
    pub out_of_commands: bool,
    pub random: Random,
    /// What `sequence` adds to.
    pub last_direction: Option<Real>,
    pub last_speed: Option<Real>,
    ramps: [Option<Ramp>; 4],
    frame: Frame,
    stack: ArrayVec<Real, MAX_PATTERN_STACK>,
}

serialize_inline!(Thread {
    next,
    clock,
    remainder,
    started,
    out_of_commands,
    random,
    last_direction,
    last_speed,
    ramps,
    frame,
    stack
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Nothing happens before this tick.
    Until(Tick),
    /// It has just done its last deed. libbulletml calls it ended only on the next tick.
    Spent,
    Ended,
}

/// What became of a thread's changes in a tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changes {
    None,
    AreOver,
    GoOn,
}

/// The stack is full, or a damaged snapshot left it in disorder.
pub struct StackFault;

impl Thread {
    #[inline]
    pub fn new(entry: Id<Op>, clock: Tick, random: Random, params: &[Real]) -> Thread {
        Thread {
            next: entry,
            clock,
            remainder: Period::default(),
            started: false,
            out_of_commands: false,
            random,
            last_direction: None,
            last_speed: None,
            ramps: [None; 4],
            frame: Frame { start: 0, params: params.len() as u8 },
            stack: params.iter().copied().collect(),
        }
    }

    /// The current parameters, and the stream that `$rand` draws from.
    #[inline]
    pub fn scope(&mut self) -> (&[Real], &mut Random) {
        let start = usize::from(self.frame.start);
        let params = self.stack.get(start..start + usize::from(self.frame.params));
        (params.unwrap_or_default(), &mut self.random)
    }

    pub fn enter_loop(&mut self, times: u32) -> Result<(), StackFault> {
        self.stack.try_push(Real::from_bits(times.into())).map_err(|_| StackFault)
    }

    /// Counts a round of the innermost loop; false, having left it, after the last.
    #[inline]
    pub fn loops_again(&mut self) -> bool {
        match self.stack.last_mut() {
            Some(left) if left.to_bits() > 1 => {
                *left = Real::from_bits(left.to_bits() - 1);
                true
            }
            _ => {
                self.stack.pop();
                false
            }
        }
    }

    pub fn call(&mut self, action: Id<Op>, params: &[Real], tail: bool) -> Result<(), StackFault> {
        if tail {
            self.stack.truncate(self.frame.start.into());
        } else {
            let frame = u16::from_le_bytes([self.frame.start, self.frame.params]);
            let link = i64::from(frame) << 32 | i64::from(self.next.0);
            self.stack.try_push(Real::from_bits(link)).map_err(|_| StackFault)?;
        }
        self.frame = Frame { start: self.stack.len() as u8, params: params.len() as u8 };
        self.next = action;
        self.stack.try_extend_from_slice(params).map_err(|_| StackFault)
    }

    /// Goes back to the caller; false if there is none.
    pub fn leave_call(&mut self) -> bool {
        self.stack.truncate(self.frame.start.into());
        let Some(link) = self.stack.pop().map(Real::to_bits) else { return false };
        let [start, params] = ((link >> 32) as u16).to_le_bytes();
        self.frame = Frame { start, params };
        self.next = Id::new(link as u32);
        true
    }

    pub fn begin_change(&mut self, channel: Channel, start: Real, end: Real, term: u32) {
        let per_tick = end.saturating_sub(start).to_bits() / i64::from(term.max(1));
        let ramp = Ramp { end, per_tick: Real::from_bits(per_tick), until: self.clock.plus(term) };
        self.ramps[channel as usize] = Some(ramp);
    }

    #[inline]
    pub fn has_commands_due(&self, now: Tick) -> bool {
        self.clock <= now && !self.out_of_commands
    }

    /// How it stands once it has done all that it can at `now`.
    #[inline]
    pub fn progress(&self, now: Tick) -> Progress {
        if self.ramps.iter().fold(false, |any, ramp| any | ramp.is_some()) {
            Progress::Until(now)
        } else if self.out_of_commands {
            Progress::Ended
        } else {
            Progress::Until(self.clock)
        }
    }

    /// Brings `body` up to date with the changes under way.
    #[inline(always)]
    pub fn apply_changes(&mut self, body: &mut Body, now: Tick) -> Changes {
        let mut changes = Changes::None;
        let mut advance = |channel: Channel| {
            let slot = &mut self.ramps[channel as usize];
            let ramp = (*slot)?;
            let ticks_left = ramp.until.since(now);
            if ticks_left == 0 {
                *slot = None;
                changes = changes.max(Changes::AreOver);
            } else {
                changes = Changes::GoOn;
            }
            Some(ramp.end.wrapping_sub(ramp.per_tick.wrapping_mul_int(ticks_left.into())))
        };
        let (direction, speed) = (advance(Channel::Direction).map(fold), advance(Channel::Speed));
        if let Some(degrees) = direction {
            (body.direction, body.heading) = (degrees, Angle::from_degrees(degrees).heading());
        }
        if direction.is_some() || speed.is_some() {
            body.speed = speed.unwrap_or(body.speed);
            body.flight = body.heading.vector(Fx::from_real(body.speed));
        }
        if let Some(push) = advance(Channel::PushX) {
            (body.push[0], body.drift.x) = (push, Fx::from_real(push));
        }
        if let Some(push) = advance(Channel::PushY) {
            (body.push[1], body.drift.y) = (push, Fx::from_real(push));
        }
        changes
    }
}
