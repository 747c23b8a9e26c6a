//! Reads the layers of scenes, and gathers the pictures that they show.

use super::{Form, LARGEST_SIDE, Layer, Props, ScenePicture, Shape, Surface, Wave};
use crate::art::{Art, no_picture};
use crate::reader::{Fields, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;
use std::sync::Arc;

/// Pixels in the pictures of all a pack's scenes.
const MAX_AREA: u64 = 1 << 23;
const BALL_RINGS: u8 = 10;

pub struct LayerReader<'a> {
    art: &'a Art,
    pub pictures: Vec<ScenePicture>,
    /// The numbers of those that the present file has named.
    pub named: BTreeSet<usize>,
    /// By the name of each picture's look.
    numbers: BTreeMap<String, usize>,
    area: u64,
}

impl LayerReader<'_> {
    pub fn new(art: &Art) -> LayerReader<'_> {
        LayerReader {
            art,
            pictures: Vec::new(),
            named: BTreeSet::new(),
            numbers: BTreeMap::new(),
            area: 0,
        }
    }

    pub fn read(&mut self, definition: Value, name: &str) -> Option<Arc<Layer>> {
        let seed =
            name.bytes().fold(0u32, |seed, it| seed.wrapping_mul(31).wrapping_add(it.into()));
        definition.fields(|table| self.read_layer(table, seed))?.map(Arc::new)
    }

    fn read_layer(&mut self, table: &Fields, seed: u32) -> Option<Layer> {
        let Some(shape) = table.get("shape").word() else {
            table.excuse_the_rest();
            return None;
        };
        table.set_variant(shape);
        let pictures = at_least(1, table.get("look"), |look| self.picture(look));
        let colours = at_least(1, table.get("color"), Value::colour);
        let form = if shape == "surface" {
            read_surface(table).map(Form::Surface)
        } else {
            let first = pictures.as_ref().map(|all| self.pictures[all[0]].image.size);
            let shape = self.read_shape(table, shape);
            Some(Form::Props(read_props(table, shape, first.unwrap_or([1; 2]))))
        };
        let flag = |key| table.get(key).flag().unwrap_or_default();
        let adds = table.get("blend").word() == Some("add");
        // What may be missing comes last, so that every key has been asked for by then.
        Some(Layer {
            opacity: table.get("opacity").float().unwrap_or_default(),
            adds,
            is_lit: table.get("lit").flag().unwrap_or(!adds),
            is_mirrored: flag("mirror"),
            drift: triple(table.get("drift")),
            pulse: wave(table.get("pulse")),
            needs_lightning: flag("with_lightning"),
            level: table.get("level").float().unwrap_or_default() as i8,
            is_detail: flag("detail"),
            seed,
            form: form?,
            pictures: pictures?,
            colours: colours?,
        })
    }

    fn read_shape(&mut self, table: &Fields, shape: &str) -> Shape {
        let count = |key| table.get(key).whole().unwrap_or(1);
        match shape {
            "sprite" => Shape::Sprite,
            "upright" => Shape::Upright { slices: count("slices") },
            "flat" => Shape::Flat { slices: count("slices") },
            _ => Shape::Solid {
                sides: count("sides"),
                outline: read_outline(table.get("outline")),
                top: self.picture(table.get("top")),
            },
        }
    }

    fn picture(&mut self, look: Value) -> Option<usize> {
        self.number_of(look).inspect(|&number| _ = self.named.insert(number))
    }

    fn number_of(&mut self, look: Value) -> Option<usize> {
        let name = look.text()?.to_lowercase();
        if let Some(&number) = self.numbers.get(&name) {
            return Some(number);
        }
        let Some(style) = self.art.look(&name) else {
            return no_picture(look, &name, self.art.names());
        };
        if style.frames.grid() != [1, 1] {
            let cause = format!("`{name}` has several frames, and a scene shows only stills");
            return look.problem(cause, "name a look of one frame");
        }
        let resolution = style.size().map(|side| (side.round() as u32).clamp(1, LARGEST_SIDE));
        self.area += u64::from(resolution[0] * resolution[1]);
        if self.area > MAX_AREA {
            let cause = format!("with `{name}`, the scenes' pictures have over {MAX_AREA} pixels");
            return look.problem(cause, "use fewer or smaller pictures");
        }
        let colour = style.colours.first().copied().unwrap_or([u8::MAX; 3]);
        self.pictures.push(ScenePicture { image: style.image.clone(), colour, resolution });
        self.numbers.insert(name, self.pictures.len() - 1);
        Some(self.pictures.len() - 1)
    }
}

