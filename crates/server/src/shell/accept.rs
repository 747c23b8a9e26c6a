//! Takes connections through their handshakes, within the limits on those.

use super::SharedConnection;
use super::greeting::{self, TIME_TO_SAY_HELLO};
use super::refusal::Refusal;
use super::rooms::Rooms;
use quinn::Endpoint;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;
use wingmate_net::{AnyConnection, Handshake};
use wingmate_protocol::Origin;
use wingmate_room::ClientId;

/// Past this many handshakes, a newcomer must first show that its address is real.
const BUSY_HANDSHAKES: usize = 8;

struct Acceptor<C> {
    rooms: Arc<Rooms<C>>,
    permits: Arc<Semaphore>,
}

/// From the server's own port, whose connections `own` makes the same kind as the `relayed` ones.
pub async fn accept_all<C: SharedConnection>(
    endpoint: Endpoint,
    own: fn(AnyConnection) -> C,
    mut relayed: mpsc::Receiver<Handshake<C>>,
    rooms: Arc<Rooms<C>>,
) {
    let most = rooms.limits.max_handshakes as usize;
    let acceptor = Acceptor { rooms, permits: Arc::new(Semaphore::new(most)) };
    let relayed_permits = Arc::new(Semaphore::new(most));
    for client in (0..).map(ClientId) {
        let incoming = tokio::select! {
            biased;
            incoming = endpoint.accept() => incoming,
            Some(handshake) = relayed.recv() => {
                // Whose key it is shows only after the handshake, so it is counted then.
                match relayed_permits.clone().try_acquire_owned() {
                    Ok(permit) => acceptor.shake_hands(handshake, false, permit, client),
                    Err(_) => acceptor.rooms.services.metrics.count_refusal((Ipv4Addr::UNSPECIFIED, 0).into(), &Refusal::Handshakes),
                }
                continue;
            }
        };
        let Some(incoming) = incoming else { return };
        let (address, is_real) = (incoming.remote_address(), incoming.remote_address_validated());
        if !is_real && most - acceptor.permits.available_permits() >= BUSY_HANDSHAKES.min(most / 2)
        {
            drop(incoming.retry());
        } else if let Some(permit) = acceptor.permit(is_real.then(|| Origin::of(address)), address)
        {
            let handshake =
                async move { AnyConnection::accept(incoming.await.ok()?).await.map(own) };
            acceptor.shake_hands(Box::pin(handshake), is_real, permit, client);
        } else {
            incoming.refuse();
        }
    }
}

impl<C: SharedConnection> Acceptor<C> {
    /// With an `origin`, the handshake is counted against that.
    fn permit(&self, origin: Option<Origin>, address: SocketAddr) -> Option<OwnedSemaphorePermit> {
        let counted = origin.map_or(Ok(()), |origin| self.rooms.limiter.count_handshake(origin));
        let permit = counted
            .and_then(|()| self.permits.clone().try_acquire_owned().or(Err(Refusal::Handshakes)));
        permit.map_err(|refusal| self.rooms.services.metrics.count_refusal(address, &refusal)).ok()
    }

    fn shake_hands(
        &self,
        handshake: Handshake<C>,
        is_counted: bool,
        permit: OwnedSemaphorePermit,
        client: ClientId,
    ) {
        let rooms = self.rooms.clone();
        tokio::spawn(async move {
            if let Ok(Some(connection)) = timeout(TIME_TO_SAY_HELLO, handshake).await {
                greeting::serve(connection, is_counted, permit, client, rooms).await;
            }
        });
    }
}
