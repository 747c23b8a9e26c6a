//! Reports to Agones, through the REST interface of the sidecar in the same pod.

use crate::options::PublicAddress;
use anyhow::{Context, Result, ensure};
use http_body_util::{BodyExt, Limited};
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use wingmate_protocol::Invite;
use wingmate_server::Standing;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const DEFAULT_PORT: u16 = 9358;
/// The sidecar may start after us.
const PATIENCE: Duration = Duration::from_secs(30);
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
/// Well within the fleet's health period.
const BEAT: Duration = Duration::from_secs(2);
const MAX_ANSWER_BYTES: usize = 1 << 20;

pub struct Sidecar {
    /// Where players reach this pod.
    pub address: PublicAddress,
    rest: Rest,
}

#[derive(Clone, Copy)]
struct Rest(SocketAddr);

impl Sidecar {
    /// Waits until the pod has been given its address.
    pub async fn find() -> Result<Sidecar> {
        let port =
            std::env::var(PORT_VARIABLE).map_or(Ok(DEFAULT_PORT), |text| text.trim().parse());
        let port = port.with_context(|| format!("{PORT_VARIABLE} is not a port"))?;
        let rest = Rest(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port));
        let address = insist(async || address_of(&rest.game_server().await?["status"])).await;
        let address =
            address.with_context(|| format!("--agones needs the Agones sidecar, at {}", rest.0))?;
        Ok(Sidecar { address, rest })
    }

    /// From then on it reports health and the count of rooms, until the program ends.
    pub async fn report_ready(
        &self,
        invite: &Invite,
        max_rooms: u32,
        standing: watch::Receiver<Standing>,
    ) -> Result<()> {
        let (rest, invite) = (self.rest, invite.reveal());
        tokio::spawn(rest.report_health());
        tokio::spawn(rest.report_rooms(max_rooms, standing));
        let annotation = json!({ "key": "invite", "value": invite });
        insist(async || rest.call(Method::PUT, "/metadata/annotation", &annotation).await).await?;
        // The sidecar writes annotations in its own time, and an allocation must find this one.
        insist(async || {
            let is_there = rest.game_server().await?["object_meta"]["annotations"]["agones.dev/sdk-invite"] == invite;
            is_there.then_some(()).context("Agones has not stored the invite")
        })
        .await?;
        insist(async || rest.call(Method::POST, "/ready", &json!({})).await).await?;
        tracing::info!("ready; the invite is in the annotation agones.dev/sdk-invite");
        Ok(())
    }

    /// Ready when the server has been allocated, and has then had no room and no new allocation for
    /// this long. Agones never takes an allocated server back by itself.
    pub async fn until_unwanted(
        &self,
        seconds: u32,
        standing: watch::Receiver<Standing>,
    ) -> Option<()> {
        let (mut wanted_at, mut last_allocation) = (Instant::now(), Value::Null);
        while wanted_at.elapsed() < Duration::from_secs(seconds.into()) {
            sleep(BEAT).await;
            let mut server = self.rest.game_server().await.unwrap_or_default();
            let is_allocated = server["status"]["state"] == "Allocated";
            let allocation = server
                .pointer_mut("/object_meta/annotations/agones.dev~1last-allocated")
                .map(Value::take)
                .unwrap_or_default();
            if !is_allocated || standing.borrow().rooms > 0 || allocation != last_allocation {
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
    let host = status["address"].as_str().filter(|host| Invite::can_name(host));
    let (host, port) = host.zip(port).context("the GameServer has no address and port")?;
    Ok(PublicAddress { host: host.into(), port: Some(port) })
}

async fn insist<T>(attempt: impl AsyncFn() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match attempt().await {
            Err(_) if started.elapsed() < PATIENCE => sleep(Duration::from_millis(250)).await,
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

impl Rest {
    async fn report_health(self) {
        let mut has_failed = false;
        loop {
            note_failure(self.call(Method::POST, "/health", &json!({})).await, &mut has_failed);
            sleep(BEAT).await;
        }
    }

    /// A server that is stopping says that it is full, so that no allocation picks it.
    async fn report_rooms(self, capacity: u32, mut standing: watch::Receiver<Standing>) {
        let mut has_failed = false;
        loop {
            let Standing { rooms, is_stopping } = *standing.borrow_and_update();
            // A request may set only one of them, and the count must never be over the capacity.
            let changes = match is_stopping {
                false => [("capacity", capacity as usize), ("count", rooms)],
                true => [("count", rooms), ("capacity", rooms)],
            };
            let report = async {
                for (field, number) in changes {
                    // In protobuf's JSON a 64-bit number is a string.
                    self.call(
                        Method::PATCH,
                        "/v1beta1/counters/rooms",
                        &json!({ field: number.to_string() }),
                    )
                    .await?;
                }
                Ok(())
            };
            note_failure(report.await, &mut has_failed);
            if has_failed {
                sleep(BEAT).await;
            } else if standing.changed().await.is_err() {
                return;
            }
        }
    }

    async fn game_server(self) -> Result<Value> {
        self.call(Method::GET, "/gameserver", &Value::Null).await
    }

    /// An error never quotes the answer, which may hold the invite.
    async fn call(self, method: Method, path: &str, body: &Value) -> Result<Value> {
        let exchange = async {
            let stream = TokioIo::new(TcpStream::connect(self.0).await?);
            let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
            tokio::spawn(connection);
            let request =
                Request::builder().method(&method).uri(path).header(HOST, self.0.to_string());
            let body = if body.is_null() { String::new() } else { body.to_string() };
            let response = sender
                .send_request(request.header(CONTENT_TYPE, "application/json").body(body)?)
                .await?;
            ensure!(response.status().is_success(), "it answered {}", response.status());
            let bytes = Limited::new(response.into_body(), MAX_ANSWER_BYTES)
                .collect()
                .await
                .map_err(anyhow::Error::from_boxed)?;
            Ok(serde_json::from_slice(&bytes.to_bytes()).unwrap_or_default())
        };
        let outcome = timeout(TIME_TO_ANSWER, exchange).await.context("it didn't answer").flatten();
        outcome.with_context(|| format!("{method} {path} to the Agones sidecar failed"))
    }
}
