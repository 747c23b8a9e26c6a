//! Leaves out the steps of a schedule that a failure doesn't need.

use crate::schedule::Schedule;

/// No one step can be taken from the result and leave it failing.
pub fn shrink(mut schedule: Schedule, fails: impl Fn(&Schedule) -> bool) -> Schedule {
    loop {
        let length = schedule.steps.len();
        for index in (0..length).rev() {
            let step = schedule.steps.remove(index);
            if !fails(&schedule) {
                schedule.steps.insert(index, step);
            }
        }
        if schedule.steps.len() == length {
            return schedule;
        }
    }
}
