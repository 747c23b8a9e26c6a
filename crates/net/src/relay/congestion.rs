//! The congestion control of [`crate::quic`], for iroh's QUIC. Each path has its own.

use crate::quic::congestion::{FIRST_BYTES, FLOOR_BYTES, FlooredConfig};
use crate::quic::stream_rate::StreamRate;
use iroh::endpoint::{Connection, Controller, ControllerFactory, PathId, RttEstimator};
use noq_proto::congestion::CubicConfig;
use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Instant;

impl ControllerFactory for FlooredConfig {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let mut cubic = CubicConfig::default();
        cubic.initial_window(FIRST_BYTES);
        Box::new(Floored(Arc::new(cubic).build(now, mtu), StreamRate::new(now)))
    }
}

pub fn stream_rate_of(connection: &Connection, path: PathId) -> Option<f64> {
    let floored = connection.congestion_state(path)?.into_any().downcast::<Floored>().ok()?;
    Some(floored.1.bytes_a_second())
}

struct Floored(Box<dyn Controller>, StreamRate);

impl fmt::Debug for Floored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Controller for Floored {
    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        number: u64,
        app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.0.on_ack(now, sent, bytes, number, app_limited, rtt);
        self.1.on_ack(now, sent, bytes);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        is_persistent: bool,
        is_ecn: bool,
        lost_bytes: u64,
        last_lost: u64,
    ) {
        self.0.on_congestion_event(now, sent, is_persistent, is_ecn, lost_bytes, last_lost);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.0.window().max(FLOOR_BYTES)
    }

    fn initial_window(&self) -> u64 {
        FIRST_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Floored(self.0.clone_box(), self.1.clone()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
