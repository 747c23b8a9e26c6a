//! How answers and news pass between the view and its platform, on any thread.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

/// One end of a conversation.
pub struct Channel<Out, In> {
    sender: Sender<Out>,
    receiver: Receiver<In>,
}

/// The other end has been dropped, and all that it sent has been received.
#[derive(Debug, PartialEq, Eq)]
pub struct Closed;

impl<Out, In> Channel<Out, In> {
    pub fn pair() -> (Channel<Out, In>, Channel<In, Out>) {
        let ((sender, their_receiver), (their_sender, receiver)) =
            (mpsc::channel(), mpsc::channel());
        (Channel { sender, receiver }, Channel { sender: their_sender, receiver: their_receiver })
    }

    pub fn send(&self, message: Out) {
        let _ = self.sender.send(message); // `try_receive` tells that the other end has gone.
    }

    pub fn try_receive(&self) -> Result<Option<In>, Closed> {
        match self.receiver.try_recv() {
            Ok(message) => Ok(Some(message)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Closed),
        }
    }

    /// Hands `take` all that has come so far. False if no more can.
    pub fn pass_on(&self, mut take: impl FnMut(In)) -> bool {
        loop {
            match self.try_receive() {
                Ok(Some(message)) => take(message),
                other => return other.is_ok(),
            }
        }
    }

    /// All that has come so far.
    pub fn received(&self) -> impl Iterator<Item = In> {
        self.receiver.try_iter()
    }

    /// For a platform's thread, which may wait.
    pub fn into_parts(self) -> (Sender<Out>, Receiver<In>) {
        (self.sender, self.receiver)
    }
}

/// An answer that is still to come.
pub struct Pending<T>(Receiver<T>);

pub struct Reply<T>(Sender<T>);

impl<T> Pending<T> {
    pub fn new() -> (Pending<T>, Reply<T>) {
        let (sender, receiver) = mpsc::channel();
        (Pending(receiver), Reply(sender))
    }

    /// Once, when it has come.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

impl<T> Reply<T> {
    pub fn send(self, answer: T) {
        let _ = self.0.send(answer); // The screen that asked may have closed.
    }
}
