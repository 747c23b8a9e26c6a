//! Evidence of a desync: our own world and the server's, at one tick.

use crate::message::MAX_DELTA_TICKS;
use wingmate_sim::{InputLog, Rules, Stepper, Tick, TickInput, World};

const FIELDS_LISTED: usize = 50;

#[derive(Debug)]
pub struct Desync {
    /// The confirmed tick whose hash was the first to be found wrong.
    pub noticed_at: Tick,
    /// At the server's tick, unless the inputs up to it never arrived.
    pub ours: World,
    pub servers: World,
}

impl Desync {
    /// A line for each of the first fields that differ.
    pub fn differences(&self) -> String {
        let differences = self.ours.differences(&self.servers, FIELDS_LISTED).into_iter();
        differences
            .map(|it| format!("{}: {} here, {} on the server\n", it.field, it.left, it.right))
            .collect()
    }
}

/// Our world as it was when its hash was found wrong, and all that has been confirmed since.
pub struct DesyncRecorder {
    world: World,
    inputs: InputLog,
}

impl DesyncRecorder {
    pub fn of(world: &World) -> DesyncRecorder {
        DesyncRecorder { world: world.clone(), inputs: InputLog::default() }
    }

    pub fn record(&mut self, input: &TickInput) {
        if self.inputs.ticks() < MAX_DELTA_TICKS {
            self.inputs.push(input);
        }
    }

    /// A snapshot from before the mismatch can't be compared, and may not mend it.
    pub fn predates(&self, tick: Tick) -> bool {
        self.world.tick <= tick
    }

    pub fn compare_with(self, servers: World, rules: &Rules) -> Desync {
        let (noticed_at, mut ours, mut stepper) = (self.world.tick, self.world, Stepper::default());
        for input in self.inputs.iter().take(servers.tick.since(noticed_at) as usize) {
            stepper.step(&mut ours, rules, &input);
        }
        Desync { noticed_at, ours, servers }
    }
}
