//! How often something may happen.

use wingmate_protocol::Time;

/// One in each `interval` on average, and up to `burst` at once.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub interval: Time,
    pub burst: u32,
}

impl Rate {
    /// All of a minute's may come at once.
    pub fn a_minute(count: u32) -> Rate {
        Rate { interval: Time(60_000_000 / i64::from(count.max(1))), burst: count }
    }
}

/// It starts full.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter {
    full_at: Option<Time>,
}

impl RateLimiter {
    /// How long until there is one to spend.
    pub fn wait(&self, now: Time, rate: Rate) -> Time {
        let burst = Time(rate.interval.0 * (i64::from(rate.burst) - 1));
        (self.full_at.unwrap_or(now) - now - burst).max(Time(0))
    }

    /// False, and nothing is spent, if there is none left.
    pub fn spend(&mut self, now: Time, rate: Rate) -> bool {
        let has_one = self.wait(now, rate) == Time(0);
        if has_one {
            self.full_at = Some(self.full_at.unwrap_or(now).max(now) + rate.interval);
        }
        has_one
    }

    pub fn is_full(&self, now: Time) -> bool {
        self.full_at.is_none_or(|at| at <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_only_the_rate_however_long_the_rest_was() {
        let (mut limiter, rate) = (RateLimiter::default(), Rate::a_minute(6));
        let mut granted_at = |seconds: i64| {
            (0..100).filter(|_| limiter.spend(Time::millis(seconds * 1000), rate)).count()
        };
        assert_eq!([0, 9, 10, 35, 9999].map(&mut granted_at), [6, 0, 1, 2, 6]);
    }
}
