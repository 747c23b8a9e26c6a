//! The pictures of `art/` and the recordings of `sound/`, each by the name that rules know it by.

use crate::files::{PackFiles, without_ending};
use crate::problem::Report;
use std::collections::BTreeMap;

/// In a list of endings, those that 0.1.0 read. It passed over the others, so a folder may hold any
/// of those, and still be a pack that plays.
const FIRST_KINDS: usize = 2;

pub struct MediaFile<'a> {
    /// In lower case, with no ending.
    pub name: String,
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// Otherwise its faults are only warnings.
    pub is_of_a_first_kind: bool,
}

/// Of several with one name, it is the one whose ending comes first.
pub fn list<'a>(
    files: &'a PackFiles,
    folder: &str,
    endings: &[&str],
    kinds: &str,
    report: &Report,
) -> Vec<MediaFile<'a>> {
    let mut found = BTreeMap::<String, MediaFile>::new();
    for (rank, ending) in endings.iter().enumerate() {
        for (path, bytes) in files.iter() {
            let lower = path.to_lowercase();
            let Some(name) = lower.strip_prefix(folder).filter(|name| name.ends_with(ending))
            else {
                continue;
            };
            let (name, is_of_a_first_kind) = (without_ending(name, endings), rank < FIRST_KINDS);
            if let Some(other) = found.get(name).filter(|_| is_of_a_first_kind) {
                let cause =
                    format!("there are two {kinds} called `{name}`: this and {}", other.path);
                report.on_line(path, 1, cause, "move one out of the pack's folder, or rename it");
            }
            found.entry(name.into()).or_insert(MediaFile {
                name: name.into(),
                path,
                bytes,
                is_of_a_first_kind,
            });
        }
    }
    found.into_values().collect()
}

/// The folder may have its `own` TOML file, and no other but those that it `allows`.
pub fn refuse_rules(
    files: &PackFiles,
    folder: &str,
    own: &str,
    allows: fn(&str) -> bool,
    report: &Report,
) {
    for (path, _) in files.iter() {
        let lower = path.to_lowercase();
        if lower.starts_with(folder) && lower.ends_with(".toml") && lower != own && !allows(path) {
            report.on_line(
                path,
                1,
                format!("rules can't be in {folder}"),
                format!("move it out, or into {own}"),
            );
        }
    }
}

/// Those of `paths` that are worth reading. A recording's master may be larger than a whole pack.
#[cfg(feature = "cli")]
pub fn worth_reading<'a>(paths: impl Iterator<Item = &'a str>) -> impl Fn(&str) -> bool {
    use crate::files::RECORDING_ENDINGS;
    let keys: std::collections::BTreeSet<String> = paths.map(PackFiles::key).collect();
    move |path| {
        let key = PackFiles::key(path);
        let rank = RECORDING_ENDINGS
            .iter()
            .position(|it| key.ends_with(it))
            .filter(|&it| it >= FIRST_KINDS);
        let (name, earlier) =
            (without_ending(&key, &RECORDING_ENDINGS), &RECORDING_ENDINGS[..rank.unwrap_or(0)]);
        PackFiles::wants(path)
            && !earlier.iter().any(|ending| keys.contains(&format!("{name}{ending}")))
    }
}
