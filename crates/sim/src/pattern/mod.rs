//! The pattern machine: runs the threads that fire and steer, on guns and on bullets.

pub(crate) mod emitter;
mod machine;
pub(crate) mod scripted;

pub(crate) use machine::{Machine, PendingThread};
