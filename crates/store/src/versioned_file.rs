//! Reads and writes files that carry their format's number. A newer one is refused by name, and is
//! never written over.

use crate::{
    MAX_READ_BYTES, NewerFormat, decode_text, read_at_most, read_file, refuse_newer, set_aside,
    write_atomically,
};
use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// One kind of file.
pub struct FileFormat {
    /// The one that this program writes.
    pub newest: u16,
    /// Finds a file's number, whatever else is in it. A file with none is left for its parser to judge.
    pub number_in: fn(&[u8]) -> Option<i64>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is from a newer Wingmate ({format}), and is left as it is", path.display())]
struct NewerFile {
    path: PathBuf,
    format: NewerFormat,
}

impl FileFormat {
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = read_file(path)?;
        self.refuse_newer(path, &bytes)?;
        Ok(bytes)
    }

    /// For `bytes` that have already been read from `path`.
    pub fn refuse_newer(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if let Some(found) = (self.number_in)(bytes) {
            let in_this_file = |format| NewerFile { path: path.into(), format };
            refuse_newer(found, self.newest).map_err(in_this_file)?;
        }
        Ok(())
    }

    /// Atomically takes the place of what is there, unless that is newer.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.refuse_replacing_newer(path)?;
        write_atomically(path, bytes)
    }

    /// A file that is missing or can't be read may be replaced.
    pub fn refuse_replacing_newer(&self, path: &Path) -> Result<()> {
        read_at_most(path, MAX_READ_BYTES).map_or(Ok(()), |old| self.refuse_newer(path, &old))
    }
}

/// `format = N`, in any letter case. Each line is tried alone, since a newer file needn't parse.
pub fn format_in_toml(bytes: &[u8]) -> Option<i64> {
    let text = decode_text(bytes).to_ascii_lowercase();
    let format_in = |line: &str| line.parse::<toml::Table>().ok()?.get("format")?.as_integer();
    text.lines().filter_map(format_in).max()
}

/// JSON, in its first format.
pub const JSON_1: FileFormat = FileFormat { newest: 1, number_in: format_in_json };

fn format_in_json(bytes: &[u8]) -> Option<i64> {
    let text = decode_text(bytes);
    serde_json::from_str::<serde_json::Value>(&text).ok()?.get("format")?.as_i64()
}

/// A file of [`JSON_1`]. One that is damaged is set aside.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = JSON_1.read(path)?;
    let (text, shown) = (decode_text(&bytes), path.display());
    match serde_json::from_str(&text) {
        Ok(read) => Ok(read),
        Err(why) => {
            bail!("{shown} is damaged ({why}), and has been set aside as {}", set_aside(path)?)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_file_is_refused_by_name_and_any_other_is_read_and_replaced() {
        let (home, format) =
            (tempfile::tempdir().unwrap(), FileFormat { newest: 2, number_in: format_in_toml });
        let path = home.path().join("kept.toml");
        for text in ["format = 1", "format = 2", "no number", "\u{FEFF}FORMAT = 3\r\n[not toml"] {
            format.write(&path, text.as_bytes()).unwrap();
            assert_eq!(format.read(&path).is_ok(), !text.contains('3'), "{text}");
        }
        let newer = read_file(&path).unwrap();
        let refusal = format!(
            "{} is from a newer Wingmate (format 3; this one reads up to 2), and is left as it is",
            path.display()
        );
        assert_eq!(format.read(&path).unwrap_err().to_string(), refusal);
        assert_eq!(format.write(&path, b"format = 2").unwrap_err().to_string(), refusal);
        assert_eq!(read_file(&path).unwrap(), newer);
    }
}
