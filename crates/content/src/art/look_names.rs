//! Reads the name of a look, and reports one that has no picture.

use super::Art;
use crate::files::{ART_FOLDER, PICTURE_ENDINGS, without_ending};
use crate::problem::Report;
use crate::reader::Value;

/// Reports that `place` names a look or a picture that isn't among the `known`.
pub(crate) fn no_picture<'k, T>(
    place: Value,
    name: &str,
    known: impl Iterator<Item = &'k str>,
) -> Option<T> {
    let stem = without_ending(name.trim_start_matches(ART_FOLDER), &PICTURE_ENDINGS);
    let mend = place.report.suggest(stem, known, &format!("draw {ART_FOLDER}{stem}.svg"));
    place.problem(format!("there is no picture for the look `{name}`"), mend)
}

/// Whether the picture's file has a problem already, so that it is there but can't be used.
pub(super) fn is_damaged(name: &str, report: &Report) -> bool {
    let stem = format!("{ART_FOLDER}{}", without_ending(name, &PICTURE_ENDINGS));
    report.has_problem_in(|path| without_ending(&path.to_lowercase(), &PICTURE_ENDINGS) == stem)
}

/// The name of a look that has a picture.
pub(super) fn read_look_name(value: Value, art: &Art) -> Option<String> {
    let name = value.text()?.to_lowercase();
    if art.look(&name).is_some() {
        return Some(name);
    }
    no_picture(value, &name, art.looks.keys().map(String::as_str))
}
