//! When a silent player's ship is taken out of play, and when the run waits for them instead.

use crate::seats::Members;
use crate::seats::holding::SEAT_HELD_FOR;
use crate::seats::member::Member;
use crate::seats::waiting::LONGEST_WAIT_TICKS;
use wingmate_protocol::{Inputs, MAX_LEAD_TICKS, Time, Wait};
use wingmate_sim::{Player, Seat, Seats, TICKS_PER_SECOND, Tick, World};

/// As long as a tick waits for inputs, so that the last ship in play never flies blind.
const CUT_OFF_AFTER: Time = Time::ticks(LONGEST_WAIT_TICKS as i64);
/// While others play on, a silent player's ship stays in harm's way for this long.
const BLIND_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// A shorter wait is over before anyone could read of it.
const ANNOUNCED_AFTER: Time = Time::millis(1000);

/// When a member was last in touch, by the room's clock and by the run's.
#[derive(Clone, Copy, Default)]
pub struct Presence(Option<(Time, Tick)>);

impl Presence {
    /// For the start of a run, when everyone's ship should be there before anyone has answered.
    pub fn assumed(now: Time, tick: Tick) -> Presence {
        Presence(Some((now + Time::ticks(BLIND_TICKS.into()), tick.plus(BLIND_TICKS))))
    }

    pub fn hear(&mut self, now: Time, tick: Tick, inputs: &Inputs) {
        // One that speaks but can't hear has run as far ahead as it may, and its screen has stopped.
        let is_deaf =
            inputs.through.since(inputs.confirmed) >= MAX_LEAD_TICKS && inputs.confirmed < tick;
        if !is_deaf {
            self.0 = Some((now, tick));
        }
    }

    fn silence(self, now: Time) -> Option<Time> {
        self.0.map(|(heard, _)| now - heard)
    }

    pub fn is_in_touch(self, now: Time) -> bool {
        self.silence(now).is_some_and(|silence| silence < CUT_OFF_AFTER)
    }

    pub fn is_expected(self, now: Time) -> bool {
        self.silence(now).is_some_and(|silence| silence < SEAT_HELD_FOR)
    }

    /// It goes by ticks, so that time for which the run stood still is held against nobody.
    pub fn is_in_play(self, now: Time, tick: Tick) -> bool {
        self.is_expected(now) && self.0.is_some_and(|(_, heard)| tick.since(heard) < BLIND_TICKS)
    }
}

/// Those for whom a run stands still.
#[derive(Clone, Copy)]
pub struct Awaited {
    seats: Seats,
    /// Of the one who was heard last.
    silence: Time,
}

impl Awaited {
    /// A run goes on while a player who is in touch can fly, or can watch a bot do so.
    pub fn find(world: &World, members: &Members, now: Time) -> Option<Awaited> {
        let can_fly = |seat: Seat| world.player(seat).is_none_or(Player::can_fly);
        let here = members.players().filter(|member| member.presence.is_in_touch(now));
        let is_anyone_here = here.clone().next().is_some();
        let bots = Seat::all().filter(|&seat| is_anyone_here && members.is_bot_seat(seat));
        // A defeat plays itself out, unless it has led to a vote that nobody is here to answer.
        let is_ending = world.lost_in.is_some() && (is_anyone_here || world.choices().is_empty());
        if here.flat_map(seats_of).chain(bots).any(can_fly) || is_ending {
            return None;
        }
        let is_needed = |&seat: &Seat| {
            world.player(seat).is_some_and(Player::is_on_team) && (can_fly(seat) || !is_anyone_here)
        };
        let needed = members.players().filter(|member| {
            member.presence.is_expected(now) && seats_of(member).any(|seat| is_needed(&seat))
        });
        Some(Awaited {
            silence: needed.clone().filter_map(|member| member.presence.silence(now)).min()?,
            seats: needed.flat_map(seats_of).filter(is_needed).collect(),
        })
    }

    pub fn announcement(self) -> Option<Wait> {
        let seconds_left = (SEAT_HELD_FOR - self.silence).whole_seconds();
        (self.silence >= ANNOUNCED_AFTER).then_some(Wait { seats: self.seats, seconds_left })
    }
}

fn seats_of(member: &Member) -> impl Iterator<Item = Seat> {
    member.seats.iter().map(|taken| taken.seat)
}
