//! Walks a map's layers, and gathers what the rules need and what the picture needs.

use super::budget::{Budget, Cost, MAX_SIDE};
use super::layout::{Content, Grid, Layer, MapLayout, Prop};
use super::loader::Loaded;
use super::model::{self, LayerKind, Object, Tilesets};
use super::objects::{Placement, Point, each};
use super::outlines::Outline;
use super::properties::{Converter, Names, flag};
use super::solids::Solids;
use super::used_tiles::UsedTiles;
use super::{MapObject, Parsed, Place, TileMap};
use crate::problem::Problem;
use foldhash::HashMap;
use std::sync::Arc;
use wingmate_sim::math::{Fx, Vec2};

pub fn read(loaded: Loaded, place: Place, budget: &mut Budget) -> Result<Parsed, Problem> {
    let Loaded { mut map, sources, mut warnings, has_solid_shapes } = loaded;
    let tile_size = map.tile_size;
    let (corner, size @ [columns, rows]) = bounds(&map, place)?;
    budget.spend(Cost::Cells, u64::from(columns) * u64::from(rows), place)?;
    let origin = each(|axis| (-corner[axis] * i64::from(tile_size[axis])) as f64);
    let mut leaves = Vec::new();
    flatten(&mut map.layers, LayerSettings { offset: origin, ..LayerSettings::PLAIN }, &mut leaves);

    let mut walk = Walk {
        tilesets: &map.tilesets,
        names: names_in(&leaves),
        place,
        budget,
        used_tiles: UsedTiles::default(),
        solids: Solids::none(size, tile_size),
        objects: Vec::new(),
        tiles: 0,
        has_solid_shapes,
        first_shape_left_open: None,
    };
    let mut layers = Vec::new();
    for (leaf, mut settings) in leaves {
        let content = match leaf {
            Leaf::Tiles { mut grid, line } => {
                let corner = std::mem::take(&mut grid.corner);
                let start = each(|axis| (corner[axis] * i64::from(tile_size[axis])) as f64);
                settings.offset = each(|axis| settings.offset[axis] + start[axis]);
                walk.tile_layer(grid, settings, place.on_line(line))?
            }
            Leaf::Objects { objects, is_sorted_by_y } => {
                walk.object_layer(objects, is_sorted_by_y, settings)?
            }
            Leaf::Image { image, repeats } => {
                Content::Image { piece: walk.used_tiles.whole_image(image), repeats }
            }
        };
        let LayerSettings { offset, parallax, tint, is_above, is_visible, .. } = settings;
        let offset = offset.map(|part| part as f32);
        layers.extend(is_visible.then_some(Layer { content, offset, parallax, tint, is_above }));
    }

    let Walk { names, budget, used_tiles, solids, objects, tiles, first_shape_left_open, .. } =
        walk;
    warnings.extend(first_shape_left_open.map(|line| {
        place.on_line(line).problem(
            "in a pack of format 1, polygons, ellipses, polylines and tiles' collision shapes aren't solid",
            "write `format = 2` in pack.toml, or give this `solid = false`",
        )
    }));
    let spend = &mut |weight| budget.spend_on_copy(weight, place);
    let properties = Converter { names: &names, spend }.table(&map.properties)?;
    let layout = MapLayout {
        tile_size,
        background: map.background,
        // Tiled's editor adds the origin to the view's centre, though its manual says the opposite.
        parallax_centre: each(|axis| origin[axis] as f32 - map.parallax_origin[axis]),
        reversed: map.reversed,
        layers,
        tiles: used_tiles.tiles,
        pieces: used_tiles.pieces,
        images: sources.images,
        sources: sources.paths,
    };
    let (open_ground, solid) = (solids.open_ground(), solids.cells);
    let map = TileMap {
        columns,
        rows,
        tile_size,
        solid,
        open_ground,
        objects,
        properties,
        tiles,
        warnings,
    };
    Ok((map, Arc::new(layout)))
}

/// The map's first cell, and its columns and rows.
fn bounds(map: &model::Map, place: Place) -> Result<([i64; 2], [u32; 2]), Problem> {
    let grids = grids_in(&map.layers);
    let painted = grids.iter().filter(|grid| map.is_infinite && !grid.cells.is_empty());
    let corner = each(|axis| painted.clone().map(|grid| grid.corner[axis]).min().unwrap_or(0));
    let size = each(|axis| {
        let ends = painted.clone().map(|grid| grid.corner[axis] + i64::from(grid.size[axis]));
        ends.max().unwrap_or(map.size[axis].into()) - corner[axis]
    });
    let pixels = each(|axis| size[axis] * i64::from(map.tile_size[axis]));
    if pixels.iter().any(|side| !(1..=i64::from(MAX_SIDE)).contains(side)) {
        let cause = format!("the map is {} by {} pixels", pixels[0], pixels[1]);
        return Err(place.problem(cause, format!("make each side from 1 to {MAX_SIDE}")));
    }
    Ok((corner, size.map(|side| side as u32)))
}

