//! Tiled's maps, tilesets and templates. Those in JSON are first made the elements of those in XML.
//!
//! An element's first wrong attribute is its problem, and its children are then passed over, as
//! is any element that means nothing where it stands. Of two that say one thing, the last counts.

mod attributes;
mod json;
mod layers;
mod objects;
mod properties;
#[cfg(feature = "cli")]
mod references;
mod tilesets;
mod xml;

#[cfg(feature = "cli")]
pub(crate) use references::rewrite_references;

use super::excerpt;
use super::loader::Loader;
use super::model::{ID_BITS, Map, Object, TileRef, Tileset, Tilesets};
use crate::problem::Problem;
use attributes::{ID, SIDE};
use properties::read_children;
use xml::Element;

const RENDER_ORDERS: [(&str, [bool; 2]); 4] = [
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];

pub fn read_map(loader: &mut Loader, path: &str, bytes: &[u8]) -> Result<Map, Problem> {
    let mut root = root_of(loader, path, bytes, "map")?;
    let mut map = Map {
        reversed: root.choice("renderorder", &RENDER_ORDERS)?.unwrap_or_default(),
        size: [root.required("width", ID)?, root.required("height", ID)?],
        tile_size: [root.required("tilewidth", SIDE)?, root.required("tileheight", SIDE)?],
        is_infinite: root.flag("infinite")?.unwrap_or(false),
        background: root.colour("backgroundcolor", "#"),
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        tilesets: Tilesets::default(),
        layers: Vec::new(),
        properties: Default::default(),
    };
    if let Some(other) = root.filled("orientation").filter(|&name| name != "orthogonal") {
        return Err(root.place.problem(
            format!("the map is {}, and only orthogonal maps can be played", excerpt(other)),
            "in Tiled, set Orientation to Orthogonal under Map Properties",
        ));
    }
    // Ids are looked up among the tilesets that came before, taken to be in order.
    root.children.sort_by_cached_key(|child| match child.name.as_str() {
        "tileset" => (0, tilesets::first_gid(child).ok()),
        _ => (1, None),
    });
    map.properties = read_children(loader, &root, |loader, child| {
        if child.name == "tileset" {
            let read = |loader: &mut Loader| tilesets::embedded_or_named(loader, child);
            let first_gid = tilesets::first_gid(child)?;
            return loader.add_tileset(&mut map.tilesets, first_gid, child.place, read);
        }
        let layer = layers::read(loader, child, &map)?;
        map.layers.extend(layer);
        Ok(())
    });
    Ok(map)
}

pub fn read_tileset(loader: &mut Loader, path: &str, bytes: &[u8]) -> Result<Tileset, Problem> {
    let root = root_of(loader, path, bytes, "tileset")?;
    tilesets::read(loader, &root)
}

pub fn read_template(loader: &mut Loader, path: &str, bytes: &[u8]) -> Result<Object, Problem> {
    let root = root_of(loader, path, bytes, "template")?;
    if root.child("object").is_none() {
        return Err(root.place.problem("the template has no object", "save it again from Tiled"));
    }
    let (mut tileset, mut object) = (None, Object::default());
    read_children(loader, &root, |loader, child| {
        match child.name.as_str() {
            "tileset" => {
                tilesets::first_gid(child)?;
                tileset = Some(tilesets::embedded_or_named(loader, child)?);
            }
            "object" => {
                let (read, gid) = objects::attributes(child)?;
                if child.filled("template").is_some() {
                    let cause = "a template can't be made from a template";
                    return Err(child.place.problem(cause, "remove the `template` attribute"));
                }
                // Tiled gives a template one tileset, and numbers its tiles from 1.
                let tile = tileset.as_ref().zip(gid);
                let tile = tile.map(|(set, gid)| TileRef::new(set, (gid & ID_BITS) - 1, gid));
                object = objects::with_children(loader, child, Object { tile, ..read });
            }
            _ => {}
        }
        Ok(())
    });
    Ok(object)
}

fn root_of<'a>(
    loader: &mut Loader,
    path: &'a str,
    bytes: &[u8],
    kind: &str,
) -> Result<Element<'a>, Problem> {
    if json::is_named_so(path) {
        return json::parse(path, bytes, kind, loader.budget);
    }
    let root = xml::parse(path, bytes, loader.has_solid_shapes, loader.budget)?;
    if root.name != kind {
        return Err(root.place.problem(
            format!("this is not a Tiled {kind}: it begins with <{}>", excerpt(&root.name)),
            format!("use a {kind} that Tiled saved"),
        ));
    }
    Ok(root)
}
