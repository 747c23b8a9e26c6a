//! The four kinds of layer, and a tile layer's `<data>`.

use super::attributes::number;
use super::properties::read_children;
use super::xml::Element;
use super::{objects, tilesets};
use crate::map::budget::Budget;
use crate::map::cells::{self, from_base64, from_csv};
use crate::map::layout::Grid;
use crate::map::loader::Loader;
use crate::map::model::{Layer, LayerKind, Map, Properties};
use crate::problem::Problem;

const DRAW_ORDERS: [(&str, bool); 2] = [("topdown", true), ("index", false)];

/// `None` if the element is no layer.
pub fn read(loader: &mut Loader, element: &Element, map: &Map) -> Result<Option<Layer>, Problem> {
    if !matches!(element.name.as_str(), "layer" | "objectgroup" | "imagelayer" | "group") {
        return Ok(None);
    }
    let mut layer = Layer {
        line: element.place.line,
        kind: LayerKind::Group(Vec::new()),
        is_visible: element.flag("visible")?.unwrap_or(true),
        opacity: element.number("opacity")?.unwrap_or(1.0),
        tint: element.colour("tintcolor", "#"),
        offset: offset(element)?,
        parallax: element.pair(["parallaxx", "parallaxy"], 1.0)?,
        properties: Properties::new(),
    };
    let repeats = [element.flag("repeatx")?, element.flag("repeaty")?].map(|it| it == Some(true));
    let is_sorted_by_y = element.choice("draworder", &DRAW_ORDERS)?.unwrap_or(true);
    loader.count_layer(element.place)?;
    match element.name.as_str() {
        "layer" => layer.kind = LayerKind::Tiles(grid(element, map.is_infinite, loader.budget)?),
        "objectgroup" => layer.kind = LayerKind::Objects { objects: Vec::new(), is_sorted_by_y },
        "imagelayer" => layer.kind = LayerKind::Image { image: None, repeats },
        _ => {}
    }
    layer.properties = read_children(loader, element, |loader, child| {
        match (&mut layer.kind, child.name.as_str()) {
            (LayerKind::Objects { objects, .. }, "object") => {
                objects.push(objects::read(loader, child, &map.tilesets)?);
            }
            (LayerKind::Image { image, .. }, "image") => {
                *image = tilesets::read_image(loader, child)?.or(*image);
            }
            (LayerKind::Group(layers), _) => layers.extend(read(loader, child, map)?),
            _ => {}
        }
        Ok(())
    });
    Ok(Some(layer))
}

fn offset(layer: &Element) -> Result<[f32; 2], Problem> {
    // Before Tiled 0.15, an image layer had a position instead of an offset.
    if layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none() {
        return Ok(["x", "y"].map(|name| layer.get(name).and_then(number).unwrap_or(0.0)));
    }
    layer.pair(["offsetx", "offsety"], 0.0)
}

fn grid(layer: &Element, is_infinite: bool, budget: &mut Budget) -> Result<Grid, Problem> {
    let Some(data) = layer.child("data") else { return Ok(Grid::default()) };
    let mut chunks = Vec::new();
    for chunk in data.children.iter().filter(|child| child.name == "chunk") {
        let grid = decode(data, chunk, size(chunk)?, budget)?;
        let [x, y] = ["x", "y"].map(|name| chunk.required(name, i32::MIN..=i32::MAX));
        chunks.push(Grid { corner: [x?.into(), y?.into()], ..grid });
    }
    if chunks.is_empty() && !(is_infinite && data.text.trim().is_empty()) {
        let grid = decode(data, data, size(layer)?, budget)?;
        if !is_infinite {
            return Ok(grid);
        }
        chunks.push(grid);
    }
    cells::join(&chunks, layer.place, budget)
}

fn size(element: &Element) -> Result<[u32; 2], Problem> {
    let [width, height] = ["width", "height"].map(|name| element.required(name, 0..=i32::MAX));
    Ok([width?, height?].map(i32::unsigned_abs))
}

/// `part` is `data` itself, or one of its chunks.
fn decode(
    data: &Element,
    part: &Element,
    size: [u32; 2],
    budget: &mut Budget,
) -> Result<Grid, Problem> {
    cells::grid(size, part.place, budget, |count| match data.filled("encoding") {
        None | Some("csv") => from_csv(&part.text, count),
        Some("base64") => from_base64(&part.text, data.filled("compression"), count),
        Some(other) => Err(format!("`{other}` is not an encoding")),
    })
}
