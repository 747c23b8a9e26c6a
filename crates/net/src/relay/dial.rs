//! Connects a guest to a host through the invite's relay.

use super::endpoint::{self, ALPN, url_of};
use super::{RelayConnection, probe};
use crate::connection::{Closed, Dialer};
use crate::time::sleep;
use crate::transport_settings::Receiving;
use iroh::endpoint::{ConnectingError, ConnectionError, TransportErrorCode};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayUrl};
use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;
use wingmate_protocol::{Invite, LinkError, RelayRoute};

/// Most dials are over by then, and need no second connection to the relay.
const PROBE_AFTER: Duration = Duration::from_secs(2);
/// iroh gives acknowledgements packets of their own, so they wait for a whole round trip. The request
/// is then made again as that changes, which is how it comes to hold on a direct path too.
const RECEIVING: Receiving =
    Receiving { ack_delay: Duration::from_millis(250), ..Receiving::CLIENT };

#[derive(Default)]
pub struct RelayDialer {
    /// Kept from one dial to the next, with its connection to the relay.
    endpoint: Option<Endpoint>,
}

impl RelayDialer {
    async fn endpoint(&mut self, relay: &RelayUrl) -> io::Result<Endpoint> {
        if let Some(endpoint) = &self.endpoint {
            return Ok(endpoint.clone());
        }
        let builder = endpoint::builder(relay.clone().into(), RECEIVING, loopback_of(relay))?;
        Ok(self.endpoint.insert(builder.bind().await.map_err(io::Error::other)?).clone())
    }
}

/// Talking to this machine opens no port to any other.
fn loopback_of(relay: &RelayUrl) -> Option<IpAddr> {
    match relay.host_str()? {
        "localhost" => Some(Ipv4Addr::LOCALHOST.into()),
        host => host.trim_matches(['[', ']']).parse().ok().filter(IpAddr::is_loopback),
    }
}

impl Dialer for RelayDialer {
    type Connection = RelayConnection;

    async fn dial(&mut self, invite: &Invite) -> Result<RelayConnection, LinkError> {
        let damaged =
            || LinkError::Unsupported("the invite's key is damaged; ask for the invite again");
        let RelayRoute { relay, key } = invite.relay.clone().ok_or_else(damaged)?;
        let (host, url) = (EndpointId::from_bytes(&key).map_err(|_| damaged())?, url_of(&relay)?);
        let endpoint = self.endpoint(&url).await?;
        let host = EndpointAddr::new(host).with_relay_url(url.clone());
        let connecting = endpoint.connect_with_opts(host, ALPN, Default::default()).await;
        let fault = async {
            sleep(PROBE_AFTER).await;
            probe::fault_of(url, &endpoint).await
        };
        tokio::select! {
            connected = connecting.map_err(io::Error::other)? => match connected {
                Ok(connection) => Ok(connection.into()),
                Err(ConnectingError::ConnectionError { source, .. }) => Err(match source {
                    ConnectionError::TimedOut => LinkError::NoAnswerThroughRelay(relay),
                    ConnectionError::ConnectionClosed(it) if it.error_code == TransportErrorCode::CONNECTION_REFUSED => {
                        LinkError::Busy("it is getting too many new connections through its relay".into())
                    }
                    error => Closed::from(error).into(),
                }),
                Err(error) => Err(io::Error::other(error.to_string()).into()),
            },
            Some(fault) = fault => Err(LinkError::RelayFailed(relay, fault)),
        }
    }

    async fn flush(&mut self) {
        if let Some(endpoint) = self.endpoint.take() {
            endpoint.close().await;
        }
    }
}
