//! What a replay says of itself, read without playing it.

use crate::chunk::Chunk;
use crate::framing::Reader;
use crate::read_error::ReadError;
use crate::roster::Roster;
use crate::signed_run::Signing;
use serde::Serialize;
use std::io::Read;
use wingmate_content::{compile_rules, mode_of};
use wingmate_sim::{Difficulty, Tick, World, printable};

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// `None`, like `stage`, if this build can't compile the rules.
    pub game: Option<String>,
    /// Where the run began.
    pub stage: Option<String>,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// `None` too if the game has no modes.
    pub mode: Option<String>,
    pub practice: bool,
    pub taken_over_at: Option<Tick>,
    pub players: Vec<String>,
    pub bots: usize,
    pub ticks: Tick,
    /// It has its footer.
    pub finished: bool,
    pub signature: Signing,
    pub format: u16,
    pub build: String,
    pub state_revision: u32,
    pub rules_hash: String,
    pub rule_files: Vec<String>,
    pub header_bytes: u64,
    pub bytes: u64,
}

impl Summary {
    /// Finds any damage, but checks no state hash.
    pub fn read(source: impl Read) -> Result<Summary, ReadError> {
        let mut reader = Reader::new(source)?;
        let header = reader.header()?;
        let header_bytes = reader.bytes_read();
        let (mut roster, mut finished) = (Roster::default(), false);
        while let Some(chunk) = reader.next_chunk()? {
            match chunk {
                Chunk::Pilot(pilot) => roster.add(&pilot),
                Chunk::Footer(_) => finished = true,
                Chunk::Header(_) | Chunk::Second(_) => {}
            }
        }
        let files = header.rule_files()?;
        let rules = compile_rules(&files).ok();
        let stage = rules.as_ref().and_then(|rules| {
            rules.starts.get(header.setup.start)?;
            Some(printable(&rules.stages.get(World::new(rules, header.setup).stage)?.name))
        });
        let mode = rules.as_ref().and_then(|rules| mode_of(&header.setup, rules));
        let mode = mode.map(|mode| printable(&mode.name));
        Ok(Summary {
            game: rules.map(|rules| rules.name),
            stage,
            seed: header.setup.seed,
            difficulty: header.setup.difficulty,
            mode,
            practice: header.setup.is_practice(),
            taken_over_at: header.taken_over_at,
            players: roster.names(),
            bots: roster.bots(),
            ticks: reader.ticks(),
            finished,
            signature: reader.signing().clone(),
            format: reader.format(),
            build: printable(&header.build),
            state_revision: header.state_revision,
            rules_hash: files.hash().to_string(),
            rule_files: files.iter().map(|(path, _)| path.into()).collect(),
            header_bytes,
            bytes: reader.bytes_read(),
        })
    }
}
