//! Serves the boards to players and to a fleet, off the threads that rooms share.

use super::SharedConnection;
use super::blocking_task::BlockingTask;
use super::peer_task::MAX_MESSAGE_BYTES;
use super::refusal::Refusal;
use crate::boards::{Boards, FleetRequest, MAX_RANKED_BYTES};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use wingmate_net::{CloseCode, read_frame, write_frame};
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint, Secret, ToClient, ToServer};

/// Rooms take threads from the same pool, so readers get only these.
const READERS: usize = 4;
const REQUEST_INTERVAL: Duration = Duration::from_millis(50);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct BoardAccess {
    pub(super) boards: Arc<dyn Boards>,
    readers: Arc<Semaphore>,
}

impl BoardAccess {
    pub fn new(boards: Arc<dyn Boards>) -> BoardAccess {
        BoardAccess { boards, readers: Arc::new(Semaphore::new(READERS)) }
    }

    async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&dyn Boards) -> T + Send + 'static,
    ) -> T {
        // The work holds the permit, since it goes on if its asker hangs up.
        let (boards, permit) = (self.boards.clone(), self.readers.clone().acquire_owned().await);
        BlockingTask::start(move || (ask(&*boards), permit).0).finish().await
    }

    pub async fn answer(&self, request: BoardRequest) -> BoardAnswer {
        self.ask(move |boards| boards.answer(&request)).await
    }

    pub(super) async fn serve_player<C: SharedConnection>(
        &self,
        connection: &C,
        (mut send, mut receive): (C::SendStream, C::RecvStream),
    ) {
        // Unasked, since what a client sends before it has connected is dropped.
        let mut request = BoardRequest::List { day: None };
        while write_frame(&mut send, &ToClient::Boards(self.answer(request).await)).await.is_ok() {
            sleep(REQUEST_INTERVAL).await;
            match timeout(LONGEST_SILENCE, read_frame::<_, MAX_MESSAGE_BYTES>(&mut receive)).await {
                Ok(Ok(ToServer::Boards(next))) => request = next,
                _ => break,
            }
        }
        connection.close(CloseCode::Done, "the boards were idle for too long");
    }

    pub(super) async fn check_fleet_secret(&self, secret: Secret) -> Result<(), Refusal> {
        let is_trusted = self.ask(move |boards| boards.trusts(secret)).await;
        is_trusted.then_some(()).ok_or(Refusal::NotOfTheFleet)
    }

    pub(super) async fn serve_fleet<C: SharedConnection>(
        &self,
        (mut send, mut receive): (C::SendStream, C::RecvStream),
        secret: Secret,
        server: Fingerprint,
    ) -> Result<(), Refusal> {
        while let Ok(request) = read_frame::<FleetRequest, MAX_RANKED_BYTES>(&mut receive).await {
            self.check_fleet_secret(secret).await?; // It may have been replaced since.
            let boards = self.boards.clone();
            let answer =
                BlockingTask::start(move || boards.serve_fleet(server, request)).finish().await;
            let answer = answer.map_err(|error| Refusal::Boards(format!("{error:#}")))?;
            if write_frame(&mut send, &answer).await.is_err() {
                break;
            }
        }
        Ok(())
    }
}
