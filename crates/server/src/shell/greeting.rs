//! From a new connection to the room that it has come for.

use super::SharedConnection;
use super::board_access::BoardAccess;
use super::connection_limits::ConnectionSlot;
use super::peer_task::{self, MAX_MESSAGE_BYTES};
use super::refusal::Refusal;
use super::room_inbox::RoomInbox;
use super::rooms::Rooms;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};
use wingmate_net::{CloseCode, read_frame, write_frame};
use wingmate_protocol::{Fingerprint, Hello, JoinIntent, Party, Secret, ToClient, Version};
use wingmate_room::{Arrival, ClientId, Credential};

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
        let found = find(&connection, secret, intent, &party, &rooms).await;
        if let Err(Refusal::WrongSecret | Refusal::NotOfTheFleet) = found {
            rooms.limiter.count_wrong_secret(slot.origin);
        }
        match found? {
            Destination::Room(inbox, credential) => {
                let arrival = Arrival { party, origin: slot.origin, credential };
                let on_welcome = || rooms.limiter.note_admitted(slot.origin);
                let metrics = &rooms.services.metrics;
                peer_task::serve(&connection, streams, client, arrival, inbox, metrics, on_welcome)
                    .await
            }
            Destination::List => list_rooms(&connection, streams.0, secret, &rooms).await?,
            Destination::Boards(boards) => boards.serve_player(&connection, streams).await,
            Destination::HandOver(boards, server) => {
                drop(slot); // They are trusted, and a whole fleet may come from one address.
                boards.serve_fleet::<C>(streams, secret, server).await?
            }
        }
        Ok(())
    };
    if let Err(refusal) = served.await {
        rooms.services.metrics.refuse(&connection, refusal);
    }
}

enum Destination<C> {
    Room(Arc<RoomInbox<C>>, Credential),
    List,
    Boards(BoardAccess),
    /// From the server that has this key.
    HandOver(BoardAccess, Fingerprint),
}

async fn find<C: SharedConnection>(
    connection: &C,
    secret: Secret,
    intent: JoinIntent,
    party: &Party,
    rooms: &Arc<Rooms<C>>,
) -> Result<Destination<C>, Refusal> {
    if !rooms.identities.accept(party) {
        return Err(Refusal::KeyProof);
    }
    let boards = rooms.services.boards.clone().ok_or(Refusal::NoBoards);
    let (inbox, credential) = match intent {
        JoinIntent::List => return rooms.check_server_secret(secret).map(|()| Destination::List),
        JoinIntent::Boards => {
            return rooms.check_server_secret(secret).and(boards).map(Destination::Boards);
        }
        JoinIntent::HandOver => {
            let (boards, proof) = (boards?, party.proof.ok_or(Refusal::KeyProof)?);
            boards.check_fleet_secret(secret).await?;
            return Ok(Destination::HandOver(boards, proof.key.fingerprint()));
        }
        JoinIntent::Knock => rooms.room_to_knock_at(connection)?,
        intent => rooms.find_room(secret, intent).await?,
    };
    Ok(Destination::Room(inbox, credential))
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
