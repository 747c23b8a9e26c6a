//! Finds games by name or by hash.

use super::{StoredPack, pack_file};
use crate::problem::either;
use crate::{Pack, PackFiles, PackHash, PackSource, builtin_game, builtin_names};
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use wingmate_store::{DataDir, game_of_stem, stem_of_game, write_atomically, write_unsynced};

/// Received packs can be received again, so the oldest make way for new ones past this.
const MAX_CACHE_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct Library(pub DataDir);

pub struct Installed {
    pub path: PathBuf,
    /// Where the pack that it took the place of is kept.
    pub replaced: Option<PathBuf>,
}

impl Library {
    /// The built-in games, then the installed ones.
    pub fn names(&self) -> Vec<String> {
        let stems = pack_files(&self.0.installed_packs())
            .filter_map(|path| Some(game_of_stem(path.file_stem()?.to_str()?).into()));
        let mut installed: Vec<String> = stems.collect();
        installed.sort();
        builtin_names().map(String::from).chain(installed).collect()
    }

    /// The folder or file that `game` means, unless it is the name of a built-in game. That comes
    /// before an installed game, so that an author plays what they are editing.
    pub fn path_of(game: &Path) -> Option<&Path> {
        let is_builtin = builtin_names().any(|name| game.as_os_str().eq_ignore_ascii_case(name));
        (!is_builtin && (game.is_dir() || StoredPack::is_one_file(game))).then_some(game)
    }

    /// `game` is a built-in name, a pack's folder or file, or an installed name. It comes whole.
    pub fn open(&self, game: &Path) -> Result<StoredPack> {
        match Self::path_of(game) {
            Some(path) => StoredPack::read(path),
            None if game.extension().is_some() && game.is_file() => bail!(
                "{} is a file, and a game is a folder, a .zip or a .wmpack; \
                 to try one pattern or map, give it to `wingmate preview`",
                game.display()
            ),
            None if game.components().count() > 1 && !game.exists() => {
                bail!("{} doesn't exist", game.display())
            }
            None => Ok(StoredPack {
                files: self.as_stored(&game.to_string_lossy())?,
                paths: Vec::new(),
            }),
        }
    }

    /// With only the files that the game uses.
    pub fn load(&self, game: &Path) -> Result<Pack> {
        Ok(self.open(game)?.compile()?.0)
    }

    /// A built-in or installed game, without any unused files that it was installed with.
    pub fn named(&self, name: &str) -> Result<PackFiles> {
        builtin_game(name).map_or_else(|| self.as_stored(name).map(Pack::used_files), Ok)
    }

    fn as_stored(&self, name: &str) -> Result<PackFiles> {
        let (lower, names) = (name.to_lowercase(), self.names());
        if let Some(files) = builtin_game(&lower) {
            Ok(files)
        } else if let Some(stored) = names.iter().rfind(|it| it.to_lowercase() == lower) {
            // One that was copied there may have capitals, and then sorts before what `install` wrote.
            pack_file::read(&path_in(&self.0.installed_packs(), stored))
        } else {
            bail!(
                "`{name}` is neither a game nor a folder; try {}",
                either(names.iter().map(String::as_str))
            )
        }
    }

    /// Takes the place of an installed game of the same name.
    pub fn install(&self, pack: &Pack) -> Result<Installed> {
        let name = &pack.rules.name;
        ensure!(
            builtin_game(name).is_none(),
            "`{name}` is a built-in game; change `name` in pack.toml"
        );
        let path = path_in(&self.0.installed_packs(), name);
        let old = self.as_stored(name).ok().filter(|old| *old != pack.files);
        let replaced = old.map(|old| self.keep_replaced(&old)).transpose()?;
        pack_file::write(&path, &pack.files, write_atomically)?;
        Ok(Installed { path, replaced })
    }

    /// Not in the cache, which forgets: this may be the only copy, and its replays need its art.
    fn keep_replaced(&self, old: &PackFiles) -> Result<PathBuf> {
        let keep = |files: &PackFiles| {
            let path = path_in(&self.0.replaced_packs(), &files.hash().to_string());
            pack_file::write(&path, files, write_atomically).map(|()| path)
        };
        // A replay may know it by either hash.
        let used = Pack::used_files(old.clone());
        if used != *old {
            keep(&used)?;
        }
        keep(old)
    }

    /// The best art to hand for a replay's rules: their own pack's, or that of a game of their name.
    pub fn art_for(&self, name: &str, hash: PackHash) -> Option<Pack> {
        Pack::compile(self.find(name, hash).or_else(|| self.as_stored(name).ok())?).ok()
    }
}

impl PackSource for Library {
    /// The pack with this hash, if it is built in, installed under `name`, or was received or replaced.
    fn find(&self, name: &str, hash: PackHash) -> Option<PackFiles> {
        let kept_in = |folder: PathBuf| pack_file::read(&path_in(&folder, &hash.to_string())).ok();
        let is_it = |files: &PackFiles| files.hash() == hash;
        // A room or a replay may know an installed pack with its unused files, or without.
        (self.as_stored(name).ok().filter(is_it))
            .or_else(|| kept_in(self.0.received_packs()).filter(is_it))
            .or_else(|| kept_in(self.0.replaced_packs()).filter(is_it))
            .or_else(|| self.named(name).ok().filter(is_it))
    }

    fn cache(&self, files: &PackFiles) -> Result<()> {
        let folder = self.0.received_packs();
        pack_file::write(&path_in(&folder, &files.hash().to_string()), files, write_unsynced)?;
        let described = pack_files(&folder).filter_map(|path| {
            let metadata = path.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), path))
        });
        let mut by_age: Vec<_> = described.collect();
        by_age.sort();
        let mut kept = 0;
        for (_, bytes, path) in by_age.into_iter().rev() {
            kept += bytes;
            if kept > MAX_CACHE_BYTES {
                let _ = fs::remove_file(path); // Another process may have got there first.
            }
        }
        Ok(())
    }
}

fn path_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{}.{}", stem_of_game(name), pack_file::ENDING))
}

fn pack_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == pack_file::ENDING))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_that_was_copied_in_under_a_name_with_capitals_opens_as_it_is_listed() {
        let home = tempfile::tempdir().unwrap();
        let (library, mut files) = (Library(DataDir(home.path().into())), PackFiles::default());
        files.set("pack.toml", "format = 2").unwrap();
        pack_file::write(&library.0.installed_packs().join("Sky.wmpack"), &files, write_unsynced)
            .unwrap();
        assert_eq!(library.names().last().unwrap(), "Sky");
        for name in ["Sky", "sky"] {
            assert_eq!(library.open(Path::new(name)).unwrap().files, files);
        }
    }
}
