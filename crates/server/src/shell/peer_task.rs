//! Carries messages between one client's connection and its room.

use super::SharedConnection;
use super::metrics::Metrics;
use super::peer::{LatestBulk, Peer, ask_to_redial};
use super::refusal::Refusal;
use super::room_inbox::{Queued, RoomInbox};
use super::throttle::Throttle;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};
use wingmate_net::{Closed, FrameError, SendStream, StreamPacer, read_frame};
use wingmate_protocol::{Time, ToClient, ToServer, Traffic};
use wingmate_room::{Arrival, ClientId, Event, Rate, RateLimiter};
use wingmate_sim::codec;

pub const MAX_MESSAGE_BYTES: usize = 4096;
/// A client sends 60 a second at most, and an outage may save up eight seconds of them.
const DATAGRAM_RATE: Rate = Rate { interval: Time::millis(5), burst: 1000 };
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// As often as a client graphs it.
const TRAFFIC_INTERVAL: Duration = Duration::from_millis(250);

pub async fn serve<C: SharedConnection>(
    connection: &C,
    (mut send, mut receive): (C::SendStream, C::RecvStream),
    client: ClientId,
    arrival: Arrival,
    inbox: Arc<RoomInbox<C>>,
    metrics: &Arc<Metrics>,
    on_welcome: impl Fn(),
) {
    let (peer, ordered_queue, bulk) = Peer::new(connection.clone(), metrics.clone());
    if !inbox.post(Queued::Arrived(Box::new((client, arrival, peer)))) {
        return ask_to_redial(connection);
    }
    // A task of their own, so that each of them doesn't poll all the rest.
    let datagrams = tokio::spawn(read_datagrams(connection.clone(), client, inbox.clone()));
    let pacer = StreamPacer::new(connection);
    let refusal = tokio::select! {
        biased;
        error = read_ordered(&mut receive, client, &inbox) => match error {
            FrameError::Unreadable(error) => Refusal::Unreadable(error),
            FrameError::Cut(_) => Refusal::TooSlow,
        },
        refusal = datagrams => refusal.unwrap_or(Refusal::TooSlow),
        _ = send_ordered(&pacer, &mut send, ordered_queue, on_welcome) => Refusal::TooSlow,
        _ = send_bulk(connection, &pacer, &bulk) => Refusal::TooSlow,
        () = report_ping(connection, client, &inbox, metrics) => Refusal::TooSlow,
        () = tell_traffic(connection), if connection.is_to_a_browser() => Refusal::TooSlow,
    };
    let is_open = connection.close_reason().is_none();
    if is_open && connection.is_to_a_browser() && matches!(refusal, Refusal::TooSlow) {
        // A browser cuts its streams a moment before it says why, and never says if its page has gone.
        let _ = timeout(Duration::from_secs(1), connection.closed()).await;
        ask_to_redial(connection);
    }
    // It does nothing if the connection has ended already, as most have.
    metrics.refuse(connection, refusal);
    let on_purpose = matches!(connection.close_reason(), Some(Closed::ByPeer(..)));
    inbox.post(Queued::Event(Event::Left { client, on_purpose }));
}

async fn read_ordered<C: SharedConnection>(
    stream: &mut C::RecvStream,
    client: ClientId,
    inbox: &RoomInbox<C>,
) -> FrameError {
    let mut throttle = Throttle::new();
    loop {
        let message = match read_frame::<_, MAX_MESSAGE_BYTES>(stream).await {
            Ok(message) => message,
            Err(error) => return error,
        };
        throttle.wait_to_ask(&message).await;
        inbox.post(Queued::Event(Event::Message(client, message)));
    }
}

async fn read_datagrams<C: SharedConnection>(
    connection: C,
    client: ClientId,
    inbox: Arc<RoomInbox<C>>,
) -> Refusal {
    let (origin, mut limiter) = (Instant::now(), RateLimiter::default());
    while let Ok(datagram) = connection.read_datagram().await {
        if !limiter.spend(origin.elapsed().into(), DATAGRAM_RATE) {
            return Refusal::TooFast;
        }
        match codec::decode::<ToServer, MAX_MESSAGE_BYTES>(&datagram) {
            Ok(message @ ToServer::Inputs(_)) => {
                _ = inbox.post(Queued::Event(Event::Message(client, message)))
            }
            Ok(_) => {} // Requests are heard only on the stream, where they wait their turn.
            Err(error) => return Refusal::Unreadable(error),
        }
    }
    Refusal::TooSlow
}

async fn report_ping<C: SharedConnection>(
    connection: &C,
    client: ClientId,
    inbox: &RoomInbox<C>,
    metrics: &Metrics,
) {
    let mut counted = [[0; 2]; 3];
    loop {
        let stats = connection.stats();
        let (round_trip, is_relayed) = (stats.round_trip.into(), stats.is_relayed);
        inbox.post(Queued::Event(Event::Ping { client, round_trip, is_relayed }));
        let totals = [
            (&metrics.packets, [stats.received.udp_packets, stats.sent.udp_packets]),
            (&metrics.bytes, [stats.received.udp_bytes, stats.sent.udp_bytes]),
            (&metrics.datagrams, [stats.received.datagrams, stats.sent.datagrams]),
        ];
        for ((counters, totals), before) in totals.into_iter().zip(&mut counted) {
            (0..2).for_each(|way| counters[way].inc_by(totals[way].saturating_sub(before[way])));
            *before = totals;
        }
        sleep(PING_INTERVAL).await;
    }
}

async fn tell_traffic<C: SharedConnection>(connection: &C) {
    loop {
        let ours = connection.traffic();
        let theirs =
            Traffic { bytes_sent: ours.bytes_received, bytes_received: ours.bytes_sent, ..ours };
        connection.send_datagram(codec::encode(&ToClient::Traffic(theirs)));
        sleep(TRAFFIC_INTERVAL).await;
    }
}

async fn send_ordered<C: SharedConnection>(
    pacer: &StreamPacer<C>,
    stream: &mut C::SendStream,
    mut queue: mpsc::Receiver<Box<ToClient>>,
    on_welcome: impl Fn(),
) -> Result<(), FrameError> {
    while let Some(message) = queue.recv().await {
        if let ToClient::Welcome(_) = *message {
            on_welcome();
        }
        // Snapshots have priority 0.
        stream.set_priority(if matches!(*message, ToClient::ReplayPart(_)) { -1 } else { 1 });
        pacer.write_frame(stream, &message).await?;
    }
    Ok(())
}

async fn send_bulk<C: SharedConnection>(
    connection: &C,
    pacer: &StreamPacer<C>,
    newest: &LatestBulk,
) -> Result<(), FrameError> {
    loop {
        let message = newest.next().await;
        let mut stream = connection.open_uni().await.map_err(std::io::Error::other)?;
        pacer.write_frame(&mut stream, &message).await?;
        drop(message);
        stream.finish().await; // Until it has arrived, so that they go at the link's speed.
    }
}
