//! What Tiled's files say, whichever format they are saved in. A reader fills this with values that
//! it has checked, and everything else is worked out from here.

use super::Place;
use super::layout::{Flip, Grid, ImageRef};
use crate::problem::Problem;
use foldhash::HashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The bits of a global id that name a tile. The three highest flip it. The one between marks a
/// turn on hexagonal maps, and Tiled says to clear it on others, where it can linger.
pub const ID_BITS: u32 = (1 << 28) - 1;

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

pub struct Map {
    /// In cells. An infinite map goes by its tiles instead, if it has any.
    pub size: [u32; 2],
    pub tile_size: [u32; 2],
    pub is_infinite: bool,
    /// Whether cells are drawn from the right, and from the bottom.
    pub reversed: [bool; 2],
    pub background: Option<Colour>,
    pub parallax_origin: [f32; 2],
    pub tilesets: Tilesets,
    pub layers: Vec<Layer>,
    pub properties: Properties,
}

pub struct Layer {
    pub line: usize,
    pub kind: LayerKind,
    pub is_visible: bool,
    pub opacity: f32,
    pub tint: Option<Colour>,
    pub offset: [f32; 2],
    pub parallax: [f32; 2],
    pub properties: Properties,
}

pub enum LayerKind {
    /// Its cells hold global ids.
    Tiles(Grid),
    Objects {
        objects: Vec<Object>,
        is_sorted_by_y: bool,
    },
    Image {
        image: Option<Image>,
        repeats: [bool; 2],
    },
    Group(Vec<Layer>),
}

/// Each with its first global id, in the order of those.
#[derive(Default)]
pub struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub fn tile(&self, gid: u32, place: Place) -> Result<TileRef, Problem> {
        let number = gid & ID_BITS;
        let (first, tileset) = self.0[..self.0.partition_point(|&(first, _)| first <= number)]
            .last()
            .ok_or_else(|| {
                let cause = format!("tile {number} is in none of the map's tilesets");
                place.problem(cause, "add its tileset to the map, or erase the tile")
            })?;
        Ok(TileRef::new(tileset, number - first, gid))
    }
}

#[derive(Default)]
pub struct Tileset {
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    pub offset: [i32; 2],
    /// Where in a tile object's box its position is, as shares from the top left corner.
    pub anchor: [f64; 2],
    /// In a layer a tile is the size of a cell, not its own.
    pub fills_cell: bool,
    /// A tile that is resized keeps its proportions.
    pub keeps_shape: bool,
    pub image: Option<Image>,
    /// By id, those that it says anything of.
    pub tiles: HashMap<u32, Tile>,
}

pub struct Tile {
    pub class: String,
    pub image: Option<Image>,
    /// The part of its own image that it shows. A side of 0 is the rest of the image.
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub animation: Vec<Frame>,
    /// The solid shapes of the collision editor, in the tile's pixels. The list is empty if they weren't read.
    pub collision: Option<Vec<Object>>,
    pub properties: Properties,
}

pub struct Frame {
    pub tile: u32,
    pub milliseconds: u32,
}

#[derive(Clone, Copy)]
pub struct Image {
    /// An index into [`Sources::images`].
    pub number: usize,
    /// As the file gives it, or else 0.
    pub size: [u32; 2],
}

/// A tile as a cell or an object shows it.
#[derive(Clone)]
pub struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flip: Flip,
}

impl TileRef {
    /// It is flipped as `gid` says.
    pub fn new(tileset: &Rc<Tileset>, id: u32, gid: u32) -> TileRef {
        let bit = |bit: u32| gid >> bit & 1 == 1;
        let flip = Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) };
        TileRef { tileset: tileset.clone(), id, flip }
    }

    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    /// As the tileset gives it, since the rules can't look at an image.
    pub fn declared_size(&self) -> [u32; 2] {
        let own = self.tile().and_then(|tile| Some([tile.size, tile.image?.size]));
        own.into_iter().flatten().find(|size| !size.contains(&0)).unwrap_or(self.tileset.tile_size)
    }
}

/// An object in a layer, or the one in a template. What it leaves out is `None`.
#[derive(Default)]
pub struct Object {
    pub line: usize,
    pub id: u32,
    pub position: [f32; 2],
    pub name: Option<String>,
    pub class: Option<String>,
    pub tile: Option<TileRef>,
    /// With none it is a rectangle.
    pub shape: Option<Shape>,
    pub size: [Option<f32>; 2],
    pub rotation: Option<f32>,
    pub opacity: Option<f32>,
    pub is_visible: Option<bool>,
    pub properties: Properties,
}

#[derive(Clone)]
pub enum Shape {
    Ellipse,
    Capsule,
    Text,
    Point,
    Polygon(Rc<[[f32; 2]]>),
    Polyline(Rc<[[f32; 2]]>),
}

impl Object {
    /// Takes from `template` what it leaves out, but for its id and its position.
    pub fn inherit(&mut self, template: &Object) {
        fn fill<T: Clone>(own: &mut Option<T>, inherited: &Option<T>) {
            if own.is_none() {
                own.clone_from(inherited);
            }
        }
        fill(&mut self.name, &template.name);
        fill(&mut self.class, &template.class);
        fill(&mut self.tile, &template.tile);
        fill(&mut self.shape, &template.shape);
        fill(&mut self.rotation, &template.rotation);
        fill(&mut self.opacity, &template.opacity);
        fill(&mut self.is_visible, &template.is_visible);
        for (own, inherited) in self.size.iter_mut().zip(template.box_size()) {
            own.get_or_insert(inherited);
        }
        for (name, value) in &template.properties {
            self.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    /// Zero for a shape that is made of points.
    pub fn box_size(&self) -> [f32; 2] {
        match self.shape {
            Some(Shape::Point | Shape::Polygon(_) | Shape::Polyline(_)) => [0.0; 2],
            _ => self.size.map(Option::unwrap_or_default),
        }
    }

    /// Of a polygon or a polyline, from its position.
    pub fn points(&self) -> Option<&[[f32; 2]]> {
        match &self.shape {
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => Some(points),
            _ => None,
        }
    }
}

/// By name, in lower case, so that an object overrides its template however either spells one.
pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, PartialEq)]
pub enum Property {
    Bool(bool),
    Int(i32),
    Float(f32),
    /// Files and colours too.
    Text(String),
    /// By id; 0 is none.
    Object(u32),
    List(Vec<Property>),
    Class(Properties),
}

/// The files that a map is made of.
#[derive(Default)]
pub struct Sources {
    /// The paths of the map, its tilesets and its templates.
    pub paths: Vec<String>,
    pub images: Vec<ImageRef>,
}
