//! One seat's inputs, waiting for their ticks.

use std::collections::VecDeque;
use wingmate_protocol::MAX_LEAD_TICKS;
use wingmate_sim::{Controls, Tick};

#[derive(Default)]
pub struct InputQueue {
    current: Controls,
    waiting: VecDeque<(Tick, Controls)>,
    newest: Option<Controls>,
}

impl InputQueue {
    /// Ticks must rise, so that sending more gains nothing and fills nothing. Returns whether
    /// someone has moved: the first controls only say how things stand, as with a key that is stuck.
    pub fn push(&mut self, tick: Tick, controls: Controls) -> bool {
        if self.waiting.back().is_none_or(|&(last, _)| last < tick) {
            self.waiting.push_back((tick, controls));
        }
        if self.waiting.len() > 3 * MAX_LEAD_TICKS as usize {
            self.waiting.pop_front();
        }
        self.newest.replace(controls).is_some_and(|before| before != controls)
    }

    /// For a new connection, which may start from an earlier tick.
    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
    }

    /// The controls for `tick`. Late changes are caught up with at once, except that a press lasts
    /// for a tick before its release, so that a tap is late and not lost.
    pub fn controls_at(&mut self, tick: Tick) -> Controls {
        let before = self.current.buttons;
        loop {
            let pressed = self.current.buttons.without(before);
            let applies = |(due, next): &mut (Tick, Controls)| {
                *due <= tick && pressed.without(next.buttons).0 == 0
            };
            match self.waiting.pop_front_if(applies) {
                Some((_, controls)) => self.current = controls,
                None => return self.current,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::{Buttons, Stick};

    #[test]
    fn a_late_tap_is_applied_late_and_not_lost() {
        let controls = |x, buttons| Controls { stick: Stick::toward(x, 0), buttons };
        let mut queue = InputQueue::default();
        queue.push(Tick(3), controls(1, Buttons::NONE));
        queue.push(Tick(4), controls(1, Buttons::BOMB));
        queue.push(Tick(5), controls(-1, Buttons::NONE));
        queue.push(Tick(12), controls(0, Buttons::NONE));
        let played = [9, 10, 11, 12].map(|tick| queue.controls_at(Tick(tick)));
        let left = controls(-1, Buttons::NONE);
        assert_eq!(played, [controls(1, Buttons::BOMB), left, left, Controls::default()]);
    }
}
