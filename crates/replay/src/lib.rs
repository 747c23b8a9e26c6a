//! Replays: a [`Recorder`] turns a run into bytes, and a [`Playback`] re-executes them and checks
//! each tick's state hash. [`verify()`] does that to the end, for a verdict, and [`seek`] moves
//! about in a replay. [`fuzz`] hunts for anything that would make a run and its replay disagree.
//!
//! ```
//! use wingmate_content::{Pack, builtin_game, builtin_names};
//! use wingmate_replay::{Verdict, record_bots, verify};
//! use wingmate_sim::Setup;
//!
//! let files = builtin_names().find_map(builtin_game).unwrap();
//! let (replay, world) = record_bots(&Pack::compile(files).unwrap(), Setup::seeded(1), 2, 120);
//! let report = verify(&replay[..]);
//! assert_eq!((report.verdict, report.final_hash), (Verdict::Verified, Some(world.hash())));
//! ```
//!
//! `docs/developers/replay-format.md` describes the bytes.

mod attendance;
mod chunk;
mod day;
mod demands;
#[cfg(feature = "cli")]
mod file;
mod framing;
pub mod fuzz;
mod input_check;
mod inspect;
mod playback;
mod ranking;
mod read_error;
mod recorder;
mod roster;
pub mod seek;
mod signed_run;
mod summary;
mod verify;

pub use attendance::{most_forced_hits, most_spares};
pub use chunk::{Chunk, Footer, Header, Pilot, Second};
pub use day::Day;
pub use demands::{AcceptedRules, Demands};
#[cfg(feature = "cli")]
pub use file::{RecordedBy, ReplayFile, remove_if_unplayable};
pub use framing::{Reader, Writer};
pub use inspect::{Mismatch, dump, put_in_names};
pub use playback::{Playback, Stop};
pub use read_error::ReadError;
pub use recorder::{Recorder, record_bots, record_team};
pub use signed_run::{KnownPilot, SeedSource, SignedRun, Signing, Statement, Timing};
pub use summary::Summary;
pub use verify::{Report, Split, Verdict, verify, verify_against, verify_while};