fn grids_in(layers: &[model::Layer]) -> Vec<&Grid> {
    let each = layers.iter().flat_map(|layer| match &layer.kind {
        LayerKind::Tiles(grid) => vec![grid],
        LayerKind::Group(inner) => grids_in(inner),
        _ => Vec::new(),
    });
    each.collect()
}

/// What a layer has from itself and from the groups around it.
#[derive(Clone, Copy)]
struct LayerSettings {
    offset: Point,
    parallax: [f32; 2],
    tint: [f32; 4],
    is_visible: bool,
    is_above: bool,
    /// Where nothing says, only collision shapes are.
    is_solid: Option<bool>,
}

impl LayerSettings {
    const PLAIN: LayerSettings = LayerSettings {
        offset: [0.0; 2],
        parallax: [1.0; 2],
        tint: [1.0; 4],
        is_visible: true,
        is_above: false,
        is_solid: None,
    };

    fn within(self, layer: &model::Layer) -> LayerSettings {
        let mut tint = layer.tint.unwrap_or([255; 4]).map(|part| f32::from(part) / 255.0);
        tint[3] *= layer.opacity.clamp(0.0, 1.0);
        LayerSettings {
            offset: each(|axis| self.offset[axis] + f64::from(layer.offset[axis])),
            parallax: each(|axis| self.parallax[axis] * layer.parallax[axis]),
            tint: std::array::from_fn(|channel| self.tint[channel] * tint[channel]),
            is_visible: self.is_visible && layer.is_visible,
            is_above: flag(&layer.properties, "above").unwrap_or(self.is_above),
            is_solid: flag(&layer.properties, "solid").or(self.is_solid),
        }
    }
}

/// A layer that is no group.
enum Leaf<'a> {
    Tiles { grid: Grid, line: usize },
    Objects { objects: &'a [Object], is_sorted_by_y: bool },
    Image { image: model::Image, repeats: [bool; 2] },
}

/// The cells are taken, not copied: they are most of a large map.
fn flatten<'a>(
    layers: &'a mut [model::Layer],
    outer: LayerSettings,
    leaves: &mut Vec<(Leaf<'a>, LayerSettings)>,
) {
    for layer in layers {
        let settings = outer.within(layer);
        let leaf = match &mut layer.kind {
            LayerKind::Tiles(grid) => Leaf::Tiles { grid: std::mem::take(grid), line: layer.line },
            LayerKind::Objects { objects, is_sorted_by_y } => {
                Leaf::Objects { objects, is_sorted_by_y: *is_sorted_by_y }
            }
            &mut LayerKind::Image { image: Some(image), repeats } => Leaf::Image { image, repeats },
            LayerKind::Image { image: None, .. } => continue,
            LayerKind::Group(inner) => {
                flatten(inner, settings, leaves);
                continue;
            }
        };
        leaves.push((leaf, settings));
    }
}

fn names_in<'a>(leaves: &[(Leaf<'a>, LayerSettings)]) -> Names<'a> {
    let objects = leaves.iter().flat_map(|(leaf, _)| match leaf {
        Leaf::Objects { objects, .. } => *objects,
        _ => &[],
    });
    objects.map(|object| (object.id, object.name.as_deref().unwrap_or_default())).collect()
}

struct Walk<'a> {
    tilesets: &'a Tilesets,
    names: Names<'a>,
    place: Place<'a>,
    budget: &'a mut Budget,
    used_tiles: UsedTiles,
    solids: Solids,
    objects: Vec<MapObject>,
    tiles: u64,
    has_solid_shapes: bool,
    /// The line of a shape that would be solid in a newer format.
    first_shape_left_open: Option<usize>,
}

/// What a cell with some global id holds.
struct Cell {
    /// In the layout.
    number: u32,
    is_solid: bool,
    /// The cells under its collision shapes, from this one.
    blocked: Vec<[i64; 2]>,
}

