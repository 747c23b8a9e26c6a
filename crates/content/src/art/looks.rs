//! `art/looks.toml`: how pictures are coloured, turned and animated.

use super::{Art, Image, Picture, Wire, no_picture, scenery, without_ending};
use crate::reader::{Fields, Value};
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::{Pose, Stance};

/// Red, green and blue.
pub type Colour = [u8; 3];

const MAX_COLOURS: usize = 8;
/// Each of a walker's two frames shows for 0.2 s.
const TICKS_A_STEP: u32 = 12;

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

/// How a picture is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    /// Side by side, each shown for `ticks`. A still picture is a strip of one.
    Strip { count: u32, ticks: u32 },
    /// A creature's: a column for each facing, a row for each step, and a column for poses.
    Sheet,
}

impl Frames {
    /// Columns and rows.
    pub fn grid(self) -> [u32; 2] {
        match self {
            Frames::Strip { count, .. } => [count, 1],
            Frames::Sheet => [5, 2],
        }
    }

    /// How long it takes to play once.
    pub fn ticks(self) -> u32 {
        match self {
            Frames::Strip { count, ticks } => count * ticks,
            Frames::Sheet => 2 * TICKS_A_STEP,
        }
    }

    /// The column and the row that show `age` ticks in.
    pub fn cell(self, age: u32, stance: Stance, is_moving: bool) -> [u32; 2] {
        match (self, stance.pose) {
            (Frames::Strip { count, ticks }, _) => [age / ticks % count, 0],
            (Frames::Sheet, Pose::Celebrating) => [4, 0],
            (Frames::Sheet, Pose::Dead) => [4, 1],
            (Frames::Sheet, Pose::Standing) => {
                let from_south =
                    Angle::cardinal(stance.facing.turn(Vec2::whole(0, -1))) + Angle::DOWN;
                [from_south.0 / Angle::RIGHT.0, if is_moving { age / TICKS_A_STEP % 2 } else { 0 }]
            }
        }
    }
}

impl LookStyle {
    pub(super) fn plain(image: Arc<Image>) -> LookStyle {
        let frames = Frames::Strip { count: 1, ticks: 1 };
        LookStyle {
            image,
            colours: Vec::new(),
            scale: 1.0,
            turns: false,
            flips: false,
            spin: 0.0,
            frames,
        }
    }

    /// Of all its frames together, in the field's pixels.
    pub fn size(&self) -> [f32; 2] {
        self.image.size.map(|side| side as f32 * self.scale)
    }
}

pub(super) fn read(root: Value, art: &mut Art) {
    root.fields(|file| {
        let pictures = art.looks.clone();
        for definition in file.get("looks").entries() {
            definition.fields(|table| read_look(table, &pictures, art));
        }
        art.scenery =
            file.get("scenery").fields(|table| scenery::read(table, art)).unwrap_or_default();
    });
}

fn read_look(table: &Fields, pictures: &BTreeMap<String, LookStyle>, art: &mut Art) -> Option<()> {
    let look = table.origin.key.to_lowercase();
    let colours: Vec<Colour> =
        table.get("color").items_up_to(MAX_COLOURS).into_iter().filter_map(read_colour).collect();
    let scale = table.get("scale").number(0..=64).unwrap_or(Fx::ONE);
    let turns = table.get("turns").flag().unwrap_or(false);
    let spin = table.get("spin").rate(-180..=180).map_or(0.0, |spin| spin.to_num());
    if let Some(wire) = table.get("wire").given() {
        art.wires.insert(look, Wire::read(wire, scale, colours.first().copied(), turns, spin)?);
        return Some(());
    }

    let flips = table.get("flips").flag().unwrap_or(false);
    let (frames, image) = (read_frames(table), table.get("image"));
    let name = image.text().unwrap_or(&look).to_lowercase();
    let Some(picture) = pictures.get(without_ending(&name)) else {
        return no_picture(image, &name, pictures.keys().map(String::as_str));
    };
    let ([width, height], [columns, rows]) = (picture.image.size, frames.grid());
    let has_size = !matches!(picture.image.picture, Picture::TooCostly);
    if has_size && (width % columns != 0 || height % rows != 0) {
        let cause = format!(
            "`{name}` is {width} by {height} pixels, which doesn't cut into {columns} by {rows} frames"
        );
        image.complain(cause, "make all its frames the same size");
    }
    let image = picture.image.clone();
    art.restyled.push(image.clone());
    art.looks.insert(
        look,
        LookStyle { image, colours, scale: scale.to_f32(), turns, flips, spin, frames },
    );
    Some(())
}

fn read_frames(table: &Fields) -> Frames {
    if table.get("sheet").flag() == Some(true) {
        return Frames::Sheet;
    }
    Frames::Strip {
        count: table.get("frames").count(1..=64).unwrap_or(1),
        ticks: table.get("frame_time").ticks(1).unwrap_or(4),
    }
}

fn read_colour(value: Value) -> Option<Colour> {
    let mut colour = Colour::default();
    match hex::decode_to_slice(value.text()?.trim_start_matches('#'), &mut colour) {
        Ok(()) => Some(colour),
        Err(_) => {
            value.problem("this is not a colour", "write six hex digits, such as \"#ff8040\"")
        }
    }
}
