//! What a replay says of itself, read without playing it.

use super::End;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use wingmate_protocol::tidy_name;
use wingmate_replay::{Chunk, ReadError, Reader};
use wingmate_sim::{MAX_SEATS, Tick};

#[derive(Clone)]
pub struct Survey {
    pub length: Tick,
    /// The last pilot of each seat.
    pub names: [Option<String>; MAX_SEATS],
    pub end: End,
}

impl Survey {
    pub fn of(path: &Path) -> Survey {
        let mut survey =
            Survey { length: Tick(0), names: Default::default(), end: End::Unfinished };
        if let Err(error) = survey.read(path) {
            survey.end = End::Fault(error.to_string());
        }
        survey
    }

    fn read(&mut self, path: &Path) -> Result<(), ReadError> {
        let mut reader = Reader::new(BufReader::new(File::open(path)?))?;
        while let Some(chunk) = reader.next_chunk()? {
            match chunk {
                Chunk::Second(second) => self.length = self.length.plus(second.inputs.ticks()),
                Chunk::Pilot(pilot) => {
                    self.names[pilot.seat.index()] = Some(tidy_name(&pilot.name, pilot.seat));
                }
                Chunk::Footer(_) => self.end = End::Finished,
                Chunk::Header(_) => {}
            }
        }
        Ok(())
    }
}
