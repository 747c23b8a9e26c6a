//! Wingmate's simulation: [`Rules`] say what a game is, a [`World`] is one moment of it, and
//! only a [`step`] changes a world. It has no clock, no I/O and no floats, so the same
//! inputs give the same [`World::hash`] on every machine.
//!
//! ```
//! use wingmate_sim::math::Vec2;
//! use wingmate_sim::*;
//!
//! let mut rules = Rules::default(); // An empty field; `wingmate-content` compiles real games.
//! rules.ship.health = 1;
//! let (mut world, mut events) = (World::new(&rules, Setup::seeded(7)), Events::default());
//!
//! // A player joins, and holds right.
//! let right = Controls { stick: Stick::toward(1, 0), buttons: Buttons::NONE };
//! let changes = [Change::Join(Seat::FIRST), Change::Controls(Seat::FIRST, right)];
//! step(&mut world, &rules, &TickInput::from_iter(changes), &mut events);
//!
//! // An empty input means "as before". A saved and restored world goes on just the same.
//! let mut copy = World::restore(&world.save(), &rules).unwrap();
//! for _ in 1..TICKS_PER_SECOND {
//!     step(&mut world, &rules, &TickInput::default(), &mut events);
//!     step(&mut copy, &rules, &TickInput::default(), &mut events);
//! }
//! assert_eq!(world.players[0].position, Vec2::whole(240, 0));
//! assert_eq!(world.hash(), copy.hash());
//! ```
//!
//! A program that steps a lot keeps a [`Stepper`], which reuses its working memory.
//!
//! Every other crate builds on this one, so it also holds the two things that they all need:
//! [`codec`], for turning values into bytes, and [`printable`].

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

/// Implements `Serialize` as the derive does, but always inlined: a call for each of a world's small
/// parts costs its hash a fifth more. The pattern makes a forgotten field a compile error.
macro_rules! serialize_inline {
    ($name:ident { $($field:ident),+ }) => {
        impl serde::Serialize for $name {
            #[inline(always)]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let $name { $($field),+ } = self;
                let count = [$(stringify!($field)),+].len();
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(fields.serialize_field(stringify!($field), $field)?;)+
                fields.end()
            }
        }
    };
}

mod bullets;
pub mod codec;
mod events;
mod hit;
mod input;
pub mod math;
mod pattern;
mod phases;
pub mod rules;
mod stepper;
mod text;
mod time;
mod world;

pub use bullets::{Bullet, Bullets, VectorWidth};
pub use events::{Cap, Event, Events};
pub use hit::{HazardId, Hit, HitOverrides};
pub use input::{
    Buttons, Change, Controls, Impact, InputLog, LATENCY_WINDOW_TICKS, MAX_LATENCY, MAX_SEATS,
    Seat, Seats, Stick, TickInput,
};
pub use phases::{continues_allowed, current_weapon, extrapolate, has_free_bomb};
pub use rules::{Difficulty, Pose, Rules};
pub use stepper::{Prediction, Stepper, step};
pub use text::printable;
pub use time::{Period, TICKS_PER_SECOND, Tick};
pub use world::{
    Absence, Actor, ActorId, Backdrop, Backdrops, Ballot, Banner, Beam, Checkpoints, Choice,
    Course, Cutscene, Difference, Ending, Extras, Fight, Flags, Laser, LaserForm, Link, Loadout,
    Offer, Player, Relations, RestoreError, Row, STATE_REVISION, ScriptStatus, Setup, Shot, Stance,
    StateHash, Teamwork, TrackedShot, Variables, Wait, Walls, Wingmate, Wingmates, World,
};
