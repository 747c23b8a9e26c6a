//! Explores a game, knowing nothing of it. It keeps each state that reaches something new, such as a
//! place, a flag, a value or a step of a script, and plays on from those, as Go-Explore does.
//!
//! One seed decides all of it, on any number of cores.

mod archive;
mod attempt;
mod corpus;
mod dead_ends;
mod features;
mod pilots;

pub use archive::Run;
pub use corpus::{Corpus, CorpusError};
pub use dead_ends::DeadEnd;

use super::Divergence;
use super::coverage::{Coverage, CoverageTracker};
use archive::{Archive, Position, Root, State};
use attempt::{Attempt, Outcome, Setting, Stretch};
use features::{Feature, Fork, collectables, counts_sought};
use pilots::{Manner, Pilots};
use wingmate_bot::Skill;
use wingmate_sim::math::Random;
use wingmate_sim::rules::Id;
use wingmate_sim::{Buttons, Difficulty, Rules, Setup, TickInput, World};

const ATTEMPTS_AT_ONCE: usize = 4;
const TICKS_A_ROUND: u32 = 900;
/// One try in so many begins a run on a new seed, for what is left to chance.
const TRIES_PER_NEW_RUN: u32 = 24;
/// For each mode: the difficulty, how many play, and whether hits are harmless.
const KINDS_OF_RUN: [(Difficulty, usize, bool); 4] = [
    (Difficulty::Easy, 1, false),
    (Difficulty::Normal, 2, false),
    (Difficulty::Hard, 4, true),
    (Difficulty::Hard, 1, false),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    /// With no hit, and no bomb.
    WinUnhit,
    /// The same, until the first boss phase ends.
    DodgeAttack,
    /// It never stops, and checks all that it finds.
    Coverage,
}

/// With the whole run that shows it.
#[derive(Debug)]
pub struct Failure {
    pub divergence: Divergence<TickInput>,
    pub run: Run,
}

/// Plays one attempt after another.
#[derive(Default)]
struct Worker {
    attempt: Option<Attempt>,
    tracker: CoverageTracker,
}

impl Worker {
    fn begin(&mut self, attempt: Attempt) {
        self.attempt = Some(attempt);
        self.tracker.jump();
    }
}

pub struct Explorer<'r> {
    rules: &'r Rules,
    goal: Goal,
    archive: Archive,
    /// How many of the archive's roots have been begun, and how many kinds there are.
    roots_begun: usize,
    kinds: usize,
    counts_sought: Vec<(u32, Feature)>,
    workers: Vec<Worker>,
    random: Random,
    reached: Option<Position>,
    has_lost: bool,
    /// Saved: the last world that took a step of the game's script or set a flag for the first time.
    furthest: Option<Vec<u8>>,
    totals: Coverage,
    ticks_since_news: u64,
}

