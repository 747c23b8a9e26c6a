//! A pack as bytes in memory. Nothing past this point can name a file outside it.

mod bundle;
mod kinds;

pub use bundle::{MAX_BUNDLE_BYTES, PackHash};
#[cfg(feature = "cli")]
pub(crate) use kinds::is_map_file;
pub(crate) use kinds::{
    ART_FOLDER, PICTURE_ENDINGS, RECORDING_ENDINGS, SOUND_FOLDER, is_json_map, is_map_image,
    without_ending,
};

use crate::Problems;
use crate::format::{self, MANIFEST};
use crate::memo::Memo;
use crate::parsed_map::ParsedMaps;
use kinds::Share;
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use wingmate_sim::codec::CodecError;
use wingmate_sim::printable;

pub const MAX_PACK_BYTES: usize = 64 << 20;
/// Rule files other than maps.
const MAX_RULE_BYTES: usize = 4 << 20;
/// Maps, tilesets and templates. A million cells are 2 to 5 MB as CSV.
const MAX_MAP_BYTES: usize = 40 << 20;
const MAX_FILES: usize = 2000;
const MAX_PATH_BYTES: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum FilesError {
    #[error("`{}` can't be the name of a file in a pack", printable(.0))]
    BadPath(String),
    #[error("two files are called `{0}`, apart from letter case")]
    SameName(String),
    #[error("the pack has more than {MAX_FILES} files")]
    TooMany,
    #[error("with `{0}` the pack is larger than {limit} MiB", limit = MAX_PACK_BYTES >> 20)]
    TooLarge(String),
    #[error("with `{0}` the pack's rules are larger than {limit} MiB", limit = MAX_RULE_BYTES >> 20)]
    RulesTooLarge(String),
    #[error("with `{0}` the pack's maps are larger than {limit} MiB", limit = MAX_MAP_BYTES >> 20)]
    MapsTooLarge(String),
    #[error("the pack can't be read: {0}")]
    Unreadable(#[from] CodecError),
    #[error(transparent)]
    Newer(Problems),
}

/// Paths use `/`, and letter case doesn't matter in them, as on Windows and macOS.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackFiles {
    /// By path, in lower case.
    files: BTreeMap<String, File>,
    /// By [`Share`].
    bytes: [usize; 3],
    /// Emptied by any change.
    pub(crate) derived: Derived,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct File {
    /// As it is written.
    path: String,
    contents: ByteBuf,
    share: Share,
}

impl File {
    fn parts(&self) -> (&str, &[u8]) {
        (&self.path, &self.contents)
    }

    fn is_rules(&self) -> bool {
        self.share != Share::ArtAndSound
    }
}

/// What is slow to work out, and is wanted again by every room and every run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Derived {
    pub maps: ParsedMaps,
    hash: Memo<PackHash>,
    bundle: Memo<Vec<u8>>,
    rules_bundle: Memo<Vec<u8>>,
}

impl PackFiles {
    /// Adds a file that it [wants](PackFiles::wants), unless that is some other tool's JSON.
    #[cfg(feature = "cli")]
    pub(crate) fn offer(&mut self, path: &str, contents: Vec<u8>) -> Result<(), FilesError> {
        let key = path.to_lowercase();
        let is_stray = key.ends_with(".json")
            && !key.starts_with(ART_FOLDER)
            && !kinds::is_tiled_json(&contents);
        if is_stray { Ok(()) } else { self.insert(path, contents) }
    }

