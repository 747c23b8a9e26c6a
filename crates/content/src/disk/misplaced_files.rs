//! Files that a game leaves out, though their author plainly meant them to be used.

use crate::files::{ART_FOLDER, PICTURE_ENDINGS, RECORDING_ENDINGS, SOUND_FOLDER};
use crate::problem::{Problem, Report};
use crate::sound::{BOSS_THEME, Sounds, USUAL_THEME};
use crate::{Pack, PackFiles};
use std::collections::BTreeSet;

const OTHER_PICTURES: [&str; 13] = [
    ".ase",
    ".aseprite",
    ".avif",
    ".dds",
    ".heic",
    ".ico",
    ".jxl",
    ".psd",
    ".svgz",
    ".tga",
    ".tif",
    ".tiff",
    ".xcf",
];
const OTHER_SOUNDS: [&str; 12] = [
    ".aac", ".caf", ".it", ".m4a", ".mid", ".midi", ".mod", ".opus", ".s3m", ".webm", ".wma", ".xm",
];

pub fn warnings(pack: &Pack, left_out: &[String]) -> Vec<Problem> {
    let used: BTreeSet<String> = pack.files.iter().map(|(path, _)| parts(path).0).collect();
    let looks = pack.rules.looks.iter().map(|(_, look)| look.0.as_str());
    let missing_looks: BTreeSet<&str> = looks.filter(|name| !pack.art.has_look(name)).collect();
    let (cues, report) = (Sounds::default(), Report::default());
    let is_called_for = |name: &str| {
        [USUAL_THEME, BOSS_THEME].contains(&name)
            || cues.has_effect(name)
            || pack.rules.texts.as_slice().iter().any(|it| it == name)
    };
    for path in left_out {
        let (key, (name, ending)) = (PackFiles::key(path), parts(path));
        let is = |endings: &[&str]| endings.contains(&ending.as_str());
        let is_in_sound = key.starts_with(SOUND_FOLDER);
        let (inner_name, inner_ending) = parts(&name);
        let (cause, mend): (String, String) = if ending == ".txt"
            && [".toml", ".xml", ".tmx"].contains(&inner_ending.as_str())
            && !used.contains(&inner_name)
        {
            ("its name ends in .txt".into(), "take that off".into())
        } else if is(&PICTURE_ENDINGS) && missing_looks.contains(name.as_str()) {
            (
                format!("the look `{name}` is looked for elsewhere"),
                format!("move it to {ART_FOLDER}{name}{ending}"),
            )
        } else if is(&OTHER_PICTURES) && missing_looks.contains(name.as_str()) {
            (
                format!("{ending} pictures can't be read"),
                format!("export it as {ART_FOLDER}{name}.png"),
            )
        } else if used.contains(&name) {
            continue;
        } else if is(&OTHER_SOUNDS) && (is_in_sound || is_called_for(&name)) {
            (
                format!("{ending} sounds can't be read"),
                format!("export it as {SOUND_FOLDER}{name}.ogg"),
            )
        } else if is(&RECORDING_ENDINGS)
            && is_called_for(&name)
            && key != format!("{SOUND_FOLDER}{name}{ending}")
        {
            (
                format!("the sound `{name}` is looked for elsewhere"),
                format!("move it to {SOUND_FOLDER}{name}{ending}"),
            )
        } else {
            continue;
        };
        report.on_line(
            &wingmate_sim::printable(path),
            1,
            format!("this is left out, since {cause}"),
            mend,
        );
    }
    report.into_warnings()
}

/// In lower case: the name with no folder and no ending, and the ending with its dot.
fn parts(path: &str) -> (String, String) {
    let file = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (name, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    (name.into(), ending.into())
}
