//! A room with one client, in the same thread: no port, and no delay.

use super::recording_thread::RecordingThread;
use std::path::{Path, PathBuf};
use wingmate_protocol::{Party, Time, ToClient, ToServer};
use wingmate_room::{
    Arrival, ClientId, Effect, Event, FinishedRun, Room, RoomConfig, RunSummary, SnapshotRate,
};
use wingmate_sim::InputLog;

const ONLY_CLIENT: ClientId = ClientId(0);

/// Dropping it ends the run, and finishes its replay.
pub struct LocalRoom {
    room: Room,
    pub recording: RecordingThread,
    for_client: Vec<ToClient>,
    now: Time,
    /// Of a run that has ended, until its replay is on disk.
    ended: Option<RunSummary>,
    /// The last run that ended, from then on.
    pub finished: Option<FinishedRun>,
}

impl LocalRoom {
    pub fn open(config: RoomConfig, party: Party, replays: PathBuf, now: Time) -> LocalRoom {
        let recording = RecordingThread::start(replays);
        // Nothing is lost on the way, so there is nothing for steady full snapshots to mend.
        let room =
            Room::new(RoomConfig { full_snapshot_rate: SnapshotRate::BytesPerSecond(0), ..config });
        let mut local =
            LocalRoom { room, recording, for_client: Vec::new(), now, ended: None, finished: None };
        local.handle(now, Event::Arrived(ONLY_CLIENT, Arrival::local(party).into()));
        local
    }

    pub fn send(&mut self, now: Time, message: ToServer) {
        self.handle(now, Event::Message(ONLY_CLIENT, message));
    }

    /// Runs the ticks that are due, and returns what the client has been sent.
    pub fn poll(&mut self, now: Time) -> Vec<ToClient> {
        self.handle(now, Event::Wake);
        self.follow_recording();
        std::mem::take(&mut self.for_client)
    }

    /// All inputs of the run under way.
    pub fn inputs(&self) -> Option<&InputLog> {
        self.room.inputs()
    }

    /// Where the run under way is being recorded.
    pub fn replay(&self) -> Option<&Path> {
        self.recording.path()
    }

    fn follow_recording(&mut self) {
        self.recording.catch_up();
        if let Some(summary) = self.ended.take_if(|_| !self.recording.is_closing()) {
            self.finished = Some(FinishedRun::logged(summary, self.recording.last_replay()));
        }
    }

    fn handle(&mut self, now: Time, event: Event) {
        self.now = now;
        for effect in self.room.handle(now, event) {
            match effect {
                Effect::Send(_, _, message) => self.for_client.push(message),
                Effect::RunBegan { game, .. } => self.recording.set_game(game),
                Effect::Record(bytes) => self.recording.append(bytes),
                Effect::RunEnded(summary) => {
                    self.recording.close();
                    (self.ended, self.finished) = (Some(summary), None);
                }
                Effect::Close(..)
                | Effect::LoadGame(_)
                | Effect::ReadReplay(_)
                | Effect::Changed(_) => {}
            }
        }
    }
}

impl Drop for LocalRoom {
    fn drop(&mut self) {
        self.handle(self.now, Event::Shutdown);
        self.recording.stop();
        self.follow_recording();
    }
}
