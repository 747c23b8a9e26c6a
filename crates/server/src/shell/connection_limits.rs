//! Counts connections and attempts, in all and by address. All who come through a relay are one
//! address, apart from their wrong secrets, and the handshakes of those who have been let in before.

use super::limits::Limits;
use super::refusal::Refusal;
use parking_lot::Mutex;
use prometheus::IntGauge;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use tokio::time::Instant;
use wingmate_protocol::{Origin, Time};
use wingmate_room::{Rate, RateLimiter};

/// How often addresses that have used nothing up are forgotten.
const SWEEP_INTERVAL: Time = Time::millis(10_000);

const MOST_KNOWN_KEYS: usize = 64;

pub struct ConnectionLimiter {
    limits: Limits,
    connections: IntGauge,
    opened: Instant,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    by_origin: HashMap<Origin, Record>,
    next_sweep: Time,
    /// The last relayed guests whom a room let in. Strangers can't use up their handshakes.
    known_keys: VecDeque<Origin>,
}

#[derive(Default)]
struct Record {
    connections: u32,
    handshakes: RateLimiter,
    wrong_secrets: RateLimiter,
}

/// One of the connections that a server allows. Dropping it frees that.
pub struct ConnectionSlot {
    limiter: Arc<ConnectionLimiter>,
    pub origin: Origin,
}

/// Unless the operator has set a limit, this machine has none: it may be a relay, or a load test.
fn limit_for(origin: Origin, set: Option<u32>, usual: u32) -> Option<u32> {
    set.or((!origin.is_this_machine()).then_some(usual))
}

impl ConnectionLimiter {
    pub fn new(limits: Limits, connections: IntGauge) -> Arc<ConnectionLimiter> {
        Arc::new(ConnectionLimiter {
            limits,
            connections,
            opened: Instant::now(),
            usage: Mutex::default(),
        })
    }

    /// Only for an address that has been shown to be real, or a forger could use up another's limit.
    pub fn count_handshake(&self, origin: Origin) -> Result<(), Refusal> {
        let most = limit_for(
            origin,
            self.limits.max_handshakes_per_address,
            Limits::HANDSHAKES_PER_ADDRESS,
        );
        let is_known = self.usage.lock().known_keys.contains(&origin);
        self.with_record(if is_known { origin } else { origin.shared() }, |record, now| {
            let is_allowed =
                most.is_none_or(|most| record.handshakes.spend(now, Rate::a_minute(most)));
            is_allowed.then_some(()).ok_or(Refusal::HandshakesFromAddress)
        })
    }

    pub fn admit(self: &Arc<ConnectionLimiter>, origin: Origin) -> Result<ConnectionSlot, Refusal> {
        let limits = &self.limits;
        let most =
            limit_for(origin, limits.max_connections_per_address, Limits::CONNECTIONS_PER_ADDRESS);
        let guesses = self.guess_rate(origin);
        let wait =
            |record: &mut Record, now| guesses.map(|rate| record.wrong_secrets.wait(now, rate));
        if self.with_record(origin, wait) > Some(Time(0)) {
            return Err(Refusal::WrongSecrets);
        }
        self.with_record(origin.shared(), |record, _| {
            if most.is_some_and(|most| record.connections >= most) {
                return Err(Refusal::ConnectionsFromAddress(record.connections));
            } else if self.connections.get() >= i64::from(limits.max_connections) {
                return Err(Refusal::Connections(limits.max_connections));
            }
            record.connections += 1;
            self.connections.inc();
            Ok(ConnectionSlot { limiter: self.clone(), origin })
        })
    }

    pub fn note_admitted(&self, origin: Origin) {
        let known = &mut self.usage.lock().known_keys;
        if origin != origin.shared() && !known.contains(&origin) {
            known.truncate(MOST_KNOWN_KEYS - 1);
            known.push_front(origin);
        }
    }

    pub fn count_wrong_secret(&self, origin: Origin) {
        if let Some(rate) = self.guess_rate(origin) {
            self.with_record(origin, |record, now| record.wrong_secrets.spend(now, rate));
        }
    }

    fn guess_rate(&self, origin: Origin) -> Option<Rate> {
        limit_for(origin, self.limits.max_wrong_secrets, Limits::WRONG_SECRETS).map(Rate::a_minute)
    }

    fn with_record<T>(&self, origin: Origin, change: impl FnOnce(&mut Record, Time) -> T) -> T {
        let (mut usage, now) = (self.usage.lock(), Time::from(self.opened.elapsed()));
        if now >= usage.next_sweep {
            usage.next_sweep = now + SWEEP_INTERVAL;
            usage.by_origin.retain(|_, record| {
                record.connections > 0
                    || !record.handshakes.is_full(now)
                    || !record.wrong_secrets.is_full(now)
            });
        }
        change(usage.by_origin.entry(origin).or_default(), now)
    }
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        self.limiter.with_record(self.origin.shared(), |record, _| record.connections -= 1);
        self.limiter.connections.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_is_one_address_and_this_machine_has_no_usual_limit() {
        let limiter =
            ConnectionLimiter::new(Limits::default(), IntGauge::new("open", "open").unwrap());
        let admitted = |address: fn(u32) -> String| {
            let slots =
                (1..40).map(|host| limiter.admit(Origin::of(address(host).parse().unwrap())));
            slots.flatten().collect::<Vec<_>>().len()
        };
        assert_eq!(admitted(|host| format!("[2001:db8::{host}]:1")), 16);
        assert_eq!(admitted(|host| format!("[2001:db8:0:{host}::1]:1")), 39);
        assert_eq!(admitted(|host| format!("[::ffff:192.0.2.{host}]:1")), 39);
        assert_eq!(admitted(|port| format!("192.0.2.1:{port}")), 16);
        assert_eq!(admitted(|port| format!("[::ffff:127.0.0.1]:{port}")), 39);
        assert_eq!(limiter.connections.get(), 0);
    }

    #[test]
    fn a_new_key_gets_a_relayed_guest_past_no_limit_and_wrong_secrets_shut_out_no_other() {
        let limiter =
            ConnectionLimiter::new(Limits::default(), IntGauge::new("open", "open").unwrap());
        let keys = || (0..100).map(|byte| Origin::RelayedKey([byte; 32]));
        let known = Origin::RelayedKey([200; 32]);
        limiter.note_admitted(known);
        assert_eq!(keys().flat_map(|key| limiter.count_handshake(key)).count(), 60);
        assert_eq!((0..100).flat_map(|_| limiter.count_handshake(known)).count(), 60);
        assert_eq!(keys().flat_map(|key| limiter.admit(key)).collect::<Vec<_>>().len(), 16);
        (0..10).for_each(|_| limiter.count_wrong_secret(Origin::RelayedKey([0; 32])));
        assert_eq!(
            keys().take(2).map(|key| limiter.admit(key).is_ok()).collect::<Vec<_>>(),
            [false, true]
        );
    }
}
