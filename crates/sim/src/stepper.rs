//! The ways to advance a world. All run the same tick.

use crate::bullets::VectorWidth;
use crate::events::Events;
use crate::hit::HitOverrides;
use crate::input::TickInput;
use crate::phases::{self, Scratch};
use crate::rules::Rules;
use crate::world::{Ending, World};

/// Advances `world` by one tick, and leaves in `events` what happened in it. A run that has
/// ended, that nobody is present in, or that awaits a return, only counts the tick.
///
/// Each call allocates its own working memory. A [`Stepper`] does the same and keeps it.
pub fn step(world: &mut World, rules: &Rules, input: &TickInput, events: &mut Events) {
    phases::tick(
        world,
        rules,
        input,
        &mut HitOverrides::default(),
        &mut Scratch::default(),
        events,
    );
}

/// Steps worlds, reusing its working memory. What it has stepped before never affects play.
#[derive(Debug, Default)]
pub struct Stepper {
    scratch: Scratch,
    events: Events,
}

/// What a client that runs ahead of the server must leave to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prediction {
    pub hits: HitOverrides,
    /// The server's word on how the run has ended. A predicted world has no other ending.
    pub ending: Option<Ending>,
}

impl Stepper {
    /// Steps with the given vector instructions instead of this CPU's best.
    pub fn with_width(width: VectorWidth) -> Stepper {
        let mut stepper = Stepper::default();
        stepper.scratch.width = width;
        stepper
    }

    /// As [`step`].
    #[inline]
    pub fn step(&mut self, world: &mut World, rules: &Rules, input: &TickInput) {
        phases::tick(
            world,
            rules,
            input,
            &mut HitOverrides::default(),
            &mut self.scratch,
            &mut self.events,
        );
    }

    /// A step for a client's screen.
    pub fn predict(
        &mut self,
        world: &mut World,
        rules: &Rules,
        input: &TickInput,
        mut prediction: Prediction,
    ) {
        phases::tick(
            world,
            rules,
            input,
            &mut prediction.hits,
            &mut self.scratch,
            &mut self.events,
        );
        world.ending = prediction.ending;
    }

    /// What happened in the last step.
    #[inline]
    pub fn events(&self) -> &Events {
        &self.events
    }
}
