//! What a server counts. No label holds anything that a client wrote.

use super::refusal::Refusal;
use parking_lot::Mutex;
use prometheus::core::Collector;
use prometheus::{
    Counter, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    TextEncoder,
};
use std::net::SocketAddr;
use tokio::time::Instant;
use wingmate_net::Connection;
use wingmate_protocol::Time;
use wingmate_room::{Rate, RateLimiter};

/// A flood of refusals is counted, but mustn't fill the log.
const REFUSALS_LOGGED: Rate = Rate { interval: Time::millis(1000), burst: 30 };
const LATENESS_SECONDS: [f64; 11] =
    [0.001, 0.002, 0.003, 0.004, 0.006, 0.008, 0.016, 0.033, 0.1, 0.25, 1.0];

pub struct Metrics {
    pub(super) rooms: IntGauge,
    pub(super) heavy_rooms: IntGauge,
    pub(super) connections: IntGauge,
    pub(super) players: IntGauge,
    pub(super) spectators: IntGauge,
    pub(super) runs: IntCounter,
    pub(super) unrecorded_runs: IntCounter,
    pub(super) unjudged_runs: IntGauge,
    pub unprinted_results: IntCounter,
    pub(super) room_failures: IntCounter,
    pub(super) inputs: IntCounter,
    pub(super) late_inputs: IntCounter,
    pub(super) work: Counter,
    pub(super) lateness: Histogram,
    /// Received, then sent.
    pub(super) packets: [IntCounter; 2],
    pub(super) bytes: [IntCounter; 2],
    pub(super) datagrams: [IntCounter; 2],
    refusals: IntCounterVec,
    registry: Registry,
    origin: Instant,
    log: Mutex<RateLimiter>,
}

fn register<T: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<T>,
) -> T {
    let registered =
        metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    registered.expect("our metrics' names are well formed, and differ")
}

impl Metrics {
    pub(super) fn new() -> Metrics {
        let registry = Registry::new();
        let named = |name: &str, help: &str| Opts::new(name, help).namespace("wingmate");
        let gauge = |name, help| register(&registry, IntGauge::with_opts(named(name, help)));
        let counter = |name, help| register(&registry, IntCounter::with_opts(named(name, help)));
        let both_ways = |name, help| {
            let counters =
                register(&registry, IntCounterVec::new(named(name, help), &["direction"]));
            ["received", "sent"].map(|direction| counters.with_label_values(&[direction]))
        };
        let work = named("room_work_seconds_total", "Time that rooms have spent at work.");
        let lateness =
            named("tick_lateness_seconds", "How long after their time a room's ticks began.");
        let lateness = HistogramOpts::from(lateness).buckets(LATENESS_SECONDS.into());
        let refusals = named("refusals_total", "Connections turned away or cut.");
        Metrics {
            rooms: gauge("rooms", "Rooms that are open."),
            heavy_rooms: gauge(
                "heavy_rooms",
                "Rooms whose ticks take so long that they run apart.",
            ),
            connections: gauge("connections", "Connections that have greeted the server."),
            players: gauge("players", "Seats that are taken or held."),
            spectators: gauge("spectators", "Spectators in all rooms."),
            runs: counter("runs_total", "Runs that have ended."),
            unrecorded_runs: counter("unrecorded_runs_total", "Runs whose recording had to stop."),
            unjudged_runs: gauge("unjudged_runs", "Runs that wait for the boards."),
            unprinted_results: counter(
                "unprinted_results_total",
                "Results that standard output didn't take.",
            ),
            room_failures: counter(
                "room_failures_total",
                "Rooms closed by a panic, or for being too heavy.",
            ),
            inputs: counter("inputs_total", "Changes of controls, in runs that have ended."),
            late_inputs: counter("late_inputs_total", "Those of them that missed their tick."),
            work: register(&registry, Counter::with_opts(work)),
            lateness: register(&registry, Histogram::with_opts(lateness)),
            packets: both_ways("packets_total", "UDP packets of clients in rooms."),
            bytes: both_ways("packet_bytes_total", "Their bytes, without IP and UDP headers."),
            datagrams: both_ways("datagrams_total", "The inputs and deltas among them."),
            refusals: register(&registry, IntCounterVec::new(refusals, &["reason"])),
            registry,
            origin: Instant::now(),
            log: Mutex::default(),
        }
    }

    /// In Prometheus's text format.
    pub fn render(&self) -> String {
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }

    pub(super) fn count_refusal(&self, address: SocketAddr, refusal: &Refusal) {
        self.refusals.with_label_values(&[refusal.label()]).inc();
        if self.log.lock().spend(self.origin.elapsed().into(), REFUSALS_LOGGED) {
            tracing::info!(%address, reason = refusal.label(), why = ?refusal.to_string(), "refused");
        }
    }

    /// Only the first refusal of a connection counts.
    pub(super) fn refuse(&self, connection: &impl Connection, refusal: Refusal) {
        if connection.close_reason().is_none() {
            self.count_refusal(connection.remote_address(), &refusal);
            refusal.tell(connection);
        }
    }
}
