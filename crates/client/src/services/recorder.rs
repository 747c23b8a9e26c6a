//! Writes a player's replays on a thread of their own, so that a slow disk holds up no frame.

use super::Task;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use wingmate_room::FinishedRun;
use wingmate_server::{Recording, ReplayFolder};
use wingmate_view::platform::{Channel, RecorderCommand, RecorderNews};

/// Dropping it waits until the view has let go, and all is written.
pub struct RecorderThread(Option<JoinHandle<()>>);

impl RecorderThread {
    pub fn start(folder: PathBuf, view: Channel<RecorderNews, RecorderCommand>) -> RecorderThread {
        let recording = Recording::new(ReplayFolder::of_a_player(folder));
        RecorderThread(Some(std::thread::spawn(move || write(recording, view))))
    }
}

impl Task for RecorderThread {
    fn poll(&mut self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }
}

impl Drop for RecorderThread {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

fn write(mut recording: Recording, view: Channel<RecorderNews, RecorderCommand>) {
    let (news, commands) = view.into_parts();
    let tell = |it| drop(news.send(it));
    for command in commands {
        match command {
            RecorderCommand::SetGame(game) => recording.set_game(game),
            RecorderCommand::Append(bytes) => {
                recording.append(&bytes).unwrap_or_else(|why| tell(RecorderNews::Failed(why)));
            }
            RecorderCommand::Close(summary) => {
                let replay = recording.close();
                summary.map(|summary| FinishedRun::logged(summary, replay.clone()));
                tell(RecorderNews::Closed(replay));
            }
            RecorderCommand::Discard => {
                let path = recording.path().map(Path::to_owned);
                recording.close();
                if let Some(Err(error)) = path.map(std::fs::remove_file) {
                    tracing::warn!("the replay from before this save can't be removed: {error}");
                }
            }
        }
    }
    recording.close();
}
