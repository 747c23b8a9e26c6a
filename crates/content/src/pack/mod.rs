//! A pack compiled whole: its rules, its art and its sounds.

mod used_files;

use crate::art::Art;
use crate::problem::{Problem, Problems, Report};
use crate::sound::Sounds;
use crate::{PackFiles, compile, compile_rules};
use std::collections::BTreeSet;
use std::sync::Arc;
use wingmate_sim::{Rules, Setup};
use wingmate_store::Category;

/// A game that is ready to play.
#[derive(Debug)]
pub struct Pack {
    pub files: PackFiles,
    pub rules: Arc<Rules>,
    pub art: Arc<Art>,
    pub sounds: Arc<Sounds>,
    /// Slips that don't stop the game from playing, such as a look that has no picture.
    pub warnings: Vec<Problem>,
}

impl Pack {
    /// It keeps every file. One that may be sent, stored or recorded is [`Pack::compile_used`]'s.
    pub fn compile(files: PackFiles) -> Result<Pack, Problems> {
        Pack::compile_with_sources(files).map(|(pack, _)| pack)
    }

    /// Also gives the paths of the TOML files, patterns and maps that a run can come to.
    fn compile_with_sources(files: PackFiles) -> Result<(Pack, BTreeSet<String>), Problems> {
        files.refuse_newer()?;
        let (report, warnings) = (Report::default(), Report::default());
        let art = Arc::new(Art::read(&files, &report, &warnings));
        let sounds = Arc::new(Sounds::read(&files, &report, &warnings));
        let (rules, sources) = compile::compile(&files, Some((&art, &sounds)), &report, &warnings);
        // Rules that have problems may lack lasers and looks that their author did write.
        if report.is_empty() {
            art.check_bare_colours(&rules, &report);
            art.check_area(&rules, &report);
            art.presentation.check_bosses(&rules, &warnings);
        }
        let warnings = warnings.into_warnings();
        match report.finish() {
            Ok(()) => Ok((Pack { files, rules: Arc::new(rules), art, sounds, warnings }, sources)),
            Err(Problems(problems)) => Err(Problems([problems, warnings].concat())),
        }
    }

    /// The table of high scores that such a run of this game competes in.
    pub fn score_category(&self, setup: &Setup, players: usize) -> Category {
        Category {
            game: self.rules.name.clone(),
            rules_hash: Some(self.rules_hash()),
            difficulty: setup.difficulty,
            mode: setup.mode.and_then(|id| Some(self.rules.modes.get(id)?.name.clone())),
            players,
        }
    }

    /// Art and sound have no part in it.
    pub fn rules_hash(&self) -> String {
        self.files.rules_only().hash().to_string()
    }

    /// For a pack that isn't the player's to mend, such as a server's or a replay's. Only the
    /// rules must be right: art or sound that has any problem is left out.
    pub fn compile_lenient(files: PackFiles) -> Result<Pack, Problems> {
        fn if_whole<T: Default>(read: impl FnOnce(&Report) -> T) -> Arc<T> {
            let report = Report::default();
            let value = read(&report);
            Arc::new(report.finish().map_or_else(|_| T::default(), |()| value))
        }
        let rules = Arc::new(compile_rules(&files)?);
        Ok(Pack {
            art: if_whole(|report| {
                let art = Art::read(&files, report, &Report::default());
                art.check_area(&rules, report);
                art
            }),
            rules,
            sounds: if_whole(|report| Sounds::read(&files, report, &Report::default())),
            warnings: Vec::new(),
            files,
        })
    }
}
