//! One try: it plays on from a state for as long as it keeps finding something new.

use super::Goal;
use super::archive::{Archive, Key, Position};
use super::features::{each_feature, strength, thoroughness};
use crate::fuzz::coverage::CoverageTracker;
use crate::fuzz::invariants::broken_rule;
use crate::fuzz::{Divergence, Game, check};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use wingmate_sim::{Ending, Event, InputLog, Rules, Stepper, Tick, TickInput, World};

/// Between looks for features. A prompt is deaf for longer, so none is missed.
const TICKS_BETWEEN_LOOKS: u32 = 12;

pub type InputSource = Box<dyn FnMut(&World, &Rules) -> Option<TickInput> + Send + Sync>;

/// A state that had something new.
pub struct Find {
    /// Since the last one.
    pub inputs: InputLog,
    pub world: Vec<u8>,
    pub tick: Tick,
    pub features: Vec<(Key, i64)>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Reached,
    Lost,
}

pub struct Attempt {
    /// That of its last find.
    pub position: Position,
    pub world: World,
    pub is_over: bool,
    pub since_last_find: InputLog,
    inputs: InputSource,
    patience: u32,
    stepper: Stepper,
}

/// What an attempt has done in one round.
#[derive(Default)]
pub struct Stretch {
    pub finds: Vec<Find>,
    pub ticks: u32,
    /// How often its inputs were played again, and compared.
    pub reruns: usize,
    pub divergence: Option<Divergence<TickInput>>,
}

pub struct Setting<'a> {
    pub rules: &'a Rules,
    pub goal: Goal,
    pub archive: &'a Archive,
    pub most_ticks: u32,
}

impl Attempt {
    pub fn new(position: Position, world: World, inputs: InputSource, patience: u32) -> Attempt {
        let (since_last_find, stepper) = Default::default();
        Attempt { position, world, is_over: false, since_last_find, inputs, patience, stepper }
    }

    /// Whatever was new, or went wrong, is then played again in every way that must make no difference.
    pub fn play(&mut self, setting: &Setting, tracker: &mut CoverageTracker) -> Stretch {
        let (origin, mut played, mut stretch) =
            (self.world.clone(), Vec::new(), Stretch::default());
        let is_sound = catch_unwind(AssertUnwindSafe(|| {
            self.advance(setting, tracker, &mut played, &mut stretch)
        }));
        let mut features = stretch.finds.iter().flat_map(|find| &find.features);
        let has_new_content = features.any(|((kind, _), _)| kind.is_none());
        if setting.goal == Goal::Coverage && (has_new_content || !matches!(is_sound, Ok(true))) {
            let (seed, mut inputs) = (origin.hash().0, played.into_iter());
            match check(&Game::new(setting.rules).starting_at(origin), seed, |_, _| inputs.next()) {
                Ok(passed) => stretch.reruns = passed.reruns,
                Err(divergence) => stretch.divergence = Some(divergence),
            }
        }
        match is_sound {
            Err(panic) if stretch.divergence.is_none() => resume_unwind(panic),
            _ => stretch,
        }
    }

    /// False if it has come to a world that breaks a rule.
    fn advance(
        &mut self,
        setting: &Setting,
        tracker: &mut CoverageTracker,
        played: &mut Vec<TickInput>,
        stretch: &mut Stretch,
    ) -> bool {
        let (rules, mut noted) = (setting.rules, HashMap::new());
        while !self.is_over && stretch.ticks < setting.most_ticks {
            let Some(input) = (self.inputs)(&self.world, rules) else {
                self.is_over = true;
                break;
            };
            played.push(input.clone());
            self.stepper.step(&mut self.world, rules, &input);
            self.since_last_find.push(&input);
            stretch.ticks += 1;
            if setting.goal == Goal::Coverage {
                tracker.see(&self.world, rules, self.stepper.events());
                if broken_rule(&self.world, rules).is_some() {
                    self.is_over = true;
                    return false;
                }
            }
            let outcome = self.outcome(setting.goal);
            if outcome.is_some() || self.world.tick.0.is_multiple_of(TICKS_BETWEEN_LOOKS) {
                stretch.finds.extend(self.look(setting, outcome, &mut noted));
            }
            self.is_over = outcome.is_some() || self.since_last_find.ticks() > self.patience;
        }
        true
    }

    fn outcome(&self, goal: Goal) -> Option<Outcome> {
        let has = |is_it: fn(&Event) -> bool| self.stepper.events().as_slice().iter().any(is_it);
        let is_hit = |it: &Event| {
            matches!(it, Event::ShipHit { .. } | Event::ShipDown { .. } | Event::ShieldLost { .. })
        };
        match (goal, self.world.ending) {
            (Goal::WinUnhit | Goal::DodgeAttack, _) if has(is_hit) => Some(Outcome::Lost),
            (Goal::DodgeAttack, _) if has(|it| matches!(it, Event::PhaseEnded { .. })) => {
                Some(Outcome::Reached)
            }
            (_, Some(Ending::Won)) => Some(Outcome::Reached),
            (_, Some(Ending::Lost)) => Some(Outcome::Lost),
            (_, None) => None,
        }
    }

    /// `noted` holds what this stretch has found, which the archive has yet to be told.
    fn look(
        &mut self,
        setting: &Setting,
        outcome: Option<Outcome>,
        noted: &mut HashMap<Key, i64>,
    ) -> Option<Find> {
        let Setting { rules, goal, archive, .. } = *setting;
        let (kind, mut features) = (archive.roots[self.position.root].kind, Vec::new());
        let strength = match goal {
            Goal::Win => strength(&self.world, rules),
            Goal::Coverage => thoroughness(&self.world, rules, kind),
            Goal::WinUnhit | Goal::DodgeAttack => 0,
        };
        each_feature(&self.world, rules, |feature| {
            let (key, strength) = if feature.is_progress() {
                ((Some(kind), feature), feature.share_of(strength))
            } else {
                ((None, feature), 0)
            };
            if archive
                .strengths
                .get(&key)
                .max(noted.get(&key))
                .is_none_or(|&known| strength > known)
            {
                noted.insert(key, strength);
                features.push((key, strength));
            }
        });
        if outcome == Some(Outcome::Lost) {
            features.clear();
        }
        (outcome.is_some() || !features.is_empty()).then(|| {
            let world = if outcome.is_some() { Vec::new() } else { self.world.save() };
            Find {
                inputs: std::mem::take(&mut self.since_last_find),
                world,
                tick: self.world.tick,
                features,
                outcome,
            }
        })
    }
}
