//! A pack as an author keeps it.

use crate::PackFiles;
use crate::files::MAX_BUNDLE_BYTES;
use crate::format::MANIFEST;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use wingmate_store::{MAX_READ_BYTES, is_device_name, read_at_most};

// A file that is cut short in reading is too large for a pack, or is some other tool's and passed over.
const _: () = assert!(MAX_READ_BYTES >= MAX_BUNDLE_BYTES);

/// Stops the walk of a folder that is plainly not a pack, such as a home folder.
pub(super) const MAX_ENTRIES: usize = 20_000;

/// Every file of a kind that packs hold, used or not. Links are refused.
pub fn read_whole_folder(folder: &Path) -> Result<PackFiles> {
    read(folder).map(|(files, _)| files)
}

/// Also gives the paths of its files of any kind, other than hidden ones.
pub(super) fn read(folder: &Path) -> Result<(PackFiles, Vec<String>)> {
    let (mut files, listed) = (PackFiles::default(), list(&root_in(folder)?)?);
    let is_wanted = crate::media_files::worth_reading(listed.iter().map(|(path, _)| path.as_str()));
    for (path, file) in listed.iter().filter(|(path, _)| is_wanted(path)) {
        files.offer(path, read_at_most(file, MAX_READ_BYTES)?)?;
    }
    Ok((files, listed.iter().map(|(path, _)| path.clone()).collect()))
}

/// macOS adds `__MACOSX` to the archives that it makes.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Unpacking an archive often leaves the pack as the only folder in another.
fn root_in(folder: &Path) -> Result<PathBuf> {
    let only_folder_in = |outer: &PathBuf| {
        let entries = fs::read_dir(outer).ok()?.flatten().filter(|it| !is_hidden(&it.file_name()));
        let mut folders = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.next().filter(|_| folders.next().is_none()).map(|it| it.path())
    };
    let root = std::iter::successors(Some(folder.into()), only_folder_in)
        .take(3)
        .find(|it| has_manifest(it));
    root.with_context(|| {
        let has_txt = folder.join(format!("{MANIFEST}.txt")).exists();
        let hint =
            if has_txt { "; take the .txt off the name of the one that is there" } else { "" };
        format!("{} is not a pack: it has no {MANIFEST}{hint}", folder.display())
    })
}

/// Each file that isn't hidden: its path in the pack, and on the disk.
fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for (count, entry) in walk.filter_entry(|entry| !is_hidden(entry.file_name())).enumerate() {
        ensure!(
            count < MAX_ENTRIES,
            "{} holds over {MAX_ENTRIES} files and folders",
            folder.display()
        );
        let entry = entry?;
        let path = path_within(folder, entry.path())?;
        if entry.path_is_symlink() && (PackFiles::wants(&path) || entry.path().is_dir()) {
            bail!(
                "{} is a link, which a pack can't hold; put a copy there instead",
                entry.path().display()
            );
        }
        if !entry.file_type().is_dir() {
            files.push((path, entry.into_path()));
        }
    }
    Ok(files)
}

fn has_manifest(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().eq_ignore_ascii_case(MANIFEST))
}

/// The nearest folder above `file` that is a pack.
pub fn enclosing_pack(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).find(|folder| has_manifest(folder)).map(Path::to_owned)
}

pub(super) fn path_within(folder: &Path, file: &Path) -> Result<String> {
    let parts: Vec<_> =
        file.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
    Ok(parts.join("/"))
}

/// Refuses a folder that already holds anything.
pub fn write_folder(folder: &Path, files: &PackFiles) -> Result<()> {
    let is_taken = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!is_taken, "{} is not empty; choose a new folder", folder.display());
    if cfg!(windows)
        && let Some((path, _)) = files.iter().find(|(path, _)| path.split('/').any(is_device_name))
    {
        bail!("the pack's `{path}` can't be written, since Windows keeps that name for a device");
    }
    for (path, bytes) in files.iter() {
        let path = folder.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("can't write {}", path.display()))?;
    }
    Ok(())
}
