//! quinn's defaults are made for bulk transfer. These are made for a game.

use super::congestion::FlooredConfig;
use super::doubled_handshake::DoubledHandshake;
use super::either_tls::EitherTls;
use super::key_pinning::{Pin, ServerKey};
use super::stream_rate::MOST_WINDOW_BYTES;
use crate::web_transport::WebSession;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{
    AckFrequencyConfig, AsyncUdpSocket, ClientConfig, Endpoint, EndpointConfig, Runtime,
    ServerConfig, TokioRuntime, TransportConfig, VarInt, crypto,
};
use quinn_proto::RandomConnectionIdGenerator;
use socket2::{Domain, Protocol, Socket, Type};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

/// Long enough to ride out a five-second outage.
const IDLE_TIMEOUT_MILLIS: u32 = 8000;
const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// Two datagrams: after an outage, stale ones are only in the way.
const DATAGRAM_SEND_BYTES: usize = 2400;
const SOCKET_RECEIVE_BYTES: usize = 4 << 20;

/// The peer acknowledges at once when more than `unacknowledged` packets have come.
fn transport(receive_window: u32, streams: [u32; 2], unacknowledged: u32) -> Arc<TransportConfig> {
    let [two_way, one_way] = streams.map(VarInt::from_u32);
    // Both sides send thirty packets a second anyway, so an acknowledgement can wait for the next.
    // quinn shortens this wait to the round trip, down to 25 ms.
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(unacknowledged.into())
        .reordering_threshold(0u32.into())
        .max_ack_delay(Some(Duration::from_millis(45)));
    let mut config = TransportConfig::default();
    config
        .congestion_controller_factory(Arc::new(FlooredConfig))
        .ack_frequency_config(Some(acks))
        // Its probes are large, and nothing here needs a packet larger than the least.
        .mtu_discovery_config(None)
        .datagram_send_buffer_size(DATAGRAM_SEND_BYTES)
        .datagram_receive_buffer_size(Some(64 << 10))
        .max_concurrent_bidi_streams(two_way)
        .max_concurrent_uni_streams(one_way)
        .stream_receive_window(receive_window.into())
        .receive_window((2 * receive_window).into())
        .send_window(MOST_WINDOW_BYTES)
        .initial_rtt(Duration::from_millis(80))
        // Jitter reorders packets, so only time tells that one is lost.
        .packet_threshold(1000)
        .time_threshold(1.25)
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MILLIS).into()));
    Arc::new(config)
}

/// A client may open one small stream, and nothing else.
pub fn server_config(key: &ServerKey) -> io::Result<ServerConfig> {
    Ok(server_config_with(quic_tls(key.tls())?, [1, 0]))
}

/// It also takes browsers, and allows the few streams that their HTTP/3 needs.
pub fn server_config_with_browsers(key: &ServerKey) -> io::Result<ServerConfig> {
    let either = EitherTls([quic_tls(key.tls())?, quic_tls(key.tls_for_browsers())?]);
    Ok(server_config_with(Arc::new(either), WebSession::STREAMS))
}

fn quic_tls(
    tls: Result<rustls::ServerConfig, rustls::Error>,
) -> io::Result<Arc<dyn crypto::ServerConfig>> {
    Ok(Arc::new(
        QuicServerConfig::try_from(tls.map_err(io::Error::other)?).map_err(io::Error::other)?,
    ))
}

fn server_config_with(tls: Arc<dyn crypto::ServerConfig>, streams: [u32; 2]) -> ServerConfig {
    let mut config = ServerConfig::with_crypto(tls);
    config
        // A delay in acknowledging a download would be taken for a queue.
        .transport_config(transport(8 << 10, streams, 1))
        .max_incoming(256)
        .incoming_buffer_size(64 << 10);
    config
}

pub(super) fn client_config(pin: &Arc<Pin>) -> io::Result<ClientConfig> {
    let crypto = QuicClientConfig::try_from(pin.tls().map_err(io::Error::other)?)
        .map_err(io::Error::other)?;
    let mut config = ClientConfig::new(Arc::new(crypto));
    // Snapshots come one at a time, but quinn spends a packet on renewing each eighth of this count.
    config.transport_config(transport(1 << 20, [0, 128], 9));
    Ok(config)
}

/// Where sockets come from. Tests put a simulated network in the place of [`Udp`].
pub trait Network: Send + Sync {
    fn socket(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>>;

    /// For quinn's choices, such as which packet numbers to skip.
    fn seed(&self) -> Option<[u8; 32]> {
        None
    }
}

pub struct Udp;

impl Network for Udp {
    /// Binds exactly `address`; `[::]` takes IPv4 as well.
    fn socket(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        let _ = socket.set_recv_buffer_size(SOCKET_RECEIVE_BYTES); // A smaller one still works.
        socket.bind(&address.into())?;
        TokioRuntime.wrap_udp_socket(socket.into())
    }
}

/// Call it inside a tokio runtime.
pub fn bind(
    network: &dyn Network,
    address: SocketAddr,
    server: Option<ServerConfig>,
) -> io::Result<Endpoint> {
    // Every packet carries its receiver's id. A client's socket has one connection, and needs none.
    let id_bytes = if server.is_some() { 4 } else { 0 };
    let mut config = EndpointConfig::default();
    config
        .rng_seed(network.seed())
        .cid_generator(move || Box::new(RandomConnectionIdGenerator::new(id_bytes)));
    let socket = network.socket(address)?;
    let socket = if server.is_some() { socket } else { Arc::new(DoubledHandshake(socket)) };
    Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(TokioRuntime))
}
