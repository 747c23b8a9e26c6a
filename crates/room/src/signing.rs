//! What a server's room notes of a run as it times it, to sign at the end.

use crate::seats::member::TakenSeat;
use std::sync::Arc;
use wingmate_protocol::{KeyPair, Time};
use wingmate_replay::{KnownPilot, SeedSource, Statement, Timing};

#[derive(Clone)]
pub struct Signer {
    pub key: Arc<KeyPair>,
    /// When the room's clock was at 0, in milliseconds since 1970.
    pub opened: i64,
}

pub struct RunLog {
    began: Time,
    seed_source: SeedSource,
    pilots: Vec<KnownPilot>,
    pauses: u32,
    was_paused: bool,
    stopped_beats: i64,
}

impl RunLog {
    pub fn new(began: Time, seed_source: SeedSource) -> RunLog {
        let (pilots, pauses, was_paused, stopped_beats) = Default::default();
        RunLog { began, seed_source, pilots, pauses, was_paused, stopped_beats }
    }

    /// Call it whenever a seat's pilot, or their name, is new.
    pub fn note_pilot(&mut self, TakenSeat { seat, name, key, .. }: &TakenSeat) {
        let pilot = KnownPilot { seat: *seat, name: name.clone(), key: *key };
        match self.pilots.iter().position(|known| (known.seat, known.key) == (*seat, *key)) {
            Some(index) => self.pilots[index] = pilot,
            None if self.pilots.len() < Statement::MAX_PILOTS => self.pilots.push(pilot),
            None => {}
        }
    }

    pub fn note_beat(&mut self, is_paused: bool, is_counting_down: bool) {
        self.pauses += u32::from(!std::mem::replace(&mut self.was_paused, is_paused) && is_paused);
        self.stopped_beats += i64::from(is_paused || is_counting_down);
    }

    /// These beats were to be caught up with, until the wait for a player became a pause.
    pub fn note_skipped(&mut self, beats: u32) {
        self.stopped_beats += i64::from(beats);
    }

    pub fn statement(&self, signer: &Signer, now: Time) -> Statement {
        let millis = |time: Time| time.as_millis().try_into().unwrap_or(0);
        Statement {
            began: signer.opened + self.began.as_millis(),
            timing: Timing {
                millis: millis(now - self.began),
                stopped_millis: millis(Time::ticks(self.stopped_beats)),
                pauses: self.pauses,
            },
            seed_source: self.seed_source,
            pilots: self.pilots.clone(),
        }
    }
}
