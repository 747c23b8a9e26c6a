//! When a room closes, and what its people are told.

use crate::seats::member::Member;
use crate::{Dismissal, Effect, Room};
use wingmate_protocol::Time;

/// How long a room waits for its clients to confirm the end: as a rule, and when it is stopped.
const LINGER: Time = Time::millis(10_000);
const BRIEF_LINGER: Time = Time::millis(1000);
/// How long an empty room waits for someone whose connection was cut, as a phone's is while its
/// owner sends friends the link.
const WAIT_FOR_RETURN: Time = Time::millis(300_000);

#[derive(Clone, Copy, PartialEq)]
pub enum Lifecycle {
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

impl Lifecycle {
    pub fn reason_to_refuse(self) -> Option<&'static str> {
        match self {
            Lifecycle::Open => None,
            Lifecycle::Draining { .. } => Some("the server is stopping"),
            Lifecycle::Closing { why, .. } => Some(why),
            Lifecycle::Closed => Some(crate::NO_SUCH_ROOM),
        }
    }
}

impl Room {
    pub(crate) fn drain(&mut self, now: Time, grace: Time) {
        if self.lifecycle == Lifecycle::Open {
            self.lifecycle = Lifecycle::Draining { by: now + grace };
            let seconds = grace.as_millis() / 1000;
            self.announce(&format!(
                "The server stops after this run, in {seconds} seconds at most."
            ));
        }
    }

    pub(crate) fn stop(&mut self, now: Time) {
        // Only a server's rooms have names.
        let is_at_home = self.config.name.is_empty();
        let why = if is_at_home { "the host has left" } else { "the server has been stopped" };
        self.close(now, BRIEF_LINGER, why);
    }

    pub(crate) fn close_as_overloaded(&mut self, now: Time) {
        self.close(now, LINGER, "this game is too heavy for the server to keep time");
    }

    pub(crate) fn close_after_its_one_run(&mut self, now: Time) {
        self.close(now, LINGER, "the server has played its run and closed");
    }

    fn close(&mut self, now: Time, linger: Time, why: &'static str) {
        self.end_run(now);
        self.lifecycle = match self.lifecycle {
            Lifecycle::Closing { by, why } => Lifecycle::Closing { by: by.min(now + linger), why },
            _ => Lifecycle::Closing { by: now + linger, why },
        };
    }

    pub(crate) fn wait_for_return(&mut self, now: Time) {
        self.stays_until = now + WAIT_FOR_RETURN;
    }

    /// When time alone would bring it nearer to closing.
    pub(crate) fn next_closing_check(&self) -> Option<Time> {
        match self.lifecycle {
            Lifecycle::Open if self.config.closes_when_empty && self.members.is_empty() => {
                Some(self.stays_until)
            }
            Lifecycle::Open => self.config.limits.idle.map(|idle| self.last_active + idle),
            Lifecycle::Draining { by } | Lifecycle::Closing { by, .. } => Some(by),
            Lifecycle::Closed => None,
        }
    }

    pub(crate) fn close_if_due(&mut self, now: Time) {
        let is_due = self.next_closing_check().is_some_and(|at| at <= now);
        let has_players = self.members.owner().is_some();
        match self.lifecycle {
            Lifecycle::Open if is_due => {
                self.close(now, LINGER, "the room was idle for too long, and has closed")
            }
            Lifecycle::Draining { .. } if is_due || !has_players || self.running().is_none() => {
                self.stop(now)
            }
            _ => {}
        }
    }

    pub(crate) fn close_if_done(&mut self, now: Time) {
        let Lifecycle::Closing { by, why } = self.lifecycle else { return };
        // Someone who has only just come, or come back, is sent the end once they have the rules.
        let is_owed_end = |member: &Member| {
            !member.loaded && self.run.as_ref().is_some_and(|run| run.number == member.last_run)
        };
        if now >= by || !self.members.connected().any(|it| it.awaits_end || is_owed_end(it)) {
            let clients = self.members.connected().filter_map(|member| member.client);
            self.effects.extend(clients.map(|client| Effect::Close(client, Dismissal::Done(why))));
            self.lifecycle = Lifecycle::Closed;
        }
    }
}
