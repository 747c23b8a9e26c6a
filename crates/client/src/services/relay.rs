//! Keeps a hosted room at the relay that its host wants, if any.

use std::net::IpAddr;
use std::sync::mpsc::Sender;
use tokio::sync::{mpsc, watch};
use wingmate_net::relay::{self, RelayConnection};
use wingmate_net::{AnyConnection, Either, Handshake};
use wingmate_protocol::RelayChoice;
use wingmate_view::RELAY_NOTICE;
use wingmate_view::platform::RelayState;

pub type GuestConnection = Either<AnyConnection, RelayConnection>;

/// Until `wanted` has no sender.
pub async fn follow(
    mut wanted: watch::Receiver<Option<RelayChoice>>,
    ip: IpAddr,
    guests: mpsc::Sender<Handshake<GuestConnection>>,
    states: Sender<RelayState>,
) {
    let (mut is_wanted, tell) = (true, |state| drop(states.send(state)));
    while is_wanted {
        let choice = wanted.borrow_and_update().clone();
        let change = async { is_wanted = wanted.changed().await.is_ok() };
        let Some(choice) = choice else {
            tell(RelayState::Off);
            change.await;
            continue;
        };
        tracing::info!("inviting through {choice}. {RELAY_NOTICE}");
        tell(RelayState::Connecting);
        let take = |handshake: Handshake<RelayConnection>| {
            let _ = guests.try_send(Box::pin(async { handshake.await.map(Either::Right) }));
        };
        let report =
            |route: Result<_, _>| tell(route.map_or_else(RelayState::Down, RelayState::Up));
        relay::listen(&choice, ip, take, report, change).await;
    }
}
