//! A Wingmate game as a [`Simulation`].

use super::coverage::{Coverage, CoverageTracker};
use super::invariants::broken_rule;
use super::{Divergence, Fields, Players, Simulation, check};
use crate::{Header, Mismatch, Pilot, Playback, Recorder, Stop};
use std::fmt::Debug;
use std::sync::LazyLock;
use wingmate_content::{PackFiles, builtin_game, builtin_names, compile_rules};
use wingmate_sim::math::Random;
use wingmate_sim::rules::Id;
use wingmate_sim::{
    Difficulty, HitOverrides, MAX_SEATS, Prediction, Rules, Seat, Setup, Stepper, TickInput,
    VectorWidth, World,
};

const DISTRACTION_TICKS: usize = 240;

static BUILT_IN_RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    builtin_names().filter_map(|name| compile_rules(&builtin_game(name)?).ok()).collect()
});

#[derive(Clone)]
pub struct Game<'a> {
    rules: &'a Rules,
    header: Option<Header>,
    /// Every run begins here, if there is one.
    origin: Option<World>,
    allows_ships_anywhere: bool,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules) -> Game<'a> {
        Game { rules, header: None, origin: None, allows_ships_anywhere: false }
    }

    /// With the files that its rules were compiled from, its runs can be recorded too.
    pub fn with_source(self, files: &PackFiles) -> Game<'a> {
        Game { header: Some(Header::new(files, Setup::default())), ..self }
    }

    /// For generated packs, whose markers and scripts put ships in walls and off the field on purpose.
    pub fn allowing_ships_anywhere(self) -> Game<'a> {
        Game { allows_ships_anywhere: true, ..self }
    }

    pub(super) fn starting_at(self, world: World) -> Game<'a> {
        Game { origin: Some(world), ..self }
    }

    /// Returns the case's inputs, and what they reached.
    pub fn run_case(&self, seed: u64) -> Result<(Vec<TickInput>, Coverage), Divergence<TickInput>> {
        let (mut players, mut tracker) = (Players::new(seed), CoverageTracker::default());
        let passed = check(self, seed, |world, stepper| {
            tracker.see(world, self.rules, stepper.events());
            players.input(world, self.rules)
        })?;
        let (mut coverage, ticks) = (tracker.coverage(self.rules), passed.inputs.len() as u64);
        (coverage.cases, coverage.ticks, coverage.compared_ticks) =
            (1, ticks, ticks * passed.reruns as u64);
        coverage.engine.insert("checks", passed.checks.iter().map(ToString::to_string).collect());
        Ok((passed.inputs, coverage))
    }

    /// A case's inputs, with no checks.
    pub fn inputs(&self, seed: u64) -> Vec<TickInput> {
        let (mut world, mut players, mut stepper) =
            (self.start(seed), Players::new(seed), Stepper::default());
        let play = || {
            players.input(&world, self.rules).inspect(|it| stepper.step(&mut world, self.rules, it))
        };
        std::iter::from_fn(play).collect()
    }

    /// The replay of a case, or of its shrunk inputs. It needs the source.
    pub fn record(&self, seed: u64, inputs: &[TickInput]) -> Option<Vec<u8>> {
        self.record_from(self.start(seed).setup, inputs)
    }

    /// The same for any run.
    pub fn record_from(&self, setup: Setup, inputs: &[TickInput]) -> Option<Vec<u8>> {
        let (mut world, mut stepper) = (World::new(self.rules, setup), Stepper::default());
        let mut recorder = Recorder::new(Header { setup, ..self.header.clone()? });
        // So that no leaderboard takes it for a person's.
        for seat in Seat::all().filter(|&seat| {
            inputs.iter().flat_map(TickInput::changes).any(|it| it.seat() == Some(seat))
        }) {
            recorder.pilot(Pilot::bot(seat));
        }
        for input in inputs {
            stepper.step(&mut world, self.rules, input);
            recorder.tick(input, &world, world.hash());
        }
        recorder.finish(&world);
        Some(recorder.take_bytes())
    }
}

