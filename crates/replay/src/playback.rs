//! Re-executes a replay one tick at a time, checking as it goes.

use crate::chunk::{Chunk, Header, Pilot, Second, outcome, short_hash};
use crate::framing::Reader;
use crate::read_error::ReadError;
use crate::roster::Roster;
use crate::signed_run::Signing;
use std::io::Read;
use std::sync::Arc;
use wingmate_content::{PackHash, compile_rules};
use wingmate_sim::{MAX_SEATS, Rules, STATE_REVISION, Stepper, Tick, TickInput, World, printable};

/// Why there is no next tick.
#[derive(Debug)]
pub enum Stop {
    Finished,
    /// The bytes end before the footer.
    Unfinished,
    /// The state after this many ticks is not the one that was recorded.
    Diverged(Tick),
    Damaged(ReadError),
}

pub struct Playback<R> {
    pub header: Header,
    pub rules: Arc<Rules>,
    pub rules_hash: PackHash,
    pub world: World,
    /// Of the last tick.
    pub stepper: Stepper,
    pub input: TickInput,
    /// The latest in each seat.
    pub pilots: [Option<Pilot>; MAX_SEATS],
    /// Everyone so far.
    pub(crate) roster: Roster,
    reader: Reader<R>,
    /// The chunk under way, and how many of its ticks have been played.
    second: Option<(Second, u32)>,
}

impl<R: Read> Playback<R> {
    pub fn open(source: R) -> Result<Playback<R>, ReadError> {
        let mut reader = Reader::new(source)?;
        let header = reader.header()?;
        let files = header.rule_files()?;
        let rules =
            compile_rules(&files).map_err(|problems| ReadError::Rules(problems.to_string()))?;
        Ok(Playback {
            world: World::new(&rules, header.setup),
            header,
            rules: Arc::new(rules),
            rules_hash: files.hash(),
            stepper: Stepper::default(),
            input: TickInput::default(),
            pilots: Default::default(),
            roster: Roster::default(),
            reader,
            second: None,
        })
    }

    pub(crate) fn format(&self) -> u16 {
        self.reader.format()
    }

    /// It is known once the last tick has been played.
    pub fn signing(&self) -> &Signing {
        self.reader.signing()
    }

    /// Hashes of another state revision mean nothing here, so only its outcomes are checked.
    pub fn checks_hashes(&self) -> bool {
        self.header.state_revision == STATE_REVISION
    }

    /// Plays one tick. After a `Stop`, don't call it again.
    pub fn advance(&mut self) -> Result<(), Stop> {
        let checks_hashes = self.checks_hashes();
        let (second, played) = match &mut self.second {
            Some((second, played)) if *played < second.inputs.ticks() => (&*second, played),
            _ => {
                let next = self.next_second()?;
                let (second, played) = self.second.insert((next, 0));
                (&*second, played)
            }
        };
        let played = std::mem::replace(played, *played + 1);
        self.input = second.inputs.after(Tick(played));
        self.stepper.step(&mut self.world, &self.rules, &self.input);
        let is_last = played + 1 == second.inputs.ticks();
        let hash_holds = !checks_hashes || {
            let hash = self.world.hash();
            short_hash(hash) == second.tick_hashes[played as usize]
                && (!is_last || hash == second.last_hash)
        };
        if !hash_holds || (is_last && outcome(&self.world) != second.outcome) {
            return Err(Stop::Diverged(self.world.tick));
        }
        Ok(())
    }

    fn next_second(&mut self) -> Result<Second, Stop> {
        loop {
            match self.reader.next_chunk().map_err(Stop::Damaged)?.ok_or(Stop::Unfinished)? {
                Chunk::Header(_) => {}
                Chunk::Pilot(pilot) => {
                    self.roster.add(&pilot);
                    let seat = pilot.seat.index();
                    self.pilots[seat] = Some(Pilot { name: printable(&pilot.name), ..pilot });
                }
                Chunk::Second(second) => return Ok(second),
                Chunk::Footer(_) => return Err(Stop::Finished),
            }
        }
    }
}
