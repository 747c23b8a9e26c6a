//! One screen's line to the room: when what is sent on it arrives, if it does.

use super::millis;
use crate::outcome::{Outcome, Seen};
use crate::schedule::{Conditions, Way};
use wingmate_protocol::{Route, Time};
use wingmate_sim::math::Random;

pub struct Link {
    pub conditions: Conditions,
    /// To the room, and to the client.
    lanes: [Lane; 2],
    /// When it last stopped working both ways.
    cut_at: Time,
    random: Random,
}

#[derive(Default)]
struct Lane {
    cut_until: Time,
    /// By route.
    last_arrival: [Time; 3],
}

impl Link {
    pub fn new(random: Random) -> Link {
        Link { conditions: Conditions::GOOD, lanes: Default::default(), cut_at: Time(0), random }
    }

    /// Returns when the outage began that this is, or prolongs.
    pub fn cut(&mut self, now: Time, way: Way, until: Time) -> Time {
        if self.whole_from() < now {
            self.cut_at = now;
        }
        for (lane, other) in self.lanes.iter_mut().zip([Way::ToClient, Way::ToRoom]) {
            if way != other {
                lane.cut_until = lane.cut_until.max(until);
            }
        }
        self.cut_at
    }

    pub fn whole_from(&self) -> Time {
        self.lanes[0].cut_until.max(self.lanes[1].cut_until)
    }

    /// Of something that is sent now, one way. Streams lose nothing, and keep their order.
    pub fn arrival(&mut self, way: Way, route: Route, outcome: &mut Outcome) -> Option<Time> {
        let Conditions { delay_millis, jitter_millis, loss_percent } = self.conditions;
        let (lane, now) = (&mut self.lanes[usize::from(way == Way::ToClient)], outcome.now);
        let trip = millis(delay_millis) + Time(self.random.below(1000 * jitter_millis + 1).into());
        let is_lost = self.random.below(100) < loss_percent;
        let last = &mut lane.last_arrival[route as usize];
        if route != Route::Datagram {
            let resending = if is_lost { trip + trip } else { Time(0) };
            *last = (now.max(lane.cut_until) + trip + resending).max(*last);
            return Some(*last);
        }
        outcome.see_if(is_lost, Seen::LostDatagram);
        if is_lost || now < lane.cut_until {
            return None;
        }
        outcome.see_if(now + trip < *last, Seen::ReorderedDatagram);
        *last = (now + trip).max(*last);
        Some(now + trip)
    }
}
