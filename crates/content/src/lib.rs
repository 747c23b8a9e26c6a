//! Games as data. A pack is a set of [`PackFiles`]; [`Pack::compile`] turns it into the
//! simulation's rules and a list of art, or into every [`Problem`] that it has.
//!
//! Packs come from strangers, so compiling reads nothing but the given bytes, and all that it
//! does is bounded. `docs/packs.md` is the reference for the format.

pub mod art;
mod builtin;
mod bulletml;
mod compile;
mod files;
mod flow;
pub mod map;
mod memo;
pub mod preview;
mod problem;
mod reader;
pub mod sound;
#[cfg(feature = "cli")]
pub mod store;
pub mod trial;
mod xml;
pub mod yardstick;

pub use builtin::{builtin_game, builtin_names};
pub use compile::{PACK_FORMAT, compile_rules, find_start};
pub use files::{FilesError, MAX_PACK_BYTES, PackFiles, PackHash};
pub use problem::{Problem, Problems};

use std::sync::Arc;
use wingmate_sim::Rules;

/// A game that is ready to play.
#[derive(Debug)]
pub struct Pack {
    pub files: PackFiles,
    pub rules: Arc<Rules>,
    pub art: Arc<art::Art>,
    pub sounds: Arc<sound::Sounds>,
    /// Looks that the rules name but the art lacks. The game plays, and draws their hit shapes.
    pub missing_looks: Vec<Problem>,
}

impl Pack {
    /// For a replay's rules, whose own art and sound may be gone. Only the rules must be right: art
    /// or sound that has any problem is left out.
    pub fn make_do(files: PackFiles) -> Result<Pack, Problems> {
        fn if_whole<T: Default>(read: impl FnOnce(&problem::Report) -> T) -> Arc<T> {
            let report = problem::Report::default();
            let value = read(&report);
            Arc::new(report.finish().map_or_else(|_| T::default(), |()| value))
        }
        Ok(Pack {
            rules: Arc::new(compile_rules(&files)?),
            art: if_whole(|report| art::Art::read(&files, report)),
            sounds: if_whole(|report| sound::Sounds::read(&files, report)),
            missing_looks: Vec::new(),
            files,
        })
    }

    pub fn compile(files: PackFiles) -> Result<Pack, Problems> {
        let report = problem::Report::default();
        let art = art::Art::read(&files, &report);
        let sounds = Arc::new(sound::Sounds::read(&files, &report));
        let (rules, missing_looks) = compile::compile(&files, Some((&art, &sounds)), &report);
        match report.finish() {
            Ok(()) => Ok(Pack {
                files,
                rules: Arc::new(rules),
                art: Arc::new(art),
                sounds,
                missing_looks,
            }),
            Err(Problems(problems)) => Err(Problems([problems, missing_looks].concat())),
        }
    }
}
