//! The elements and attributes of Tiled's formats that are read, and the values they may have.

use super::budget::MAX_SIDE;
use super::markup::Element;
use super::{Place, excerpt};
use crate::problem::{Problem, either};
use Kind::*;
use Need::*;

/// Far past any map, and small enough that sums and products of a few stay finite.
const FAR: i64 = 100_000_000;
/// Marks a turn on hexagonal maps. Tiled says to clear it on others, where it can linger.
pub const HEXAGONAL_TURN: u32 = 1 << 28;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Whole(i64, i64),
    Number,
    Gid,
    /// Tiled ignores one that it can't read, or that lacks this prefix.
    Colour(&'static str),
    Points,
    OneOf(&'static [&'static str]),
}

#[derive(Clone, Copy)]
enum Need {
    Required,
    Optional,
    /// For what the `tiled` crate asks for and Tiled doesn't.
    Or(&'static str),
}

type Attribute = (&'static str, Kind, Need);

const FLAG: Kind = Whole(0, 1);
const ID: Kind = Whole(0, u32::MAX as i64);
const LENGTH: Kind = Whole(0, MAX_SIDE as i64);
const SIDE: Kind = Whole(1, MAX_SIDE as i64);
const SHIFT: Kind = Whole(-(MAX_SIDE as i64), MAX_SIDE as i64);

const MAP: &[Attribute] = &[
    ("version", Text, Or("1.0")),
    ("orientation", Text, Or("orthogonal")),
    ("renderorder", OneOf(&["right-down", "right-up", "left-down", "left-up"]), Optional),
    ("width", ID, Required),
    ("height", ID, Required),
    ("tilewidth", SIDE, Required),
    ("tileheight", SIDE, Required),
    ("infinite", FLAG, Optional),
    ("backgroundcolor", Colour("#"), Optional),
    ("parallaxoriginx", Number, Optional),
    ("parallaxoriginy", Number, Optional),
];
const ALIGNMENTS: &[&str] = &[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];
const TILESET: &[Attribute] = &[
    ("tilewidth", LENGTH, Required),
    ("tileheight", LENGTH, Required),
    ("margin", LENGTH, Optional),
    ("spacing", LENGTH, Optional),
    ("objectalignment", OneOf(ALIGNMENTS), Optional),
    ("tilerendersize", OneOf(&["tile", "grid"]), Optional),
    ("fillmode", OneOf(&["stretch", "preserve-aspect-fit"]), Optional),
];
const TILE: &[Attribute] = &[
    ("id", ID, Required),
    ("x", LENGTH, Optional),
    ("y", LENGTH, Optional),
    ("width", LENGTH, Or("0")),
    ("height", LENGTH, Or("0")),
];
const IMAGE: &[Attribute] =
    &[("width", LENGTH, Or("0")), ("height", LENGTH, Or("0")), ("trans", Colour(""), Optional)];
const LAYER: &[Attribute] = &[
    ("visible", FLAG, Optional),
    ("opacity", Number, Optional),
    ("tintcolor", Colour("#"), Optional),
    ("offsetx", Number, Optional),
    ("offsety", Number, Optional),
    ("parallaxx", Number, Optional),
    ("parallaxy", Number, Optional),
    ("repeatx", FLAG, Optional),
    ("repeaty", FLAG, Optional),
    ("draworder", OneOf(&["topdown", "index"]), Optional),
];
const OBJECT: &[Attribute] = &[
    ("id", ID, Optional),
    ("name", Text, Optional),
    ("gid", Gid, Optional),
    ("x", Number, Optional),
    ("y", Number, Optional),
    ("width", Number, Optional),
    ("height", Number, Optional),
    ("rotation", Number, Optional),
    ("opacity", Number, Optional),
    ("visible", FLAG, Optional),
];

/// The attributes of an element in this parent, or `None` if it means nothing there.
fn attributes_of(parent: &str, name: &str) -> Option<&'static [Attribute]> {
    Some(match (parent, name) {
        ("", "map") => MAP,
        ("" | "map" | "template", "tileset") => TILESET,
        ("tileset", "tile") => TILE,
        ("tileset", "tileoffset") => &[("x", SHIFT, Or("0")), ("y", SHIFT, Or("0"))],
        ("tileset" | "tile" | "imagelayer", "image") => IMAGE,
        ("animation", "frame") => &[("tileid", ID, Required), ("duration", ID, Or("0"))],
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => LAYER,
        ("objectgroup" | "template", "object") => OBJECT,
        ("object", "polygon" | "polyline") => &[("points", Points, Or("0,0"))],
        ("", "template")
        | ("tile", "animation")
        | ("object", "ellipse" | "capsule" | "point" | "text")
        | ("properties", "property")
        | ("property" | "item", "item")
        | (_, "properties") => &[],
        _ => return None,
    })
}

pub fn is_read(parent: &str, element: &Element) -> bool {
    attributes_of(parent, &element.name).is_some()
}

/// The element's plain attributes, in forms that the `tiled` crate is sure to take.
pub fn checked_attributes(
    parent: &str,
    element: &Element,
    place: Place,
) -> Result<Vec<(&'static str, String)>, Problem> {
    let mut checked = Vec::new();
    for &(name, kind, need) in attributes_of(parent, &element.name).unwrap_or_default() {
        let value = match (element.filled(name), need) {
            (Some(written), _) | (None, Or(written)) => {
                kind.clean(written).map_err(|wanted| wrong(name, written, &wanted, place))?
            }
            (None, Optional) => None,
            (None, Required) => return Err(lacking(element, name, place)),
        };
        checked.extend(value.map(|value| (name, value)));
    }
    Ok(checked)
}

/// An attribute that must be there, and be a whole number of at most 32 bits.
pub fn whole(element: &Element, name: &str, least: i32, place: Place) -> Result<i32, Problem> {
    let written = element.filled(name).ok_or_else(|| lacking(element, name, place))?;
    let number = written.trim().parse().ok().filter(|&number| number >= least);
    let wanted = || format!("a whole number from {least} to {}", i32::MAX);
    number.ok_or_else(|| wrong(name, written, &wanted(), place))
}

pub fn number(written: &str) -> Option<f64> {
    written.trim().parse().ok().filter(|number: &f64| number.abs() <= FAR as f64)
}

pub fn wrong(name: &str, written: &str, wanted: &str, place: Place) -> Problem {
    let cause = format!("`{}` can't be `{}`", excerpt(name), excerpt(written));
    place.problem(cause, format!("write {wanted}"))
}

fn lacking(element: &Element, name: &str, place: Place) -> Problem {
    place.problem(format!("this <{}> has no `{name}`", element.name), "save it again from Tiled")
}

impl Kind {
    /// The value to hand on, if any, or else what should have been written.
    fn clean(self, written: &str) -> Result<Option<String>, String> {
        let whole = |least, most| {
            let number =
                written.trim().parse::<i64>().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("a whole number from {least} to {most}"))
        };
        Ok(Some(match self {
            Text => written.into(),
            Whole(least, most) => whole(least, most)?.to_string(),
            Gid => (whole(0, i64::from(u32::MAX))? as u32 & !HEXAGONAL_TURN).to_string(),
            Number if number(written).is_some() => written.trim().into(),
            Number => return Err(format!("a number from -{FAR} to {FAR}")),
            Colour(prefix) => {
                let is_colour =
                    written.starts_with(prefix) && written.parse::<tiled::Color>().is_ok();
                return Ok(is_colour.then(|| written.into()));
            }
            Points => {
                let mut cleaned = String::new();
                for point in written.split_whitespace() {
                    point
                        .split_once(',')
                        .and_then(|(x, y)| number(x).and(number(y)))
                        .ok_or("pairs of numbers, such as `0,0 16,8`")?;
                    cleaned.extend([point, " "]);
                }
                cleaned.pop().ok_or("at least one point")?;
                cleaned
            }
            OneOf(choices) if choices.contains(&written) => written.into(),
            OneOf(choices) => return Err(either(choices.iter().copied())),
        }))
    }
}
