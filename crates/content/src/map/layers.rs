//! Walks a map's layers, and gathers what the rules need and what the picture needs.

use super::budget::{Budget, Cost, MAX_SIDE};
use super::cells::{ID_BITS, in_no_tileset};
use super::objects::{Placement, Point, each};
use super::palette::{Palette, TileUse};
use super::plan::{Content, Flip, Grid, Layer, Plan, Prop};
use super::properties::{Converter, Names, flag};
use super::screen::Screened;
use super::solids::Solids;
use super::{MapObject, Parsed, Place, TileMap};
use crate::problem::Problem;
use foldhash::HashMap;
use std::sync::Arc;
use tiled::{DrawOrder, LayerType, Object, ObjectLayer, ObjectShape, RenderOrder};
use wingmate_sim::math::{Fx, Vec2};

pub fn read(screened: Screened, place: Place, budget: &mut Budget) -> Result<Parsed, Problem> {
    let Screened { map, notes } = screened;
    let tile_size = [map.tile_width, map.tile_height];
    let (corner, size @ [columns, rows]) = bounds(&map, &notes.grids, place)?;
    budget.spend(Cost::Cells, u64::from(columns) * u64::from(rows), place)?;
    let origin = each(|axis| (-corner[axis] * i64::from(tile_size[axis])) as f64);
    let mut leaves = Vec::new();
    flatten(map.layers(), Setting { offset: origin, ..Setting::PLAIN }, &mut leaves);
    let objects = leaves.iter().filter_map(|(layer, _)| layer.as_object_layer());
    let objects: Vec<Object> = objects.flat_map(|layer| layer.objects()).collect();

    let mut walk = Walk {
        map: &map,
        first_gids: &notes.first_gids,
        names: objects.iter().map(|object| (object.id(), object.name.as_str())).collect(),
        place,
        budget,
        palette: Palette::default(),
        solids: Solids::none(size, tile_size),
        objects: Vec::new(),
        tiles: 0,
    };
    let (mut grids, mut object_lines) = (notes.grids.into_iter(), notes.object_lines.into_iter());
    let mut layers = Vec::new();
    for (layer, mut setting) in leaves {
        let content = match layer.layer_type() {
            LayerType::Tiles(_) => {
                let (line, mut grid) = grids.next().unwrap_or_default();
                let corner = std::mem::take(&mut grid.corner);
                let start = each(|axis| (corner[axis] * i64::from(tile_size[axis])) as f64);
                setting.offset = each(|axis| setting.offset[axis] + start[axis]);
                Some(walk.tile_layer(grid, setting, place.on_line(line))?)
            }
            LayerType::Objects(objects) => {
                Some(walk.object_layer(objects, setting, &mut object_lines)?)
            }
            LayerType::Image(layer) => layer.image.as_ref().map(|image| Content::Image {
                piece: walk.palette.whole_image(image),
                repeats: [layer.repeat_x, layer.repeat_y],
            }),
            LayerType::Group(_) => None,
        };
        let Setting { offset, parallax, tint, is_above, is_visible, .. } = setting;
        let offset = offset.map(|part| part as f32);
        let content = content.filter(|_| is_visible);
        layers.extend(content.map(|content| Layer { content, offset, parallax, tint, is_above }));
    }

    let Walk { names, budget, palette, solids, objects, tiles, .. } = walk;
    let spend = &mut |weight| budget.spend_on_copy(weight, place);
    let properties = Converter { names: &names, spend }.table(&map.properties)?;
    let parallax_origin = [map.parallax_origin_x, map.parallax_origin_y];
    let plan = Plan {
        tile_size,
        background: map.background_color.map(channels),
        parallax_origin: each(|axis| parallax_origin[axis] + origin[axis] as f32),
        reversed: [
            matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
        ],
        layers,
        tiles: palette.tiles,
        pieces: palette.pieces,
        images: notes.images,
        sources: notes.sources,
    };
    let (open_ground, solid) = (solids.open_ground(), solids.cells);
    let warnings = notes.warnings;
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
    Ok((map, Arc::new(plan)))
}