impl Simulation for Game<'_> {
    type State = World;
    type Input = TickInput;
    type Engine = Stepper;

    /// At any stage or boss phase. Half of all runs are harmless, so that they last.
    fn start(&self, seed: u64) -> World {
        if let Some(origin) = &self.origin {
            return origin.clone();
        }
        let mut random = Random::seeded(seed);
        let modes = self.rules.modes.as_slice().len() as u32;
        let setup = Setup {
            seed: random.next_u64(),
            difficulty: Difficulty::ALL[random.below(3) as usize],
            start: Id::new(random.below(self.rules.starts.as_slice().len() as u32)),
            rank: Some(random.unit()).filter(|_| random.below(8) == 0),
            harmless: random.below(2) == 0,
            mode: self.rules.modes.iter().map(|(id, _)| id).nth(random.below(modes) as usize),
        };
        // Only a run that begins at the beginning has its mode's first stage, or a checkpoint there.
        let is_whole = self.rules.has_extras && random.below(2) == 0;
        World::new(
            self.rules,
            if is_whole { Setup { start: Id::default(), ..setup } } else { setup },
        )
    }

    fn step(&self, world: &mut World, input: &TickInput, stepper: &mut Stepper) {
        stepper.step(world, self.rules, input);
    }

    /// As the client of one seat or another does.
    fn guess(&self, world: &mut World, input: &TickInput, stepper: &mut Stepper) {
        let own = world.tick.0 as usize % MAX_SEATS;
        let hits = HitOverrides::sparing_all_but(&Seat::ALL[own..=own]);
        stepper.predict(world, self.rules, input, Prediction { hits, ending: world.ending });
    }

    fn hash(&self, world: &World) -> u64 {
        world.hash().0
    }

    fn save(&self, world: &World) -> Vec<u8> {
        world.save()
    }

    fn restore(&self, bytes: &[u8]) -> Result<World, String> {
        World::restore(bytes, self.rules).map_err(|error| error.to_string())
    }

    fn difference(&self, expected: &World, found: &World) -> Option<String> {
        (expected != found).then(|| match Mismatch::of_worlds(expected, found, [self.rules; 2]) {
            Some(mismatch) => mismatch.to_string(),
            None => format!("`{}` is neither saved nor hashed", differing_field(expected, found)),
        })
    }

    fn broken_rule(&self, world: &World) -> Option<String> {
        (!self.allows_ships_anywhere).then(|| broken_rule(world, self.rules))?
    }

    fn fields(&self, world: &World) -> Option<Fields> {
        Fields::of(world).ok()
    }

    /// The widest is the default, so the other checks cover it.
    fn variants(&self) -> Vec<(String, Stepper)> {
        let widest = name_of(VectorWidth::default());
        let widths = VectorWidth::available().into_iter();
        let mut variants: Vec<_> =
            widths.map(|width| (name_of(width), Stepper::with_width(width))).collect();
        variants.dedup_by(|a, b| a.0 == b.0);
        variants.retain(|(name, _)| *name != widest);
        variants
    }

    fn distract(&self, stepper: &mut Stepper, seed: u64) {
        let rules = &BUILT_IN_RULES[(seed % BUILT_IN_RULES.len() as u64) as usize];
        let (mut world, mut players) = (Game::new(rules).start(seed), Players::new(seed));
        for _ in 0..DISTRACTION_TICKS {
            let input = players.input(&world, rules).unwrap_or_default();
            stepper.step(&mut world, rules, &input);
        }
    }

    /// Playback compiles the rules afresh, so this checks the compiler as well.
    fn play_back(
        &self,
        seed: u64,
        inputs: &[TickInput],
        show: &mut dyn FnMut(&World) -> bool,
    ) -> Option<Result<(), String>> {
        let replay = self.record(seed, inputs)?;
        let mut playback = match Playback::open(&replay[..]) {
            Ok(playback) => playback,
            Err(error) => return Some(Err(error.to_string())),
        };
        Some(loop {
            match playback.advance() {
                Ok(()) if show(&playback.world) => {}
                Ok(()) | Err(Stop::Finished) => break Ok(()),
                Err(Stop::Diverged(_)) => {
                    show(&playback.world);
                    break Err("the replay holds another hash".into());
                }
                Err(Stop::Unfinished) => break Err("the replay has no footer".into()),
                Err(Stop::Damaged(error)) => break Err(error.to_string()),
            }
        })
    }
}

/// Goes by `Debug`, for a field that is missing from dumps.
fn differing_field(left: &impl Debug, right: &impl Debug) -> String {
    let (left, right) = (format!("{left:?}"), format!("{right:?}"));
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b);
    let shared: String = shared.map(|(letter, _)| letter).collect();
    let name = shared.rsplit(' ').find_map(|word| word.strip_suffix(':'));
    name.unwrap_or_default().into()
}

/// Such as `Sse4_2 vectors`.
fn name_of(width: VectorWidth) -> String {
    let described = format!("{width:?}");
    format!("{} vectors", described.split(['(', ')']).nth(1).unwrap_or(&described))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_named_without_a_dump() {
        let world = World::new(&Rules::default(), Setup::seeded(1));
        let mut other = world.clone();
        other.lost_in = Some(3);
        assert_eq!(differing_field(&world, &other), "lost_in");
        other.clock.0 += 1;
        assert_eq!(differing_field(&world, &other), "clock");
    }
}
