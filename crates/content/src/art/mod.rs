//! A pack's pictures, checked and described. Drawing them is the client's job.

mod looks;
mod scenery;
mod svg;
mod wire;

pub use looks::{Colour, Frames, LookStyle};
pub use scenery::Scenery;
pub use wire::Wire;

use crate::files::{ART_FOLDER, PackFiles};
use crate::map::{self, MapPicture, MapPictures};
use crate::problem::{Report, Source};
use crate::reader::{Document, Value};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

const STYLES_FILE: &str = "art/looks.toml";
const MAX_SIDE: u32 = 2048;
/// Pixels painted in drawing each look of a pack once, at its own size.
const MAX_PAINT: u64 = 1 << 31;
/// Pixels in all of a pack's looks together.
const MAX_AREA: u64 = 1 << 24;

#[derive(Debug)]
pub enum Picture {
    /// Free of anything that could reach outside it or take long to draw.
    Svg(String),
    Png(Vec<u8>),
}

#[derive(Debug)]
pub struct Image {
    pub picture: Picture,
    /// In the field's pixels.
    pub size: [u32; 2],
    /// How many times over its area is painted, at worst.
    coats: u64,
}

#[derive(Debug, Default)]
pub struct Art {
    /// By name, in lower case.
    looks: BTreeMap<String, LookStyle>,
    wires: BTreeMap<String, Wire>,
    pub scenery: Scenery,
    maps: MapPictures,
}

impl Art {
    pub fn look(&self, name: &str) -> Option<&LookStyle> {
        self.looks.get(name)
    }

    pub fn map(&self, path: &str) -> Option<&Arc<MapPicture>> {
        self.maps.get(path)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.looks.keys().chain(self.wires.keys()).map(String::as_str)
    }

    pub fn wire(&self, name: &str) -> Option<&Wire> {
        self.wires.get(name)
    }

    pub(crate) fn has_look(&self, name: &str) -> bool {
        self.looks.contains_key(name) || self.wires.contains_key(name)
    }

    /// Each picture is a look of its own name; `art/looks.toml` adds to them and restyles them.
    pub(crate) fn read(files: &PackFiles, report: &Report) -> Art {
        let mut art = Art { maps: map::read_pictures(files, report), ..Art::default() };
        for (path, bytes) in files.iter() {
            let lower = path.to_lowercase();
            let Some((name, ending)) =
                lower.strip_prefix(ART_FOLDER).and_then(|n| n.rsplit_once('.'))
            else {
                continue;
            };
            let image = match ending {
                "svg" => svg::read(Source::decode(path, bytes), report),
                "png" => read_png(path, bytes, report),
                _ if lower == STYLES_FILE || ending != "toml" => continue,
                _ => {
                    report.on_line(
                        path,
                        1,
                        "rules can't be in art/",
                        format!("move it out, or into {STYLES_FILE}"),
                    );
                    continue;
                }
            };
            let Some(image) = image else { continue };
            if image.size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
                if art.maps.uses_image(path) {
                    continue; // A tilesheet may be too large to be a look as well.
                }
                let cause = format!("the picture is {} by {} pixels", image.size[0], image.size[1]);
                report.on_line(path, 1, cause, format!("make each side from 1 to {MAX_SIDE}"));
            } else if art.looks.insert(name.into(), LookStyle::plain(Arc::new(image))).is_some() {
                report.on_line(
                    path,
                    1,
                    format!("there are two pictures called `{name}`"),
                    "remove one",
                );
            }
        }
        if let Some((path, bytes)) = files.get(STYLES_FILE)
            && let source = Source::decode(path, bytes)
            && let Some(document) = Document::parse(&source, report)
        {
            looks::read(document.root(report), &mut art);
        }
        art.check_cost(report);
        art
    }

    fn check_cost(&self, report: &Report) {
        let (mut area, mut paint) = (0, 0);
        for look in self.looks.values() {
            let scaled = look.size().map(|side| side.ceil() as u64);
            let pixels = (scaled[0] * scaled[1])
                .max(look.image.size.map(u64::from).iter().product())
                * look.colours.len().max(1) as u64;
            // Even the smallest look has to be parsed.
            (area, paint) = (area + pixels, paint + pixels.max(1 << 12) * look.image.coats);
        }
        if area > MAX_AREA || paint > MAX_PAINT {
            report.on_line(
                ART_FOLDER,
                1,
                "the art would take too long to draw",
                "use fewer, smaller or simpler pictures",
            );
        }
    }
}

/// Reports that `place` names a look or a picture that isn't among the `known`.
pub(crate) fn no_picture<'k, T>(
    place: Value,
    name: &str,
    known: impl Iterator<Item = &'k str>,
) -> Option<T> {
    let stem = without_ending(name.trim_start_matches(ART_FOLDER));
    let mend = place.report.suggest(stem, known, &format!("draw {ART_FOLDER}{stem}.svg"));
    place.problem(format!("there is no picture for the look `{name}`"), mend)
}

fn without_ending(name: &str) -> &str {
    name.trim_end_matches(".svg").trim_end_matches(".png")
}

/// Reads only the header, so that a huge picture is refused before it is inflated.
fn read_png(path: &str, bytes: &[u8], report: &Report) -> Option<Image> {
    match png::Decoder::new(Cursor::new(bytes)).read_header_info() {
        Ok(info) => Some(Image {
            size: [info.width, info.height],
            picture: Picture::Png(bytes.into()),
            coats: 1,
        }),
        Err(error) => {
            report.on_line(
                path,
                1,
                format!("this is not a valid PNG: {error}"),
                "export it again as PNG",
            );
            None
        }
    }
}
