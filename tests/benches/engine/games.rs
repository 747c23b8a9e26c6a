//! What a room pays for a tick of each game, with four bots in it.

use crate::table::Table;
use crate::timing;
use std::hint::black_box;
use std::time::{Duration, Instant};
use wingmate_bot::Team;
use wingmate_content::{Pack, builtin_game, builtin_names};
use wingmate_replay::{Header, Recorder};
use wingmate_sim::{MAX_SEATS, Rules, Setup, Stepper, TICKS_PER_SECOND, TickInput, World};

const FIVE_MINUTES: u32 = 5 * 60 * TICKS_PER_SECOND;
const ROUNDS: u32 = 9;

pub fn packs() -> impl Iterator<Item = Pack> {
    builtin_names().map(|name| Pack::compile(builtin_game(name).unwrap()).unwrap())
}

/// Four bots' run. Hits are harmless, so that it lasts.
pub struct BotRun<'a> {
    pub pack: &'a Pack,
    pub inputs: Vec<TickInput>,
    pub thinking: Duration,
}

fn setup() -> Setup {
    Setup { harmless: true, ..Setup::seeded(1) }
}

impl BotRun<'_> {
    pub fn of(pack: &Pack, max_ticks: u32) -> BotRun<'_> {
        let (mut world, mut stepper) = (World::new(&pack.rules, setup()), Stepper::default());
        let (mut team, mut inputs, mut thinking) =
            (Team::of(MAX_SEATS), Vec::new(), Duration::ZERO);
        while world.ending.is_none() && world.tick.0 < max_ticks {
            let started = Instant::now();
            let input = team.input(&world, &pack.rules);
            thinking += started.elapsed();
            stepper.step(&mut world, &pack.rules, &input);
            inputs.push(input);
        }
        BotRun { pack, inputs, thinking }
    }

    /// Steps through the run again, and returns its last world.
    pub fn play(&self, mut after_each: impl FnMut(&TickInput, &World)) -> World {
        let rules: &Rules = &self.pack.rules;
        let (mut world, mut stepper) = (World::new(rules, setup()), Stepper::default());
        for input in &self.inputs {
            stepper.step(&mut world, rules, input);
            after_each(input, &world);
        }
        world
    }

    pub fn step_and_hash(&self) {
        self.play(|_, world| _ = black_box(world.hash()));
    }

    pub fn record(&self, mut after_each: impl FnMut(&World)) -> Vec<u8> {
        let mut recorder = Recorder::new(Header::new(&self.pack.files, setup()));
        let last = self.play(|input, world| {
            recorder.tick(input, world, world.hash());
            after_each(world);
        });
        recorder.finish(&last);
        recorder.take_bytes()
    }
}

pub fn run(table: &mut Table) {
    let save_each_second = |world: &World| {
        if world.tick.0.is_multiple_of(TICKS_PER_SECOND) {
            black_box(world.save());
        }
    };
    for pack in packs() {
        let run = BotRun::of(&pack, FIVE_MINUTES);
        let microseconds = |nanoseconds: f64| nanoseconds / 1e3 / run.inputs.len() as f64;
        let [stepped, hashed, all] = timing::best_of(
            ROUNDS,
            [&mut || _ = black_box(run.play(|_, _| {})), &mut || run.step_and_hash(), &mut || {
                _ = black_box(run.record(save_each_second))
            }],
        )
        .map(microseconds);
        let bot = microseconds(run.thinking.as_nanos() as f64) / MAX_SEATS as f64;
        table.alone(
            &format!("A tick of {}", pack.rules.title),
            &format!(
                "`step` {stepped:.2} µs; with the hash {hashed:.2}; with recording and saves {all:.2}; a bot {bot:.1}"
            ),
        );
    }
}
