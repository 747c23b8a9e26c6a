//! How far guns and scripted bullets are through their patterns.

mod emitter;
mod pool;
mod scripted;
pub(crate) mod thread;

pub(crate) use emitter::{Emitter, Emitters};
pub(crate) use pool::Pool;
pub(crate) use scripted::{Entry, ScriptedBullets};
