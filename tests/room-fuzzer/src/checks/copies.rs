//! A client gets the server's replay of each run that it has seen any of, byte for byte.

use super::Referee;
use crate::outcome::{Check, Outcome, Seen};
use std::collections::BTreeMap;
use wingmate_protocol::{ReplayBytes, Secret, Time};
use wingmate_room::RUNS_KEPT;

/// One session's.
pub struct Copies {
    token: Secret,
    by_run: BTreeMap<u32, Download>,
    /// When each run's first snapshot came. A session that lacks the rules takes it up later.
    first_seen: BTreeMap<u32, Time>,
    /// The runs of which the disk had lost what this client needed.
    lost_files: Vec<u32>,
}

#[derive(Default)]
struct Download {
    length: usize,
    has_ended: bool,
}

impl Copies {
    pub fn new(token: Secret) -> Copies {
        Copies {
            token,
            by_run: BTreeMap::new(),
            first_seen: BTreeMap::new(),
            lost_files: Vec::new(),
        }
    }

    /// Call it with the run that the session follows, whenever that may have changed.
    pub fn expect(&mut self, run: Option<u32>) {
        if let Some(run) = run {
            self.by_run.entry(run).or_default();
        }
    }

    pub fn note_snapshot(&mut self, run: u32, now: Time) {
        self.first_seen.entry(run).or_insert(now);
    }

    pub fn note_lost_file(&mut self, run: u32) {
        self.lost_files.push(run);
    }

    pub fn take(
        &mut self,
        number: u32,
        part: &ReplayBytes,
        referee: &Referee,
        outcome: &mut Outcome,
    ) {
        let (Some(run), download) = (referee.run(number), self.by_run.entry(number).or_default())
        else {
            return outcome.fail(Check::BadCopy, format!("there has been no run {number}"));
        };
        let (start, end) = (download.length, download.length + part.bytes.len());
        if download.has_ended || run.replay.get(start..end) != Some(&part.bytes) {
            outcome.fail(Check::BadCopy, format!("bytes {start}..{end} of run {number} are wrong"));
        }
        (download.length, download.has_ended) = (end, part.is_last);
        if !part.is_last {
            return;
        }
        let is_too_old = referee.runs.len() >= number as usize + RUNS_KEPT;
        let is_forgotten =
            referee.claims.of(self.token).is_none_or(|it| it.since > self.first_seen[&number]);
        if run.has_ended && end == run.replay.len() {
            outcome.see(Seen::WholeCopy);
        } else if self.lost_files.contains(&number) || is_too_old || is_forgotten {
            outcome.see(Seen::ShortCopy);
        } else {
            let whole = run.replay.len();
            outcome.fail(Check::BadCopy, format!("run {number} ends at byte {end} of {whole}"));
        }
    }

    pub fn have_ended(&self) -> bool {
        self.by_run.values().all(|download| download.has_ended)
    }

    /// For a client with a good link, whose room has closed.
    pub fn check_complete(&self, outcome: &mut Outcome) {
        if let Some((run, download)) = self.by_run.iter().find(|(_, it)| !it.has_ended) {
            let length = download.length;
            outcome.fail(Check::BadCopy, format!("run {run} never got past byte {length}"));
        }
    }
}
