//! A connection to the server that keeps a fleet's boards. It dials again whenever it has to.

use anyhow::{Context, Result, anyhow};
use quinn::{Connection, RecvStream, SendStream};
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::time::timeout;
use wingmate_net::quic::{Network, Udp, dial};
use wingmate_net::{read_frame, write_frame};
use wingmate_protocol::{
    Hello, Invite, JoinIntent, KeyPair, KeyProof, LinkError, Party, Secret, Version,
};
use wingmate_server::{FleetAnswer, FleetRequest, MAX_RANKED_BYTES};

pub struct FleetLink {
    invite: Invite,
    key: Arc<KeyPair>,
    time_to_answer: Duration,
    runtime: Handle,
    open: Option<(Connection, SendStream, RecvStream)>,
}

impl FleetLink {
    /// Call it inside the runtime.
    pub fn new(invite: Invite, key: Arc<KeyPair>, time_to_answer: Duration) -> FleetLink {
        FleetLink { invite, key, time_to_answer, runtime: Handle::current(), open: None }
    }

    /// It waits, so call it on no thread of the runtime's own.
    pub fn ask(&mut self, request: &FleetRequest) -> Result<FleetAnswer> {
        let (runtime, time_to_answer) = (self.runtime.clone(), self.time_to_answer);
        let answer =
            runtime.block_on(async { timeout(time_to_answer, self.exchange(request)).await });
        let answer = answer.context("no answer came in time").flatten();
        answer.with_context(|| format!("the boards at {} can't be reached", self.invite.address()))
    }

    async fn exchange(&mut self, request: &FleetRequest) -> Result<FleetAnswer> {
        // It is put back only after a whole answer, so that no answer meets the wrong request.
        let (connection, mut send, mut receive) = match self.open.take() {
            Some(open) if open.0.close_reason().is_none() => open,
            _ => self.connect().await?,
        };
        let answer = async {
            write_frame(&mut send, request).await?;
            read_frame::<_, MAX_RANKED_BYTES>(&mut receive).await
        };
        let answer =
            answer.await.map_err(|error| {
                match wingmate_net::Connection::close_reason(&connection) {
                    Some(closed) => anyhow!(LinkError::from(closed)),
                    None => anyhow!(error),
                }
            })?;
        self.open = Some((connection, send, receive));
        Ok(answer)
    }

    async fn connect(&self) -> Result<(Connection, SendStream, RecvStream)> {
        let (_, connection) = dial(&(Arc::new(Udp) as Arc<dyn Network>), &self.invite).await?;
        let (mut send, receive) = connection.open_bi().await?;
        let proof = Some(KeyProof::new(&self.key, self.invite.fingerprint, Secret::NONE));
        let party =
            Party { token: Secret::NONE, names: Vec::new(), ships: Vec::new(), bot: false, proof };
        write_frame(&mut send, &Version::ours()).await?;
        write_frame(
            &mut send,
            &Hello { secret: self.invite.secret, intent: JoinIntent::HandOver, party },
        )
        .await?;
        Ok((connection, send, receive))
    }
}
