//! A BulletML pattern as an author keeps it: in a pack, or anywhere on their disk.

use super::folder::{enclosing_pack, path_within};
use super::{has_ending, read_whole_folder, real_path};
use crate::{Pack, Problems, builtin_game, preview};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use wingmate_sim::Setup;
use wingmate_store::read_file;

/// A pattern outside any pack borrows this game's ship and field.
const GAME_FOR_LOOSE_PATTERNS: &str = "barrage";

/// A BulletML file, and the pack that it lies in, if any.
pub struct LoosePattern {
    file: PathBuf,
    pack: Option<PathBuf>,
}

impl LoosePattern {
    /// Whether this is the name of a pattern.
    pub fn is_one(file: &Path) -> bool {
        has_ending(file, "xml")
    }

    pub fn find(file: &Path) -> Result<LoosePattern> {
        let file = real_path(file)?;
        ensure!(
            Self::is_one(&file),
            "{} is neither a BulletML pattern (.xml) nor a Tiled map (.tmx); \
             to try a whole pack, give its folder to `wingmate play`",
            file.display()
        );
        Ok(LoosePattern { pack: enclosing_pack(&file), file })
    }

    /// The pack's folder, or else the file: what to watch for changes.
    pub fn source(&self) -> &Path {
        self.pack.as_deref().unwrap_or(&self.file)
    }

    /// A game that shows the pattern, and how to start it.
    pub fn load(&self) -> Result<(Pack, Setup)> {
        if let Some(folder) = &self.pack {
            return preview::stage(read_whole_folder(folder)?, &path_within(folder, &self.file)?);
        }
        const INSIDE: &str = "previewed.xml";
        let mut files =
            builtin_game(GAME_FOR_LOOSE_PATTERNS).context("a built-in game is missing")?;
        files.set(INSIDE, read_file(&self.file)?)?;
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let renamed = |problems| Problems(problems).renaming(INSIDE, &name);
        match preview::stage(files, INSIDE) {
            Ok((pack, setup)) => Ok((Pack { warnings: renamed(pack.warnings).0, ..pack }, setup)),
            Err(error) => Err(renamed(error.downcast::<Problems>()?.0).into()),
        }
    }
}
