//! A pack's format version, which fixes its keys, its defaults and its caps.

use crate::PackFiles;
use crate::problem::{Problems, Report, Source};
use crate::reader::{Document, Value};
use wingmate_store::NewerFormat;

pub const MANIFEST: &str = "pack.toml";
const NEWEST_FORMAT: u16 = 1;

/// Comes before all else, since nothing in a newer pack can be judged: what looks like a mistake
/// may be a feature. Any other fault of the manifest is left for the compiler.
pub fn refuse_newer(files: &PackFiles) -> Result<(), Problems> {
    let Some((path, bytes)) = files.get(MANIFEST) else { return Ok(()) };
    let (source, unheard, report) =
        (Source::decode(path, bytes), Report::default(), Report::default());
    if let Some(document) = Document::parse(&source, &unheard)
        && let Some(value) = document.root(&unheard).fields(|file| file.get("format"))
        && let Some(format) = read(value)
        && let Err(NewerFormat { found, newest }) =
            wingmate_store::refuse_newer(format, NEWEST_FORMAT)
    {
        let cause = format!("this pack has format {found}, and this Wingmate reads up to {newest}");
        value.reporting_to(&report).complain(cause, "update Wingmate");
    }
    report.finish()
}

pub fn read(format: Value) -> Option<u32> {
    format.count(1..=1_000_000)
}
