//! quinn's endpoints, and their configurations.

use super::congestion::FlooredConfig;
use super::doubled_handshake::DoubledHandshake;
use super::either_tls::EitherTls;
use super::key_pinning::{Pin, ServerKey};
use crate::transport_settings::{Receiving, tune_for_play};
use crate::web_transport::WebSession;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{
    AckFrequencyConfig, AsyncUdpSocket, ClientConfig, Endpoint, EndpointConfig, Runtime,
    ServerConfig, TokioRuntime, TransportConfig, crypto,
};
use quinn_proto::RandomConnectionIdGenerator;
use socket2::{Domain, Protocol, Socket, Type};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

const KEEP_ALIVE: Duration = Duration::from_secs(1);
const SOCKET_RECEIVE_BYTES: usize = 4 << 20;

fn transport(receiving: Receiving) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    tune_for_play!(config, AckFrequencyConfig, receiving)
        .congestion_controller_factory(Arc::new(FlooredConfig))
        .keep_alive_interval(Some(KEEP_ALIVE));
    Arc::new(config)
}

pub fn server_config(key: &ServerKey) -> io::Result<ServerConfig> {
    Ok(server_config_with(quic_tls(key.tls())?, Receiving::SERVER.streams))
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
        .transport_config(transport(Receiving { streams, ..Receiving::SERVER }))
        .max_incoming(256)
        .incoming_buffer_size(64 << 10);
    config
}

pub(super) fn client_config(pin: &Arc<Pin>) -> io::Result<ClientConfig> {
    let crypto = QuicClientConfig::try_from(pin.tls().map_err(io::Error::other)?)
        .map_err(io::Error::other)?;
    let mut config = ClientConfig::new(Arc::new(crypto));
    config.transport_config(transport(Receiving::CLIENT));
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
    fn socket(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        TokioRuntime.wrap_udp_socket(bind_udp(address)?)
    }
}

/// Binds exactly `address`; `[::]` takes IPv4 as well.
pub(super) fn bind_udp(address: SocketAddr) -> io::Result<std::net::UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    let _ = socket.set_recv_buffer_size(SOCKET_RECEIVE_BYTES); // A smaller one still works.
    socket.bind(&address.into())?;
    Ok(socket.into())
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
