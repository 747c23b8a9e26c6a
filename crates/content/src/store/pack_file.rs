//! A `.wmpack` file, which is how an installed or received pack is kept.
//!
//! It is [`MAGIC`], the file's own format as 16 bits with the low byte first, and then the pack's
//! bundle. The pack inside names a format of its own, and either can be newer.

use super::{read_file, write_atomically};
use crate::{FilesError, PackFiles};
use anyhow::{Error, Result, anyhow};
use std::path::Path;

pub const ENDING: &str = "wmpack";
const MAGIC: &[u8] = b"\x89WMP\r\n";
const FORMAT: u16 = 1;

/// What a newer Wingmate stored.
#[derive(Debug, thiserror::Error)]
#[error("{file} is from a newer Wingmate, and is left as it is: {why}")]
struct Newer {
    file: String,
    why: String,
}

pub fn read(path: &Path) -> Result<PackFiles> {
    let (bytes, file) = (read_file(path)?, path.display().to_string());
    let (&format, bundle) = bytes
        .strip_prefix(MAGIC)
        .and_then(<[u8]>::split_first_chunk)
        .ok_or_else(|| anyhow!("{file} is damaged: it doesn't begin as a stored pack does"))?;
    let format = u16::from_le_bytes(format);
    if format > FORMAT {
        let why = format!("it has format {format}, and this Wingmate reads up to {FORMAT}");
        return Err(Newer { file, why }.into());
    }
    PackFiles::from_bundle(bundle).map_err(|error| match error {
        FilesError::Newer(problems) => Newer { file, why: problems.to_string() }.into(),
        other => anyhow!("{file} is damaged: {other}"),
    })
}

/// Takes the place of what is there, unless that is newer.
pub fn write(path: &Path, files: &PackFiles) -> Result<()> {
    if let Some(newer) = read(path).err().filter(Error::is::<Newer>) {
        return Err(newer);
    }
    write_atomically(path, &[MAGIC, &FORMAT.to_le_bytes(), &files.to_bundle()].concat())
}
