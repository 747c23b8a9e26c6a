//! What a file is to a pack, by its folder and its ending.

use super::PackFiles;
use wingmate_store::decode_text;

const RULE_ENDINGS: [&str; 2] = [".toml", ".xml"];
/// A `.json` file may be one too.
const MAP_ENDINGS: [&str; 6] = [".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj"];
/// Of two files with one name, the one whose ending comes first is used.
pub(crate) const PICTURE_ENDINGS: [&str; 7] =
    [".svg", ".png", ".webp", ".gif", ".bmp", ".jpg", ".jpeg"];
pub(crate) const RECORDING_ENDINGS: [&str; 8] =
    [".wav", ".ogg", ".oga", ".flac", ".mp3", ".aiff", ".aif", ".wave"];
pub(crate) const ART_FOLDER: &str = "art/";
pub(crate) const SOUND_FOLDER: &str = "sound/";

/// Which limit a file counts toward, besides the whole pack's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Share {
    Rules,
    Maps,
    ArtAndSound,
}

impl Share {
    pub(super) fn of(key: &str, contents: &[u8]) -> Share {
        let is_set_apart = [ART_FOLDER, SOUND_FOLDER].iter().any(|folder| key.starts_with(folder));
        if has_ending(key, &MAP_ENDINGS) || (key.ends_with(".json") && is_tiled_json(contents)) {
            Share::Maps
        } else if !is_set_apart && has_ending(key, &RULE_ENDINGS) {
            Share::Rules
        } else {
            Share::ArtAndSound
        }
    }
}

fn has_ending(key: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| key.ends_with(ending))
}

pub(crate) fn without_ending<'a>(key: &'a str, endings: &[&str]) -> &'a str {
    endings.iter().find_map(|ending| key.strip_suffix(ending)).unwrap_or(key)
}

/// Whether it can be a map, a tileset or a template. Like a map's images, they may lie in any folder.
pub(crate) fn is_map_file(key: &str) -> bool {
    has_ending(key, &MAP_ENDINGS) || key.ends_with(".json")
}

pub(crate) fn is_map_image(key: &str) -> bool {
    has_ending(key, &PICTURE_ENDINGS) && !key.ends_with(".svg")
}

/// It goes by a few words, so that a damaged file is still known, and reported.
pub(crate) fn is_tiled_json(bytes: &[u8]) -> bool {
    let text = decode_text(bytes);
    ["\"tilewidth\"", "\"tiledversion\""].iter().any(|key| text.contains(key))
        || ["\"template\"", "\"object\""].iter().all(|word| text.contains(word))
}

pub(crate) fn is_json_map(bytes: &[u8]) -> bool {
    decode_text(bytes).contains("\"tilesets\"")
}

impl PackFiles {
    /// Whether a file of this path can mean anything to a pack. Others are left where they are.
    pub(crate) fn wants(path: &str) -> bool {
        let key = path.to_lowercase();
        let is_in = |folder, endings| key.starts_with(folder) && has_ending(&key, endings);
        is_in(ART_FOLDER, &PICTURE_ENDINGS)
            || is_in(SOUND_FOLDER, &RECORDING_ENDINGS)
            || key.ends_with(".toml")
            || Share::of(&key, &[]) == Share::Rules
            || is_map_file(&key)
            || is_map_image(&key)
    }
}
