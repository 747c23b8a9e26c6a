//! A pack's format version, which fixes its keys, its defaults and its caps.

use crate::problem::{Problems, Report, Source};
use crate::reader::{Document, Value};
use wingmate_store::NewerFormat;

pub const MANIFEST: &str = "pack.toml";
const NEWEST_FORMAT: u16 = 2;
/// From this one on, a map's polygons, ellipses, polylines and collision shapes are solid.
pub const WITH_SOLID_SHAPES: u32 = 2;

/// Its path and its contents, if there is one.
type Manifest<'a> = Option<(&'a str, &'a [u8])>;

/// Comes before all else, since nothing in a newer pack can be judged: what looks like a mistake
/// may be a feature. Any other fault of the manifest is left for the compiler.
pub fn refuse_newer(manifest: Manifest) -> Result<(), Problems> {
    let report = Report::default();
    with_format(manifest, |format, value| {
        if let Err(NewerFormat { found, newest }) =
            wingmate_store::refuse_newer(format, NEWEST_FORMAT)
        {
            let cause =
                format!("this pack has format {found}, and this Wingmate reads up to {newest}");
            value.reporting_to(&report).complain(cause, "update Wingmate");
        }
    });
    report.finish()
}

/// Files that name none, such as a map by itself, have the newest.
pub fn of(manifest: Manifest) -> u32 {
    with_format(manifest, |format, _| format).unwrap_or(NEWEST_FORMAT.into())
}

fn with_format<T>(manifest: Manifest, then: impl FnOnce(u32, Value) -> T) -> Option<T> {
    let (path, bytes) = manifest?;
    let (source, unheard) = (Source::decode(path, bytes), Report::default());
    let document = Document::parse(&source, &unheard)?;
    let value = document.root(&unheard).fields(|file| file.get("format"))?;
    Some(then(read(value)?, value))
}

pub fn read(format: Value) -> Option<u32> {
    format.count(1..=1_000_000)
}
