//! Counts connections and attempts, in all and by address.

use super::limits::Limits;
use super::refusal::Refusal;
use parking_lot::Mutex;
use prometheus::IntGauge;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use tokio::time::Instant;
use wingmate_protocol::Time;
use wingmate_room::{Rate, RateLimiter};

/// How often addresses that have used nothing up are forgotten.
const SWEEP_INTERVAL: Time = Time::millis(10_000);

/// Whom an address stands for. One home has a whole /64 of IPv6.
pub fn origin_of(address: SocketAddr) -> IpAddr {
    match address.ip().to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

pub struct ConnectionLimiter {
    limits: Limits,
    connections: IntGauge,
    opened: Instant,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    by_origin: HashMap<IpAddr, Record>,
    next_sweep: Time,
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
    pub origin: IpAddr,
}

/// Unless the operator has set a limit, this machine has none: it may be a relay, or a load test.
fn limit_for(origin: IpAddr, set: Option<u32>, usual: u32) -> Option<u32> {
    set.or((!origin.is_loopback()).then_some(usual))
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
    pub fn count_handshake(&self, origin: IpAddr) -> Result<(), Refusal> {
        let most = limit_for(
            origin,
            self.limits.max_handshakes_per_address,
            Limits::HANDSHAKES_PER_ADDRESS,
        );
        self.with_record(origin, |record, now| {
            let is_allowed =
                most.is_none_or(|most| record.handshakes.spend(now, Rate::a_minute(most)));
            is_allowed.then_some(()).ok_or(Refusal::HandshakesFromAddress)
        })
    }

    pub fn admit(self: &Arc<ConnectionLimiter>, origin: IpAddr) -> Result<ConnectionSlot, Refusal> {
        let limits = &self.limits;
        let most =
            limit_for(origin, limits.max_connections_per_address, Limits::CONNECTIONS_PER_ADDRESS);
        self.with_record(origin, |record, now| {
            if self
                .guess_rate(origin)
                .is_some_and(|rate| record.wrong_secrets.wait(now, rate) > Time(0))
            {
                return Err(Refusal::WrongSecrets);
            } else if most.is_some_and(|most| record.connections >= most) {
                return Err(Refusal::ConnectionsFromAddress(record.connections));
            } else if self.connections.get() >= i64::from(limits.max_connections) {
                return Err(Refusal::Connections(limits.max_connections));
            }
            record.connections += 1;
            self.connections.inc();
            Ok(ConnectionSlot { limiter: self.clone(), origin })
        })
    }

    pub fn count_wrong_secret(&self, origin: IpAddr) {
        if let Some(rate) = self.guess_rate(origin) {
            self.with_record(origin, |record, now| record.wrong_secrets.spend(now, rate));
        }
    }

    fn guess_rate(&self, origin: IpAddr) -> Option<Rate> {
        limit_for(origin, self.limits.max_wrong_secrets, Limits::WRONG_SECRETS).map(Rate::a_minute)
    }

    fn with_record<T>(&self, origin: IpAddr, change: impl FnOnce(&mut Record, Time) -> T) -> T {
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
        self.limiter.with_record(self.origin, |record, _| record.connections -= 1);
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
                (1..40).map(|host| limiter.admit(origin_of(address(host).parse().unwrap())));
            slots.flatten().collect::<Vec<_>>().len()
        };
        assert_eq!(admitted(|host| format!("[2001:db8::{host}]:1")), 16);
        assert_eq!(admitted(|host| format!("[2001:db8:0:{host}::1]:1")), 39);
        assert_eq!(admitted(|host| format!("[::ffff:192.0.2.{host}]:1")), 39);
        assert_eq!(admitted(|port| format!("192.0.2.1:{port}")), 16);
        assert_eq!(admitted(|port| format!("[::ffff:127.0.0.1]:{port}")), 39);
        assert_eq!(limiter.connections.get(), 0);
    }
}
