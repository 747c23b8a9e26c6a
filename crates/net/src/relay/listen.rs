//! Keeps a host at a relay, and passes on the guests who come through it.

use super::endpoint::{self, ALPN, url_of};
use super::{RelayConnection, probe};
use crate::connection::Handshake;
use crate::transport_settings::Receiving;
use iroh::endpoint::RelayStatus;
use iroh::{Endpoint, NetReportConfig, RelayMap, RelayUrl, Watcher};
use std::io;
use std::net::IpAddr;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use wingmate_protocol::{RelayChoice, RelayRoute};

/// A shorter break isn't worth telling.
const PROBE_AFTER: Duration = Duration::from_secs(1);
/// Where UDP is blocked, iroh takes some seconds to choose a relay that works.
const TIME_TO_CHOOSE: Duration = Duration::from_secs(10);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

/// Until `stop` is ready. `report` is told of the route whenever the relay comes up, and of the
/// reason whenever it goes down. With an `ip` that isn't a wildcard, only that is listened on.
pub async fn listen(
    choice: &RelayChoice,
    ip: IpAddr,
    take: impl Fn(Handshake<RelayConnection>),
    report: impl Fn(Result<RelayRoute, String>),
    stop: impl Future<Output = ()>,
) {
    let fail = |fault: String| report(Err(format!("{choice} {fault}")));
    let (endpoint, relays) = match bind(choice, ip).await {
        Ok(bound) => bound,
        Err(error) => {
            fail(format!("can't be used ({error})"));
            return stop.await;
        }
    };
    let accept = async {
        while let Some(incoming) = endpoint.accept().await {
            take(Box::pin(async { Some(incoming.await.ok()?.into()) }));
        }
    };
    let follow = async {
        let mut relays = relays;
        loop {
            let complain = async {
                fail(fault_of_all(&relays, &endpoint).await);
                std::future::pending().await
            };
            let home = tokio::select! {
                home = when(&endpoint, |home| home) => home,
                never = complain => never,
            };
            // An invite names one relay, so the host mustn't move to a nearer one.
            for other in relays.iter().filter(|&url| *url != home) {
                endpoint.remove_relay(other).await;
            }
            let key = *endpoint.id().as_bytes();
            report(
                home.as_str().parse().map(|relay| RelayRoute { relay, key }).map_err(String::from),
            );
            relays = vec![home];
            when(&endpoint, |home| home.is_none().then_some(())).await;
        }
    };
    tokio::select! {
        () = accept => {}
        () = follow => {}
        () = stop => {}
    }
    let _ = timeout(TIME_TO_CLOSE, endpoint.close()).await;
}

async fn bind(choice: &RelayChoice, ip: IpAddr) -> io::Result<(Endpoint, Vec<RelayUrl>)> {
    let relays: RelayMap = match choice {
        RelayChoice::Public => iroh::defaults::prod::default_relay_map(),
        RelayChoice::Own(relay) => url_of(relay)?.into(),
    };
    // Where UDP is blocked, only these find a relay.
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    let (urls, only_on) = (relays.urls(), Some(ip).filter(|ip| !ip.is_unspecified()));
    let builder = endpoint::builder(relays, Receiving::SERVER, only_on)?;
    let bound = builder.net_report_config(probes).alpns(vec![ALPN.into()]).bind().await;
    Ok((bound.map_err(io::Error::other)?, urls))
}

/// Waits until `test` gives something for the relay that the endpoint is connected to, if any.
async fn when<T>(endpoint: &Endpoint, test: impl Fn(Option<RelayUrl>) -> Option<T>) -> T {
    let mut statuses = endpoint.home_relay_status();
    loop {
        let home = statuses.get().into_iter().find(RelayStatus::is_connected);
        if let Some(found) = test(home.map(|status| status.url().clone())) {
            return found;
        } else if statuses.updated().await.is_err() {
            return std::future::pending().await;
        }
    }
}

async fn fault_of_all(relays: &[RelayUrl], endpoint: &Endpoint) -> String {
    sleep(PROBE_AFTER).await;
    let probe = |url: &RelayUrl| {
        let (url, endpoint) = (url.clone(), endpoint.clone());
        async move { probe::fault_of(url, &endpoint).await }
    };
    let faults = relays.iter().map(probe).collect::<JoinSet<_>>().join_all().await;
    match faults.into_iter().collect::<Option<Vec<String>>>().and_then(|mut all| all.pop()) {
        Some(fault) => fault,
        None => {
            sleep(TIME_TO_CHOOSE).await;
            probe::SILENT.into()
        }
    }
}
