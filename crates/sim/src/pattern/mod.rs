//! The pattern machine: threads that fire and steer, on guns and on bullets.

mod emitter;
mod machine;
mod pool;
mod scripted;
mod thread;

pub(crate) use emitter::Emitters;
pub(crate) use machine::{Machine, Newborn};
pub(crate) use scripted::ScriptedBullets;
