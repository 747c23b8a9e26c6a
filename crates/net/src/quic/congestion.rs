//! Congestion control: Cubic, with a floor under its window.
//!
//! Plain Cubic takes random loss for congestion and holds a game's datagrams back. An outage fills
//! any small window, and then nothing is sent until the next probe, seconds after it is over.
//! Streams are held to less than this, by a [`StreamRate`].

use super::stream_rate::StreamRate;
use quinn::Connection;
use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;
use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

/// More than a game sends in the time that it takes to give a connection up.
pub const FLOOR_BYTES: u64 = 48 << 10;
/// A busy scene's snapshot, so that only the streams' rate holds it back.
pub const FIRST_BYTES: u64 = 256 << 10;

pub struct FlooredConfig;

impl ControllerFactory for FlooredConfig {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let mut cubic = CubicConfig::default();
        cubic.initial_window(FIRST_BYTES);
        let cubic = Arc::new(cubic).build(now, mtu);
        Box::new(Floored { cubic, streams: StreamRate::new(now) })
    }
}

pub(super) fn stream_rate_of(connection: &Connection) -> Option<StreamRate> {
    Some(connection.congestion_state().into_any().downcast::<Floored>().ok()?.streams)
}

struct Floored {
    cubic: Box<dyn Controller>,
    streams: StreamRate,
}

impl Controller for Floored {
    fn on_ack(
        &mut self,
        now: Instant,
        sent: Instant,
        bytes: u64,
        app_limited: bool,
        rtt: &RttEstimator,
    ) {
        self.cubic.on_ack(now, sent, bytes, app_limited, rtt);
        self.streams.on_ack(now, sent, bytes);
    }

    fn on_congestion_event(
        &mut self,
        now: Instant,
        sent: Instant,
        is_persistent: bool,
        lost_bytes: u64,
    ) {
        self.cubic.on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.cubic.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.cubic.window().max(FLOOR_BYTES)
    }

    fn initial_window(&self) -> u64 {
        FIRST_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Floored { cubic: self.cubic.clone_box(), streams: self.streams.clone() })
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
