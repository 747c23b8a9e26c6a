//! What waits for a room. During a run the room looks thirty times a second anyway, so routine
//! events don't wake it.

use super::SharedConnection;
use super::peer::Peer;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use wingmate_protocol::ToServer;
use wingmate_room::{Arrival, ClientId, Event};

pub enum Queued<C> {
    Arrived(Box<(ClientId, Arrival, Peer<C>)>),
    Event(Event),
}

impl<C: SharedConnection> Queued<C> {
    fn is_routine(&self) -> bool {
        use Event::{Message, Ping, Stored};
        matches!(self, Queued::Event(Message(_, ToServer::Inputs(_)) | Ping { .. } | Stored { .. }))
    }
}

pub struct RoomInbox<C> {
    queue: Mutex<Queue<C>>,
    pub wake: Notify,
}

struct Queue<C> {
    /// With when each came. Each connection's rate is limited, and that bounds them.
    items: Vec<(Instant, Queued<C>)>,
    is_polled_soon: bool,
    is_closed: bool,
}

impl<C: SharedConnection> RoomInbox<C> {
    pub fn new() -> RoomInbox<C> {
        let queue = Queue { items: Vec::new(), is_polled_soon: false, is_closed: false };
        RoomInbox { queue: Mutex::new(queue), wake: Notify::new() }
    }

    /// False if the room has closed.
    pub fn post(&self, item: Queued<C>) -> bool {
        let mut queue = self.queue.lock();
        if queue.is_closed {
            return false;
        } else if !(queue.is_polled_soon && item.is_routine()) {
            self.wake.notify_one();
        }
        queue.items.push((Instant::now(), item));
        true
    }

    /// `items` must be empty.
    pub fn collect(&self, items: &mut Vec<(Instant, Queued<C>)>) {
        std::mem::swap(&mut self.queue.lock().items, items);
    }

    pub fn set_polled_soon(&self, is_soon: bool) {
        let mut queue = self.queue.lock();
        queue.is_polled_soon = is_soon;
        if !is_soon && !queue.items.is_empty() {
            self.wake.notify_one();
        }
    }

    /// Whoever is still waiting to come in is told to try again.
    pub fn close(&self) {
        let mut queue = self.queue.lock();
        queue.is_closed = true;
        for (_, item) in queue.items.drain(..) {
            if let Queued::Arrived(newcomer) = item {
                newcomer.2.ask_to_redial();
            }
        }
    }
}
