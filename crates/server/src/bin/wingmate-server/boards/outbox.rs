//! Runs that have yet to be judged. Each is a file until it has been, so no crash or outage loses one.

use anyhow::{Context, Result};
use parking_lot::{Condvar, Mutex};
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use wingmate_protocol::Ranking;
use wingmate_server::{MAX_RANKED_BYTES, OnRanked};
use wingmate_sim::codec;
use wingmate_store::{create_once, read_file};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LAST_RETRY: Duration = Duration::from_secs(15);
/// How long a server that has stopped waits for its last runs to be judged.
const TIME_TO_EMPTY: Duration = Duration::from_secs(10);

struct Waiting {
    path: PathBuf,
    on_ranked: OnRanked,
    was_told_to_wait: bool,
}

pub struct Outbox {
    folder: PathBuf,
    /// The first stays here while it is being judged.
    waiting: Mutex<VecDeque<Waiting>>,
    changed: Condvar,
    /// It changes only while `waiting` is locked.
    is_stopping: AtomicBool,
    report_count: Box<dyn Fn(usize) + Send + Sync>,
}

impl Outbox {
    /// What an earlier server left in `folder` comes first.
    pub fn open(
        folder: PathBuf,
        report_count: impl Fn(usize) + Send + Sync + 'static,
    ) -> Result<Arc<Outbox>> {
        let entries = fs::create_dir_all(&folder).and_then(|()| folder.read_dir());
        let entries =
            entries.with_context(|| format!("can't keep runs in {}", folder.display()))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension() == Some("wmr".as_ref()) && path.is_file());
        paths.sort();
        let outbox = Outbox {
            folder,
            waiting: Mutex::default(),
            changed: Condvar::new(),
            is_stopping: false.into(),
            report_count: Box::new(report_count),
        };
        paths.into_iter().for_each(|path| outbox.queue(path, Box::new(drop)));
        Ok(outbox.into())
    }

    pub fn add(&self, replay: &[u8], on_ranked: OnRanked) -> Result<()> {
        anyhow::ensure!(replay.len() < MAX_RANKED_BYTES / 2, "its replay is too large");
        let now = jiff::Timestamp::now().as_millisecond();
        let path = self.folder.join(format!("{now}-{:016x}.wmr", codec::digest(&replay)));
        create_once(&path, replay).map(|()| self.queue(path, on_ranked))
    }

    fn queue(&self, path: PathBuf, on_ranked: OnRanked) {
        let mut waiting = self.waiting.lock();
        waiting.push_back(Waiting { path, on_ranked, was_told_to_wait: false });
        (self.report_count)(waiting.len());
        self.changed.notify_all();
    }

    /// A run is given to `rank` again and again, until that succeeds.
    pub fn start(
        self: Arc<Outbox>,
        mut rank: impl FnMut(Vec<u8>) -> Result<Ranking> + Send + 'static,
    ) -> Result<()> {
        let work = move || {
            let mut retry = FIRST_RETRY;
            loop {
                let path = self.first();
                // Another server of this folder may have dealt with it.
                let ranked =
                    path.exists().then(|| read_file(&path).and_then(&mut rank)).transpose();
                match ranked {
                    Ok(ranking) => {
                        self.settle(&path, ranking);
                        retry = FIRST_RETRY;
                    }
                    Err(error) => {
                        tracing::warn!("a run waits to be ranked: {error:#}");
                        self.put_off();
                        self.wait_to_retry(retry);
                        retry = LAST_RETRY.min(2 * retry);
                    }
                }
            }
        };
        Ok(std::thread::Builder::new().name("boards".into()).spawn(work).map(drop)?)
    }

    fn first(&self) -> PathBuf {
        let mut waiting = self.waiting.lock();
        self.changed.wait_while(&mut waiting, |runs| runs.is_empty());
        waiting[0].path.clone()
    }

    fn settle(&self, path: &Path, ranking: Option<Ranking>) {
        let _ = fs::remove_file(path); // If it stays, it is judged again, which changes nothing.
        let mut waiting = self.waiting.lock();
        if let Some((run, ranking)) = waiting.pop_front().zip(ranking) {
            tracing::info!(outcome = ranking.in_words(), "the boards have judged a run");
            (run.on_ranked)(ranking);
        }
        (self.report_count)(waiting.len());
        self.changed.notify_all();
    }

    /// The first goes last, so that one that always fails holds up no other.
    fn put_off(&self) {
        let mut waiting = self.waiting.lock();
        waiting.rotate_left(1);
        for run in waiting.iter_mut().filter(|run| !run.was_told_to_wait) {
            (run.on_ranked)(Ranking::Waiting);
            run.was_told_to_wait = true;
        }
    }

    /// A server that is stopping may take its disk with it, so it doesn't back off.
    fn wait_to_retry(&self, delay: Duration) {
        std::thread::sleep(FIRST_RETRY);
        let is_serving = |_: &mut _| !self.is_stopping.load(Ordering::Relaxed);
        self.changed.wait_while_for(&mut self.waiting.lock(), is_serving, delay - FIRST_RETRY);
    }

    pub fn finish(&self) {
        let mut waiting = self.waiting.lock();
        self.is_stopping.store(true, Ordering::Relaxed);
        self.changed.notify_all();
        self.changed.wait_while_for(&mut waiting, |runs| !runs.is_empty(), TIME_TO_EMPTY);
        if !waiting.is_empty() {
            let (runs, folder) = (waiting.len(), self.folder.display());
            tracing::error!(runs, "runs are unranked until a server starts with {folder} again");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_stops_during_an_outage_keeps_trying_to_hand_in_its_runs() {
        let folder = tempfile::tempdir().unwrap();
        let outbox = Outbox::open(folder.path().into(), |_| ()).unwrap();
        let (tell, told) = std::sync::mpsc::channel();
        outbox.add(b"a run", Box::new(move |ranking| tell.send(ranking).unwrap())).unwrap();
        // Backing off, so many tries would take half a minute.
        let mut failures = 0..7;
        let rank = move |_| match failures.next() {
            Some(_) => anyhow::bail!("the boards are down"),
            None => Ok(Ranking::Refused("it is no replay".into())),
        };
        outbox.clone().start(rank).unwrap();
        assert_eq!(told.recv(), Ok(Ranking::Waiting));
        outbox.finish();
        assert_eq!(told.try_recv(), Ok(Ranking::Refused("it is no replay".into())));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
