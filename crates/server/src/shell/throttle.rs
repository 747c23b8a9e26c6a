//! Delays a client's requests that come too fast.

use tokio::time::{Instant, sleep};
use wingmate_content::MAX_BUNDLE_BYTES;
use wingmate_protocol::{PACK_PART_BYTES, Time, ToServer};
use wingmate_room::{Rate, RateLimiter};

const REQUEST_RATE: Rate = Rate { interval: Time::millis(5), burst: 32 };
/// A pack can be fetched at 32 MB a second.
const PART_RATE: Rate = Rate { interval: Time::millis(1), ..REQUEST_RATE };
/// Whoever asks for more than the largest pack gets the rest at 6 MB a second.
const PACK_RATE: Rate =
    Rate { burst: MAX_BUNDLE_BYTES.div_ceil(PACK_PART_BYTES) as u32, ..REQUEST_RATE };

pub struct Throttle {
    origin: Instant,
    requests: RateLimiter,
    parts: RateLimiter,
    packs: RateLimiter,
}

impl Throttle {
    pub fn new() -> Throttle {
        let full = RateLimiter::default();
        Throttle { origin: Instant::now(), requests: full, parts: full, packs: full }
    }

    pub async fn wait_to_ask(&mut self, request: &ToServer) {
        let spend = async |limiter: &mut RateLimiter, rate: Rate| {
            while !limiter.spend(self.origin.elapsed().into(), rate) {
                sleep(rate.interval.as_duration()).await;
            }
        };
        if let ToServer::WantPackPart(..) = request {
            spend(&mut self.parts, PART_RATE).await;
            spend(&mut self.packs, PACK_RATE).await;
        } else {
            spend(&mut self.requests, REQUEST_RATE).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn seconds_for(count: usize, request: ToServer) -> u64 {
        let mut throttle = Throttle::new();
        for _ in 0..count {
            throttle.wait_to_ask(&request).await;
        }
        throttle.origin.elapsed().as_secs()
    }

    #[tokio::test(start_paused = true)]
    async fn one_pack_comes_quickly_and_anything_more_at_200_requests_a_second() {
        let (part, largest) = (ToServer::WantPackPart([0; 32], 0), PACK_RATE.burst as usize);
        assert_eq!(seconds_for(largest, part.clone()).await, 2);
        assert_eq!(seconds_for(largest + 2100, part).await, 10);
        assert_eq!(seconds_for(2100, ToServer::WantFull).await, 10);
    }
}
