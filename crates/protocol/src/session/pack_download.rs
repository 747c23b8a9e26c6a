//! Fetches the server's pack, a few parts at a time.

use super::error::SessionError;
use crate::message::{Game, PACK_PART_BYTES, ToServer};

/// Enough to fill a home connection, and little for the server to hold for a slow one.
const PARTS_IN_FLIGHT: usize = 16;

pub struct PackDownload {
    hash: [u8; 32],
    bytes: Vec<u8>,
    total: usize,
    asked_for: usize,
}

impl PackDownload {
    pub fn begin(
        game: &Game,
        max_bytes: usize,
        outbox: &mut Vec<ToServer>,
    ) -> Result<PackDownload, SessionError> {
        let (hash, total) = (game.hash, game.bytes as usize);
        if total > max_bytes {
            return Err(SessionError::Protocol("its pack is larger than a pack may be"));
        }
        let mut download = PackDownload { hash, bytes: Vec::new(), total, asked_for: 0 };
        download.ask(outbox);
        Ok(download)
    }

    /// On a new connection, which has been asked for nothing.
    pub fn resume(&mut self, outbox: &mut Vec<ToServer>) {
        self.asked_for = self.bytes.len();
        self.ask(outbox);
    }

    pub fn take_part(
        &mut self,
        start: u32,
        part: &[u8],
        outbox: &mut Vec<ToServer>,
    ) -> Result<(), SessionError> {
        if start as usize != self.bytes.len() {
            return Ok(()); // Asked for before the room changed game and back.
        }
        if self.bytes.len() + part.len() > self.total {
            return Err(SessionError::Protocol("its pack is larger than it said"));
        }
        self.bytes.extend_from_slice(part);
        self.ask(outbox);
        Ok(())
    }

    fn ask(&mut self, outbox: &mut Vec<ToServer>) {
        while self.asked_for < self.total.min(self.bytes.len() + PARTS_IN_FLIGHT * PACK_PART_BYTES)
        {
            outbox.push(ToServer::WantPackPart(self.hash, self.asked_for as u32));
            self.asked_for += PACK_PART_BYTES;
        }
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.bytes.len(), self.total)
    }

    pub fn is_complete(&self) -> bool {
        self.bytes.len() == self.total
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
