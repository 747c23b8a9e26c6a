//! Finds out what is wrong with a relay. iroh itself only keeps trying.

use crate::time::timeout;
use iroh::{Endpoint, RelayUrl, SecretKey};
use iroh_relay::client::{ClientBuilder, ConnectError};
use iroh_relay::protos::handshake;
use std::error::Error;
use std::time::Duration;
use wingmate_sim::printable;

const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
pub const SILENT: &str = "doesn't answer";
const MAX_CAUSE_CHARS: usize = 120;

/// The words that follow the relay's name in a message. `None` if it works.
pub async fn fault_of(relay: RelayUrl, endpoint: &Endpoint) -> Option<String> {
    // With the endpoint's own key, this would take its place at the relay.
    let key = SecretKey::generate();
    #[cfg(feature = "quinn")]
    let client = ClientBuilder::new(relay, key, endpoint.dns_resolver().ok()?.clone())
        .tls_client_config(endpoint.tls_config().clone());
    #[cfg(not(feature = "quinn"))]
    let (client, _) = (ClientBuilder::new(relay, key), endpoint);
    match timeout(TIME_TO_ANSWER, client.connect()).await {
        Ok(connected) => connected.err().map(|error| explain(&error)),
        Err(_) => Some(SILENT.into()),
    }
}

fn explain(error: &ConnectError) -> String {
    let what = match error {
        ConnectError::Handshake { source: handshake::Error::ServerDeniedAuth { .. }, .. } => {
            "refuses us"
        }
        // A browser keeps the cause to itself.
        _ if cfg!(target_arch = "wasm32") => return "can't be reached".into(),
        ConnectError::Dial { .. } => "can't be reached",
        ConnectError::Tls { .. } => "can't be trusted",
        _ => "doesn't answer as a relay does",
    };
    let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    format!("{what} ({})", printable(&cause.chars().take(MAX_CAUSE_CHARS).collect::<String>()))
}
