//! What the list of replays shows of each.

use super::ReplayEnd;
use std::io::Read;
use wingmate_content::mode_of;
use wingmate_protocol::tidy_name;
use wingmate_replay::{Chunk, Playback, ReadError, Reader};
use wingmate_sim::{Ending, MAX_SEATS, Setup, Tick};

#[derive(Clone)]
pub struct ReplayDetails {
    pub title: String,
    pub setup: Setup,
    /// Its title, if the game has modes.
    pub mode: Option<String>,
    pub is_taken_over: bool,
    pub outline: ReplayOutline,
    /// The score and the ending, once it has been played through.
    pub result: Option<(u64, Option<Ending>)>,
}

impl ReplayDetails {
    pub fn new<R>(playback: &Playback<R>, outline: ReplayOutline) -> ReplayDetails {
        ReplayDetails {
            title: playback.rules.title.clone(),
            setup: playback.header.setup,
            mode: mode_of(&playback.header.setup, &playback.rules).map(|mode| mode.title.clone()),
            is_taken_over: playback.header.taken_over_at.is_some(),
            outline,
            result: None,
        }
    }

    /// Plays a tick. False once that was the last, and the result is known.
    pub fn play_tick(&mut self, playback: &mut Playback<impl Read>) -> bool {
        let Err(stop) = playback.advance() else { return true };
        self.outline.end = stop.into();
        self.result = Some((playback.world.team_score(), playback.world.ending));
        false
    }
}

/// What a replay says of itself, read without playing it.
#[derive(Clone)]
pub struct ReplayOutline {
    pub length: Tick,
    /// The last pilot of each seat.
    pub names: [Option<String>; MAX_SEATS],
    pub end: ReplayEnd,
}

impl ReplayOutline {
    pub fn of(source: impl Read) -> ReplayOutline {
        let mut outline = ReplayOutline {
            length: Tick(0),
            names: Default::default(),
            end: ReplayEnd::Unfinished,
        };
        if let Err(error) = outline.read(source) {
            outline.end = ReplayEnd::Fault(error.to_string());
        }
        outline
    }

    fn read(&mut self, source: impl Read) -> Result<(), ReadError> {
        let mut reader = Reader::new(source)?;
        while let Some(chunk) = reader.next_chunk()? {
            match chunk {
                Chunk::Second(second) => self.length = self.length.plus(second.inputs.ticks()),
                Chunk::Pilot(pilot) => {
                    self.names[pilot.seat.index()] = Some(tidy_name(&pilot.name, pilot.seat));
                }
                Chunk::Footer(_) => self.end = ReplayEnd::Finished,
                Chunk::Header(_) => {}
            }
        }
        Ok(())
    }
}
