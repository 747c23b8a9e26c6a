//! Judges a room by how long its updates take.

use super::metrics::Metrics;
use std::ops::Range;
use std::sync::Arc;
use wingmate_protocol::Time;

/// A room whose updates take longer than this on average would hold up those on its thread. An
/// ordinary update takes a hundredth of it.
const HEAVY: Time = Time::millis(1);
/// One that has had no rest for this long can't keep time at all.
const HOPELESS: Time = Time::millis(10_000);
/// Such a room's updates take longer than the two ticks that they last.
const LONGEST_UPDATE: Time = Time::ticks(2);

pub struct Workload {
    metrics: Arc<Metrics>,
    /// Over the last eight updates or so.
    average: Time,
    is_heavy: bool,
    last_rest: Time,
}

impl Workload {
    pub fn new(metrics: Arc<Metrics>) -> Workload {
        Workload { metrics, average: Time(0), is_heavy: false, last_rest: Time(i64::MAX) }
    }

    pub fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    /// Call it after each update of a run.
    pub fn is_too_much_after(&mut self, update: Range<Time>) -> bool {
        let took = update.end - update.start;
        self.metrics.work.inc_by(took.as_duration().as_secs_f64());
        self.average = Time((7 * self.average.0 + took.0) / 8);
        self.set_heavy(self.average > HEAVY);
        // From the update's end, so that one stall of the whole machine condemns nobody.
        self.last_rest =
            if took < LONGEST_UPDATE { Time(i64::MAX) } else { self.last_rest.min(update.end) };
        update.end - HOPELESS > self.last_rest
    }

    fn set_heavy(&mut self, is_heavy: bool) {
        if is_heavy != std::mem::replace(&mut self.is_heavy, is_heavy) {
            self.metrics.heavy_rooms.add(if is_heavy { 1 } else { -1 });
        }
    }
}

impl Drop for Workload {
    fn drop(&mut self) {
        self.set_heavy(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Updates of these lengths follow one another. Returns whether it ends heavy, and whether too heavy.
    fn judge(millis: impl IntoIterator<Item = i64>) -> (bool, bool) {
        let (mut workload, mut now) = (Workload::new(Arc::new(Metrics::new())), Time(0));
        let verdicts = millis.into_iter().map(|took| {
            let start = now;
            now = now + Time::millis(took);
            workload.is_too_much_after(start..now)
        });
        let is_too_much = verdicts.filter(|&is_too_much| is_too_much).count() > 0;
        (workload.is_heavy(), is_too_much)
    }

    #[test]
    fn a_slow_room_runs_apart_and_only_a_hopeless_one_is_stopped() {
        assert_eq!(judge([0; 100]), (false, false));
        assert_eq!(judge([0, 0, 10]), (true, false));
        assert_eq!(judge([20; 5000]), (true, false));
        assert_eq!(judge([60_000, 40].into_iter().chain([0; 100])), (false, false));
        assert_eq!(judge([1000; 12]), (true, true));
    }
}
