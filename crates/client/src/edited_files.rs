//! What an author can have reloaded: a pack's folder, or one pattern or map.

use crate::services::reload::Reloadable;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_cli::RunArgs;
use wingmate_content::disk::{Library, LooseMap, LoosePattern};
use wingmate_content::{Pack, preview};
use wingmate_room::RoomConfig;
use wingmate_sim::Setup;

/// A game that is named on the command line, and how to play it.
pub struct NamedGame {
    pub game: PathBuf,
    pub run: RunArgs,
    pub library: Library,
}

impl Reloadable for NamedGame {
    type Loaded = RoomConfig;

    /// Nothing, for a built-in or installed game.
    fn paths(&self) -> Vec<PathBuf> {
        Library::path_of(&self.game).map(PathBuf::from).into_iter().collect()
    }

    fn load(&self) -> Result<RoomConfig> {
        let pack = self.library.load(&self.game)?;
        pack.warnings.iter().for_each(|problem| tracing::warn!("{problem}"));
        RoomConfig::new(Arc::new(pack), &self.run)
    }
}

pub enum LooseFile {
    Pattern(LoosePattern),
    Map(LooseMap),
}

impl LooseFile {
    pub fn find(file: &Path) -> Result<LooseFile> {
        Ok(if LooseMap::is_one(file) {
            LooseFile::Map(LooseMap::find(file)?)
        } else {
            LooseFile::Pattern(LoosePattern::find(file)?)
        })
    }
}

impl Reloadable for LooseFile {
    type Loaded = (Pack, Setup);

    fn paths(&self) -> Vec<PathBuf> {
        match self {
            LooseFile::Pattern(pattern) => vec![pattern.source().into()],
            LooseFile::Map(map) => map.source(),
        }
    }

    fn load(&self) -> Result<(Pack, Setup)> {
        match self {
            LooseFile::Pattern(pattern) => pattern.load(),
            LooseFile::Map(map) => {
                map.files().and_then(|(files, path)| preview::walk(files, &path))
            }
        }
    }
}
