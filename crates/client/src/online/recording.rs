//! How the writing of replays stands, whether a player is alone, the host or a guest.

use super::{Connection, Hosting, Line, RecordingThread};

impl Connection {
    /// Why a run isn't recorded, once for each such run. Call it on every frame.
    pub fn take_recording_failure(&mut self, hosting: Option<&mut Hosting>) -> Option<String> {
        self.follow_recording(); // A guest who has been cut off receives no more.
        match (&mut self.line, hosting) {
            (Line::Local { room, .. }, _) => room.recording.take_failure(),
            (Line::Remote(_), Some(hosting)) => hosting.take_recording_failure(),
            (Line::Remote(_), None) => self.recording.as_mut()?.take_failure(),
        }
    }

    /// Whether the run is over, but it isn't yet known what has become of its replay.
    pub fn is_writing_replay(&self, hosting: Option<&Hosting>) -> bool {
        let last_world = self.session.confirmed().filter(|_| self.session.is_finished());
        last_world.is_some_and(|world| match (&self.line, hosting) {
            (Line::Local { room, .. }, _) => room.recording.is_closing(),
            (Line::Remote(_), Some(hosting)) => hosting.is_writing(world),
            (Line::Remote(_), None) => {
                self.recording.as_ref().is_some_and(RecordingThread::is_closing)
            }
        })
    }

    pub(super) fn follow_recording(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.catch_up();
            self.last_replay = recording.last_replay();
        }
    }
}
