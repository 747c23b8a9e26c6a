//! A room's end of one client's connection, and what waits to be sent on it.

use super::SharedConnection;
use super::metrics::Metrics;
use super::refusal::Refusal;
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::{Notify, mpsc};
use wingmate_net::CloseCode;
use wingmate_protocol::{Route, ToClient};
use wingmate_sim::codec;

/// A client with more ordered messages than this waiting is not reading them.
const QUEUED_MESSAGES: usize = 128;
/// A large one needs this many free places, which bounds the bytes that wait.
const ROOM_FOR_A_LARGE_MESSAGE: usize = 88;

/// The one bulk message that is waiting to go.
#[derive(Default)]
pub struct LatestBulk {
    message: Mutex<Option<ToClient>>,
    has_come: Notify,
}

impl LatestBulk {
    pub async fn next(&self) -> ToClient {
        loop {
            self.has_come.notified().await;
            if let Some(message) = self.message.lock().take() {
                return message;
            }
        }
    }
}

/// Nothing here waits.
pub struct Peer<C> {
    connection: C,
    ordered: mpsc::Sender<Box<ToClient>>,
    bulk: Arc<LatestBulk>,
    metrics: Arc<Metrics>,
}

impl<C: SharedConnection> Peer<C> {
    /// With it come the other ends of its queues.
    pub fn new(
        connection: C,
        metrics: Arc<Metrics>,
    ) -> (Peer<C>, mpsc::Receiver<Box<ToClient>>, Arc<LatestBulk>) {
        let (ordered, ordered_queue) = mpsc::channel(QUEUED_MESSAGES);
        let bulk = Arc::new(LatestBulk::default());
        (Peer { connection, ordered, bulk: bulk.clone(), metrics }, ordered_queue, bulk)
    }

    pub fn send(&self, route: Route, message: ToClient) {
        match route {
            Route::Datagram => self.connection.send_datagram(codec::encode(&message)),
            Route::Bulk => {
                *self.bulk.message.lock() = Some(message);
                self.bulk.has_come.notify_one();
            }
            // Its stream has ended, and the room is about to be told why.
            Route::Ordered if self.ordered.is_closed() => {}
            Route::Ordered => {
                let is_large = matches!(
                    message,
                    ToClient::PackPart(..)
                        | ToClient::ReplayPart(_)
                        | ToClient::Delta(_)
                        | ToClient::Full(_)
                );
                let has_room = !is_large || self.ordered.capacity() >= ROOM_FOR_A_LARGE_MESSAGE;
                if !has_room || self.ordered.try_send(Box::new(message)).is_err() {
                    self.refuse(Refusal::TooSlow);
                }
            }
        }
    }

    pub fn dismiss(&self, why: &str) {
        self.connection.close(CloseCode::Done, why);
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.metrics.refuse(&self.connection, refusal);
    }

    pub fn ask_to_redial(&self) {
        ask_to_redial(&self.connection);
    }
}

/// The client dials again, and then finds a new main room or hears that its room has closed.
pub fn ask_to_redial<C: SharedConnection>(connection: &C) {
    if connection.close_reason().is_none() {
        connection.close(CloseCode::TooSlow, "the room was closing");
    }
}
