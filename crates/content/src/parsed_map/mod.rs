//! Maps as plain data. `map` makes them, and a pack's files keep them, so that each is parsed once.

pub mod layout;

use crate::memo::Memo;
use crate::problem::{Problem, Problems};
use layout::MapLayout;
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_sim::math::Vec2;

/// By name, in lower case.
pub type Properties = BTreeMap<String, toml::Value>;

/// Places are in pixels from the map's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    pub columns: u32,
    pub rows: u32,
    pub tile_size: [u32; 2],
    /// Row by row.
    pub solid: Vec<bool>,
    /// The column and row of a good place to stand, near the middle.
    pub open_ground: [i32; 2],
    /// In the order of the file.
    pub objects: Vec<MapObject>,
    pub properties: Properties,
    /// Cells that hold a tile, in all tile layers.
    pub tiles: u64,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub name: String,
    pub class: String,
    pub centre: Vec2,
    /// Of its bounding box. Zero for a point.
    pub size: Vec2,
    /// In the map's file.
    pub line: usize,
    pub properties: Properties,
}

pub type Parsed = (TileMap, Arc<MapLayout>);

/// All of a pack's maps, parsed once for both the rules and the art. They share one budget,
/// so they are parsed together and in one order, whichever is asked for first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ParsedMaps {
    pub paths: Memo<Vec<String>>,
    pub by_path: Memo<BTreeMap<String, Result<Parsed, Problems>>>,
}
