//! Dials an invite's address with quinn, and its relay too if that doesn't answer at once.

use super::{RelayConnection, RelayDialer};
use crate::connection::Dialer;
use crate::either::Either;
use crate::quic::{QuicConnection, QuicDialer, Udp};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{sleep, timeout};
use wingmate_protocol::{Invite, LinkError};

/// A host who answers within this is reached with no word to the relay.
const HEAD_START: Duration = Duration::from_millis(200);
/// For the address, once the relay has failed.
const LAST_CHANCE: Duration = Duration::from_secs(1);

pub type RacedConnection = Either<QuicConnection, RelayConnection>;

pub struct RacingDialer {
    direct: QuicDialer,
    relayed: RelayDialer,
}

impl Default for RacingDialer {
    fn default() -> RacingDialer {
        RacingDialer { direct: QuicDialer::new(Arc::new(Udp)), relayed: RelayDialer::default() }
    }
}

impl RacingDialer {
    async fn race(&mut self, invite: &Invite) -> Result<RacedConnection, LinkError> {
        let mut direct = pin!(self.direct.dial(invite));
        let mut relayed = pin!(async {
            sleep(HEAD_START).await;
            self.relayed.dial(invite).await
        });
        // The address may be one on the host's own network, and so a stranger's on ours. What
        // went wrong there says nothing, then.
        tokio::select! {
            dialled = &mut direct => match dialled {
                Ok(connection) => Ok(Either::Left(connection)),
                Err(_) => relayed.await.map(Either::Right),
            },
            dialled = &mut relayed => match dialled {
                Ok(connection) => Ok(Either::Right(connection)),
                Err(error) => timeout(LAST_CHANCE, direct).await.ok().and_then(Result::ok).map(Either::Left).ok_or(error),
            },
        }
    }
}

impl Dialer for RacingDialer {
    type Connection = RacedConnection;

    async fn dial(&mut self, invite: &Invite) -> Result<RacedConnection, LinkError> {
        let connection = match invite.relay {
            Some(_) => self.race(invite).await?,
            None => Either::Left(self.direct.dial(invite).await?),
        };
        if matches!(connection, Either::Left(_)) {
            self.relayed = RelayDialer::default();
        }
        Ok(connection)
    }

    async fn flush(&mut self) {
        tokio::join!(self.direct.flush(), self.relayed.flush());
    }
}
