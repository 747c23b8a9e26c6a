//! Spreads out what a connection's streams send, to their [`StreamRate`](super::stream_rate::StreamRate).
//! Datagrams never wait for it.

use super::frames::{FrameError, frame_of};
use super::window::stream_rate_of;
use quinn::{Connection, SendStream};
use serde::Serialize;
use std::io;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

/// Two packets' worth, which a client acknowledges at once.
const LEAST_PIECE_BYTES: usize = 2300;
/// Timers are good to a millisecond, so a fast line is sent this much at a time.
const PIECE_TIME: Duration = Duration::from_millis(2);

pub struct StreamPacer {
    connection: Connection,
    /// When the next piece may go. Its lock is fair, so streams take turns.
    next_piece: Mutex<Instant>,
}

impl StreamPacer {
    pub fn new(connection: &Connection) -> StreamPacer {
        StreamPacer { connection: connection.clone(), next_piece: Mutex::new(Instant::now()) }
    }

    pub async fn write_frame(
        &self,
        stream: &mut SendStream,
        message: &impl Serialize,
    ) -> Result<(), FrameError> {
        let frame = frame_of(message);
        let mut rest = &frame[..];
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(self.wait_to_send(rest.len()).await);
            stream.write_all(piece).await.map_err(io::Error::from)?;
        }
        Ok(())
    }

    /// Returns how many of the `bytes` may go now.
    async fn wait_to_send(&self, bytes: usize) -> usize {
        let mut next_piece = self.next_piece.lock().await;
        if *next_piece > Instant::now() {
            sleep_until(*next_piece).await;
        }
        let Some(rate) = stream_rate_of(&self.connection) else { return bytes };
        self.connection.set_send_window(rate.window_bytes());
        let most = (rate.bytes_a_second() * PIECE_TIME.as_secs_f64()) as usize;
        let bytes = bytes.min(most.max(LEAST_PIECE_BYTES));
        // A late timer is made up for, but time with nothing to send is not.
        let start = (*next_piece + PIECE_TIME).max(Instant::now()) - PIECE_TIME;
        *next_piece = start + Duration::from_secs_f64(bytes as f64 / rate.bytes_a_second());
        bytes
    }
}
