//! What waits for a room. During a run the room looks thirty times a second anyway, so routine
//! letters don't wake it.

use super::SharedConnection;
use super::peer::Peer;
use crate::room::{Arrival, ClientId, Event};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use wingmate_protocol::ToServer;

pub enum Letter<C> {
    Arrived(Box<(ClientId, Arrival, Peer<C>)>),
    Event(Event),
}

impl<C: SharedConnection> Letter<C> {
    fn is_routine(&self) -> bool {
        use Event::{Message, Ping, Stored};
        matches!(self, Letter::Event(Message(_, ToServer::Inputs(_)) | Ping(..) | Stored { .. }))
    }
}

pub struct Mailbox<C> {
    inside: Mutex<Inside<C>>,
    pub bell: Notify,
}

struct Inside<C> {
    /// With when each came. Each connection's rate is limited, and that bounds them.
    letters: Vec<(Instant, Letter<C>)>,
    is_looked_at_soon: bool,
    is_closed: bool,
}

impl<C: SharedConnection> Mailbox<C> {
    pub fn new() -> Mailbox<C> {
        let inside = Inside { letters: Vec::new(), is_looked_at_soon: false, is_closed: false };
        Mailbox { inside: Mutex::new(inside), bell: Notify::new() }
    }

    /// False if the room has closed.
    pub fn post(&self, letter: Letter<C>) -> bool {
        let mut inside = self.inside.lock();
        if inside.is_closed {
            return false;
        } else if !(inside.is_looked_at_soon && letter.is_routine()) {
            self.bell.notify_one();
        }
        inside.letters.push((Instant::now(), letter));
        true
    }

    /// `letters` must be empty.
    pub fn collect(&self, letters: &mut Vec<(Instant, Letter<C>)>) {
        std::mem::swap(&mut self.inside.lock().letters, letters);
    }

    pub fn expect_a_look(&self, is_soon: bool) {
        let mut inside = self.inside.lock();
        inside.is_looked_at_soon = is_soon;
        if !is_soon && !inside.letters.is_empty() {
            self.bell.notify_one();
        }
    }

    /// Whoever is still waiting to come in is told to try again.
    pub fn close(&self) {
        let mut inside = self.inside.lock();
        inside.is_closed = true;
        for (_, letter) in inside.letters.drain(..) {
            if let Letter::Arrived(newcomer) = letter {
                newcomer.2.send_round_again();
            }
        }
    }
}
