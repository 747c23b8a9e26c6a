//! A pack's pictures, checked and described. Drawing them is the client's job.

mod aseprite;
mod frames;
mod looks;
pub(crate) mod raster;
mod scenery;
mod svg;
mod wireframe;

pub use frames::{Collage, Frames};
pub use looks::{Colour, LookStyle};
pub use raster::Raster;
pub use scenery::Scenery;
pub use svg::{Drawing, Fit, MAX_DRAWING_WORK};
pub use wireframe::Wire;

use crate::files::{ART_FOLDER, PICTURE_ENDINGS, PackFiles, without_ending};
use crate::map::{self, MapPicture, MapPictures};
use crate::media_files::{self, MediaFile};
use crate::problem::{Problem, Report, Source};
use crate::reader::{Document, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wingmate_sim::rules::LookId;
use wingmate_sim::{Rules, Seat};

const STYLES_FILE: &str = "art/looks.toml";
const MAX_SIDE: u32 = 8192;
/// Its size is only in name, since it is drawn at the size that it is shown.
const MAX_SVG_SIDE: u32 = 100_000;
/// A look is held at no more than this each way, so that it fits a texture.
pub const LARGEST_SIDE: u32 = 2046;
/// Pixels in all of a pack's looks together, as they are held.
const MAX_AREA: u64 = 1 << 25;
/// Pixels in all the pictures that they are cut from, other than SVGs.
const MAX_DECODED_AREA: u64 = 1 << 26;
const MAX_FRAMES_IN_ALL: usize = 400_000;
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
    Raster(Raster),
    Collage(Collage),
    /// An SVG that would take too long to resolve. Its size may be unknown, so it is 1 by 1.
    TooCostly,
}

