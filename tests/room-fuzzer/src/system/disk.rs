//! A disk that answers a room as the server's replay writer does, and can fill up or lose files.

use crate::outcome::{Outcome, Seen};
use std::collections::BTreeMap;
use wingmate_protocol::Time;
use wingmate_room::{Event, RUNS_KEPT, ReplayRead};

#[derive(Default)]
pub struct Disk {
    pub full_until: Time,
    pub delay: Time,
    last_answer: Time,
    run: u32,
    /// Of this run's bytes. `None` once its recording has stopped.
    stored: Option<usize>,
    files: BTreeMap<u32, Vec<u8>>,
}

impl Disk {
    pub fn begin(&mut self, run: u32) {
        (self.run, self.stored) = (run, Some(0));
        self.files.retain(|&kept, _| ((run - kept) as usize) < RUNS_KEPT);
        self.files.insert(run, Vec::new());
    }

    /// Writing to a file that has been deleted goes on succeeding.
    pub fn append(&mut self, bytes: &[u8], outcome: &mut Outcome) -> Option<Event> {
        let stored = self.stored.take()? + bytes.len();
        if outcome.now < self.full_until {
            outcome.see(Seen::FullDisk);
            return None;
        }
        self.files.entry(self.run).and_modify(|file| file.extend(bytes));
        self.stored = Some(stored);
        Some(Event::Stored { run: self.run, bytes: stored })
    }

    pub fn has_file(&self, run: u32) -> bool {
        self.files.contains_key(&run)
    }

    /// Nothing, unless all of it is there.
    pub fn read(&self, ReplayRead { run, range, .. }: &ReplayRead) -> Vec<u8> {
        self.files.get(run).and_then(|file| file.get(range.clone())).unwrap_or_default().to_vec()
    }

    pub fn lose_files(&mut self) {
        self.files.clear();
    }

    /// For a task that is given now. Answers keep their order.
    pub fn answer_time(&mut self, now: Time) -> Time {
        self.last_answer = self.last_answer.max(now + self.delay);
        self.last_answer
    }
}
