//! The pattern machine: runs the threads that fire and steer, on guns, bullets and lasers.

pub(crate) mod emitter;
pub(crate) mod laser;
mod machine;
pub(crate) mod scripted;

pub(crate) use machine::{Machine, PendingThread};
