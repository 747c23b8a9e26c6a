//! The states that reached something new, and the inputs that lead to each.

use super::features::{Feature, Fork};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use wingmate_sim::math::Random;
use wingmate_sim::{InputLog, Setup, Tick, TickInput};

const TRIES_PER_FORK: u32 = 32;
const DRAWS_FOR_A_KIND: u32 = 64;
const MAX_STATE_BYTES: usize = 256 << 20;

/// A way to begin a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Root {
    pub setup: Setup,
    /// One for each player: a place among the ships on offer.
    pub ships: Vec<u8>,
    /// Roots that differ only in their seeds and ships have the same, and share their progress.
    pub kind: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position {
    pub root: usize,
    /// The last one played, unless it is the very start.
    pub segment: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Segment {
    pub from: Position,
    pub inputs: InputLog,
}

/// A feature, with the kind of root whose progress it is.
pub type Key = (Option<u32>, Feature);

pub struct State {
    pub position: Position,
    /// As `World::save` gives it.
    pub world: Vec<u8>,
    pub fork: Option<Fork>,
    strength: i64,
    tick: Tick,
    tries: u32,
}

/// From the start of a run.
#[derive(Clone, Debug)]
pub struct Run {
    pub setup: Setup,
    pub inputs: Vec<TickInput>,
}

#[derive(Default)]
pub struct Archive {
    pub roots: Vec<Root>,
    /// Each comes after the one that it goes on from.
    pub segments: Vec<Segment>,
    /// Oldest first.
    pub states: Vec<State>,
    /// The most strength with which each has been reached.
    pub strengths: HashMap<Key, i64>,
    state_bytes: usize,
}

impl Archive {
    pub fn extend(&mut self, from: Position, inputs: InputLog) -> Position {
        self.segments.push(Segment { from, inputs });
        Position { segment: Some(self.segments.len() - 1), ..from }
    }

    /// Returns those that are new, or stronger than before.
    pub fn note(&mut self, mut found: Vec<(Key, i64)>) -> Vec<(Key, i64)> {
        found.retain(|&(key, strength)| {
            let is_news = self.strengths.get(&key).is_none_or(|&known| strength > known);
            is_news.then(|| self.strengths.insert(key, strength)).is_some()
        });
        found
    }

    /// `news` is what it has reached.
    pub fn keep(&mut self, position: Position, world: Vec<u8>, tick: Tick, news: &[(Key, i64)]) {
        self.state_bytes += world.len();
        let fork = news.iter().filter_map(|((_, feature), _)| feature.fork()).max();
        let of_fork = news.iter().filter(|((_, feature), _)| feature.fork() == fork);
        let strength = of_fork.map(|&(_, strength)| strength).max().unwrap_or(0);
        self.states.push(State { position, world, fork, strength, tick, tries: 0 });
        if self.state_bytes > MAX_STATE_BYTES {
            let mut numbers = (0..self.states.len()).rev();
            self.states
                .retain(|_| numbers.next().is_some_and(|from_the_end| from_the_end % 2 == 0));
            self.state_bytes = self.states.iter().map(|state| state.world.len()).sum();
        }
    }

    /// The newest are likeliest, but each doubling of age has the same chance, so that it backs out
    /// of a lost cause. Of two such picks it takes the less tried. They are mostly of any `kind` that is given.
    pub fn pick(&mut self, random: &mut Random, kind: Option<u32>) -> Option<&State> {
        let count = u32::try_from(self.states.len()).ok().filter(|&count| count > 0)?;
        let mut any = || {
            let span = 2 << random.below(count.ilog2() + 1);
            (count - 1 - random.below(span.min(count))) as usize
        };
        let is_wanted = |&index: &usize| {
            kind.is_none_or(|kind| self.roots[self.states[index].position.root].kind == kind)
        };
        let picks = [(); 2].map(|()| {
            (0..DRAWS_FOR_A_KIND).map(|_| any()).find(is_wanted).unwrap_or_else(&mut any)
        });
        let index = picks.into_iter().min_by_key(|&index| self.states[index].tries)?;
        self.states[index].tries += 1;
        self.states.get(index)
    }

    /// Until each such fork has had its share of tries.
    /// A puzzle is one of this `kind` of run if there is any, since strengths compare only within one.
    pub fn pick_fork(&mut self, fork: Fork, kind: u32) -> Option<&State> {
        let roots = &self.roots;
        let forks =
            self.states.iter_mut().filter(|it| it.fork == Some(fork) && it.tries < TRIES_PER_FORK);
        let state = match fork {
            Fork::Story => forks.min_by_key(|state| state.tries)?,
            // Pushing has too many outcomes to try them all, and a solution is mostly a short one.
            Fork::Puzzle => forks.min_by_key(|state| {
                (roots[state.position.root].kind != kind, -state.strength, state.tick)
            })?,
        };
        state.tries += 1;
        Some(state)
    }

    pub fn run_to(&self, position: Position) -> Run {
        let segments =
            std::iter::successors(position.segment, |&it| self.segments[it].from.segment);
        let in_order = segments.collect::<Vec<_>>().into_iter().rev();
        let inputs = in_order.flat_map(|segment| self.segments[segment].inputs.iter()).collect();
        Run { setup: self.roots[position.root].setup, inputs }
    }
}
