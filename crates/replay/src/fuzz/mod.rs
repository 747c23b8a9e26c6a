//! Hunts for nondeterminism. Each case plays random inputs once, and then again in ways that must
//! make no difference: on other vector instructions, and saved and restored at random ticks.

mod inputs;

use inputs::Inputs;
use std::fmt;
use wingmate_sim::math::Random;
use wingmate_sim::rules::Id;
use wingmate_sim::{
    Difficulty, Events, InputLog, Rules, Setup, StateHash, Tick, VectorWidth, World, step,
};

/// How long a case plays, unless its run ends sooner.
const CASE_TICKS: u32 = 1800;
const TICKS_BETWEEN_RESTORES: u32 = 90;

#[derive(Debug)]
pub struct Divergence {
    /// The seed that repeats it.
    pub seed: u64,
    pub check: &'static str,
    pub tick: Tick,
    pub detail: String,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Divergence { seed, check, tick, detail } = self;
        write!(
            f,
            "{check} diverged at tick {tick}: {detail}\n  repeat it with: --seed {seed} --cases 1"
        )
    }
}

/// Plays the case that `seed` decides, and returns how many ticks it had.
pub fn run_case(rules: &Rules, seed: u64) -> Result<u32, Divergence> {
    run_case_with(rules, seed, &mut step)
}

/// The same for a stand-in for `step`, such as one with a fault planted in it.
pub fn run_case_with(rules: &Rules, seed: u64, step: &mut Step) -> Result<u32, Divergence> {
    let mut random = Random::seeded(seed);
    let setup = Setup {
        seed: random.next_u64(),
        difficulty: Difficulty::ALL[random.below(3) as usize],
        start: Id::new(random.below(rules.starts.as_slice().len() as u32)),
        rank: None,
        harmless: random.below(2) == 0,
    };
    let mut inputs = Inputs::new(random.fork());
    let mut first = Trail { setup, inputs: InputLog::default(), hashes: Vec::new() };
    let (mut world, mut events) = (World::new(rules, setup), Events::default());
    while world.ending.is_none() && world.tick.0 < CASE_TICKS {
        let input = inputs.next(&world, rules);
        step(&mut world, rules, &input, &mut events);
        first.inputs.push(&input);
        first.hashes.push(world.hash());
    }

    let widths = VectorWidth::available();
    let width = widths[random.below(widths.len() as u32) as usize];
    let failed = |check| move |(tick, detail)| Divergence { seed, check, tick, detail };
    first
        .retrace(rules, step, Events::with_width(width), || false)
        .map_err(failed("a second run"))?;
    let restores = || random.below(TICKS_BETWEEN_RESTORES) == 0;
    first.retrace(rules, step, events, restores).map_err(failed("a saved and restored run"))?;
    Ok(world.tick.0)
}

pub type Step<'a> = dyn FnMut(&mut World, &Rules, &wingmate_sim::TickInput, &mut Events) + 'a;

/// What the first run did.
struct Trail {
    setup: Setup,
    inputs: InputLog,
    hashes: Vec<StateHash>,
}

impl Trail {
    fn retrace(
        &self,
        rules: &Rules,
        step: &mut Step,
        mut events: Events,
        mut restores: impl FnMut() -> bool,
    ) -> Result<(), (Tick, String)> {
        let mut world = World::new(rules, self.setup);
        for (input, &hash) in self.inputs.iter().zip(&self.hashes) {
            if restores() {
                world = World::restore(&world.save(), rules)
                    .map_err(|error| (world.tick, error.to_string()))?;
            }
            step(&mut world, rules, &input, &mut events);
            if world.hash() != hash {
                return Err((world.tick, self.explain(&world, rules)));
            }
        }
        Ok(())
    }

    /// Names a field by playing a plain run up to the same tick.
    fn explain(&self, diverged: &World, rules: &Rules) -> String {
        let (mut world, mut events) = (World::new(rules, self.setup), Events::default());
        for input in self.inputs.iter().take(diverged.tick.0 as usize) {
            step(&mut world, rules, &input, &mut events);
        }
        let difference = world.first_difference(diverged);
        difference
            .map_or("the first run was the odd one out".into(), |difference| difference.to_string())
    }
}
