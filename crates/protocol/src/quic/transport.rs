//! quinn's defaults are made for bulk transfer. These are made for a game.

use super::trust::{Pin, ServerKey};
use quinn::congestion::BbrConfig;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{
    ClientConfig, Endpoint, EndpointConfig, ServerConfig, TokioRuntime, TransportConfig, VarInt,
};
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

fn transport(receive_window: u32, streams: [u32; 2]) -> Arc<TransportConfig> {
    let [two_way, one_way] = streams.map(VarInt::from_u32);
    let mut config = TransportConfig::default();
    config
        // Cubic takes random loss for congestion, and then holds datagrams back.
        .congestion_controller_factory(Arc::new(BbrConfig::default()))
        .datagram_send_buffer_size(DATAGRAM_SEND_BYTES)
        .datagram_receive_buffer_size(Some(64 << 10))
        .max_concurrent_bidi_streams(two_way)
        .max_concurrent_uni_streams(one_way)
        .stream_receive_window(receive_window.into())
        .receive_window((2 * receive_window).into())
        .send_window(2 << 20)
        .initial_rtt(Duration::from_millis(150))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MILLIS).into()));
    Arc::new(config)
}

/// A client may open one small stream, and nothing else.
pub fn server_config(key: &ServerKey) -> io::Result<ServerConfig> {
    let crypto = QuicServerConfig::try_from(key.tls().map_err(io::Error::other)?)
        .map_err(io::Error::other)?;
    let mut config = ServerConfig::with_crypto(Arc::new(crypto));
    config
        .transport_config(transport(8 << 10, [1, 0]))
        .max_incoming(256)
        .incoming_buffer_size(64 << 10);
    Ok(config)
}

pub(super) fn client_config(pin: &Arc<Pin>) -> io::Result<ClientConfig> {
    let crypto = QuicClientConfig::try_from(pin.tls().map_err(io::Error::other)?)
        .map_err(io::Error::other)?;
    let mut config = ClientConfig::new(Arc::new(crypto));
    config.transport_config(transport(1 << 20, [0, 2]));
    Ok(config)
}

/// Binds exactly `address`; `[::]` takes IPv4 as well. Call it inside a tokio runtime.
pub fn bind(address: SocketAddr, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    let _ = socket.set_recv_buffer_size(SOCKET_RECEIVE_BYTES); // A smaller one still works.
    socket.bind(&address.into())?;
    Endpoint::new(EndpointConfig::default(), server, socket.into(), Arc::new(TokioRuntime))
}
