//! Stores a player's replays as they are made.

use super::replays;
use super::storage::Storage;
use std::time::Duration;
use wasmtimer::std::Instant;
use wingmate_view::platform::{Channel, RecorderCommand, RecorderNews};

/// A page that is closed loses this much at most. Each save writes the whole replay.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Recorder {
    view: Channel<RecorderNews, RecorderCommand>,
    storage: Storage,
    game: String,
    run: Option<Recording>,
}

struct Recording {
    name: String,
    bytes: Vec<u8>,
    last_saved: Instant,
}

impl Recorder {
    pub fn new(view: Channel<RecorderNews, RecorderCommand>, storage: Storage) -> Recorder {
        Recorder { view, storage, game: String::new(), run: None }
    }

    /// False once the view has let go.
    pub fn poll(&mut self) -> bool {
        let mut commands = Vec::new();
        let is_open = self.view.pass_on(|command| commands.push(command));
        commands.into_iter().for_each(|command| self.obey(command));
        if !is_open {
            self.close();
        }
        is_open
    }

    fn obey(&mut self, command: RecorderCommand) {
        match command {
            RecorderCommand::SetGame(game) => self.game = game,
            RecorderCommand::Append(bytes) => {
                let begin = || Recording {
                    name: replays::new_name(&self.game),
                    bytes: Vec::new(),
                    last_saved: Instant::now(),
                };
                let run = self.run.get_or_insert_with(begin);
                run.bytes.extend(bytes);
                if run.last_saved.elapsed() > SAVE_INTERVAL {
                    run.last_saved = Instant::now();
                    self.storage.put(&run.name, run.bytes.clone());
                }
            }
            RecorderCommand::Close(_) => {
                let name = self.close();
                self.view.send(RecorderNews::Closed(name));
            }
            RecorderCommand::Discard => {
                self.run.take().into_iter().for_each(|run| self.storage.remove(&run.name))
            }
        }
    }

    fn close(&mut self) -> Option<String> {
        let Recording { name, bytes, .. } = self.run.take()?;
        self.storage.put(&name, bytes);
        Some(name)
    }
}
