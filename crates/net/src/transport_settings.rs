//! QUIC's defaults are made for bulk transfer. These are made for a game.

use std::time::Duration;

/// Both sides send thirty packets a second anyway, so an acknowledgement can wait for the next.
const NEXT_PACKET: Duration = Duration::from_millis(45);

/// What one end lets the other send.
#[derive(Clone, Copy)]
pub struct Receiving {
    pub stream_window: u32,
    /// Two-way, and one-way.
    pub streams: [u32; 2],
    /// The peer is to acknowledge at once when more packets than this have come.
    pub unacknowledged: u32,
    /// Or else after this long, which is shortened to the round trip, down to 25 ms.
    pub ack_delay: Duration,
}

impl Receiving {
    /// A client may open one small stream, and nothing else. Its delay in acknowledging a download
    /// would be taken for a queue.
    #[cfg(feature = "quinn")]
    pub const SERVER: Receiving = Receiving {
        stream_window: 8 << 10,
        streams: [1, 0],
        unacknowledged: 1,
        ack_delay: NEXT_PACKET,
    };
    /// Snapshots come one at a time, but a packet is spent on renewing each eighth of their count.
    pub const CLIENT: Receiving = Receiving {
        stream_window: 1 << 20,
        streams: [0, 128],
        unacknowledged: 9,
        ack_delay: NEXT_PACKET,
    };
}

pub const MOST_WINDOW_BYTES: u64 = 2 << 20;

/// Applies them to quinn's configuration or to iroh's, which have the same methods and no trait.
macro_rules! tune_for_play {
    ($config:expr, $acks:ty, $receiving:expr) => {{
        use std::time::Duration;
        let receiving: $crate::transport_settings::Receiving = $receiving;
        let (stream_window, streams) = (receiving.stream_window, receiving.streams);
        let mut acks = <$acks>::default();
        acks.ack_eliciting_threshold(receiving.unacknowledged.into())
            .reordering_threshold(0u32.into())
            .max_ack_delay(Some(receiving.ack_delay));
        $config
            .ack_frequency_config(Some(acks))
            // Its probes are large, and nothing here needs a packet larger than the least.
            .mtu_discovery_config(None)
            // Two datagrams: after an outage, stale ones are only in the way.
            .datagram_send_buffer_size(2400)
            .datagram_receive_buffer_size(Some(64 << 10))
            .max_concurrent_bidi_streams(streams[0].into())
            .max_concurrent_uni_streams(streams[1].into())
            .stream_receive_window(stream_window.into())
            .receive_window((2 * stream_window).into())
            .send_window($crate::transport_settings::MOST_WINDOW_BYTES)
            .initial_rtt(Duration::from_millis(80))
            // Jitter reorders packets, so only time tells that one is lost.
            .packet_threshold(1000)
            .time_threshold(1.25)
            // Long enough to ride out a five-second outage.
            .max_idle_timeout(Duration::from_secs(8).try_into().ok())
    }};
}
pub(crate) use tune_for_play;
