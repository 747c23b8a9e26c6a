//! A map as an author keeps it: in a pack, or anywhere on their disk.

use super::folder::{enclosing_pack, path_within};
use super::windows_paths::leaves_the_machine;
use super::{has_ending, read_whole_folder, real_path};
use crate::PackFiles;
use crate::files::{is_json_map, is_map_file, is_map_image};
use crate::map::rewrite_references;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use wingmate_store::read_file;

/// With its ending and a number, a name of this length still fits a pack.
const MAX_STEM_CHARS: usize = 45;

/// A Tiled map, and the pack that it lies in, if any.
pub struct LooseMap {
    file: PathBuf,
    pack: Option<PathBuf>,
}

impl LooseMap {
    /// Whether this is the name of a map. JSON is known by what it holds.
    pub fn is_one(file: &Path) -> bool {
        has_ending(file, "tmx")
            || has_ending(file, "tmj")
            || (has_ending(file, "json") && read_file(file).is_ok_and(|it| is_json_map(&it)))
    }

    pub fn find(file: &Path) -> Result<LooseMap> {
        let file = real_path(file)?;
        let name = file.display();
        ensure!(
            Self::is_one(&file),
            "{name} is not a Tiled map: it is not a .tmx, a .tmj or Tiled's JSON"
        );
        Ok(LooseMap { pack: enclosing_pack(&file), file })
    }

    pub fn is_in_pack(&self) -> bool {
        self.pack.is_some()
    }

    /// What to watch for changes: the pack's folder, or else the map and the files that it now
    /// refers to. All of them exist.
    pub fn source(&self) -> Vec<PathBuf> {
        if let Some(folder) = &self.pack {
            return vec![folder.clone()];
        }
        let mut map_files = MapFiles::of(&self.file);
        // After a failure, the files found so far are those that could mend it.
        map_files.read_all().ok();
        map_files.found.into_iter().map(|(file, _)| file).collect()
    }

    /// The files, and the map's path among them. They are the whole pack, or else the map and what
    /// it refers to, side by side with no folders.
    pub fn files(&self) -> Result<(PackFiles, String)> {
        if let Some(folder) = &self.pack {
            return Ok((read_whole_folder(folder)?, path_within(folder, &self.file)?));
        }
        let mut map_files = MapFiles::of(&self.file);
        Ok((map_files.read_all()?, map_files.found.swap_remove(0).1))
    }
}

/// Brings a map's files together from wherever they are, and points their references at each other.
#[derive(Default)]
struct MapFiles {
    /// Each file, and its new name. The map is the first.
    found: Vec<(PathBuf, String)>,
    /// Of missing files too, so that another file is never taken for one of those.
    names: HashMap<PathBuf, String>,
    /// In lower case.
    taken: HashSet<String>,
    repeats: usize,
}

impl MapFiles {
    fn of(map: &Path) -> MapFiles {
        let mut map_files = MapFiles::default();
        map_files.name(map.into(), true);
        map_files
    }

    fn read_all(&mut self) -> Result<PackFiles> {
        let mut files = PackFiles::default();
        for next in 0.. {
            let Some((file, name)) = self.found.get(next).cloned() else { break };
            let mut bytes = read_file(&file)?;
            if is_map_file(&name.to_lowercase()) {
                let folder = file.parent().unwrap_or(&file);
                bytes = rewrite_references(&name, &bytes, |written| self.follow(folder, written))
                    .into();
            }
            files.insert(&name, bytes)?;
        }
        Ok(files)
    }

    /// What to write in place of a path. That of a missing file is kept, for the problem to name.
    fn follow(&mut self, folder: &Path, written: &str) -> Option<String> {
        let path = PathBuf::from(written.replace('\\', "/"));
        let plain_name = path.file_name()?.to_string_lossy().to_lowercase();
        if path.extension().is_none() || !(is_map_file(&plain_name) || is_map_image(&plain_name)) {
            return None;
        }
        if let Some(file) = locate(folder, &path) {
            return Some(self.name(file, true));
        }
        let name = self.name(folder.join(&path), false);
        let is_beside = path.components().filter(|part| *part != Component::CurDir).count() == 1;
        (is_beside && name.to_lowercase() != plain_name).then_some(name)
    }

    fn name(&mut self, file: PathBuf, exists: bool) -> String {
        if let Some(name) = self.names.get(&file) {
            return name.clone();
        }
        let stem = wingmate_sim::printable(&file.file_stem().unwrap_or_default().to_string_lossy());
        let stem: String = stem.replace([':', '\\'], "_").chars().take(MAX_STEM_CHARS).collect();
        let stem = stem.strip_prefix('.').map_or(stem.clone(), |rest| format!("_{rest}"));
        let ending = file.extension().unwrap_or_default().to_string_lossy();
        let mut name = format!("{stem}.{ending}");
        while !self.taken.insert(name.to_lowercase()) {
            self.repeats += 1;
            name = format!("{stem} ({}).{ending}", self.repeats + 1);
        }
        self.found.extend(exists.then(|| (file.clone(), name.clone())));
        self.names.insert(file, name.clone());
        name
    }
}

/// Letter case doesn't matter, since it didn't to a map that was made on Windows or macOS.
fn locate(folder: &Path, path: &Path) -> Option<PathBuf> {
    if leaves_the_machine(path, folder) {
        return None;
    }
    let mut file = folder.to_owned();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(file.pop()),
            Component::Normal(name) if !file.join(name).exists() => {
                let entries = fs::read_dir(&file).ok()?.flatten().map(|entry| entry.file_name());
                file.push(entries.filter(|entry| entry.eq_ignore_ascii_case(name)).min()?);
            }
            part => file.push(part),
        }
    }
    file.is_file().then_some(file)
}
