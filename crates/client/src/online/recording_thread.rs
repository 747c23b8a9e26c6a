//! Writes a player's replays on a thread of their own, so that a slow disk holds up no frame.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use wingmate_server::{Recording, ReplayFolder};

enum Task {
    SetGame(String),
    Append(Vec<u8>),
    Close,
}

enum Outcome {
    Written(Option<PathBuf>),
    Failed(String),
    Closed(Option<String>),
}

/// What it says of its files is as of the last `catch_up`. Dropping it waits until all is written.
pub struct RecordingThread {
    thread: Option<(Sender<Task>, JoinHandle<()>)>,
    outcomes: Receiver<Outcome>,
    path: Option<PathBuf>,
    closes_awaited: usize,
    last_replay: Option<String>,
    failure: Option<String>,
}

impl RecordingThread {
    pub fn start(folder: PathBuf) -> RecordingThread {
        let ((tasks, asked), (report, outcomes)) = (mpsc::channel(), mpsc::channel());
        let folder = ReplayFolder::of_a_player(folder);
        let thread = std::thread::spawn(move || write(Recording::new(folder), asked, &report));
        RecordingThread {
            thread: Some((tasks, thread)),
            outcomes,
            path: None,
            closes_awaited: 0,
            last_replay: None,
            failure: None,
        }
    }

    /// Names the files of the runs to come.
    pub fn set_game(&mut self, game: String) {
        self.ask(Task::SetGame(game));
    }

    pub fn append(&mut self, bytes: Vec<u8>) {
        self.ask(Task::Append(bytes));
    }

    /// Ends this run's file.
    pub fn close(&mut self) {
        self.closes_awaited += 1;
        self.ask(Task::Close);
    }

    fn ask(&self, task: Task) {
        self.thread.as_ref().map(|(tasks, _)| tasks.send(task));
    }

    /// Takes in what the thread has done. It never waits.
    pub fn catch_up(&mut self) {
        for outcome in self.outcomes.try_iter() {
            match outcome {
                Outcome::Written(path) => (self.path, self.last_replay) = (path, None),
                Outcome::Failed(failure) => (self.path, self.failure) = (None, Some(failure)),
                Outcome::Closed(replay) => {
                    (self.path, self.last_replay) = (None, replay);
                    self.closes_awaited -= 1;
                }
            }
        }
    }

    /// Waits until all is written. Nothing more is after that.
    pub(crate) fn stop(&mut self) {
        if let Some((tasks, thread)) = self.thread.take() {
            drop(tasks);
            let _ = thread.join();
        }
    }

    /// That of the run under way.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether a run that has ended is still on its way to disk.
    pub fn is_closing(&self) -> bool {
        self.closes_awaited > 0
    }

    /// That of the run that has just ended, if it was written whole.
    pub fn last_replay(&self) -> Option<String> {
        self.last_replay.clone().filter(|_| !self.is_closing())
    }

    /// Why a run isn't recorded, once for each such run.
    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }
}

impl Drop for RecordingThread {
    fn drop(&mut self) {
        self.stop();
    }
}

fn write(mut recording: Recording, tasks: Receiver<Task>, outcomes: &Sender<Outcome>) {
    for task in tasks {
        let outcome = match task {
            Task::SetGame(game) => {
                recording.set_game(game);
                continue;
            }
            Task::Append(bytes) => match recording.append(&bytes) {
                Ok(()) => Outcome::Written(recording.path().map(Path::to_owned)),
                Err(failure) => Outcome::Failed(failure),
            },
            Task::Close => Outcome::Closed(recording.close()),
        };
        let _ = outcomes.send(outcome);
    }
    recording.close();
}
