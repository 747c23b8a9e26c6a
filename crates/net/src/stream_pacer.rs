//! Spreads out what a connection's streams send, to the rate that it measures.
//! Datagrams never wait for it.

use crate::connection::{Connection, SendStream};
use crate::frames::{FrameError, frame_of};
use serde::Serialize;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

/// Two packets' worth, which a client acknowledges at once.
const LEAST_PIECE_BYTES: usize = 2300;
/// Timers are good to a millisecond, so a fast line is sent this much at a time.
const PIECE_TIME: Duration = Duration::from_millis(2);

pub struct StreamPacer<C> {
    connection: C,
    /// When the next piece may go. Its lock is fair, so streams take turns.
    next_piece: Mutex<Instant>,
}

impl<C: Connection> StreamPacer<C> {
    pub fn new(connection: &C) -> StreamPacer<C> {
        StreamPacer { connection: connection.clone(), next_piece: Mutex::new(Instant::now()) }
    }

    pub async fn write_frame(
        &self,
        stream: &mut C::SendStream,
        message: &impl Serialize,
    ) -> Result<(), FrameError> {
        let frame = frame_of(message);
        let mut rest = &frame[..];
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(self.wait_to_send(rest.len()).await);
            stream.write_all(piece).await?;
        }
        Ok(())
    }

    /// Returns how many of the `bytes` may go now.
    async fn wait_to_send(&self, bytes: usize) -> usize {
        let mut next_piece = self.next_piece.lock().await;
        if *next_piece > Instant::now() {
            sleep_until(*next_piece).await;
        }
        let Some(rate) = self.connection.update_stream_rate() else { return bytes };
        let most = (rate * PIECE_TIME.as_secs_f64()) as usize;
        let bytes = bytes.min(most.max(LEAST_PIECE_BYTES));
        // A late timer is made up for, but time with nothing to send is not.
        let start = (*next_piece + PIECE_TIME).max(Instant::now()) - PIECE_TIME;
        *next_piece = start + Duration::from_secs_f64(bytes as f64 / rate);
        bytes
    }
}
