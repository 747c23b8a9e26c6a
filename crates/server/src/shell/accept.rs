//! Takes QUIC and WebTransport connections through their handshakes, within the limits on those.

use super::connection_limits::origin_of;
use super::greeting::{self, TIME_TO_SAY_HELLO};
use super::refusal::Refusal;
use super::rooms::Rooms;
use quinn::{Endpoint, Incoming};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use wingmate_net::AnyConnection;
use wingmate_room::ClientId;

/// Past this many handshakes, a newcomer must first show that its address is real.
const BUSY_HANDSHAKES: usize = 8;

pub async fn accept_quic(endpoint: Endpoint, rooms: Arc<Rooms<AnyConnection>>) {
    let most = rooms.limits.max_handshakes as usize;
    let permits = Arc::new(Semaphore::new(most));
    for client in (0..).map(ClientId) {
        let Some(incoming) = endpoint.accept().await else { return };
        let (address, is_real) = (incoming.remote_address(), incoming.remote_address_validated());
        if !is_real && most - permits.available_permits() >= BUSY_HANDSHAKES.min(most / 2) {
            drop(incoming.retry());
            continue;
        }
        let counted =
            if is_real { rooms.limiter.count_handshake(origin_of(address)) } else { Ok(()) };
        match counted
            .and_then(|()| permits.clone().try_acquire_owned().or(Err(Refusal::Handshakes)))
        {
            Ok(permit) => drop(tokio::spawn(shake_hands(incoming, permit, client, rooms.clone()))),
            Err(refusal) => {
                rooms.metrics.count_refusal(address, &refusal);
                incoming.refuse();
            }
        }
    }
}

async fn shake_hands(
    incoming: Incoming,
    permit: OwnedSemaphorePermit,
    client: ClientId,
    rooms: Arc<Rooms<AnyConnection>>,
) {
    let is_counted = incoming.remote_address_validated();
    let accepted = async { AnyConnection::accept(incoming.await.ok()?).await };
    let Ok(Some(connection)) = timeout(TIME_TO_SAY_HELLO, accepted).await else { return };
    greeting::serve(connection, is_counted, permit, client, rooms).await;
}
