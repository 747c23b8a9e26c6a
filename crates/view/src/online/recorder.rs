//! Hands replays to the platform to store, and follows what becomes of them.

use crate::platform::{Channel, Platform, RecorderCommand, RecorderNews, Request};

/// What it says is as of the last `catch_up`.
pub struct Recorder {
    channel: Channel<RecorderCommand, RecorderNews>,
    closes_awaited: usize,
    last_replay: Option<String>,
    failure: Option<String>,
}

impl Recorder {
    pub fn start(platform: &Platform) -> Recorder {
        let channel = platform.open(Request::Record);
        Recorder { channel, closes_awaited: 0, last_replay: None, failure: None }
    }

    pub fn send(&mut self, command: RecorderCommand) {
        self.closes_awaited += usize::from(matches!(command, RecorderCommand::Close(_)));
        self.last_replay = None;
        self.channel.send(command);
    }

    pub fn catch_up(&mut self) {
        for news in self.channel.received() {
            match news {
                RecorderNews::Failed(failure) => self.failure = Some(failure),
                RecorderNews::Closed(replay) => {
                    self.last_replay = replay;
                    self.closes_awaited = self.closes_awaited.saturating_sub(1);
                }
            }
        }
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
