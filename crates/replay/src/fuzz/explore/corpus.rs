//! What an explorer has found, as bytes, for a later one to go on from. It holds only inputs, so it
//! still serves after the game or the engine has changed.

use super::archive::{Position, Root, Segment};
use super::attempt::Attempt;
use super::{Explorer, Failure};
use std::collections::HashMap;
use wingmate_sim::{InputLog, MAX_SEATS, World, codec};
use wingmate_store::{NewerFormat, refuse_newer};

const MAGIC: &[u8] = b"\x89WMCORPUS\r\n";
const FORMAT: u8 = 1;
const MAX_BYTES: usize = 64 << 20;
/// Far longer than an attempt goes on with nothing new.
const MAX_SEGMENT_TICKS: u32 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    #[error("it is not a corpus, or is damaged")]
    Damaged,
    #[error("it is from a newer Wingmate ({0})")]
    Newer(NewerFormat),
}

/// Each segment goes on from an earlier one, or from its root.
pub struct Corpus {
    roots: Vec<Root>,
    segments: Vec<Segment>,
}

impl Corpus {
    pub fn read(bytes: &[u8]) -> Result<Corpus, CorpusError> {
        let (&format, body) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(CorpusError::Damaged)?;
        refuse_newer(format, FORMAT.into()).map_err(CorpusError::Newer)?;
        let (roots, segments): (Vec<Root>, Vec<Segment>) =
            codec::unpack::<_, MAX_BYTES>(body).or(Err(CorpusError::Damaged))?;
        let is_sound = |(number, Segment { from, inputs }): (usize, &Segment)| {
            from.root < roots.len()
                && from.segment.is_none_or(|earlier| {
                    earlier < number && segments[earlier].from.root == from.root
                })
                && inputs.ticks() <= MAX_SEGMENT_TICKS
                && inputs.is_well_formed()
        };
        let are_sound = segments.iter().enumerate().all(is_sound)
            && roots.iter().all(|it| it.ships.len() <= MAX_SEATS);
        are_sound.then_some(Corpus { roots, segments }).ok_or(CorpusError::Damaged)
    }

    /// Whole branches, oldest first. Each has the segment that it leaves, and those that it is made of.
    fn branches(&self) -> Vec<(Position, Vec<usize>)> {
        let (mut branches, mut branch_of) = (Vec::<(Position, Vec<usize>)>::new(), Vec::new());
        for (number, Segment { from, .. }) in self.segments.iter().enumerate() {
            let goes_on = from
                .segment
                .map(|it| branch_of[it])
                .filter(|&it: &usize| branches[it].1.last() == from.segment.as_ref());
            let branch = goes_on.unwrap_or_else(|| {
                branches.push((*from, Vec::new()));
                branches.len() - 1
            });
            branches[branch].1.push(number);
            branch_of.push(branch);
        }
        branches
    }
}

impl Explorer<'_> {
    pub fn corpus(&self) -> Vec<u8> {
        [MAGIC, &[FORMAT], &codec::pack(&(&self.archive.roots, &self.archive.segments))].concat()
    }

    /// Plays all of it again, and checks it as it would its own finds. What is no longer new is dropped.
    pub fn load(&mut self, corpus: &Corpus) -> Result<(), Box<Failure>> {
        let first_root = self.archive.roots.len();
        self.archive.roots.extend(corpus.roots.iter().cloned());
        let branches = corpus.branches();
        // Where each segment that a branch leaves has led: a position, the inputs since, and the world.
        let mut forks: HashMap<usize, Option<(Position, InputLog, Vec<u8>)>> =
            branches.iter().filter_map(|(from, _)| Some((from.segment?, None))).collect();
        for (from, segments) in branches {
            let (root, rules) = (first_root + from.root, self.rules);
            let start = match from.segment {
                None => Some((
                    Position { root, segment: None },
                    InputLog::default(),
                    World::new(rules, self.archive.roots[root].setup),
                )),
                Some(fork) => forks[&fork].clone().and_then(|(at, since, world)| {
                    Some((at, since, World::restore(&world, rules).ok()?))
                }),
            };
            let Some((position, since_last_find, world)) = start else { continue };
            let inputs: Vec<_> =
                segments.iter().flat_map(|&it| corpus.segments[it].inputs.iter()).collect();
            let mut inputs = inputs.into_iter();
            let mut attempt = Attempt::new(
                position,
                world,
                Box::new(move |_, _| inputs.next()),
                MAX_SEGMENT_TICKS / 2,
            );
            attempt.since_last_find = since_last_find;
            self.workers[0].begin(attempt);
            for stretch in segments.split_inclusive(|it| forks.contains_key(it)).collect::<Vec<_>>()
            {
                self.play_attempts(
                    stretch.iter().map(|&it| corpus.segments[it].inputs.ticks()).sum(),
                )?;
                let attempt = self.workers[0].attempt.as_ref().filter(|attempt| !attempt.is_over);
                if let Some(fork) = stretch.last().and_then(|last| forks.get_mut(last)) {
                    *fork = attempt
                        .map(|it| (it.position, it.since_last_find.clone(), it.world.save()));
                }
            }
        }
        self.workers[0].attempt = None;
        Ok(())
    }
}
