//! Which of a pack's files its game uses. No others leave the author's folder.

use crate::{Pack, PackFiles, Problems, compile_rules, map};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Pack {
    /// Checks all of `files`, and keeps those that the game uses.
    pub fn compile_used(files: PackFiles) -> Result<Pack, Problems> {
        let (mut pack, mut used) = Pack::compile_with_sources(files)?;
        used.extend(map::tilesets_and_templates(&pack.files, &used));
        if pack.files.retain_rules(|path| used.contains(path)) {
            // Things are numbered as they are defined, and guests and replays must agree on that.
            pack.rules = Arc::new(compile_rules(&pack.files)?);
        }
        Ok(pack.without_unused_media())
    }

    /// Without the pictures and recordings that its rules never call for.
    pub fn without_unused_media(mut self) -> Pack {
        let (art, sounds) = (self.art.files_used(&self.rules), self.sounds.files_used(&self.rules));
        let used: BTreeSet<String> = art.chain(sounds).map(PackFiles::key).collect();
        self.files.retain_media(|path| used.contains(&PackFiles::key(path)));
        self
    }

    /// Those that the game uses. A pack that has problems stays whole, for its compiler to report.
    pub fn used_files(files: PackFiles) -> PackFiles {
        Pack::compile_used(files.clone()).map_or(files, |pack| pack.files)
    }
}
