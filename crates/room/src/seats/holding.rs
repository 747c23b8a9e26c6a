//! Holds the seats of someone who has dropped out, until they come back or their time is up.

use crate::ClientId;
use crate::seats::Members;
use crate::seats::member::Member;
use wingmate_protocol::Time;

pub const SEAT_HELD_FOR: Time = Time::millis(60_000);

impl Members {
    /// With `held_from`, the seats wait for their holder to come back.
    pub fn leave(&mut self, client: ClientId, held_from: Option<Time>) {
        let Some(member) = self.find(client) else { return };

        for taken in &member.seats {
            let what = if held_from.is_some() { "dropped out" } else { "left" };
            tracing::info!(name = ?taken.name, "a player has {what}");
        }
        member.client = None;
        member.dropped_at = held_from;
        self.all.retain(|member| member.client.is_some() || member.dropped_at.is_some());
    }

    pub fn next_release(&self) -> Option<Time> {
        self.all.iter().filter_map(|member| Some(member.dropped_at? + SEAT_HELD_FOR)).min()
    }

    /// Returns whether there were any.
    pub fn release_old_seats(&mut self, now: Time) -> bool {
        let is_old =
            |member: &mut Member| member.dropped_at.is_some_and(|at| now - at >= SEAT_HELD_FOR);
        self.all.extract_if(.., is_old).count() > 0
    }
}