impl<'r> Explorer<'r> {
    /// Searches from `setup`, with a player in each of `ships`.
    pub fn new(rules: &'r Rules, goal: Goal, setup: Setup, ships: Vec<u8>) -> Explorer<'r> {
        Explorer::of(rules, goal, vec![Root { setup, ships, kind: 0 }], setup.seed)
    }

    /// Reaches all that it can from the start of each mode, alone and in company, on each difficulty.
    pub fn covering(rules: &'r Rules, seed: u64) -> Explorer<'r> {
        let modes = (0..rules.modes.as_slice().len().max(1) as u32)
            .map(|mode| (mode > 0).then_some(Id::new(mode)));
        let count = KINDS_OF_RUN.len().max(collectables(rules).count());
        let kinds = KINDS_OF_RUN
            .into_iter()
            .cycle()
            .take(count)
            .flat_map(|kind| modes.clone().map(move |mode| (kind, mode)));
        let roots = (0..).zip(kinds).map(|(kind, ((difficulty, players, harmless), mode))| Root {
            setup: Setup {
                difficulty,
                harmless,
                mode,
                ..Setup::seeded(seed.wrapping_add(kind.into()))
            },
            ships: (0..players)
                .map(|seat| ((kind as usize + seat) % rules.ship_choices.len().max(1)) as u8)
                .collect(),
            kind,
        });
        Explorer::of(rules, Goal::Coverage, roots.collect(), seed)
    }

    fn of(rules: &'r Rules, goal: Goal, roots: Vec<Root>, seed: u64) -> Explorer<'r> {
        let (kinds, mut archive) = (roots.len(), Archive::default());
        archive.roots = roots;
        Explorer {
            rules,
            goal,
            archive,
            roots_begun: 0,
            kinds,
            counts_sought: if goal == Goal::Coverage { counts_sought(rules) } else { Vec::new() },
            workers: (0..ATTEMPTS_AT_ONCE).map(|_| Worker::default()).collect(),
            random: Random::seeded(seed).fork(),
            reached: None,
            has_lost: false,
            furthest: None,
            totals: Coverage::default(),
            ticks_since_news: 0,
        }
    }

    /// Plays some thousands of ticks.
    pub fn round(&mut self) -> Result<(), Box<Failure>> {
        for index in 0..self.workers.len() {
            if self.workers[index].attempt.as_ref().is_none_or(|attempt| attempt.is_over) {
                let attempt = self.next_attempt();
                self.workers[index].begin(attempt);
            }
        }
        self.play_attempts(TICKS_A_ROUND)
    }

    fn play_attempts(&mut self, most_ticks: u32) -> Result<(), Box<Failure>> {
        let setting =
            Setting { rules: self.rules, goal: self.goal, archive: &self.archive, most_ticks };
        let play = |Worker { attempt, tracker }: &mut Worker| {
            let attempt = attempt.as_mut().filter(|attempt| !attempt.is_over)?;
            Some((attempt.since_last_find.clone(), attempt.play(&setting, tracker)))
        };
        #[cfg(feature = "cli")]
        let stretches: Vec<_> = {
            use rayon::prelude::*;
            self.workers.par_iter_mut().with_max_len(1).map(play).collect()
        };
        #[cfg(not(feature = "cli"))]
        let stretches: Vec<_> = self.workers.iter_mut().map(play).collect();
        for (index, played) in stretches.into_iter().enumerate() {
            let Some(((lead_in, mut stretch), mut attempt)) =
                played.zip(self.workers[index].attempt.take())
            else {
                continue;
            };
            if let Some(divergence) = stretch.divergence.take() {
                let mut run = self.archive.run_to(attempt.position);
                run.inputs.extend(lead_in.iter().chain(divergence.inputs.iter().cloned()));
                return Err(Failure { divergence, run }.into());
            }
            self.take_in(stretch, &mut attempt.position);
            self.workers[index].attempt = Some(attempt);
        }
        Ok(())
    }

    fn take_in(&mut self, Stretch { finds, ticks, reruns, .. }: Stretch, position: &mut Position) {
        self.totals.ticks += u64::from(ticks);
        self.totals.compared_ticks += u64::from(ticks) * reruns as u64;
        self.ticks_since_news += u64::from(ticks);
        for find in finds {
            self.has_lost |= find.outcome == Some(Outcome::Lost);
            if find.outcome == Some(Outcome::Lost) {
                break;
            }
            *position = self.archive.extend(*position, find.inputs);
            let is_further = find.features.iter().any(|(key, _)| {
                matches!(key.1, Feature::GameStep(..) | Feature::Flag(_) | Feature::PhaseTime(..))
                    && !self.archive.strengths.contains_key(key)
            });
            let news = self.archive.note(find.features);
            if find.outcome.is_some() {
                self.reached.get_or_insert(*position);
            } else if !news.is_empty() {
                self.furthest = is_further.then(|| find.world.clone()).or(self.furthest.take());
                self.archive.keep(*position, find.world, find.tick, &news);
                self.ticks_since_news = 0;
            }
        }
    }

    fn next_attempt(&mut self) -> Attempt {
        let (rules, is_first) = (self.rules, self.roots_begun < self.kinds);
        let is_new_run =
            is_first || (self.goal == Goal::Coverage && self.random.below(TRIES_PER_NEW_RUN) == 0);
        let fork = [Some(Fork::Story), Some(Fork::Puzzle), None][self.random.below(3) as usize];
        let restore =
            |state: &State| Some((state.position, World::restore(&state.world, rules).ok()?));
        let kind = self.kind_that_is_short();
        let mut fork_kind = || kind.unwrap_or_else(|| self.random.below(self.kinds as u32));
        let at_fork = fork
            .filter(|_| !is_new_run)
            .and_then(|fork| self.archive.pick_fork(fork, fork_kind()))
            .and_then(restore);
        let manner = match (is_first, &at_fork, fork) {
            (true, ..) => Manner::Straight,
            (_, Some(_), Some(Fork::Puzzle)) => Manner::Fiddling,
            _ => Manner::Any,
        };
        let state = at_fork.or_else(|| {
            (!is_new_run).then(|| self.archive.pick(&mut self.random, kind))?.and_then(restore)
        });
        let (position, world) = state.unwrap_or_else(|| {
            let root = self.next_root();
            (Position { root, segment: None }, World::new(rules, self.archive.roots[root].setup))
        });
        // An expert thinks for far longer, which only pays where hits matter.
        let skill = match self.goal {
            Goal::Coverage => Skill::Regular,
            _ if world.setup.harmless => Skill::Regular,
            _ => Skill::Expert,
        };
        let forbidden = Buttons::BOMB.when(matches!(self.goal, Goal::WinUnhit | Goal::DodgeAttack));
        let ships = &self.archive.roots[position.root].ships;
        let mut pilots = Pilots::new(self.random.fork(), skill, ships, forbidden, manner);
        let patience = if is_first { 1 << 13 } else { pilots.patience() };
        Attempt::new(
            position,
            world,
            Box::new(move |world, rules| Some(pilots.input(world, rules))),
            patience,
        )
    }

    /// For most tries, a kind of run that has yet to collect as many of something as a script asks for.
    fn kind_that_is_short(&mut self) -> Option<u32> {
        self.counts_sought
            .retain(|&(_, count)| !self.archive.strengths.contains_key(&(None, count)));
        let sought = self.counts_sought.len() as u32;
        let is_its_turn = sought > 0 && self.random.below(4) > 0;
        is_its_turn.then(|| self.counts_sought[self.random.below(sought) as usize].0)
    }

    fn next_root(&mut self) -> usize {
        if self.roots_begun < self.kinds {
            self.roots_begun += 1;
            return self.roots_begun - 1;
        } else if self.goal != Goal::Coverage {
            return 0;
        }
        let mut root = self.archive.roots[self.random.below(self.kinds as u32) as usize].clone();
        root.setup.seed = self.random.next_u32().into();
        root.ships
            .fill_with(|| self.random.below(self.rules.ship_choices.len().max(1) as u32) as u8);
        self.archive.roots.push(root);
        self.archive.roots.len() - 1
    }

    /// The first run that has met the goal, or that has won.
    pub fn reached(&self) -> Option<Run> {
        self.reached.map(|position| self.archive.run_to(position))
    }

    pub fn furthest(&self) -> Option<World> {
        World::restore(self.furthest.as_ref()?, self.rules).ok()
    }

    pub fn ticks(&self) -> u64 {
        self.totals.ticks
    }

    pub fn states(&self) -> usize {
        self.archive.states.len()
    }

    pub fn coverage(&self) -> Coverage {
        let each = self.workers.iter().map(|worker| worker.tracker.coverage(self.rules));
        each.fold(self.totals.clone(), Coverage::merge)
    }
}
