//! Connects a client to an invite's server.

use super::endpoint::{self, Network};
use super::key_pinning::Pin;
use crate::connection::{Closed, Dialer};
use quinn::{Connection, ConnectionError, Endpoint, TransportErrorCode};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use tokio::task::JoinSet;
use wingmate_protocol::{Invite, LinkError};

pub struct QuicDialer {
    network: Arc<dyn Network>,
    /// The last connection's.
    endpoint: Option<Endpoint>,
}

impl QuicDialer {
    pub fn new(network: Arc<dyn Network>) -> QuicDialer {
        QuicDialer { network, endpoint: None }
    }
}

impl Dialer for QuicDialer {
    type Connection = Connection;

    async fn dial(&mut self, invite: &Invite) -> Result<Connection, LinkError> {
        self.endpoint = None;
        let (endpoint, connection) = dial(&self.network, invite).await?;
        self.endpoint = Some(endpoint);
        Ok(connection)
    }

    async fn flush(&mut self) {
        if let Some(endpoint) = &self.endpoint {
            endpoint.wait_idle().await;
        }
    }
}

/// Tries all of the host's addresses at once, since a server may listen on only one of them.
pub async fn dial(
    network: &Arc<dyn Network>,
    invite: &Invite,
) -> Result<(Endpoint, Connection), LinkError> {
    let addresses = tokio::net::lookup_host((invite.host.as_str(), invite.port)).await;
    let pin = Pin::new(invite.fingerprint);
    let mut attempts = JoinSet::new();
    for address in
        addresses.map_err(|error| LinkError::NoSuchHost(invite.host.clone(), error))?.take(4)
    {
        let (config, network) = (endpoint::client_config(&pin)?, network.clone());
        attempts.spawn(async move {
            let endpoint =
                endpoint::bind(&*network, SocketAddr::new(local_ip_for(address.ip()), 0), None)?;
            let connecting =
                endpoint.connect_with(config, address, "wingmate").map_err(io::Error::other)?;
            Ok::<_, io::Error>(connecting.await.map(|connection| (endpoint, connection)))
        });
    }
    let mut failure = None;
    while let Some(Ok(attempt)) = attempts.join_next().await {
        failure = match attempt {
            Ok(Ok(connected)) => return Ok(connected),
            _ if pin.saw_other_key() => return Err(LinkError::WrongKey),
            Ok(Err(ConnectionError::TimedOut)) => Some(LinkError::NoAnswer(invite.address())),
            Ok(Err(error)) => Some(explain(error)),
            Err(error) => failure.or(Some(error.into())),
        };
    }
    Err(failure.unwrap_or_else(|| LinkError::NoAnswer(invite.address())))
}

/// Talking to this machine opens no port to any other.
fn local_ip_for(server: IpAddr) -> IpAddr {
    match (server.is_ipv4(), server.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn explain(error: ConnectionError) -> LinkError {
    match error {
        ConnectionError::ConnectionClosed(closed)
            if closed.error_code == TransportErrorCode::CONNECTION_REFUSED =>
        {
            LinkError::Busy(
                "it is getting too many new connections, in all or from your address".into(),
            )
        }
        error => Closed::from(error).into(),
    }
}
