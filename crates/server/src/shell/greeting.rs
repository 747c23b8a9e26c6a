//! From a new connection to the room that it has come for.

use super::SharedConnection;
use super::gate::{Ticket, origin_of};
use super::hall::Hall;
use super::peer::{self, MAX_MESSAGE_BYTES};
use super::refusal::Refusal;
use crate::room::{Arrival, ClientId};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};
use wingmate_net::{CloseCode, read_frame, write_frame};
use wingmate_protocol::{Hello, JoinIntent, Secret, ToClient, Version};

/// For the handshake, and as long again for the greeting.
pub const TIME_TO_SAY_HELLO: Duration = Duration::from_secs(10);
const LIST_INTERVAL: Duration = Duration::from_secs(2);

/// `is_counted` says whether its handshake has been counted against its address.
pub async fn serve<C: SharedConnection>(
    connection: C,
    is_counted: bool,
    permit: OwnedSemaphorePermit,
    client: ClientId,
    hall: Arc<Hall<C>>,
) {
    let greeting = timeout(TIME_TO_SAY_HELLO, greet(&connection, is_counted, &hall)).await;
    drop(permit);
    let served = async {
        let (ticket, Hello { secret, intent, party }, streams) =
            greeting.or(Err(Refusal::Greeting))??;
        let found = match intent {
            JoinIntent::List => hall.check_servers(secret).map(|()| None),
            intent => hall.find_room(secret, intent).await.map(Some),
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

async fn greet<C: SharedConnection>(
    connection: &C,
    is_counted: bool,
    hall: &Hall<C>,
) -> Result<(Ticket, Hello, (C::SendStream, C::RecvStream)), Refusal> {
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
async fn list_rooms<C: SharedConnection>(
    connection: &C,
    mut stream: C::SendStream,
    secret: Secret,
    hall: &Hall<C>,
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
            connection.close(CloseCode::Done, "the list was idle for too long");
        }
    }
    Ok(())
}
