//! A pack's pictures, checked and described. Drawing them is the client's job.

mod looks;
mod scenery;
mod svg;
mod wireframe;

pub use looks::{Colour, Frames, LookStyle};
pub use scenery::Scenery;
pub use svg::{Drawing, Fit, MAX_DRAWING_WORK, unless_it_panics};
pub use wireframe::Wire;

use crate::files::{ART_FOLDER, PackFiles};
use crate::map::{self, MapPicture, MapPictures};
use crate::problem::{Problem, Report, Source};
use crate::reader::{Document, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::Arc;
use wingmate_sim::rules::LookId;
use wingmate_sim::{Rules, Seat};

const STYLES_FILE: &str = "art/looks.toml";
const MAX_SIDE: u32 = 2048;
/// Pixels in all of a pack's looks together.
const MAX_AREA: u64 = 1 << 24;
/// After this much, the rest of a pack's pictures are left for the client to measure.
const MAX_CHECKING_WORK: Work = 2000 * MILLISECOND;

/// A cost that is counted, never timed. One unit is about a nanosecond of one desktop core.
pub type Work = u64;
pub const MILLISECOND: Work = 1_000_000;

#[derive(Debug)]
pub enum Picture {
    Svg {
        text: String,
        /// What [`Drawing::resolve`] takes, which is within bounds.
        resolving: Work,
    },
    Png(Vec<u8>),
    /// An SVG that would take too long to resolve. Its size may be unknown, so it is 1 by 1.
    TooCostly,
}

#[derive(Debug)]
pub struct Image {
    pub path: String,
    pub picture: Picture,
    /// In the field's pixels.
    pub size: [u32; 2],
}

#[derive(Debug, Default)]
pub struct Art {
    /// By name, in lower case.
    looks: BTreeMap<String, LookStyle>,
    wires: BTreeMap<String, Wire>,
    /// Those that `looks.toml` names, and so can't be read without.
    restyled: Vec<Arc<Image>>,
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

    pub fn has_look(&self, name: &str) -> bool {
        self.looks.contains_key(name) || self.wires.contains_key(name)
    }

    /// Each picture is a look of its own name; `art/looks.toml` adds to them and restyles them.
    pub(crate) fn read(files: &PackFiles, report: &Report, warnings: &Report) -> Art {
        let mut art = Art { maps: map::read_pictures(files, report), ..Art::default() };
        let mut work_left = svg::MAX_PACK_WORK;
        for (path, bytes) in files.iter() {
            let lower = path.to_lowercase();
            let Some((name, ending)) =
                lower.strip_prefix(ART_FOLDER).and_then(|n| n.rsplit_once('.'))
            else {
                continue;
            };
            let image = match ending {
                "svg" => svg::read(Source::decode(path, bytes), &mut work_left, report, warnings),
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
        art.check_area(report);
        art
    }

    fn check_area(&self, report: &Report) {
        let pixels = |look: &LookStyle| {
            let scaled = look.size().map(|side| side.ceil() as u64);
            (scaled[0] * scaled[1]).max(look.image.size.map(u64::from).iter().product())
                * look.colours.len().max(1) as u64
        };
        if self.looks.values().map(pixels).sum::<u64>() > MAX_AREA {
            let cause = format!("the looks have more than {MAX_AREA} pixels, counting each colour");
            report.on_line(ART_FOLDER, 1, cause, "use fewer or smaller pictures");
        }
    }

    /// The paths of all that a game of these rules can show, and of all that `looks.toml` names.
    pub(crate) fn files_used<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a str> {
        let by_seat = players_looks(rules).into_iter().flat_map(move |look| {
            Seat::all().map(move |seat| seat_look(&rules.looks[look].0, seat))
        });
        let named = (rules.looks.iter().map(|(_, look)| &look.0))
            .chain(&self.scenery.hit_look)
            .chain(&self.scenery.death_look);
        let shown = named.cloned().chain(by_seat).filter(|name| self.wire(name).is_none());
        let pictures = shown.filter_map(|name| Some(&self.look(&name)?.image));
        let of_maps = rules.maps.iter().flat_map(|(_, map)| self.maps.images_of(&map.path));
        let paths = pictures.chain(&self.restyled).map(|image| image.path.as_str());
        paths.chain(of_maps).chain([STYLES_FILE])
    }

    /// Resolves the SVGs that a game uses. Gives those that cost too much to draw at their own size,
    /// each with the size that it gets instead, or with a warning if none will do.
    pub fn costly_pictures(&self, rules: &Rules) -> Vec<(&str, Result<[u32; 2], Problem>)> {
        let mut unseen: BTreeSet<&str> = self.files_used(rules).collect();
        let (mut costly, mut work_left) = (Vec::new(), MAX_CHECKING_WORK);
        for Image { path, picture, size } in self.looks.values().map(|look| &*look.image) {
            let Picture::Svg { text, .. } = picture else { continue };
            if !unseen.remove(path.as_str()) || work_left == 0 {
                continue;
            }
            let drawing = Drawing::resolve(text, Colour::default());
            let fit = drawing.map(|it| it.fit(*size, Work::MAX, Work::MAX)).unwrap_or_default();
            work_left = work_left.saturating_sub(fit.measuring);
            if fit.size != Some(*size) {
                let cause = format!("the picture can't be drawn at any size, {}", svg::STAND_IN);
                let mend = "use fewer dashes, outlines and effects, and no huge numbers".into();
                let warning = Problem { file: path.clone(), line: 1, cause, mend };
                costly.push((path.as_str(), fit.size.ok_or(warning)));
            }
        }
        costly
    }
}

/// Those of ships, their shots and their sidearms, which are drawn in each seat's colour.
pub fn players_looks(rules: &Rules) -> Vec<LookId> {
    let shots = rules.weapons.iter().map(|(_, weapon)| weapon.look);
    let sidearms = rules.powers.iter().filter_map(|(_, power)| Some(power.sidearms.as_ref()?.look));
    let mut looks: Vec<LookId> = shots.chain(sidearms).chain([rules.ship.look]).collect();
    looks.sort_by_key(|look| look.0);
    looks.dedup();
    looks
}

/// A PNG can't be recoloured, so a pack may draw a player's look for each seat, under this name.
pub fn seat_look(name: &str, seat: Seat) -> String {
    format!("{name}_{}", seat.index() + 1)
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
            path: path.into(),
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
