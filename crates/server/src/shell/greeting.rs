//! From a new connection to the room that it has come for.

use super::gate::{Ticket, origin_of};
use super::hall::Hall;
use super::peer::{self, MAX_MESSAGE_BYTES};
use super::refusal::Refusal;
use crate::room::{Arrival, ClientId};
use quinn::{Connection, Endpoint, Incoming, RecvStream, SendStream};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use wingmate_protocol::quic::{close, read_frame, write_frame};
use wingmate_protocol::{Errand, Hello, Secret, ToClient, Version};

/// For the handshake, and as long again for the greeting.
const TIME_TO_SAY_HELLO: Duration = Duration::from_secs(10);
/// Past this many handshakes, a newcomer must first show that its address is real.
const BUSY_HANDSHAKES: usize = 8;
const LIST_INTERVAL: Duration = Duration::from_secs(2);

pub async fn accept(endpoint: Endpoint, hall: Arc<Hall>) {
    let most = hall.limits.max_handshakes as usize;
    let turns = Arc::new(Semaphore::new(most));
    for client in (0..).map(ClientId) {
        let Some(incoming) = endpoint.accept().await else { return };
        let (address, is_real) = (incoming.remote_address(), incoming.remote_address_validated());
        if !is_real && most - turns.available_permits() >= BUSY_HANDSHAKES.min(most / 2) {
            drop(incoming.retry());
            continue;
        }
        let counted = if is_real { hall.gate.count_handshake(origin_of(address)) } else { Ok(()) };
        match counted.and_then(|()| turns.clone().try_acquire_owned().or(Err(Refusal::Handshakes)))
        {
            Ok(turn) => drop(tokio::spawn(receive(incoming, turn, client, hall.clone()))),
            Err(refusal) => {
                hall.metrics.count_refusal(address, &refusal);
                incoming.refuse();
            }
        }
    }
}

async fn receive(
    incoming: Incoming,
    turn: OwnedSemaphorePermit,
    client: ClientId,
    hall: Arc<Hall>,
) {
    let is_counted = incoming.remote_address_validated();
    let Ok(Ok(connection)) = timeout(TIME_TO_SAY_HELLO, incoming.into_future()).await else {
        return;
    };
    let greeting = timeout(TIME_TO_SAY_HELLO, greet(&connection, is_counted, &hall)).await;
    drop(turn);
    let served = async {
        let (ticket, Hello { secret, errand, party }, streams) =
            greeting.or(Err(Refusal::Greeting))??;
        let found = match errand {
            Errand::List => hall.check_servers(secret).map(|()| None),
            errand => hall.find_room(secret, errand).await.map(Some),
        };
        if matches!(found, Err(Refusal::WrongSecret)) {
            hall.gate.count_wrong_secret(ticket.origin);
        }
        match found? {
            Some((mailbox, pass)) => {
                let arrival = Arrival { party, address: ticket.origin, pass };
                peer::serve(&connection, streams, client, arrival, mailbox, &hall.metrics).await
            }
            None => list_rooms(&connection, streams.0, secret, &hall).await?,
        }
        Ok(())
    };
    if let Err(refusal) = served.await {
        hall.metrics.refuse(&connection, refusal);
    }
}

async fn greet(
    connection: &Connection,
    is_counted: bool,
    hall: &Hall,
) -> Result<(Ticket, Hello, (SendStream, RecvStream)), Refusal> {
    let origin = origin_of(connection.remote_address());
    let counted = if is_counted { Ok(()) } else { hall.gate.count_handshake(origin) };
    let (send, mut receive) = connection.accept_bi().await.or(Err(Refusal::Greeting))?;
    counted?;
    let version =
        read_frame::<Version, MAX_MESSAGE_BYTES>(&mut receive).await.or(Err(Refusal::Greeting))?;
    if let Some(refusal) = Version::ours().refusal(&version) {
        return Err(Refusal::Version(refusal));
    }
    let hello =
        read_frame::<Hello, MAX_MESSAGE_BYTES>(&mut receive).await.or(Err(Refusal::Greeting))?;
    Ok((hall.gate.admit(origin)?, hello, (send, receive)))
}

/// Fails once `secret` has been revoked.
async fn list_rooms(
    connection: &Connection,
    mut stream: SendStream,
    secret: Secret,
    hall: &Hall,
) -> Result<(), Refusal> {
    let send = async {
        while write_frame(&mut stream, &ToClient::Rooms(hall.list())).await.is_ok() {
            sleep(LIST_INTERVAL).await;
            hall.check_servers(secret)?;
        }
        Ok(())
    };
    let longest = hall.limits.for_a_room().idle.unwrap_or_default().as_duration();
    tokio::select! {
        biased;
        _ = connection.closed() => {}
        sent = timeout(longest, send) => {
            sent.unwrap_or(Ok(()))?;
            connection.close(close::DONE, b"the list was idle for too long");
        }
    }
    Ok(())
}
