//! A pattern thread's state: where it is, its stack, and the changes that it has under way.

use crate::math::{Angle, Fx, Random, Real, Vec2};
use crate::rules::{Id, MAX_PATTERN_STACK, Op};
use crate::time::{Period, Tick};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub const FULL_TURN: Real = Real::lit("360");

/// How a pattern sees the thing that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Degrees, from 0 up to 360. Patterns add them up, and whole degrees must stay exact.
    pub direction: Real,
    pub speed: Real,
    /// BulletML's `accel`, which despite its name is added to the velocity as it is.
    pub push: [Real; 2],
}

impl Body {
    pub fn new(direction: Real, speed: Real) -> Body {
        Body { direction: fold(direction), speed, push: [Real::ZERO; 2] }
    }

    #[inline]
    pub fn velocity(&self) -> Vec2 {
        let push = Vec2::new(Fx::from_real(self.push[0]), Fx::from_real(self.push[1]));
        Angle::from_degrees(self.direction).vector(Fx::from_real(self.speed)) + push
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    pub next: Id<Op>,
    /// Commands run while this is not in the future. It lags when a tick is skipped.
    pub clock: Tick,
    pub remainder: Period,
    pub started: bool,
    pub random: Random,
    /// What `sequence` adds to.
    pub last_direction: Option<Real>,
    pub last_speed: Option<Real>,
    ramps: [Option<Ramp>; 4],
    frame: Frame,
    stack: ArrayVec<Real, MAX_PATTERN_STACK>,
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
    pub fn is_changing(&self) -> bool {
        self.ramps.iter().any(Option::is_some)
    }

    /// Brings `body` up to date with the changes under way; true if there were any.
    #[inline]
    pub fn apply_changes(&mut self, body: &mut Body, now: Tick) -> bool {
        let mut changed = false;
        let mut advance = |channel: Channel| {
            let slot = &mut self.ramps[channel as usize];
            let ramp = (*slot)?;
            let ticks_left = ramp.until.since(now);
            if ticks_left == 0 {
                *slot = None;
            }
            changed = true;
            Some(ramp.end.wrapping_sub(ramp.per_tick.wrapping_mul_int(ticks_left.into())))
        };
        body.direction = advance(Channel::Direction).map_or(body.direction, fold);
        body.speed = advance(Channel::Speed).unwrap_or(body.speed);
        body.push[0] = advance(Channel::PushX).unwrap_or(body.push[0]);
        body.push[1] = advance(Channel::PushY).unwrap_or(body.push[1]);
        changed
    }
}
