//! Replays: a [`Recorder`] turns a run into bytes, and a [`Playback`] re-executes them and checks
//! each tick's state hash. [`fuzz`] hunts for anything that would make the two disagree.
//!
//! `docs/replay-format.md` describes the bytes.

mod chunk;
#[cfg(feature = "cli")]
mod file;
mod framing;
pub mod fuzz;
mod inspect;
mod playback;
mod ranking;
mod recorder;
mod roster;
pub mod seek;
mod summary;
mod verify;

pub use chunk::{Chunk, Footer, Header, Pilot, Second};
#[cfg(feature = "cli")]
pub use file::ReplayFile;
pub use framing::{FORMAT_VERSION, ReadError, Reader, Writer};
pub use inspect::{Mismatch, dump};
pub use playback::{Playback, Stop};
pub use recorder::{Recorder, record_bots};
pub use roster::Roster;
pub use summary::Summary;
pub use verify::{Report, Verdict, verify, verify_while};
