//! `<object>` and its shapes.

use super::attributes::ID;
use super::properties::{check_children, read_children};
use super::xml::Element;
use crate::map::budget::Cost;
use crate::map::loader::Loader;
use crate::map::model::{ID_BITS, Object, Shape, Tilesets};
use crate::problem::Problem;

/// One in a layer.
pub fn read(
    loader: &mut Loader,
    element: &Element,
    tilesets: &Tilesets,
) -> Result<Object, Problem> {
    let ((mut object, gid), place) = (attributes(element)?, element.place);
    loader.budget.spend(Cost::Objects, 1, place)?;
    object.tile = gid.map(|gid| tilesets.tile(gid, place)).transpose()?;
    let template = element.filled("template").map(|written| loader.template(written, place));
    let template = template.transpose()?;
    let mut object = with_children(loader, element, object);
    template.inspect(|template| object.inherit(template));
    Ok(object)
}

/// Also returns its global id, if that names a tile.
pub fn attributes(element: &Element) -> Result<(Object, Option<u32>), Problem> {
    let (id, gid) = (element.whole("id", ID)?, element.whole("gid", ID)?);
    let object = Object {
        line: element.place.line,
        id: id.unwrap_or(0),
        name: element.filled("name").map(String::from),
        class: element.class(),
        position: element.pair(["x", "y"], 0.0)?,
        size: [element.number("width")?, element.number("height")?],
        rotation: element.number("rotation")?,
        opacity: element.number("opacity")?,
        is_visible: element.flag("visible")?,
        ..Object::default()
    };
    Ok((object, gid.filter(|gid| gid & ID_BITS != 0)))
}

pub fn with_children(loader: &mut Loader, element: &Element, mut object: Object) -> Object {
    object.properties = read_children(loader, element, |loader, child| {
        let points = || Ok(child.points("points")?.unwrap_or_else(|| vec![[0.0; 2]]).into());
        object.shape = Some(match child.name.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "text" => Shape::Text,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points()?),
            "polyline" => Shape::Polyline(points()?),
            _ => return Ok(()),
        });
        check_children(loader, child);
        Ok(())
    });
    object
}
