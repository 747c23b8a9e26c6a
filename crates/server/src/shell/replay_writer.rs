//! Does a room's work on disk, so that a slow disk holds up no tick.

use super::SharedConnection;
use super::blocking_task::BlockingTask;
use super::room_inbox::{Queued, RoomInbox};
use super::room_services::RoomServices;
use crate::recording::Recording;
use anyhow::Context;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::mpsc;
use wingmate_protocol::Ranking;
use wingmate_room::{Event, FinishedRun, RUNS_KEPT, ReplayRead, RunSummary};
use wingmate_store::read_file;

pub enum Task {
    Begin { run: u32, game: String },
    Append(Vec<u8>),
    Finish(RunSummary),
    ReplayRead(ReplayRead),
}

struct ReplayWriter {
    recording: Recording,
    run: u32,
    /// Of this run's bytes. `None` once its recording has stopped.
    stored: Option<usize>,
    files: BTreeMap<u32, PathBuf>,
    services: Arc<RoomServices>,
}

/// Until the room has closed, and all that it asked for is done.
pub async fn write_replays<C: SharedConnection>(
    mut tasks: mpsc::UnboundedReceiver<Task>,
    inbox: &Arc<RoomInbox<C>>,
    services: &Arc<RoomServices>,
) {
    let recording = Recording::new(services.replays.clone());
    let writer = Box::new(ReplayWriter {
        recording,
        run: 0,
        stored: None,
        files: BTreeMap::new(),
        services: services.clone(),
    });
    // A task is waited for only when the next has come, so that its end wakes no thread.
    let mut last = BlockingTask::Done(writer);
    while let Some(task) = tasks.recv().await {
        let (mut writer, inbox) = (last.finish().await, inbox.clone());
        last = BlockingTask::start(move || {
            writer.perform(task, &inbox).map(|answer| inbox.post(Queued::Event(answer)));
            writer
        });
    }
    last.finish().await;
}

impl ReplayWriter {
    fn perform<C: SharedConnection>(
        &mut self,
        task: Task,
        inbox: &Arc<RoomInbox<C>>,
    ) -> Option<Event> {
        let metrics = &self.services.metrics;
        match task {
            Task::Begin { run, game } => {
                self.recording.set_game(game);
                (self.run, self.stored) = (run, Some(0));
                self.files.retain(|&kept, _| ((run - kept) as usize) < RUNS_KEPT);
                None
            }
            Task::Append(bytes) => {
                let stored = self.stored.take()? + bytes.len();
                if let Err(failure) = self.recording.append(&bytes) {
                    metrics.unrecorded_runs.inc();
                    self.services.recording_failure.send_replace(failure);
                }
                let path = self.recording.path()?;
                self.files.entry(self.run).or_insert_with(|| path.into());
                self.stored = Some(stored);
                Some(Event::Stored { run: self.run, bytes: stored })
            }
            Task::Finish(summary) => {
                metrics.runs.inc();
                metrics.inputs.inc_by(summary.counts.inputs);
                metrics.late_inputs.inc_by(summary.counts.late_inputs);
                let finished = FinishedRun::logged(summary, self.recording.close());
                let refusal = self.submit(&finished, inbox);
                let _ = self.services.runs.send(finished);
                Some(Event::Ranked { run: self.run, ranking: Ranking::Refused(refusal?.into()) })
            }
            Task::ReplayRead(read) => {
                let bytes = self.read(&read).unwrap_or_else(|error| {
                    tracing::warn!(%error, "a replay can't be read back for a player");
                    Vec::new()
                });
                Some(Event::ReplayBytesRead(read, bytes))
            }
        }
    }

    /// To the boards, if there are any. Returns why not, if they aren't given it.
    fn submit<C: SharedConnection>(
        &self,
        finished: &FinishedRun,
        inbox: &Arc<RoomInbox<C>>,
    ) -> Option<&'static str> {
        let (boards, run, inbox) =
            (&self.services.boards.as_ref()?.boards, self.run, inbox.clone());
        if finished.summary.score == 0 {
            return Some("it scored nothing");
        }
        let tell_room =
            move |ranking| _ = inbox.post(Queued::Event(Event::Ranked { run, ranking }));
        let path = self.files.get(&run).filter(|_| finished.replay.is_some());
        let replay = path.context("it has no whole replay").and_then(|path| read_file(path));
        let error = replay.and_then(|replay| boards.submit(&replay, Box::new(tell_room))).err()?;
        tracing::error!("a run can't be ranked: {error:#}");
        Some("the server couldn't store it")
    }

    fn read(&self, ReplayRead { run, range, .. }: &ReplayRead) -> io::Result<Vec<u8>> {
        let mut file = File::open(self.files.get(run).ok_or(io::ErrorKind::NotFound)?)?;
        let mut bytes = vec![0; range.len()];
        file.seek(SeekFrom::Start(range.start as u64))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}
