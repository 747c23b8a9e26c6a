//! Wingmate's simulation: [`Rules`] say what a game is, a [`World`] is one moment of it, and
//! [`step`] is the only thing that changes a world. It has no clock, no I/O and no floats, so
//! the same inputs give the same [`World::hash`] on every machine.
//!
//! ```
//! use wingmate_sim::{Change, Events, Rules, Seat, Setup, TickInput, World, step};
//!
//! let rules = Rules::default(); // An empty field; `wingmate-content` compiles real games.
//! let mut world = World::new(&rules, Setup::seeded(7));
//! let mut events = Events::default();
//! step(&mut world, &rules, &TickInput::from_iter([Change::Join(Seat::FIRST)]), &mut events);
//!
//! let mut copy = World::restore(&world.save(), &rules).unwrap();
//! step(&mut world, &rules, &TickInput::default(), &mut events);
//! step(&mut copy, &rules, &TickInput::default(), &mut events);
//! assert_eq!(world.hash(), copy.hash());
//! ```

#![cfg_attr(not(test), no_std)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]

extern crate alloc;

/// Implements `Clone` so that `clone_from` reuses each field's memory, which the derive does not.
/// Building the struct in `clone` makes a forgotten field a compile error.
macro_rules! clone_in_place {
    ($name:ident $(<$param:ident>)? { $($field:ident),+ }) => {
        impl$(<$param: Clone>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

mod bullets;
pub mod codec;
mod events;
mod input;
pub mod math;
mod pattern;
mod phases;
pub mod rules;
mod text;
mod time;
mod world;

pub use bullets::{Bullet, Bullets, VectorWidth};
pub use events::{Cap, Event, Events};
pub use input::{
    Buttons, Change, Controls, InputLog, MAX_LATENCY, MAX_SEATS, Seat, Seats, Stick, TickInput,
};
pub use phases::{predict, step};
pub use rules::Rules;
pub use text::printable;
pub use time::{Period, TICKS_PER_SECOND, Tick};
pub use world::{
    Actor, ActorId, Banner, Cutscene, Difference, Difficulty, Ending, Fight, Flags, Player, Pose,
    RestoreError, STATE_REVISION, Setup, Shot, Stance, StateHash, World,
};