    pub fn insert(&mut self, path: &str, contents: Vec<u8>) -> Result<(), FilesError> {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.');
        if path.len() > MAX_PATH_BYTES
            || !path.split('/').all(is_plain)
            || path.contains(['\\', ':'])
            || printable(path) != path
            || !Self::wants(path)
        {
            return Err(FilesError::BadPath(path.chars().take(MAX_PATH_BYTES).collect()));
        }
        let key = path.to_lowercase();
        let (mut bytes, share) = (self.bytes, Share::of(&key, &contents));
        bytes[share as usize] += contents.len();
        if self.files.contains_key(&key) {
            Err(FilesError::SameName(path.into()))
        } else if self.files.len() == MAX_FILES {
            Err(FilesError::TooMany)
        } else if bytes.iter().sum::<usize>() > MAX_PACK_BYTES {
            Err(FilesError::TooLarge(path.into()))
        } else if bytes[Share::Rules as usize] > MAX_RULE_BYTES {
            Err(FilesError::RulesTooLarge(path.into()))
        } else if bytes[Share::Maps as usize] > MAX_MAP_BYTES {
            Err(FilesError::MapsTooLarge(path.into()))
        } else {
            (self.bytes, self.derived) = (bytes, Derived::default());
            self.files.insert(key, File { path: path.into(), contents: contents.into(), share });
            Ok(())
        }
    }

    /// Adds a file, or takes the place of the one with that path.
    pub fn set(&mut self, path: &str, contents: impl Into<Vec<u8>>) -> Result<(), FilesError> {
        let key = path.to_lowercase();
        if let Some(old) = self.files.remove(&key) {
            self.bytes[old.share as usize] -= old.contents.len();
            self.derived = Derived::default();
        }
        self.insert(path, contents.into())
    }

    /// The path as the pack spells it, and the contents.
    pub fn get(&self, path: &str) -> Option<(&str, &[u8])> {
        self.files.get(&Self::key(path)).map(File::parts)
    }

    /// The version of the format that its manifest names.
    pub fn format(&self) -> u32 {
        format::of(self.get(MANIFEST))
    }

    pub(crate) fn refuse_newer(&self) -> Result<(), Problems> {
        format::refuse_newer(self.get(MANIFEST))
    }

    /// The same for every way of writing one path.
    pub(crate) fn key(path: &str) -> String {
        path.replace('\\', "/").trim_start_matches("./").to_lowercase()
    }

    /// In the order of their paths in lower case.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.values().map(File::parts)
    }

    /// The rule files whose names have this ending, in the same order.
    pub(crate) fn rules_ending(&self, ending: &'static str) -> impl Iterator<Item = (&str, &[u8])> {
        let wanted =
            self.files.iter().filter(move |(key, file)| file.is_rules() && key.ends_with(ending));
        wanted.map(|(_, file)| file.parts())
    }

    pub(crate) fn is_rule_file(&self, path: &str) -> bool {
        self.files.get(&Self::key(path)).is_some_and(File::is_rules)
    }

    /// The files that decide how the game plays, which a replay carries.
    pub fn rules_only(&self) -> PackFiles {
        let rules = self.files.iter().filter(|(_, file)| file.is_rules());
        let files = rules.map(|(key, file)| (key.clone(), file.clone())).collect();
        let mut bytes = self.bytes;
        bytes[Share::ArtAndSound as usize] = 0;
        PackFiles { files, bytes, derived: Derived::default() }
    }

    /// Drops the rule files whose paths `keep` turns down, and says whether there were any.
    pub(crate) fn retain_rules(&mut self, keep: impl Fn(&str) -> bool) -> bool {
        self.retain(|file| !file.is_rules() || keep(&file.path))
    }

    /// The same for art and sound.
    pub(crate) fn retain_media(&mut self, keep: impl Fn(&str) -> bool) -> bool {
        self.retain(|file| file.is_rules() || keep(&file.path))
    }

    fn retain(&mut self, keep: impl Fn(&File) -> bool) -> bool {
        let count = self.files.len();
        for (_, file) in self.files.extract_if(.., |_, file| !keep(file)) {
            self.bytes[file.share as usize] -= file.contents.len();
            self.derived = Derived::default();
        }
        self.files.len() < count
    }

    /// These rules, with the art and sound of `other`.
    pub fn with_art_of(&self, other: &PackFiles) -> Result<PackFiles, FilesError> {
        let mut files = self.rules_only();
        for file in other.files.values().filter(|file| !file.is_rules()) {
            files.insert(&file.path, file.contents.to_vec())?;
        }
        Ok(files)
    }
}
