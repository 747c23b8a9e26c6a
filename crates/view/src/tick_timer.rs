//! Turns frames into ticks, for whatever steps a world by itself.

use wingmate_protocol::Time;

#[derive(Default)]
pub struct TickTimer {
    /// The part of a tick that has passed since the last one.
    pub share: f32,
}

impl TickTimer {
    pub fn ticks_in(&mut self, elapsed: Time, speed: f32) -> u32 {
        let total = self.share + elapsed.as_ticks() as f32 * speed;
        self.share = total.fract();
        total as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_on_a_display_of_any_rate() {
        for rate in [30.0, 50.0, 59.94, 60.0, 144.0, 240.0_f64] {
            let at = |frame: u32| Time((f64::from(frame) * 1e6 / rate).min(60e6) as i64);
            let mut tick_timer = TickTimer::default();
            let frames = (0..(60.0 * rate).ceil() as u32).map(|frame| at(frame + 1) - at(frame));
            let ticks: u32 = frames.map(|elapsed| tick_timer.ticks_in(elapsed, 1.0)).sum();
            let shown = ticks as f32 + tick_timer.share;
            assert!((shown - 3600.0).abs() < 0.01, "{shown} ticks at {rate} Hz");
        }
    }
}
