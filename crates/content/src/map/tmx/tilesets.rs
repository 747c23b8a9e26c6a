//! `<tileset>`, its tiles and its images.

use super::attributes::{ID, LENGTH, SHIFT};
use super::objects;
use super::properties::{check_children, read_children};
use super::xml::Element;
use crate::map::loader::Loader;
use crate::map::model::{Frame, Image, Object, Shape, Tile, Tileset};
use crate::map::properties::flag;
use crate::problem::Problem;
use std::rc::Rc;

const BOTTOM_LEFT: [f64; 2] = [0.0, 1.0];
const ALIGNMENTS: [(&str, [f64; 2]); 10] = [
    ("unspecified", BOTTOM_LEFT),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", BOTTOM_LEFT),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];
const RENDER_SIZES: [(&str, bool); 2] = [("tile", false), ("grid", true)];
const FILL_MODES: [(&str, bool); 2] = [("stretch", false), ("preserve-aspect-fit", true)];

pub fn first_gid(element: &Element) -> Result<u32, Problem> {
    element.required("firstgid", 1..=i32::MAX).map(i32::unsigned_abs)
}

/// One in a map or a template.
pub fn embedded_or_named(loader: &mut Loader, element: &Element) -> Result<Rc<Tileset>, Problem> {
    match element.filled("source") {
        Some(written) => loader.tileset(written, element.place),
        None => read(loader, element).map(Rc::new),
    }
}

/// `tilecount` and `columns` aren't read: Tiled works them out from the image, and so do we.
pub fn read(loader: &mut Loader, element: &Element) -> Result<Tileset, Problem> {
    let mut tileset = Tileset {
        tile_size: [
            element.required("tilewidth", LENGTH)?,
            element.required("tileheight", LENGTH)?,
        ],
        margin: element.whole("margin", LENGTH)?.unwrap_or(0),
        spacing: element.whole("spacing", LENGTH)?.unwrap_or(0),
        anchor: element.choice("objectalignment", &ALIGNMENTS)?.unwrap_or(BOTTOM_LEFT),
        fills_cell: element.choice("tilerendersize", &RENDER_SIZES)?.unwrap_or(false),
        keeps_shape: element.choice("fillmode", &FILL_MODES)?.unwrap_or(false),
        ..Tileset::default()
    };
    if element.child("image").is_some() {
        element.required("tilewidth", 1..=i32::MAX)?;
        element.required("tileheight", 1..=i32::MAX)?;
    }
    read_children(loader, element, |loader, child| {
        match child.name.as_str() {
            "image" => tileset.image = read_image(loader, child)?.or(tileset.image),
            "tileoffset" => {
                tileset.offset = child.whole_pair(["x", "y"], SHIFT)?;
                check_children(loader, child);
            }
            "tile" => {
                _ = tileset.tiles.insert(child.required("id", ID)?, read_tile(loader, child)?)
            }
            _ => {}
        }
        Ok(())
    });
    Ok(tileset)
}

fn read_tile(loader: &mut Loader, element: &Element) -> Result<Tile, Problem> {
    let corner = element.whole_pair(["x", "y"], LENGTH)?;
    let size = element.whole_pair(["width", "height"], LENGTH)?;
    let (mut image, mut animation, mut collision) = (None, Vec::new(), None);
    let properties = read_children(loader, element, |loader, child| {
        match child.name.as_str() {
            "image" => image = read_image(loader, child)?.or(image),
            "animation" => animation = read_animation(loader, child),
            "objectgroup" => collision = Some(read_collision(loader, child)),
            _ => {}
        }
        Ok(())
    });
    let class = element.class().unwrap_or_default();
    Ok(Tile { class, image, corner, size, animation, collision, properties })
}

fn read_collision(loader: &mut Loader, element: &Element) -> Vec<Object> {
    let mut shapes = Vec::new();
    read_children(loader, element, |loader, child| {
        // A template could name this very tileset, and a tile is no shape.
        if child.name == "object"
            && child.filled("template").or(child.filled("gid")).is_none()
            && loader.has_solid_shapes
        {
            shapes.push(objects::with_children(loader, child, objects::attributes(child)?.0));
        }
        Ok(())
    });
    shapes.retain(|it| {
        !matches!(it.shape, Some(Shape::Point | Shape::Text))
            && flag(&it.properties, "solid") != Some(false)
    });
    shapes
}

fn read_animation(loader: &mut Loader, element: &Element) -> Vec<Frame> {
    let mut frames = Vec::new();
    read_children(loader, element, |loader, child| {
        if child.name == "frame" {
            let tile = child.required("tileid", ID)?;
            frames.push(Frame { tile, milliseconds: child.whole("duration", ID)?.unwrap_or(0) });
            check_children(loader, child);
        }
        Ok(())
    });
    frames
}

/// `None` for one that is blank.
pub fn read_image(loader: &mut Loader, element: &Element) -> Result<Option<Image>, Problem> {
    let (source, place) = (element.filled("source"), element.place);
    if source.is_none() && element.child("data").is_none() {
        return Ok(None);
    }
    let size = element.whole_pair(["width", "height"], LENGTH)?;
    let source = source.ok_or_else(|| {
        place.problem("the image is embedded in this file", "save it as a PNG, and choose that")
    })?;
    let image = loader.image(source, size, element.colour("trans", ""), place)?;
    check_children(loader, element);
    Ok(Some(image))
}
