//! Lets each event through once, though its tick may be run many times.

use crate::message::MAX_LEAD_TICKS;
use std::collections::{HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};
use wingmate_sim::{Event, Tick};

/// If nobody takes the events, no more than this many pile up.
const MAX_WAITING: usize = 16_384;
/// How far a rollback may move an event in time before it counts as another.
const SLACK_TICKS: u32 = 30;

/// Which event it is, and what it happened to, whatever its tick and place.
type Identity = (Discriminant<Event>, u32, u32);

#[derive(Default)]
pub struct FreshEvents {
    waiting: Vec<Event>,
    newest: Tick,
    seen: HashSet<(Identity, u32)>,
    /// The same, oldest first, with when each was seen.
    history: VecDeque<(Tick, (Identity, u32))>,
}

impl FreshEvents {
    /// `events` are of the step that led to `tick`. All of a new tick's pass. Of a tick that is
    /// run again, only those pass that a player would miss, and that haven't passed already.
    pub fn note(&mut self, tick: Tick, events: &[Event]) {
        let is_new_tick = tick > self.newest;
        self.newest = self.newest.max(tick);
        for &event in events {
            let passes = identity(event, tick)
                .map_or(is_new_tick, |identity| self.is_unseen(identity, tick));
            if passes && self.waiting.len() < MAX_WAITING {
                self.waiting.push(event);
            }
        }
        let is_old =
            |(seen_at, _): &mut (Tick, _)| self.newest.since(*seen_at) > 2 * MAX_LEAD_TICKS;
        while let Some((_, key)) = self.history.pop_front_if(is_old) {
            self.seen.remove(&key);
        }
    }

    fn is_unseen(&mut self, identity: Identity, tick: Tick) -> bool {
        let slot = tick.0 / SLACK_TICKS;
        let is_unseen =
            (slot.saturating_sub(1)..=slot + 1).all(|near| !self.seen.contains(&(identity, near)));
        if is_unseen {
            self.seen.insert((identity, slot));
            self.history.push_back((tick, (identity, slot)));
        }
        is_unseen
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.waiting)
    }
}

/// `None` for the small, frequent events, which are better dropped than shown late.
fn identity(event: Event, tick: Tick) -> Option<Identity> {
    let (subject, detail) = match event {
        Event::Killed { actor, .. }
        | Event::PhaseEnded { actor, .. }
        | Event::Collected { actor, .. }
        | Event::Switched { actor, .. }
        | Event::Opened { actor, .. } => (actor.0, 0),
        Event::WaveBegan(wave) => (wave, 0),
        Event::Sound(sound) => (sound.0, 0),
        Event::ItemGiven | Event::Travelled | Event::CheckpointSaved | Event::Continued => (0, 0),
        // A press fixes its tick, and in a shop the next may follow at once.
        Event::Chose { seat } => (seat.index() as u32, tick.0),
        Event::ShipHit { seat, hits, .. } => (seat.index() as u32, hits),
        Event::Bonus { seat, points } => (seat.index() as u32, points),
        Event::ShipDown { seat, .. }
        | Event::Revived { seat, .. }
        | Event::Bombed { seat, .. }
        | Event::Linked { seat, .. }
        | Event::ShieldLost { seat, .. }
        | Event::Rammed { seat, .. } => (seat.index() as u32, 0),
        _ => return None,
    };
    Some((discriminant(&event), subject, detail))
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::Seat;
    use wingmate_sim::math::Vec2;

    #[test]
    fn an_event_passes_once_even_if_a_rollback_finds_it_or_moves_it() {
        let (seat, at) = (Seat::FIRST, Vec2::ZERO);
        let (shot, bomb) = (Event::ShipFired { seat }, Event::Bombed { seat, at });
        let mut fresh = FreshEvents::default();
        fresh.note(Tick(58), &[shot]);
        fresh.note(Tick(61), &[]);
        fresh.note(Tick(58), &[shot, bomb]);
        fresh.note(Tick(62), &[bomb]);
        assert_eq!(fresh.take(), [shot, bomb]);
        fresh.note(Tick(200), &[bomb]);
        assert_eq!(fresh.take(), [bomb]);
    }

    #[test]
    fn a_rollback_brings_news_of_each_choice_and_of_a_continue_but_not_of_a_laser() {
        let (chose, lit) = (Event::Chose { seat: Seat::FIRST }, Event::LaserLit { at: Vec2::ZERO });
        let mut fresh = FreshEvents::default();
        fresh.note(Tick(100), &[]);
        for _ in 0..2 {
            fresh.note(Tick(70), &[chose, lit, Event::CheckpointSaved]);
            fresh.note(Tick(95), &[chose, Event::Continued]);
        }
        assert_eq!(fresh.take(), [chose, Event::CheckpointSaved, chose, Event::Continued]);
    }
}
