//! An iroh endpoint that talks to its relays and its peers, and to nobody else.

use crate::transport_settings::{Receiving, tune_for_play};
use iroh::endpoint::{AckFrequencyConfig, Builder, QuicTransportConfig, presets};
use iroh::{Endpoint, NetReportConfig, RelayMap, RelayMode, RelayUrl};
use std::io;
use std::net::IpAddr;
use std::time::Duration;
use wingmate_protocol::Relay;

pub const ALPN: &[u8] = b"wingmate";
/// A direct path that is silent for this long gives way to the relay. It outlasts a spike on a
/// phone's link, and is over before a tick stops waiting for inputs.
const PATH_TIMEOUT: Duration = Duration::from_millis(500);
/// So a quiet lobby has to show this often that its path still works.
const KEEP_ALIVE: Duration = Duration::from_millis(150);

pub fn url_of(relay: &Relay) -> io::Result<RelayUrl> {
    relay.url().parse().map_err(io::Error::other)
}

/// It has a new key each time, so a relay can't tell one sitting's player from another's.
pub fn builder(
    relays: RelayMap,
    receiving: Receiving,
    only_on: Option<IpAddr>,
) -> io::Result<Builder> {
    let transport = tune_for_play!(QuicTransportConfig::builder(), AckFrequencyConfig, receiving)
        .default_path_max_idle_timeout(PATH_TIMEOUT)
        .keep_alive_interval(KEEP_ALIVE);
    // Unlike iroh's usual preset, this one publishes no address and looks none up.
    let builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(relays))
        .net_report_config(NetReportConfig::minimal());
    on_this_platform(builder, transport, only_on)
}

#[cfg(not(feature = "quinn"))]
fn on_this_platform(
    builder: Builder,
    transport: iroh::endpoint::QuicTransportConfigBuilder,
    _: Option<IpAddr>,
) -> io::Result<Builder> {
    Ok(builder.transport_config(transport.build()))
}

#[cfg(feature = "quinn")]
fn on_this_platform(
    builder: Builder,
    transport: iroh::endpoint::QuicTransportConfigBuilder,
    only_on: Option<IpAddr>,
) -> io::Result<Builder> {
    let congestion = std::sync::Arc::new(crate::quic::congestion::FlooredConfig);
    // Its fallback is other companies' name servers.
    let names = iroh::dns::DnsResolver::builder().with_system_defaults().disable_fallback();
    let authorities = rustls_native_certs::load_native_certs().certs;
    let builder = builder
        .transport_config(transport.congestion_controller_factory(congestion).build())
        .dns_resolver(names.build())
        .ca_tls_config(iroh::tls::CaTlsConfig::embedded().with_extra_roots(authorities));
    match only_on {
        Some(ip) => builder.clear_ip_transports().bind_addr((ip, 0)).map_err(io::Error::other),
        None => Ok(builder),
    }
}
