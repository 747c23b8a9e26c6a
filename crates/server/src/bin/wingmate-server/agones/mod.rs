//! Reports to Agones, through the REST interface of the sidecar in the same pod.

mod rest;
mod room_counter;

use anyhow::{Context, Result, ensure};
use hyper::Method;
use rest::Rest;
use room_counter::RoomCounter;
use serde_json::{Value, json};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use wingmate_protocol::{Invite, Secret, is_host};
use wingmate_server::{PublicAddress, Server, ServerStatus};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const DEFAULT_PORT: u16 = 9358;
/// The sidecar may start after us.
const RETRY_FOR: Duration = Duration::from_secs(30);
/// Well within the fleet's health period.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub struct Sidecar {
    /// Where players reach this pod.
    pub address: PublicAddress,
    rest: Rest,
}

impl Sidecar {
    /// Waits until the pod has been given its address.
    pub async fn find() -> Result<Sidecar> {
        let port =
            std::env::var(PORT_VARIABLE).map_or(Ok(DEFAULT_PORT), |text| text.trim().parse());
        let port = port.with_context(|| format!("{PORT_VARIABLE} is not a port"))?;
        let rest = Rest(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port));
        let address = retry(async || address_of(&rest.game_server().await?["status"])).await;
        let address =
            address.with_context(|| format!("--agones needs the Agones sidecar, at {}", rest.0))?;
        Ok(Sidecar { address, rest })
    }

    /// From then on it reports health and the count of rooms, until the program ends.
    pub async fn report_ready(
        &self,
        invite: Invite,
        max_rooms: u32,
        server: &Server,
    ) -> Result<()> {
        let rest = self.rest;
        tokio::spawn(report_health(rest));
        report_rooms(RoomCounter::new(rest, max_rooms), server.status()).await;
        store_invite(rest, &invite).await?;
        tokio::spawn(keep_invite_up_to_date(rest, invite, server.secret()));
        retry(async || rest.call(Method::POST, "/ready", &json!({})).await).await?;
        tracing::info!("ready; the invite is in the annotation agones.dev/sdk-invite");
        Ok(())
    }

    /// Ready when the server has been allocated, and has then had no room, no run to hand in and no
    /// new allocation for this long. Agones never takes an allocated server back by itself.
    pub async fn until_unwanted(
        &self,
        seconds: u32,
        status: watch::Receiver<ServerStatus>,
    ) -> Option<()> {
        let (mut wanted_at, mut last_allocation) = (Instant::now(), Value::Null);
        while wanted_at.elapsed() < Duration::from_secs(seconds.into()) {
            sleep(POLL_INTERVAL).await;
            let mut server = self.rest.game_server().await.unwrap_or_default();
            let is_allocated = server["status"]["state"] == "Allocated";
            let allocation = server
                .pointer_mut("/object_meta/annotations/agones.dev~1last-allocated")
                .map(Value::take)
                .unwrap_or_default();
            let ServerStatus { rooms, unjudged_runs, .. } = *status.borrow();
            if !is_allocated || rooms > 0 || unjudged_runs > 0 || allocation != last_allocation {
                (wanted_at, last_allocation) = (Instant::now(), allocation);
            }
        }
        tracing::info!("nobody has used this server since it was last allocated");
        Some(())
    }

    pub async fn report_shutdown(&self) {
        if let Err(error) = self.rest.call(Method::POST, "/shutdown", &json!({})).await {
            tracing::warn!("{error:#}");
        }
    }
}

/// Of the port named `game`, or else the first.
fn address_of(status: &Value) -> Result<PublicAddress> {
    let ports = status["ports"].as_array().map_or(&[][..], Vec::as_slice);
    let port = ports.iter().find(|port| port["name"] == "game").or(ports.first());
    let port =
        port.and_then(|port| port["port"].as_u64()?.try_into().ok()).filter(|&port| port != 0);
    let host = status["address"].as_str().filter(|host| is_host(host));
    let (host, port) = host.zip(port).context("the GameServer has no address and port")?;
    Ok(PublicAddress { host: host.into(), port: Some(port) })
}

async fn retry<T, F: Future<Output = Result<T>>>(attempt: impl Fn() -> F) -> Result<T> {
    let started = Instant::now();
    loop {
        match attempt().await {
            Err(_) if started.elapsed() < RETRY_FOR => sleep(Duration::from_millis(250)).await,
            outcome => return outcome,
        }
    }
}

/// Logs a failure only if the attempt before it was not one too.
fn note_failure<T>(outcome: Result<T>, has_failed: &mut bool) {
    if let (false, Err(error)) = (std::mem::replace(has_failed, outcome.is_err()), outcome) {
        tracing::warn!("{error:#}");
    }
}

async fn report_health(rest: Rest) {
    let mut has_failed = false;
    loop {
        note_failure(rest.call(Method::POST, "/health", &json!({})).await, &mut has_failed);
        sleep(POLL_INTERVAL).await;
    }
}

/// Returns once the counter has been set for the first time, or that has failed.
async fn report_rooms(mut counter: RoomCounter, mut status: watch::Receiver<ServerStatus>) {
    let (mut has_failed, first) = (false, *status.borrow_and_update());
    note_failure(counter.update(first).await, &mut has_failed);
    tokio::spawn(async move {
        // An allocation changes the counter too, so it is polled.
        while !matches!(timeout(POLL_INTERVAL, status.changed()).await, Ok(Err(_))) {
            let latest = *status.borrow_and_update();
            note_failure(counter.update(latest).await, &mut has_failed);
        }
    });
}

async fn store_invite(rest: Rest, invite: &Invite) -> Result<()> {
    let invite = invite.reveal();
    let annotation = json!({ "key": "invite", "value": invite });
    retry(async || rest.call(Method::PUT, "/metadata/annotation", &annotation).await).await?;
    // The sidecar writes annotations in its own time, and an allocation must find this one.
    retry(async || {
        let annotations = &rest.game_server().await?["object_meta"]["annotations"];
        ensure!(annotations["agones.dev/sdk-invite"] == invite, "Agones has not stored the invite");
        Ok(())
    })
    .await
}

/// Another server of the same data folder may replace the secret.
async fn keep_invite_up_to_date(
    rest: Rest,
    mut invite: Invite,
    mut secret: watch::Receiver<Secret>,
) {
    while secret.changed().await.is_ok() {
        invite.secret = *secret.borrow();
        if let Err(error) = store_invite(rest, &invite).await {
            tracing::error!("{error:#}, so allocations give an invite that is revoked");
        }
    }
}
