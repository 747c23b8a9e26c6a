//! What one connection has been sent, and has said about it.

use wingmate_protocol::{Feedback, Inputs, Time};
use wingmate_sim::Tick;

pub struct SnapshotStream {
    pub wants_full: bool,
    pub feedback: Feedback,
    /// How many ticks its screen is guessing at.
    pub lead: u32,
    /// The tick that deltas start from.
    pub confirmed: Tick,
    newest_stamp: Option<u32>,
    pub last_heard: Option<Time>,
    pub last_delta: Time,
    pub last_bulk: Option<Time>,
}

impl Default for SnapshotStream {
    fn default() -> SnapshotStream {
        SnapshotStream {
            wants_full: true,
            feedback: Feedback::default(),
            confirmed: Tick(0),
            newest_stamp: None,
            last_heard: None,
            lead: 0,
            last_delta: Time(0),
            last_bulk: None,
        }
    }
}

impl SnapshotStream {
    /// False for a datagram that a newer one has overtaken.
    pub fn hear(&mut self, now: Time, inputs: &Inputs, clock: Option<Time>) -> bool {
        if self.newest_stamp.is_some_and(|newest| inputs.sent_at < newest) {
            return false;
        }
        (self.newest_stamp, self.last_heard, self.confirmed) =
            (Some(inputs.sent_at), Some(now), inputs.confirmed);
        self.lead = inputs.through.since(inputs.confirmed);
        self.feedback.through = self.feedback.through.max(inputs.through);
        let offset = clock.map(|clock| clock.as_millis() - i64::from(inputs.sent_at));
        self.feedback.clock_offset = offset.and_then(|offset| offset.try_into().ok());
        true
    }
}
