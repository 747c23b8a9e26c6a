//! A pack as bytes in memory. Nothing past this point can name a file outside it.

use crate::Problems;
use crate::format::{self, MANIFEST};
use crate::map::ParsedMaps;
use crate::memo::Memo;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fmt;
use wingmate_sim::codec::{self, CodecError};
use wingmate_sim::printable;

pub const MAX_PACK_BYTES: usize = 64 << 20;
/// Rule files other than maps.
const MAX_RULE_BYTES: usize = 4 << 20;
/// Maps, tilesets and templates. A million cells are 2 to 5 MB as CSV.
const MAX_MAP_BYTES: usize = 40 << 20;
const MAX_FILES: usize = 2000;
const MAX_PATH_BYTES: usize = 200;
/// A bundle also holds the paths.
pub const MAX_BUNDLE_BYTES: usize = MAX_PACK_BYTES + (1 << 20);

const RULE_ENDINGS: [&str; 2] = [".toml", ".xml"];
const MAP_ENDINGS: [&str; 3] = [".tmx", ".tsx", ".tx"];
const MAP_IMAGE_ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".gif", ".bmp"];
const ART_ENDINGS: [&str; 3] = [".toml", ".svg", ".png"];
pub(crate) const ART_FOLDER: &str = "art/";
const SOUND_ENDINGS: [&str; 3] = [".toml", ".wav", ".ogg"];
pub(crate) const SOUND_FOLDER: &str = "sound/";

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

/// SHA-256 of a pack's paths and contents. It names cached packs, so it must resist forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackHash(pub [u8; 32]);

impl fmt::Display for PackHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// Paths use `/`, and letter case doesn't matter in them, as on Windows and macOS.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackFiles {
    /// Each path as written and its contents, by the path in lower case.
    files: BTreeMap<String, (String, ByteBuf)>,
    /// By [`Share`].
    bytes: [usize; 3],
    /// Emptied by any change.
    pub(crate) derived: Derived,
}

/// What is slow to work out, and is wanted again by every room and every run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Derived {
    pub maps: ParsedMaps,
    hash: Memo<PackHash>,
    bundle: Memo<Vec<u8>>,
    rules_bundle: Memo<Vec<u8>>,
}

/// Which limit a file counts toward, besides the whole pack's.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Rules,
    Maps,
    ArtAndSound,
}

impl Share {
    fn of(key: &str) -> Share {
        let is_set_apart = [ART_FOLDER, SOUND_FOLDER].iter().any(|folder| key.starts_with(folder));
        if is_map_file(key) {
            Share::Maps
        } else if !is_set_apart && RULE_ENDINGS.iter().any(|ending| key.ends_with(ending)) {
            Share::Rules
        } else {
            Share::ArtAndSound
        }
    }
}

fn is_rule_file(key: &str) -> bool {
    Share::of(key) != Share::ArtAndSound
}

/// A map, a tileset or a template. Like a map's images, they may lie in any folder.
pub(crate) fn is_map_file(key: &str) -> bool {
    MAP_ENDINGS.iter().any(|ending| key.ends_with(ending))
}

pub(crate) fn is_map_image(key: &str) -> bool {
    MAP_IMAGE_ENDINGS.iter().any(|ending| key.ends_with(ending))
}