impl Walk<'_> {
    fn tile_layer(
        &mut self,
        mut grid: Grid,
        settings: LayerSettings,
        place: Place,
    ) -> Result<Content, Problem> {
        let first = self.solids.cells_in(settings.offset);
        let mut known: HashMap<u32, Cell> = HashMap::default();
        for (cells, row) in grid.cells.chunks_mut(grid.size[0].max(1) as usize).zip(first[1]..) {
            for (cell, column) in cells.iter_mut().zip(first[0]..).filter(|(cell, _)| **cell != 0) {
                let Cell { number, is_solid, blocked } = match known.get(cell) {
                    Some(found) => found,
                    None => known.entry(*cell).or_insert(self.cell(*cell, settings, place)?),
                };
                *cell = *number;
                self.tiles += 1;
                self.solids.paint([column, row], *is_solid);
                if !blocked.is_empty() {
                    self.budget.spend(Cost::Cells, blocked.len() as u64 - 1, place)?;
                    blocked.iter().for_each(|[x, y]| self.solids.block([column + x, row + y]));
                }
            }
        }
        Ok(Content::Tiles(grid))
    }

    fn cell(&mut self, gid: u32, layer: LayerSettings, place: Place) -> Result<Cell, Problem> {
        let used = self.tilesets.tile(gid, place)?;
        let tile = self.used_tiles.tile(&used, 0, place, self.budget)?;
        self.used_tiles.tiles[tile].is_in_a_grid = true;
        let said = [used.tile().and_then(|tile| flag(&tile.properties, "solid")), layer.is_solid];
        let has_shapes = said == [None; 2] && used.tile().is_some_and(|it| it.collision.is_some());
        let blocked = match has_shapes && self.takes_shape(place) {
            true => self.solids.under(&used, place, self.budget)?,
            false => Vec::new(),
        };
        Ok(Cell { number: tile as u32 + 1, is_solid: said.contains(&Some(true)), blocked })
    }

    fn takes_shape(&mut self, place: Place) -> bool {
        if !self.has_solid_shapes {
            self.first_shape_left_open.get_or_insert(place.line);
        }
        self.has_solid_shapes
    }

    /// `is_solid` is what it, its tile or its layer says.
    fn make_solid(
        &mut self,
        object: &Object,
        is_solid: Option<bool>,
        offset: Point,
        place: Place,
    ) -> Result<(), Problem> {
        let placement = Placement::of(object);
        let shaped_tile =
            object.tile.as_ref().filter(|it| it.tile().is_some_and(|it| it.collision.is_some()));
        match (is_solid, shaped_tile) {
            (Some(true), _) if object.shape.is_none() => {
                self.solids.cover(&placement, offset, place, self.budget)
            }
            (Some(true), _) => match Outline::of(object).filter(|_| self.takes_shape(place)) {
                Some(outline) => self.solids.fill(outline, offset, place, self.budget),
                None => Ok(()),
            },
            (None, Some(tile)) if self.takes_shape(place) => {
                Outline::of_tile(tile).try_for_each(|it| {
                    self.solids.fill(
                        it.moved(|share| placement.within_tile(share)),
                        offset,
                        place,
                        self.budget,
                    )
                })
            }
            _ => Ok(()),
        }
    }

    fn object_layer(
        &mut self,
        objects: &[Object],
        is_sorted_by_y: bool,
        settings: LayerSettings,
    ) -> Result<Content, Problem> {
        let mut props = Vec::new();
        for object in objects {
            let prop = self.object(object, settings, self.place.on_line(object.line))?;
            props.extend(prop.map(|prop| (object.position[1], prop)));
        }
        if is_sorted_by_y {
            props.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(Content::Props(props.into_iter().map(|(_, prop)| prop).collect()))
    }

    /// Returns how to draw it, if it is a tile.
    fn object(
        &mut self,
        object: &Object,
        settings: LayerSettings,
        place: Place,
    ) -> Result<Option<Prop>, Problem> {
        let tile = object.tile.as_ref().and_then(|tile| tile.tile());
        let inherited = tile.map(|tile| &tile.properties);
        let spend = &mut |weight| self.budget.spend_on_copy(weight, place);
        let mut converter = Converter { names: &self.names, spend };
        let mut properties =
            inherited.map(|all| converter.table(all)).transpose()?.unwrap_or_default();
        properties.extend(converter.table(&object.properties)?);
        let class = object.class.as_deref().or(tile.map(|tile| tile.class.as_str()));
        let class = converter.text(class.unwrap_or_default())?;
        let is_scenery = class.is_empty();

        let placement = Placement::of(object);
        let (centre, size) = placement.bounds();
        let centre = fixed(each(|axis| centre[axis] + settings.offset[axis]));
        let (centre, size) = centre.zip(fixed(size)).ok_or_else(|| {
            let cause = format!("the object is over {MAX_SIDE} pixels across, or from the corner");
            place.problem(cause, "move it onto the map, or make it smaller")
        })?;
        let name = object.name.clone().unwrap_or_default();
        self.objects.push(MapObject { name, class, centre, size, line: place.line, properties });

        let is_solid = flag(&object.properties, "solid").or_else(|| flag(inherited?, "solid"));
        if is_scenery {
            self.make_solid(object, is_solid.or(settings.is_solid), settings.offset, place)?;
        }
        let is_visible = object.is_visible.unwrap_or(true);
        let Some(tile) = object.tile.as_ref().filter(|_| is_visible) else { return Ok(None) };
        let quarter_turns = placement.quarter_turns().unwrap_or(0);
        let narrow = |point: Point| point.map(|part| part as f32);
        Ok(Some(Prop {
            is_scenery,
            tile: self.used_tiles.tile(tile, quarter_turns, place, self.budget)?,
            centre: narrow(placement.centre()),
            size: narrow(placement.size),
            up: narrow(placement.up),
            opacity: object.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
        }))
    }
}

/// To the nearest, if it is in range.
fn fixed(point: Point) -> Option<Vec2> {
    let [x, y] = point.map(|part| {
        (part.abs() <= f64::from(MAX_SIDE))
            .then(|| Fx((part * f64::from(Fx::ONE.0)).round() as i32))
    });
    Some(Vec2::new(x?, y?))
}