#[derive(Debug)]
pub struct Image {
    pub path: String,
    pub picture: Picture,
    /// In the field's pixels.
    pub size: [u32; 2],
    /// The paths of the other files that it is made from.
    linked: Vec<String>,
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
    /// In all the looks that have been made.
    frames: usize,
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
        media_files::refuse_rules(files, ART_FOLDER, STYLES_FILE, report);
        let (mut pictures, mut work_left) = (BTreeMap::new(), svg::MAX_PACK_WORK);
        for file in media_files::list(files, ART_FOLDER, &PICTURE_ENDINGS, "pictures", report) {
            let MediaFile { name, path, bytes, is_of_a_first_kind } = file;
            let report = if is_of_a_first_kind { report } else { warnings };
            let image = match Raster::read(bytes) {
                Ok(raster) => Some(Image {
                    path: path.into(),
                    size: raster.size,
                    picture: Picture::Raster(raster),
                    linked: Vec::new(),
                }),
                Err(_) if path.to_lowercase().ends_with(".svg") => {
                    svg::read(Source::decode(path, bytes), files, &mut work_left, report, warnings)
                }
                Err(error) => {
                    let cause = format!("this is not a valid PNG, JPEG, GIF, BMP or WebP: {error}");
                    report.on_line(path, 1, cause, "export it again as PNG");
                    None
                }
            };
            let Some(image) = image else { continue };
            let most =
                if matches!(image.picture, Picture::Svg { .. }) { MAX_SVG_SIDE } else { MAX_SIDE };
            if image.size.iter().all(|side| (1..=most).contains(side)) {
                pictures.insert(name, Arc::new(image));
            } else if !art.maps.uses_image(path) {
                // A tilesheet may be too large to be a look as well.
                let cause = format!("the picture is {} by {} pixels", image.size[0], image.size[1]);
                report.on_line(path, 1, cause, format!("make each side from 1 to {most}"));
            }
        }
        art.add_looks(&pictures, files, warnings);
        if let Some((path, bytes)) = files.get(STYLES_FILE)
            && let source = Source::decode(path, bytes)
            && let Some(document) = Document::parse(&source, report)
        {
            looks::read(document.root(report), &mut art);
        }
        art
    }

    fn add_looks(
        &mut self,
        pictures: &BTreeMap<String, Arc<Image>>,
        files: &PackFiles,
        warnings: &Report,
    ) {
        self.looks
            .extend(pictures.iter().map(|(name, it)| (name.clone(), LookStyle::plain(it.clone()))));
        for MediaFile { name, path, bytes, .. } in
            media_files::list(files, ART_FOLDER, &[".json"], "", warnings)
        {
            if !self.has_room_for_frames(path, warnings) {
                break;
            }
            for (look, mut style) in
                aseprite::read(&Source::decode(path, bytes), &name, pictures, warnings)
            {
                Arc::get_mut(&mut style.image)
                    .into_iter()
                    .for_each(|it| it.linked.push(path.into()));
                self.frames += style.frames.count();
                // A picture of its own is not to be hidden by a tag.
                if look == name || !pictures.contains_key(&look) {
                    self.looks.insert(look, style);
                }
            }
        }
    }

    /// False, with a warning or a problem, once there are too many to make another look.
    fn has_room_for_frames(&self, path: &str, report: &Report) -> bool {
        if self.frames > MAX_FRAMES_IN_ALL {
            let cause = format!("the pack's looks have more than {MAX_FRAMES_IN_ALL} frames");
            report.on_line(path, 1, cause, "use fewer looks, or shorter ones");
        }
        self.frames <= MAX_FRAMES_IN_ALL
    }

    /// Only the looks that a game of these rules can show are counted.
    pub(crate) fn check_area(&self, rules: &Rules, report: &Report) {
        let area = |size: [u32; 2]| u64::from(size[0]) * u64::from(size[1]);
        let (mut held, mut decoded) = (0, BTreeMap::new());
        for look in self.looks_shown(rules).into_values() {
            let size = match &look.image.picture {
                Picture::Raster(_) | Picture::Collage(_) => look.image.size,
                _ => look.size().map(|side| side.ceil() as u32),
            };
            held +=
                area(size.map(|side| side.min(LARGEST_SIDE))) * look.colours.len().max(1) as u64;
            let sheet = match &look.image.picture {
                Picture::Collage(collage) => Some(&collage.sheet),
                _ => None,
            };
            let whole = [&look.image]
                .into_iter()
                .chain(sheet)
                .filter(|it| !matches!(it.picture, Picture::Svg { .. }));
            decoded.extend(whole.map(|it| (Arc::as_ptr(it), area(it.size))));
        }
        for (pixels, most, what) in [
            (held, MAX_AREA, "counting each colour"),
            (decoded.values().sum(), MAX_DECODED_AREA, "with their sheets"),
        ] {
            if pixels > most {
                let cause = format!("the looks have more than {most} pixels, {what}");
                return report.on_line(ART_FOLDER, 1, cause, "use fewer or smaller pictures");
            }
        }
    }

    fn looks_shown(&self, rules: &Rules) -> BTreeMap<String, &LookStyle> {
        let by_seat = players_looks(rules).into_iter().flat_map(move |look| {
            Seat::all().map(move |seat| seat_look(&rules.looks[look].0, seat))
        });
        let named = (rules.looks.iter().map(|(_, look)| &look.0))
            .chain(&self.scenery.hit_look)
            .chain(&self.scenery.death_look);
        let shown = named.cloned().chain(by_seat).filter(|name| self.wire(name).is_none());
        shown.filter_map(|name| self.look(&name).map(|look| (name, look))).collect()
    }

    /// The paths of all that a game of these rules can show, and of all that `looks.toml` names.
    pub(crate) fn files_used<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a str> {
        let pictures = self.looks_shown(rules).into_values().map(|look| &look.image);
        let of_maps = rules.maps.iter().flat_map(|(_, map)| self.maps.images_of(&map.path));
        let paths = pictures
            .chain(&self.restyled)
            .flat_map(|it| it.linked.iter().chain([&it.path]))
            .map(String::as_str);
        paths.chain(of_maps).chain([STYLES_FILE])
    }

    /// Resolves the SVGs that a game uses. Gives those that cost too much to draw at their own size,
    /// each with the size that it gets instead, and warnings of what can't be drawn at all.
    pub fn try_drawing(&self, rules: &Rules) -> (Vec<(&str, [u32; 2])>, Vec<Problem>) {
        let mut unseen: BTreeSet<&str> = self.files_used(rules).collect();
        let (mut coarse, warnings, mut work_left) =
            (Vec::new(), Report::default(), MAX_CHECKING_WORK);
        for Image { path, picture, size, .. } in self.looks.values().map(|look| &*look.image) {
            let Picture::Svg { text, resolving } = picture else { continue };
            if !unseen.remove(path.as_str()) || work_left == 0 {
                continue;
            }
            let drawing = Drawing::resolve(text, Colour::default());
            for what in drawing.iter().flat_map(|it| &it.left_out) {
                let mend = "embed pictures as PNG or put them in the pack's folder, and turn such text into paths";
                warnings.on_line(path, 1, format!("{what}, so it is left out"), mend);
            }
            work_left = work_left
                .saturating_sub(resolving + drawing.as_ref().map_or(0, |it| it.inner_work));
            let wanted = size.map(|side| side.min(LARGEST_SIDE));
            let fit = drawing.map(|it| it.fit(wanted, Work::MAX, Work::MAX)).unwrap_or_default();
            work_left = work_left.saturating_sub(fit.measuring);
            match fit.size {
                Some(size) => coarse.extend((size != wanted).then_some((path.as_str(), size))),
                None => {
                    let cause =
                        format!("the picture can't be drawn at any size, {}", svg::STAND_IN);
                    warnings.on_line(
                        path,
                        1,
                        cause,
                        "use fewer dashes, outlines and effects, and no huge numbers",
                    );
                }
            }
        }
        (coarse, warnings.into_warnings())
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

/// Only an SVG can be recoloured, so a pack may draw a player's look for each seat, under this name.
pub fn seat_look(name: &str, seat: Seat) -> String {
    format!("{name}_{}", seat.index() + 1)
}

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