impl PackFiles {
    /// Whether a file of this path means anything to a pack. Others are left where they are.
    pub(crate) fn wants(path: &str) -> bool {
        let key = path.to_lowercase();
        let is_in = |folder, endings: &[&str]| {
            key.starts_with(folder) && endings.iter().any(|ending| key.ends_with(ending))
        };
        is_in(ART_FOLDER, &ART_ENDINGS)
            || is_in(SOUND_FOLDER, &SOUND_ENDINGS)
            || is_rule_file(&key)
            || is_map_image(&key)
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
        let mut bytes = self.bytes;
        bytes[Share::of(&key) as usize] += contents.len();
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
            self.files.insert(key, (path.into(), contents.into()));
            Ok(())
        }
    }

    /// Adds a file, or takes the place of the one with that path.
    pub fn set(&mut self, path: &str, contents: impl Into<Vec<u8>>) -> Result<(), FilesError> {
        let key = path.to_lowercase();
        if let Some((_, old)) = self.files.remove(&key) {
            self.bytes[Share::of(&key) as usize] -= old.len();
            self.derived = Derived::default();
        }
        self.insert(path, contents.into())
    }

    /// The path as the pack spells it, and the contents.
    pub fn get(&self, path: &str) -> Option<(&str, &[u8])> {
        self.files
            .get(&Self::key(path))
            .map(|(path, contents)| (path.as_str(), contents.as_slice()))
    }

    /// The same for every way of writing one path.
    pub(crate) fn key(path: &str) -> String {
        path.replace('\\', "/").trim_start_matches("./").to_lowercase()
    }

    /// In the order of their paths in lower case.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.values().map(|(path, contents)| (path.as_str(), contents.as_slice()))
    }

    /// The rule files whose names have this ending, in the same order.
    pub(crate) fn rules_ending(&self, ending: &'static str) -> impl Iterator<Item = (&str, &[u8])> {
        let wanted =
            self.files.iter().filter(move |(key, _)| is_rule_file(key) && key.ends_with(ending));
        wanted.map(|(_, (path, contents))| (path.as_str(), contents.as_slice()))
    }

    /// The files that decide how the game plays, which a replay carries.
    pub fn rules_only(&self) -> PackFiles {
        let rules = self.files.iter().filter(|(key, _)| is_rule_file(key));
        let files = rules.map(|(key, file)| (key.clone(), file.clone())).collect();
        let mut bytes = self.bytes;
        bytes[Share::ArtAndSound as usize] = 0;
        PackFiles { files, bytes, derived: Derived::default() }
    }

    /// Drops the rule files whose paths `keep` turns down, and says whether there were any.
    pub(crate) fn retain_rules(&mut self, keep: impl Fn(&str) -> bool) -> bool {
        self.retain(|key, path| !is_rule_file(key) || keep(path))
    }

    /// The same for art and sound.
    pub(crate) fn retain_media(&mut self, keep: impl Fn(&str) -> bool) -> bool {
        self.retain(|key, path| is_rule_file(key) || keep(path))
    }

    fn retain(&mut self, keep: impl Fn(&str, &str) -> bool) -> bool {
        let count = self.files.len();
        for (key, (_, contents)) in self.files.extract_if(.., |key, (path, _)| !keep(key, path)) {
            self.bytes[Share::of(&key) as usize] -= contents.len();
            self.derived = Derived::default();
        }
        self.files.len() < count
    }

    /// These rules, with the art and sound of `other`.
    pub fn with_art_of(&self, other: &PackFiles) -> Result<PackFiles, FilesError> {
        let mut files = self.rules_only();
        for (_, (path, contents)) in other.files.iter().filter(|(key, _)| !is_rule_file(key)) {
            files.insert(path, contents.to_vec())?;
        }
        Ok(files)
    }

    pub fn hash(&self) -> PackHash {
        let make = || PackHash(Sha256::digest(codec::encode(&self.listing())).into());
        *self.derived.hash.get_or_make(make)
    }

    /// The whole pack as one compressed run of bytes, to send or to store.
    pub fn to_bundle(&self) -> Vec<u8> {
        self.derived.bundle.get_or_make(|| codec::pack(&self.listing())).clone()
    }

    /// The bundle of [`PackFiles::rules_only`].
    pub fn to_rules_bundle(&self) -> Vec<u8> {
        self.derived.rules_bundle.get_or_make(|| self.rules_only().to_bundle()).clone()
    }

    pub fn from_bundle(bundle: &[u8]) -> Result<PackFiles, FilesError> {
        let mut files = PackFiles::default();
        let mut listing = codec::unpack::<Vec<(String, ByteBuf)>, MAX_BUNDLE_BYTES>(bundle)?;
        // A newer pack may hold kinds of file that would be refused here, so its manifest is first.
        listing.sort_by_key(|(path, _)| !path.eq_ignore_ascii_case(MANIFEST));
        for (index, (path, contents)) in listing.into_iter().enumerate() {
            files.insert(&path, contents.into_vec())?;
            if index == 0 {
                format::refuse_newer(&files).map_err(FilesError::Newer)?;
            }
        }
        Ok(files)
    }

    fn listing(&self) -> Vec<&(String, ByteBuf)> {
        self.files.values().collect()
    }
}
