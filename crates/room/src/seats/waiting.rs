//! When a tick waits for a player's inputs. No screen stands still meanwhile, since each predicts.

use crate::rate_limit::Rate;
use crate::seats::Members;
use wingmate_protocol::Time;
use wingmate_sim::Tick;

/// Longer than a gap in Wi-Fi, a spike on a phone's link, or a change from a direct path to a relay.
pub const LONGEST_WAIT_TICKS: u32 = 60;
/// Teammates guess further ahead meanwhile, so nobody may keep them waiting over a quarter of the time.
const WAITS: Rate = Rate { interval: Time::ticks(4), burst: 2 * LONGEST_WAIT_TICKS };

impl Members {
    /// Whether `tick` is to wait for another beat. Someone who is behind it already isn't waited for.
    pub fn hold_up(&mut self, now: Time, tick: Tick) -> bool {
        let is_alone = self.players().filter(|it| it.presence.is_in_touch(now)).count() <= 1;
        let awaited = self.players_mut().filter(|member| {
            member.snapshots.feedback.through == tick && member.presence.is_in_touch(now)
        });
        // All of them spend, so `any` won't do.
        awaited.fold(false, |waits, member| waits | (is_alone || member.waits.spend(now, WAITS)))
    }
}
