//! When a room closes, and what its people are told.

use super::{Effect, Farewell, Room};
use wingmate_protocol::Time;

/// How long a room waits for its clients to confirm the end: as a rule, and when it is stopped.
const LINGER: Time = Time::millis(10_000);
const BRIEF_LINGER: Time = Time::millis(1000);
/// How long an empty room waits for someone whose connection was cut.
const WAIT_FOR_RETURN: Time = Time::millis(30_000);

#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    Open,
    /// The run under way is the last, and may go on until this time.
    Draining {
        by: Time,
    },
    /// Until everyone has seen the last run's end, or this time has come.
    Closing {
        by: Time,
        why: &'static str,
    },
    Closed,
}

impl Life {
    pub fn reason_to_refuse(self) -> Option<&'static str> {
        match self {
            Life::Open => None,
            Life::Draining { .. } => Some("the server is stopping"),
            Life::Closing { why, .. } => Some(why),
            Life::Closed => Some(super::NO_SUCH_ROOM),
        }
    }
}

impl Room {
    pub(super) fn drain(&mut self, now: Time, grace: Time) {
        if self.life == Life::Open {
            self.life = Life::Draining { by: now + grace };
            let seconds = grace.as_millis() / 1000;
            self.announce(&format!(
                "The server stops after this run, in {seconds} seconds at most."
            ));
        }
    }

    pub(super) fn stop(&mut self, now: Time) {
        // Only a server's rooms have names.
        let is_at_home = self.config.name.is_empty();
        let why = if is_at_home { "the host has left" } else { "the server has been stopped" };
        self.close(now, BRIEF_LINGER, why);
    }

    pub(super) fn give_up(&mut self, now: Time) {
        self.close(now, LINGER, "this game is too heavy for the server to keep time");
    }

    pub(super) fn close_after_its_one_run(&mut self, now: Time) {
        self.close(now, LINGER, "the server has played its run and closed");
    }

    fn close(&mut self, now: Time, linger: Time, why: &'static str) {
        self.end_run(now);
        self.life = match self.life {
            Life::Closing { by, why } => Life::Closing { by: by.min(now + linger), why },
            _ => Life::Closing { by: now + linger, why },
        };
    }

    pub(super) fn wait_for_return(&mut self, now: Time) {
        self.stays_until = now + WAIT_FOR_RETURN;
    }

    /// When time alone would bring it nearer to closing.
    pub(super) fn next_review(&self) -> Option<Time> {
        match self.life {
            Life::Open if self.config.closes_when_empty && self.members.is_empty() => {
                Some(self.stays_until)
            }
            Life::Open => self.config.limits.idle.map(|idle| self.last_active + idle),
            Life::Draining { by } | Life::Closing { by, .. } => Some(by),
            Life::Closed => None,
        }
    }

    pub(super) fn review_life(&mut self, now: Time) {
        let is_due = self.next_review().is_some_and(|at| at <= now);
        let has_players = self.members.owner().is_some();
        match self.life {
            Life::Open if is_due => {
                self.close(now, LINGER, "the room was idle for too long, and has closed")
            }
            Life::Draining { .. } if is_due || !has_players || self.running().is_none() => {
                self.stop(now)
            }
            _ => {}
        }
    }

    pub(super) fn close_if_done(&mut self, now: Time) {
        let Life::Closing { by, why } = self.life else { return };
        if now >= by || self.members.connected().all(|member| !member.awaits_end) {
            let clients = self.members.connected().filter_map(|member| member.client);
            self.effects.extend(clients.map(|client| Effect::Close(client, Farewell::Done(why))));
            self.life = Life::Closed;
        }
    }
}
