//! From a new connection to the room that it has come for.

use super::SharedConnection;
use super::connection_limits::ConnectionSlot;
use super::peer::{self, MAX_MESSAGE_BYTES};
use super::refusal::Refusal;
use super::rooms::Rooms;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};
use wingmate_net::{CloseCode, read_frame, write_frame};
use wingmate_protocol::{Hello, JoinIntent, Secret, ToClient, Version};
use wingmate_room::{Arrival, ClientId};

/// For the handshake, and as long again for the greeting.
pub const TIME_TO_SAY_HELLO: Duration = Duration::from_secs(10);
const LIST_INTERVAL: Duration = Duration::from_secs(2);

/// `is_counted` says whether its handshake has been counted against its address.
pub async fn serve<C: SharedConnection>(
    connection: C,
    is_counted: bool,
    permit: OwnedSemaphorePermit,
    client: ClientId,
    rooms: Arc<Rooms<C>>,
) {
    let greeting = timeout(TIME_TO_SAY_HELLO, greet(&connection, is_counted, &rooms)).await;
    drop(permit);
    let served = async {
        let (slot, Hello { secret, intent, party }, streams) =
            greeting.or(Err(Refusal::Greeting))??;
        let found = match intent {
            JoinIntent::List => rooms.check_server_secret(secret).map(|()| None),
            JoinIntent::Knock => rooms.room_to_knock_at(&connection).map(Some),
            intent => rooms.find_room(secret, intent).await.map(Some),
        };
        if matches!(found, Err(Refusal::WrongSecret)) {
            rooms.limiter.count_wrong_secret(slot.origin);
        }
        match found? {
            Some((inbox, credential)) => {
                rooms.limiter.note_right_secret(slot.origin);
                let arrival = Arrival { party, origin: slot.origin, credential };
                peer::serve(&connection, streams, client, arrival, inbox, &rooms.metrics).await
            }
            None => list_rooms(&connection, streams.0, secret, &rooms).await?,
        }
        Ok(())
    };
    if let Err(refusal) = served.await {
        rooms.metrics.refuse(&connection, refusal);
    }
}

async fn greet<C: SharedConnection>(
    connection: &C,
    is_counted: bool,
    rooms: &Rooms<C>,
) -> Result<(ConnectionSlot, Hello, (C::SendStream, C::RecvStream)), Refusal> {
    let origin = connection.origin();
    let counted = if is_counted { Ok(()) } else { rooms.limiter.count_handshake(origin) };
    let (send, mut receive) = connection.accept_bi().await.or(Err(Refusal::Greeting))?;
    counted?;
    let version =
        read_frame::<Version, MAX_MESSAGE_BYTES>(&mut receive).await.or(Err(Refusal::Greeting))?;
    if let Some(refusal) = Version::ours().refusal(&version) {
        return Err(Refusal::Version(refusal));
    }
    let hello =
        read_frame::<Hello, MAX_MESSAGE_BYTES>(&mut receive).await.or(Err(Refusal::Greeting))?;
    Ok((rooms.limiter.admit(origin)?, hello, (send, receive)))
}

/// Fails once `secret` has been revoked.
async fn list_rooms<C: SharedConnection>(
    connection: &C,
    mut stream: C::SendStream,
    secret: Secret,
    rooms: &Rooms<C>,
) -> Result<(), Refusal> {
    let send = async {
        while write_frame(&mut stream, &ToClient::Rooms(rooms.list())).await.is_ok() {
            sleep(LIST_INTERVAL).await;
            rooms.check_server_secret(secret)?;
        }
        Ok(())
    };
    let longest = rooms.limits.for_a_room().idle.unwrap_or_default().as_duration();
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