/// The map's first cell, and its columns and rows.
fn bounds(
    map: &tiled::Map,
    grids: &[(usize, Grid)],
    place: Place,
) -> Result<([i64; 2], [u32; 2]), Problem> {
    let grids = grids.iter().map(|(_, grid)| grid);
    let painted = grids.filter(|grid| map.infinite() && !grid.cells.is_empty());
    let corner = each(|axis| painted.clone().map(|grid| grid.corner[axis]).min().unwrap_or(0));
    let size = each(|axis| {
        let ends = painted.clone().map(|grid| grid.corner[axis] + i64::from(grid.size[axis]));
        ends.max().unwrap_or([map.width, map.height][axis].into()) - corner[axis]
    });
    let pixels = each(|axis| size[axis] * i64::from([map.tile_width, map.tile_height][axis]));
    if pixels.iter().any(|side| !(1..=i64::from(MAX_SIDE)).contains(side)) {
        let cause = format!("the map is {} by {} pixels", pixels[0], pixels[1]);
        return Err(place.problem(cause, format!("make each side from 1 to {MAX_SIDE}")));
    }
    Ok((corner, size.map(|side| side as u32)))
}

fn channels(colour: tiled::Color) -> [u8; 4] {
    [colour.red, colour.green, colour.blue, colour.alpha]
}

/// What a layer has from itself and from the groups around it.
#[derive(Clone, Copy)]
struct Setting {
    offset: Point,
    parallax: [f32; 2],
    tint: [f32; 4],
    is_visible: bool,
    is_above: bool,
    is_solid: bool,
}

impl Setting {
    const PLAIN: Setting = Setting {
        offset: [0.0; 2],
        parallax: [1.0; 2],
        tint: [1.0; 4],
        is_visible: true,
        is_above: false,
        is_solid: false,
    };

    fn within(self, layer: &tiled::Layer) -> Setting {
        let mut tint =
            layer.tint_color.map_or([255; 4], channels).map(|part| f32::from(part) / 255.0);
        tint[3] *= layer.opacity.clamp(0.0, 1.0);
        Setting {
            offset: each(|axis| {
                self.offset[axis] + f64::from([layer.offset_x, layer.offset_y][axis])
            }),
            parallax: each(|axis| self.parallax[axis] * [layer.parallax_x, layer.parallax_y][axis]),
            tint: std::array::from_fn(|channel| self.tint[channel] * tint[channel]),
            is_visible: self.is_visible && layer.visible,
            is_above: flag(&layer.properties, "above").unwrap_or(self.is_above),
            is_solid: flag(&layer.properties, "solid").unwrap_or(self.is_solid),
        }
    }
}

fn flatten<'a>(
    layers: impl Iterator<Item = tiled::Layer<'a>>,
    outer: Setting,
    leaves: &mut Vec<(tiled::Layer<'a>, Setting)>,
) {
    for layer in layers {
        match layer.as_group_layer() {
            Some(group) => flatten(group.layers(), outer.within(&layer), leaves),
            None => leaves.push((layer, outer.within(&layer))),
        }
    }
}

struct Walk<'a> {
    map: &'a tiled::Map,
    first_gids: &'a [u32],
    names: Names<'a>,
    place: Place<'a>,
    budget: &'a mut Budget,
    palette: Palette,
    solids: Solids,
    objects: Vec<MapObject>,
    tiles: u64,
}

