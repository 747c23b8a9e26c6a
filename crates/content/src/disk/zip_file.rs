//! A pack in a `.zip`, as a file manager makes one of its folder.

use crate::format::MANIFEST;
use crate::{MAX_PACK_BYTES, PackFiles};
use anyhow::{Context, Result, bail, ensure};
use std::io::{Cursor, Read, Write};
use wingmate_sim::printable;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const MAGIC: &[u8] = b"PK";

/// The pack is the shallowest folder in it that has a manifest. Also gives all the paths in that.
pub fn read(bytes: &[u8]) -> Result<(PackFiles, Vec<String>)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    ensure!(
        archive.len() <= super::folder::MAX_ENTRIES,
        "it holds over {} files",
        super::folder::MAX_ENTRIES
    );
    let mut paths = Vec::new();
    for index in 0..archive.len() {
        // Windows has written `\` between folders.
        let path = archive
            .by_index_raw(index)?
            .name()?
            .replace('\\', "/")
            .trim_start_matches("./")
            .to_owned();
        let is_hidden = path.split('/').any(|part| super::folder::is_hidden(part.as_ref()));
        paths.extend((!is_hidden && !path.ends_with('/')).then_some((index, path)));
    }
    let root = root_among(paths.iter().map(|(_, path)| path.as_str()))?.to_owned();
    let (mut files, mut listed, mut room) = (PackFiles::default(), Vec::new(), 2 * MAX_PACK_BYTES);
    let is_wanted =
        crate::media_files::worth_reading(paths.iter().filter_map(|it| it.1.strip_prefix(&root)));
    for (index, path) in &paths {
        let Some(path) = path.strip_prefix(&root) else { continue };
        listed.push(path.into());
        if is_wanted(path) {
            let unreadable = || format!("`{}` in it can't be read", printable(path));
            let (entry, mut contents) =
                (archive.by_index(*index).with_context(unreadable)?, Vec::new());
            ensure!(
                !entry.is_symlink(),
                "`{}` in it is a link, which a pack can't hold",
                printable(path)
            );
            entry
                .take(MAX_PACK_BYTES as u64 + 1)
                .read_to_end(&mut contents)
                .with_context(unreadable)?;
            // What is offered and not taken has been unpacked too.
            room = room
                .checked_sub(contents.len())
                .context("it unpacks to far more than a pack can hold")?;
            files.offer(path, contents)?;
        }
    }
    Ok((files, listed))
}

/// Hidden ones too, and those outside the pack.
pub fn count_entries(bytes: &[u8]) -> Option<usize> {
    Some(ZipArchive::new(Cursor::new(bytes)).ok()?.len())
}

/// With its last `/`.
fn root_among<'a>(paths: impl Iterator<Item = &'a str>) -> Result<&'a str> {
    let manifests = paths.map(|path| path.split_at(path.rfind('/').map_or(0, |slash| slash + 1)));
    let mut roots: Vec<&str> =
        manifests.filter(|(_, name)| name.eq_ignore_ascii_case(MANIFEST)).map(|it| it.0).collect();
    let depth = |root: &str| root.matches('/').count();
    roots.sort_by_key(|root| depth(root));
    match roots[..] {
        [] => bail!("it has no {MANIFEST}"),
        [one, other, ..] if depth(one) == depth(other) => {
            bail!("it holds more than one pack, in `{}` and `{}`", printable(one), printable(other))
        }
        [root, ..] => Ok(root),
    }
}

pub fn to_bytes(files: &PackFiles) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files.iter() {
        archive.start_file(path, SimpleFileOptions::default())?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}
