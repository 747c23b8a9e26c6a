//! Games as data. A pack is a set of [`PackFiles`]; [`Pack::compile`] turns it into the
//! simulation's rules, its art and its sounds, or into every [`Problem`] that it has.
//!
//! ```
//! use wingmate_content::{Pack, PackFiles};
//!
//! let manifest = "
//!     format = 1
//!     name = 'calm'
//!     play = ['sea']
//!     stages.sea.steps = [{ banner = 'All quiet' }, { wait = '3s' }]";
//! let mut files = PackFiles::default();
//! files.set("pack.toml", manifest)?;
//! assert_eq!(Pack::compile(files)?.rules.name, "calm");
//! # anyhow::Ok(())
//! ```
//!
//! Packs come from strangers, so compiling reads nothing but the given bytes, and all that it
//! does is bounded. Replays carry their rule files, so what a pack of a released format compiles
//! to never changes. `docs/authors/packs.md` is the reference for the format.
//!
//! | Modules | Job |
//! |---|---|
//! | `files`, `format`, `builtin` | A pack as bytes, its version, and the games in `games/` |
//! | `reader`, `xml`, `image_file`, `problem` | Read TOML, XML and images, and place each mistake on its line |
//! | [`keys`] | Declares every key of a pack's TOML |
//! | `compile`, `expression`, `bulletml`, [`map`], `parsed_map` | Make the rules |
//! | [`art`], [`sound`] | Check and describe what the client draws and plays |
//! | `run_options` | Finds the mode, the ship and the start that a player names |
//! | `pack` | Compiles all of it, and leaves out the files that a game never uses |
//! | [`preview`], [`bot_playtest`], `winnable`, [`bulletml_harness`] | Authors' tools: show one file, let bots play, measure |
//! | `disk` | Reads and installs packs; only with the `cli` feature |

pub mod art;
pub mod bot_playtest;
mod builtin;
mod bulletml;
pub mod bulletml_harness;
mod compile;
#[cfg(feature = "cli")]
pub mod disk;
mod endless_loops;
mod expression;
mod files;
pub mod fonts;
mod format;
mod image_file;
pub mod keys;
pub mod map;
mod media_files;
mod memo;
mod pack;
mod pack_source;
mod panics;
mod parsed_map;
pub mod preview;
mod problem;
mod reader;
mod run_options;
pub mod sound;
mod winnable;
mod xml;

pub use builtin::{builtin_game, builtin_names};
pub use compile::{MAX_NAME_BYTES, built_in_names as formula_names, compile_rules};
pub use expression::function_names;
pub use files::{FilesError, MAX_BUNDLE_BYTES, MAX_PACK_BYTES, PackFiles, PackHash};
pub use pack::Pack;
pub use pack_source::PackSource;
pub use panics::unless_it_panics;
pub use problem::{Problem, Problems, Severity};
pub use run_options::{RunOptions, find_mode, find_ship, find_start, mode_of};
