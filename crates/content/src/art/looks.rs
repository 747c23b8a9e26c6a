//! `art/looks.toml`: how pictures are coloured, turned and animated.

use super::frames::{Collage, Cutting, MAX_FRAMES};
use super::look_names::{is_damaged, read_look_name};
use super::tints::{self, Tint};
use super::{
    Art, Frames, Image, LARGEST_SIDE, Picture, Presentation, Wire, decoration, no_picture, scenery,
};
use crate::files::{PICTURE_ENDINGS, without_ending};
use crate::keys::{Kind, LOOKS_FILE};
use crate::problem::{Problems, Report};
use crate::reader::{Fields, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wingmate_sim::Rules;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::Numbers;

/// Red, green and blue.
pub type Colour = [u8; 3];

const MAX_BARE_COLOURS: usize = 256;

static KEYS: Kind = Kind::Table(&LOOKS_FILE);

#[derive(Clone, Debug)]
pub struct LookStyle {
    pub image: Arc<Image>,
    /// An SVG's `currentColor`, and the colour of its fragments. Each actor gets one at random.
    pub colours: Vec<Colour>,
    pub scale: f32,
    /// The picture's top points the way that it is going.
    pub turns: bool,
    /// The picture faces right, and is mirrored while it goes left.
    pub flips: bool,
    /// Degrees a tick.
    pub spin: f32,
    pub frames: Frames,
}

impl LookStyle {
    pub(super) fn plain(image: Arc<Image>) -> LookStyle {
        LookStyle {
            image,
            colours: Vec::new(),
            scale: 1.0,
            turns: false,
            flips: false,
            spin: 0.0,
            frames: Frames::Still,
        }
    }

    /// Of all its frames together, in the field's pixels.
    pub fn size(&self) -> [f32; 2] {
        self.image.size.map(|side| side as f32 * self.scale)
    }
}

/// A look with a colour and no picture, which is enough only for a laser.
#[derive(Debug)]
pub(super) struct BareColour {
    pub colour: Colour,
    /// The looks that are made from it.
    pub tints: Vec<String>,
    /// What to report if the rules turn out to have no laser of any of these.
    pub without_a_laser: Problems,
}

impl Art {
    pub(crate) fn check_bare_colours(&self, rules: &Rules, report: &Report) {
        let lasers = rules.bullets.as_slice().iter().filter(|kind| kind.laser.is_some());
        let looks: BTreeSet<_> =
            lasers.filter_map(|kind| Some(&rules.looks.get(kind.look)?.0)).collect();
        let strays = self.bare_colours.iter().filter(|&(name, bare)| {
            !bare.tints.iter().chain([name]).any(|name| looks.contains(name))
        });
        strays
            .flat_map(|(_, bare)| &bare.without_a_laser.0)
            .for_each(|problem| report.add(problem));
    }
}

pub(super) fn read(root: Value, art: &mut Art) {
    root.media_fields(&KEYS, |file| {
        let (pictures, palette) = (art.looks.clone(), tints::read_palette(file.get("palette")));
        let (mut layers, mut tinted) = (Vec::new(), Vec::new());
        for definition in file.get("looks").entries() {
            if !art.has_room_for_frames(root.path(), root.report) {
                break;
            }
            definition.fields(|table| {
                let look = definition.key.to_lowercase();
                let tints = tints::read(table.get("tints"), &palette);
                art.decorations
                    .extend(Some(look.clone()).zip(decoration::read(table, &mut layers)));
                read_look(table, tints.first(), &pictures, art);
                tinted.extend((!tints.is_empty()).then_some((look, tints)));
            });
        }
        for (look, tints) in tinted {
            if !art.has_room_for_frames(root.path(), root.report) {
                break;
            }
            tints.into_iter().for_each(|tint| art.add_tint(&look, tint));
        }
        layers.into_iter().for_each(|layer| _ = read_look_name(layer, art));
        art.scenery = file.get("scenery").fields_or_none(|table| scenery::read(table, Some(art)));
        art.presentation = Presentation::read(file, art);
    });
}

fn read_look(
    table: &Fields,
    first_tint: Option<&Tint>,
    pictures: &BTreeMap<String, LookStyle>,
    art: &mut Art,
) -> Option<()> {
    let look = table.origin.key.to_lowercase();
    let colours: Vec<Colour> =
        table.get("color").list().into_iter().filter_map(Value::colour).collect();
    let scale = table.get("scale").numbers().map_or(Fx::ONE, Numbers::fx);
    let turns = table.get("turns").flag().unwrap_or_default();
    let spin = table.get("spin").float().unwrap_or_default();
    if let Some(wire) = table.get("wire").given() {
        art.wires.insert(look, Wire::read(wire, scale, colours.first().copied(), turns, spin)?);
        return Some(());
    }

    let flips = table.get("flips").flag().unwrap_or_default();
    let (cutting, key) = (read_cutting(table), table.get("image"));
    let name = key.text().unwrap_or(&look).to_lowercase();
    let Some(picture) =
        pictures.get(&name).or(pictures.get(without_ending(&name, &PICTURE_ENDINGS)))
    else {
        if is_damaged(&name, key.report) {
            return None;
        }
        let known = pictures.keys().map(String::as_str);
        let may_be_bare = key.given().is_none() && art.bare_colours.len() < MAX_BARE_COLOURS;
        let colour = colours.first().or(first_tint.map(|(_, colour)| colour));
        let Some(&colour) = colour.filter(|_| may_be_bare) else {
            return no_picture(key, &name, known);
        };
        let held_back = Report::default();
        no_picture::<()>(key.reporting_to(&held_back), &name, known);
        let without_a_laser = held_back.finish().err()?;
        art.bare_colours.insert(look, BareColour { colour, tints: Vec::new(), without_a_laser });
        return Some(());
    };
    art.restyled.push(picture.image.clone());
    let (image, frames) = match (cutting, &picture.image.picture) {
        (None, Picture::Collage(_)) => (picture.image.clone(), picture.frames.clone()),
        (None, _) => (picture.image.clone(), in_turn([1, 1], 0, 1, read_frame_time(table))),
        (Some(frames), Picture::Collage(collage)) => cut(&collage.sheet, frames, &name, key),
        (Some(frames), _) => cut(&picture.image, frames, &name, key),
    };
    art.frames += frames.count();
    art.looks.insert(
        look,
        LookStyle { image, colours, scale: scale.to_f32(), turns, flips, spin, frames },
    );
    Some(())
}

fn read_frame_time(table: &Fields) -> u32 {
    table.get("frame_time").ticks().unwrap_or(1)
}

/// `None` if it says nothing of that, and so keeps any frames that Aseprite gave.
fn read_cutting(table: &Fields) -> Option<Frames> {
    if table.get("sheet").flag() == Some(true) {
        return Some(Frames::Sheet);
    }
    let [count, columns, rows, first] =
        ["frames", "columns", "rows", "first_frame"].map(|key| table.get(key).whole());
    let ticks = read_frame_time(table);
    count.or(columns).or(rows).or(first)?;
    let skipped = first.unwrap_or(1) - 1;
    let needed = skipped + count.unwrap_or(1);
    let columns = columns.unwrap_or(needed.div_ceil(rows.unwrap_or(1)));
    let rows = rows.unwrap_or(needed.div_ceil(columns));
    if needed > columns * rows {
        let cause = format!("a grid of {columns} by {rows} has no frame {needed}");
        return table.origin.problem(cause, "correct `columns`, `rows`, `first_frame` or `frames`");
    }
    Some(in_turn(
        [columns, rows],
        skipped,
        count.unwrap_or(columns * rows - skipped).min(MAX_FRAMES),
        ticks,
    ))
}

fn in_turn(grid: [u32; 2], skipped: u32, count: u32, ticks: u32) -> Frames {
    let shown = (0..count).map(|index| (skipped + index, ticks.saturating_mul(index + 1)));
    Frames::Animation { grid, shown: shown.collect() }
}

fn cut(image: &Arc<Image>, frames: Frames, name: &str, place: Value) -> (Arc<Image>, Frames) {
    let ([width, height], [columns, rows]) = (image.size, frames.grid());
    match (&image.picture, &frames) {
        (Picture::TooCostly, _) => {}
        _ if width % columns != 0 || height % rows != 0 => {
            let cause = format!(
                "`{name}` is {width} by {height} pixels, which doesn't cut into {columns} by {rows} frames"
            );
            place.complain(cause, "make all its frames the same size");
        }
        (Picture::Raster(_), Frames::Animation { shown, .. })
            if shown.len() < (columns * rows) as usize || width.max(height) > LARGEST_SIDE =>
        {
            let size = [width / columns, height / rows];
            let cuttings = shown.iter().map(|(cell, _)| Cutting {
                corner: [cell % columns * size[0], cell / columns * size[1]],
                size,
                offset: [0, 0],
            });
            let (image, grid) = Collage::of(image, cuttings.collect(), size);
            let shown = (0..).zip(shown.iter().map(|&(_, end)| end)).collect();
            return (Arc::new(image), Frames::Animation { grid, shown });
        }
        _ => {}
    }
    (image.clone(), frames)
}