fn read_surface(table: &Fields) -> Option<Surface> {
    let (profile, tile) = (at_least(2, table.get("profile"), pair), pair(table.get("tile")));
    let relief = table.get("relief").float().unwrap_or_default();
    Some(Surface { profile: profile?, tile: tile?, relief })
}

fn read_props(table: &Fields, shape: Shape, picture: [u32; 2]) -> Props {
    let number = |key| table.get(key).float().unwrap_or_default();
    let [own_width, own_height] = picture.map(|side| side as f32);
    let size: Vec<f32> = table.get("size").list().into_iter().filter_map(Value::float).collect();
    let width = size.first().copied().unwrap_or(own_width);
    let is_solid = matches!(shape, Shape::Solid { .. });
    let height = size.get(1).copied().unwrap_or(width * own_height / own_width);
    let depth = size.get(2).copied().unwrap_or(if is_solid { width } else { 0.0 });
    Props {
        shape,
        size: [width, height, depth],
        at: triple(table.get("at")),
        every: Some(number("every")).filter(|&every| every > 0.0),
        count: table.get("count").whole().unwrap_or(1),
        step: triple(table.get("step")),
        scatter: triple(table.get("scatter")),
        chance: number("chance"),
        vary: number("vary"),
        turn: triple(table.get("turn")).map(f32::to_radians),
        askew: number("askew").to_radians(),
        spin: number("spin").to_radians(),
        rock: wave(table.get("rock")).map(|rock| Wave { by: rock.by.to_radians(), ..rock }),
        orbit: wave(table.get("orbit")),
        lamp: (table.get("lamp"))
            .fields(|lamp| lamp.get("color").colour().zip(lamp.get("reach").float()))
            .flatten(),
        is_distant: table.get("distant").flag().unwrap_or_default(),
    }
}

fn read_outline(outline: Value) -> Vec<[f32; 2]> {
    if outline.is_text() && outline.word().is_some() {
        let angles = (0..=BALL_RINGS).map(|ring| PI * f32::from(ring) / f32::from(BALL_RINGS));
        return angles.map(|angle| [angle.sin(), 0.5 - angle.cos() / 2.0]).collect();
    }
    let written = outline.given().filter(|it| !it.is_text()).and_then(|it| at_least(2, it, pair));
    written.unwrap_or(vec![[1.0, 0.0], [1.0, 1.0]])
}

/// `None` if it is left out, or if it or any of its items has a problem.
fn at_least<'a, T>(
    least: usize,
    list: Value<'a>,
    read: impl FnMut(Value<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    let items: Vec<Option<T>> = list.list().into_iter().map(read).collect();
    if items.len() < least {
        let cause = format!("`{}` has too few items", list.key);
        return list.given()?.problem(cause, format!("list at least {least}"));
    }
    items.into_iter().collect()
}

fn pair(value: Value) -> Option<[f32; 2]> {
    Some(value.numbers()?.0.map(|number| number.to_num()))
}

pub(super) fn triple(value: Value) -> [f32; 3] {
    let numbers: Vec<f32> = value.items().iter().map(|it| it.float().unwrap_or(0.0)).collect();
    numbers.try_into().unwrap_or_else(|_| {
        value.complain(format!("`{}` needs three values", value.key), "write `[x, y, z]`");
        [0.0; 3]
    })
}

pub(super) fn wave(table: Value) -> Option<Wave> {
    let (by, every) = table.fields(|it| it.get("by").float().zip(it.get("every").float()))??;
    Some(Wave { by, every })
}