impl Walk<'_> {
    fn tile_layer(
        &mut self,
        mut grid: Grid,
        setting: Setting,
        place: Place,
    ) -> Result<Content, Problem> {
        let first = self.solids.cells_in(setting.offset);
        let mut known: HashMap<u32, (u32, bool)> = HashMap::default();
        for (cells, row) in grid.cells.chunks_mut(grid.size[0].max(1) as usize).zip(first[1]..) {
            for (cell, column) in cells.iter_mut().zip(first[0]..).filter(|(cell, _)| **cell != 0) {
                let (number, is_solid) = match known.get(cell) {
                    Some(&found) => found,
                    None => *known.entry(*cell).or_insert(self.cell(*cell, place)?),
                };
                *cell = number;
                self.tiles += 1;
                self.solids.paint([column, row], is_solid || setting.is_solid);
            }
        }
        Ok(Content::Tiles(grid))
    }

    /// What a cell with this global id holds in the plan, and whether its tile is solid.
    fn cell(&mut self, gid: u32, place: Place) -> Result<(u32, bool), Problem> {
        let number = gid & ID_BITS;
        let index = self.first_gids.partition_point(|&first| first <= number).checked_sub(1);
        let (tileset, id) = index
            .and_then(|index| {
                Some((self.map.tilesets().get(index)?, number - self.first_gids[index]))
            })
            .ok_or_else(|| in_no_tileset(number, place))?;
        let bit = |bit: u32| gid >> bit & 1 == 1;
        let flip = Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) };
        let used = TileUse { tileset, id, flip, quarter_turns: 0 };
        let tile = self.palette.tile(used, place, self.budget)?;
        self.palette.tiles[tile].is_in_a_grid = true;
        let is_solid = tileset.get_tile(id).and_then(|tile| flag(&tile.properties, "solid"));
        Ok((tile as u32 + 1, is_solid == Some(true)))
    }

    fn object_layer(
        &mut self,
        layer: ObjectLayer,
        setting: Setting,
        lines: &mut impl Iterator<Item = usize>,
    ) -> Result<Content, Problem> {
        let mut props = Vec::new();
        for (object, line) in layer.objects().zip(lines) {
            let prop = self.object(&object, setting, self.place.on_line(line))?;
            props.extend(prop.map(|prop| (object.y, prop)));
        }
        if layer.draw_order == DrawOrder::TopDown {
            props.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(Content::Props(props.into_iter().map(|(_, prop)| prop).collect()))
    }

    /// Returns how to draw it, if it is a tile.
    fn object(
        &mut self,
        object: &Object,
        setting: Setting,
        place: Place,
    ) -> Result<Option<Prop>, Problem> {
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let inherited = tile.as_ref().map(|tile| &tile.properties);
        let spend = &mut |weight| self.budget.spend_on_copy(weight, place);
        let mut converter = Converter { names: &self.names, spend };
        let mut properties =
            inherited.map(|all| converter.table(all)).transpose()?.unwrap_or_default();
        properties.extend(converter.table(&object.properties)?);
        let class = converter.text(match &tile {
            Some(tile) if object.user_type.is_empty() => &tile.user_type,
            _ => &object.user_type,
        })?;
        let is_scenery = class.is_empty();

        let placement = Placement::of(object);
        let (centre, size) = placement.bounds();
        let centre = fixed(each(|axis| centre[axis] + setting.offset[axis]));
        let (centre, size) = centre.zip(fixed(size)).ok_or_else(|| {
            let cause = format!("the object is over {MAX_SIDE} pixels across, or from the corner");
            place.problem(cause, "move it onto the map, or make it smaller")
        })?;
        let name = object.name.clone();
        self.objects.push(MapObject { name, class, centre, size, line: place.line, properties });

        let is_solid = flag(&object.properties, "solid").or_else(|| flag(inherited?, "solid"));
        if is_scenery
            && is_solid.unwrap_or(setting.is_solid)
            && matches!(object.shape, ObjectShape::Rect { .. })
        {
            self.solids.cover(&placement, setting.offset, place, self.budget)?;
        }
        let Some(tile) = object.get_tile().filter(|_| object.visible) else { return Ok(None) };
        let used = TileUse {
            tileset: tile.get_tileset(),
            id: tile.id(),
            flip: Flip { horizontal: tile.flip_h, vertical: tile.flip_v, diagonal: tile.flip_d },
            quarter_turns: placement.quarter_turns().unwrap_or(0),
        };
        let narrow = |point: Point| point.map(|part| part as f32);
        Ok(Some(Prop {
            is_scenery,
            tile: self.palette.tile(used, place, self.budget)?,
            centre: narrow(placement.centre()),
            size: narrow(placement.size),
            up: narrow(placement.up),
            opacity: object.opacity.clamp(0.0, 1.0),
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
