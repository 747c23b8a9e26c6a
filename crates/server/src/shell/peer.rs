//! One client's connection.

use crate::room::{ClientId, Farewell};
use quinn::{Connection, ConnectionError, Incoming, RecvStream, SendStream};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};
use wingmate_protocol::quic::{FrameError, close, read_frame, write_frame};
use wingmate_protocol::{Hello, Party, Route, Secret, ToClient, ToServer, Version};
use wingmate_sim::codec;

const TIME_TO_SAY_HELLO: Duration = Duration::from_secs(10);
const PING_INTERVAL: Duration = Duration::from_secs(2);
const MAX_MESSAGE_BYTES: usize = 4096;
/// A client with more ordered messages than this waiting is not reading them.
const QUEUED_MESSAGES: usize = 128;

pub enum Notice {
    Admitted(ClientId, Party, Peer),
    Said(ClientId, ToServer),
    Ping(ClientId, Duration),
    Gone { client: ClientId, on_purpose: bool },
}

/// The room's end of a connection. Nothing here waits.
pub struct Peer {
    connection: Connection,
    ordered: mpsc::Sender<ToClient>,
    bulk: watch::Sender<Option<Arc<ToClient>>>,
}

impl Peer {
    pub fn send(&self, route: Route, message: ToClient) {
        match route {
            Route::Datagram => drop(self.connection.send_datagram(codec::encode(&message).into())),
            Route::Bulk => drop(self.bulk.send_replace(Some(Arc::new(message)))),
            Route::Ordered => {
                if self.ordered.try_send(message).is_err() {
                    self.connection.close(close::TOO_SLOW, b"the connection couldn't keep up");
                }
            }
        }
    }

    pub fn close(&self, farewell: &Farewell) {
        match farewell {
            Farewell::Done(why) => self.connection.close(close::DONE, why.as_bytes()),
            Farewell::Refused(why) => self.connection.close(close::REFUSED, why.as_bytes()),
        }
    }
}

pub async fn serve(
    incoming: Incoming,
    client: ClientId,
    secret: Secret,
    notices: mpsc::Sender<Notice>,
) {
    let Ok(Ok(connection)) = timeout(TIME_TO_SAY_HELLO, incoming.into_future()).await else {
        return;
    };
    let greeting = timeout(TIME_TO_SAY_HELLO, greet(&connection, secret)).await;
    let (party, mut send, mut receive) =
        match greeting.unwrap_or(Err("it took too long to say hello".into())) {
            Ok(greeted) => greeted,
            Err(why) => {
                tracing::info!("refused {}: {why}", connection.remote_address());
                return connection.close(close::REFUSED, why.as_bytes());
            }
        };
    let (ordered, ordered_queue) = mpsc::channel(QUEUED_MESSAGES);
    let (bulk, newest_bulk) = watch::channel(None);
    let peer = Peer { connection: connection.clone(), ordered, bulk };
    let _ = notices.send(Notice::Admitted(client, party, peer)).await;

    let ended = tokio::select! {
        biased;
        ended = hear_ordered(&mut receive, client, &notices) => ended,
        ended = hear_datagrams(&connection, client, &notices) => ended,
        ended = send_ordered(&mut send, ordered_queue) => ended,
        ended = send_bulk(&connection, newest_bulk) => ended,
        ended = report_ping(&connection, client, &notices) => ended,
    };
    match ended {
        Err(FrameError::Unreadable(error)) => {
            connection.close(close::REFUSED, format!("a message can't be read: {error}").as_bytes())
        }
        _ if connection.close_reason().is_none() => {
            connection.close(close::TOO_SLOW, b"a stream was cut")
        }
        _ => {}
    }
    let on_purpose =
        matches!(connection.close_reason(), Some(ConnectionError::ApplicationClosed(_)));
    let _ = notices.send(Notice::Gone { client, on_purpose }).await;
}

async fn greet(
    connection: &Connection,
    secret: Secret,
) -> Result<(Party, SendStream, RecvStream), String> {
    let (send, mut receive) = connection.accept_bi().await.map_err(|_| "it hung up")?;
    let garbled = |_| "its greeting can't be read";
    let version: Version =
        read_frame::<_, MAX_MESSAGE_BYTES>(&mut receive).await.map_err(garbled)?;
    if let Some(refusal) = Version::ours().refusal(&version) {
        return Err(refusal);
    }
    let hello: Hello = read_frame::<_, MAX_MESSAGE_BYTES>(&mut receive).await.map_err(garbled)?;
    if hello.secret != secret {
        return Err(
            "the invite's secret is wrong; a server makes a new one each time it starts".into()
        );
    }
    Ok((hello.party, send, receive))
}

async fn hear_ordered(
    stream: &mut RecvStream,
    client: ClientId,
    notices: &mpsc::Sender<Notice>,
) -> Result<(), FrameError> {
    loop {
        let message = read_frame::<_, MAX_MESSAGE_BYTES>(stream).await?;
        let _ = notices.send(Notice::Said(client, message)).await;
    }
}

async fn hear_datagrams(
    connection: &Connection,
    client: ClientId,
    notices: &mpsc::Sender<Notice>,
) -> Result<(), FrameError> {
    while let Ok(datagram) = connection.read_datagram().await {
        let message = codec::decode::<_, MAX_MESSAGE_BYTES>(&datagram)?;
        let _ = notices.send(Notice::Said(client, message)).await;
    }
    Ok(())
}

async fn report_ping(
    connection: &Connection,
    client: ClientId,
    notices: &mpsc::Sender<Notice>,
) -> Result<(), FrameError> {
    while notices.send(Notice::Ping(client, connection.rtt())).await.is_ok() {
        sleep(PING_INTERVAL).await;
    }
    Ok(())
}

async fn send_ordered(
    stream: &mut SendStream,
    mut queue: mpsc::Receiver<ToClient>,
) -> Result<(), FrameError> {
    while let Some(message) = queue.recv().await {
        // Snapshots have priority 0.
        let _ =
            stream.set_priority(if matches!(message, ToClient::ReplayPart(_)) { -1 } else { 1 });
        write_frame(stream, &message).await?;
    }
    Ok(())
}

async fn send_bulk(
    connection: &Connection,
    mut newest: watch::Receiver<Option<Arc<ToClient>>>,
) -> Result<(), FrameError> {
    while newest.changed().await.is_ok() {
        let Some(message) = newest.borrow_and_update().clone() else { continue };
        let Ok(mut stream) = connection.open_uni().await else { break };

        write_frame(&mut stream, &*message).await?;
        let _ = stream.finish();
        let _ = stream.stopped().await; // Until it has arrived, so that they go at the link's speed.
    }
    Ok(())
}
