//! A `.wmpack` file, which is how a pack is installed, kept when received, or handed to a friend.
//!
//! It is [`MAGIC`], the file's own format as 16 bits with the low byte first, and then the pack's
//! bundle. The pack inside names a format of its own, and either can be newer.

use crate::{FilesError, PackFiles, Problems};
use anyhow::{Error, Result, anyhow};
use std::path::{Path, PathBuf};
use wingmate_store::{FileFormat, WriteFile, read_file};

pub const ENDING: &str = "wmpack";
pub const MAGIC: &[u8] = b"\x89WMP\r\n";
const FORMAT: FileFormat =
    FileFormat { newest: 1, number_in: |bytes| Some(split(bytes)?.0.into()) };

#[derive(Debug, thiserror::Error)]
#[error("{} is from a newer Wingmate, and is left as it is: {problems}", path.display())]
struct NewerPackInside {
    path: PathBuf,
    problems: Problems,
}

/// The file's format, and the bundle.
fn split(bytes: &[u8]) -> Option<(u16, &[u8])> {
    let (&format, bundle) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    Some((u16::from_le_bytes(format), bundle))
}

pub fn read(path: &Path) -> Result<PackFiles> {
    parse(path, &read_file(path)?)
}

/// `path` is only for messages.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<PackFiles> {
    FORMAT.refuse_newer(path, bytes)?;
    let file = path.display();
    let (_, bundle) = split(bytes)
        .ok_or_else(|| anyhow!("{file} is damaged: it doesn't begin as a stored pack does"))?;
    PackFiles::from_bundle(bundle).map_err(|error| match error {
        FilesError::Newer(problems) => NewerPackInside { path: path.into(), problems }.into(),
        other => anyhow!("{file} is damaged: {other}"),
    })
}

/// Takes the place of what is there, unless that is newer.
pub fn write(path: &Path, files: &PackFiles, write_file: WriteFile) -> Result<()> {
    if let Some(newer) = read(path).err().filter(Error::is::<NewerPackInside>) {
        return Err(newer);
    }
    FORMAT.refuse_replacing_newer(path)?;
    write_file(path, &[MAGIC, &FORMAT.newest.to_le_bytes(), &files.to_bundle()].concat())
}
