//! A pack wherever its author or a friend has put it: in a folder, a `.zip` or a `.wmpack`.

use super::{folder, has_ending, misplaced_files, pack_file, zip_file};
use crate::{Pack, PackFiles};
use anyhow::{Context, Result, bail, ensure};
use std::io::Read;
use std::path::Path;
use wingmate_store::{MAX_READ_BYTES, read_file, write_atomically};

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
            let start = beginning(path);
            [zip_file::MAGIC, pack_file::MAGIC].iter().any(|magic| start.starts_with(magic))
        };
        path.is_file()
            && (has_ending(path, "zip") || has_ending(path, pack_file::ENDING) || begins_so())
    }

    pub fn read(path: &Path) -> Result<StoredPack> {
        let (files, paths) =
            if path.is_file() { read_one_file(path)? } else { folder::read(path)? };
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

    /// As a `.zip` or a `.wmpack`, by the ending of `path`.
    pub fn export(files: &PackFiles, path: &Path) -> Result<()> {
        if has_ending(path, pack_file::ENDING) {
            pack_file::write(path, files)
        } else if has_ending(path, "zip") {
            write_atomically(path, &zip_file::to_bytes(files)?)
        } else {
            bail!("{} must end in .wmpack or .zip", path.display())
        }
    }
}

fn read_one_file(path: &Path) -> Result<(PackFiles, Vec<String>)> {
    let bytes = read_file(path)?;
    if bytes.starts_with(pack_file::MAGIC) {
        return Ok((pack_file::parse(path, &bytes)?, Vec::new()));
    }
    let unzip = || {
        ensure!(bytes.len() < MAX_READ_BYTES, "it is over {} MiB", MAX_READ_BYTES >> 20);
        ensure!(bytes.starts_with(zip_file::MAGIC), "it is neither a folder, a .zip nor a .wmpack");
        zip_file::read(&bytes)
    };
    unzip().with_context(|| format!("{} is not a pack", path.display()))
}

/// Empty if it can't be read.
fn beginning(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    start
}
