//! Fetches the whole replay of each run that we have seen any of, one after another.

use crate::message::{REPLAY_WINDOW_BYTES, ReplayPart, ToServer};
use std::collections::VecDeque;

/// Far above a day's play with the largest pack. It stops a server from filling the disk at will.
const MAX_REPLAY_BYTES: u32 = 256 << 20;

/// The next bytes of one replay.
#[derive(Debug)]
pub struct ReplayBytes {
    pub bytes: Vec<u8>,
    pub is_last: bool,
}

#[derive(Default)]
pub struct ReplayDownload {
    /// The first is on its way.
    runs: VecDeque<u32>,
    received: u32,
    asked_from: u32,
    arrived: Vec<ReplayBytes>,
}

impl ReplayDownload {
    pub fn add_run(&mut self, run: u32, outbox: &mut Vec<ToServer>) {
        self.runs.push_back(run);
        if self.runs.len() == 1 {
            self.ask(outbox);
        }
    }

    /// Also for a new connection, which has been asked for nothing.
    pub fn ask(&mut self, outbox: &mut Vec<ToServer>) {
        self.asked_from = self.received;
        outbox.extend(
            self.runs.front().map(|&run| ToServer::WantReplay { run, from: self.received }),
        );
    }

    pub fn take_part(&mut self, part: ReplayPart, outbox: &mut Vec<ToServer>) {
        if self.runs.front() != Some(&part.run) {
            return;
        }
        self.received = self.received.saturating_add(part.bytes.len() as u32);
        let is_last = part.is_last || self.received > MAX_REPLAY_BYTES;
        self.arrived.push(ReplayBytes { bytes: part.bytes.into_vec(), is_last });
        if is_last {
            (self.received, _) = (0, self.runs.pop_front());
        }
        if is_last || self.received - self.asked_from >= REPLAY_WINDOW_BYTES / 2 {
            self.ask(outbox);
        }
    }

    /// The replay that was on its way ends where it is.
    pub fn give_up(&mut self) {
        self.arrived
            .extend(self.runs.front().map(|_| ReplayBytes { bytes: Vec::new(), is_last: true }));
        (self.runs, self.received) = Default::default();
    }

    pub fn take_replay_bytes(&mut self) -> Vec<ReplayBytes> {
        std::mem::take(&mut self.arrived)
    }

    pub fn is_idle(&self) -> bool {
        self.runs.is_empty()
    }
}
