//! A pack wherever its author or a friend has put it: in a folder, a `.zip` or a `.wmpack`.

use super::{folder, has_ending, misplaced_files, pack_file, zip_file};
use crate::{Pack, PackFiles};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use wingmate_store::{read_at_most, read_file, write_for_sharing};

pub struct StoredPack {
    /// Every file of a kind that packs hold, used or not.
    pub files: PackFiles,
    /// Those of any kind, other than hidden ones.
    pub paths: Vec<String>,
}

impl StoredPack {
    /// Whether this is a whole pack in one file, by its name or else by how it begins.
    pub fn is_one_file(path: &Path) -> bool {
        let begins_so = || {
            let start = read_at_most(path, 8).unwrap_or_default();
            [zip_file::MAGIC, pack_file::MAGIC].iter().any(|magic| start.starts_with(magic))
        };
        path.is_file()
            && (has_ending(path, "zip") || has_ending(path, pack_file::ENDING) || begins_so())
    }

    pub fn read(path: &Path) -> Result<StoredPack> {
        let (files, paths) = if path.is_file() {
            parse_one_file(path, &read_file(path)?)?
        } else {
            folder::read(path)?
        };
        Ok(StoredPack { files, paths })
    }

    /// With only the files that the game uses. Also gives the paths of the others.
    pub fn compile(self) -> Result<(Pack, Vec<String>)> {
        let mut pack = Pack::compile_used(self.files)?;
        let mut left_out = self.paths;
        left_out.retain(|path| pack.files.get(path).is_none());
        pack.warnings.extend(misplaced_files::warnings(&pack, &left_out));
        Ok((pack, left_out))
    }

    /// Whether this file holds what a game of this name uses, and nothing else that could be lost.
    pub fn is_export_of(path: &Path, name: &str) -> bool {
        let judge = || {
            let bytes = read_file(path).ok()?;
            let (files, _) = parse_one_file(path, &bytes).ok()?;
            let is_zip = bytes.starts_with(zip_file::MAGIC);
            let held = if is_zip { zip_file::count_entries(&bytes)? } else { files.iter().count() };
            let pack = Pack::compile_used(files).ok()?;
            Some(pack.rules.name == name && pack.files.iter().count() == held)
        };
        judge().unwrap_or(false)
    }

    /// As a `.zip` or a `.wmpack`, by the ending of `path`.
    pub fn export(files: &PackFiles, path: &Path) -> Result<()> {
        if has_ending(path, pack_file::ENDING) {
            pack_file::write(path, files, write_for_sharing)
        } else if has_ending(path, "zip") {
            write_for_sharing(path, &zip_file::to_bytes(files)?)
        } else {
            bail!("{} must end in .wmpack or .zip", path.display())
        }
    }
}

fn parse_one_file(path: &Path, bytes: &[u8]) -> Result<(PackFiles, Vec<String>)> {
    if bytes.starts_with(pack_file::MAGIC) {
        return Ok((pack_file::parse(path, bytes)?, Vec::new()));
    }
    let unzip = || {
        ensure!(bytes.starts_with(zip_file::MAGIC), "it is neither a folder, a .zip nor a .wmpack");
        zip_file::read(bytes)
    };
    unzip().with_context(|| format!("{} is not a pack", path.display()))
}
