//! Draws the part of a Tiled map that is in view, as Tiled does.

mod layer_painter;
mod props;

use crate::paint::{Area, ChunkedImage, Colour, Painter};
use glam::{BVec2, IVec2, UVec2, Vec2, i64vec2, vec2};
use layer_painter::LayerPainter;
use props::PropIndex;
use std::ops::Range;
use std::sync::Arc;
use wingmate_content::map::{Content, Cut, Grid, MapPicture, Prop, Tile};
use wingmate_sim::TICKS_PER_SECOND;

/// Pixels of atlas that a map may take for the sake of being enlarged in advance: one page.
const MAX_ENLARGED_PIXELS: u64 = 1 << 22;
/// A repeating image is stored as enough copies to span this, or a tiny one would take a quad
/// for each pixel.
const LEAST_REPEAT: u32 = 64;
/// In all of a map's such copies.
const MAX_REPEATED_PIXELS: u64 = 1 << 24;

/// Which of a map's layers to draw: those under the actors, or those over them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    Below,
    Above,
}

/// Good until the painter's atlas edition changes.
pub struct TileMap {
    picture: Arc<MapPicture>,
    /// By piece.
    images: Vec<Option<ChunkedImage>>,
    /// By layer.
    extras: Vec<Extra>,
    /// The most that a tile sticks out of its cell, to the top left and to the bottom right.
    overhang: [Vec2; 2],
    /// Tile objects with a class are drawn too, for a map on which they don't become actors.
    pub draws_every_prop: bool,
}

/// What a layer needs, besides the images, to be drawn quickly.
enum Extra {
    Nothing,
    Index(PropIndex),
    Copies(ChunkedImage),
}

impl TileMap {
    pub fn new(painter: &mut Painter, picture: &Arc<MapPicture>, zoom: f32) -> TileMap {
        // SDL's software renderer is slow to stretch, and inexact where it also has to clip.
        let area = |cut: &Cut| u64::from(cut.size[0]) * u64::from(cut.size[1]);
        let pixels: u64 = picture.cuts.iter().flatten().map(area).sum();
        let whole = (zoom as u32).clamp(1, ChunkedImage::MAX_ENLARGEMENT);
        let fits = pixels * u64::from(whole * whole) <= MAX_ENLARGED_PIXELS;
        let enlargement = if fits && whole as f32 == zoom { whole } else { 1 };
        let mut image =
            |cut: &Cut, copies| ChunkedImage::new(painter, cut, copies, enlargement, zoom);

        let images =
            picture.cuts.iter().map(|cut| Some(image(cut.as_ref()?, UVec2::ONE))).collect();
        let mut tile_map = TileMap {
            picture: picture.clone(),
            images,
            extras: Vec::new(),
            overhang: [Vec2::ZERO; 2],
            draws_every_prop: false,
        };
        let mut repeated = 0;
        let extra = |content: &Content| match *content {
            Content::Props(ref props) => {
                Extra::Index(PropIndex::new(props.iter().map(|prop| tile_map.circle_around(prop))))
            }
            Content::Image { piece, repeats } if repeats.contains(&true) => {
                picture.cuts[piece].as_ref().map_or(Extra::Nothing, |cut| {
                    let enough = UVec2::from(cut.size.map(|side| LEAST_REPEAT.div_ceil(side)));
                    let copies = UVec2::select(repeats.into(), enough, UVec2::ONE);
                    repeated += area(cut) * u64::from((copies * enlargement).element_product());
                    let copies = if repeated <= MAX_REPEATED_PIXELS { copies } else { UVec2::ONE };
                    Extra::Copies(image(cut, copies))
                })
            }
            _ => Extra::Nothing,
        };
        tile_map.extras =
            picture.layout.layers.iter().map(|layer| &layer.content).map(extra).collect();
        tile_map.overhang = tile_map.measure_overhang();
        tile_map
    }

    /// `view_corner` is the point of the map, in its pixels, at the top left of `field`. Tiles at
    /// the edge reach past `field`, so clip to it.
    pub fn draw(
        &self,
        painter: &mut Painter,
        field: Area,
        view_corner: Vec2,
        zoom: f32,
        ticks: f32,
        height: Height,
    ) {
        let layout = &self.picture.layout;
        if let (Height::Below, Some(colour)) = (height, layout.background) {
            painter.fill(field, Colour::rgba(colour));
        }
        let time = (f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64;
        let from_origin =
            view_corner + field.size / zoom / 2.0 - Vec2::from(layout.parallax_centre);
        let mut layer_painter = LayerPainter::new(painter, field, zoom);
        for (layer, extra) in layout.layers.iter().zip(&self.extras) {
            if layer.is_above != (height == Height::Above) {
                continue;
            }
            let offset =
                Vec2::from(layer.offset) + (1.0 - Vec2::from(layer.parallax)) * from_origin;
            if !layer_painter.begin_layer(view_corner - offset, layer.tint) {
                continue;
            }
            match (&layer.content, extra) {
                (Content::Tiles(grid), _) => self.draw_grid(&mut layer_painter, grid, time),
                (Content::Props(props), Extra::Index(index)) => {
                    for number in index.near(layer_painter.view) {
                        if props[number].is_scenery || self.draws_every_prop {
                            self.draw_prop(&mut layer_painter, &props[number], time);
                        }
                    }
                }
                (&Content::Image { repeats, .. }, Extra::Copies(image)) => {
                    draw_repeated(&mut layer_painter, image, repeats.into());
                }
                (&Content::Image { piece, .. }, _) => {
                    if let Some(image) = &self.images[piece] {
                        layer_painter.upright(image, image.size / 2.0, image.size, 1.0);
                    }
                }
                (Content::Props(_), _) => {}
            }
        }
    }

    fn draw_grid(&self, layer_painter: &mut LayerPainter, grid: &Grid, time: u64) {
        let layout = &self.picture.layout;
        let (cell, size) = (self.cell_size(), UVec2::from(grid.size).as_vec2());
        let index = |point: Vec2| (point / cell).clamp(Vec2::ZERO, size);
        let first = index(layer_painter.view[0] - self.overhang[1]).floor().as_i64vec2();
        let end = index(layer_painter.view[1] + self.overhang[0]).ceil().as_i64vec2();
        for row in in_order(first.y..end.y, layout.reversed[1]) {
            if !layer_painter.afford((end.x - first.x) as usize) {
                return;
            }
            for column in in_order(first.x..end.x, layout.reversed[0]) {
                let number = grid.cells[(row * i64::from(grid.size[0]) + column) as usize];
                let Some(tile) = number.checked_sub(1).map(|index| &layout.tiles[index as usize])
                else {
                    continue;
                };
                if let Some((image, centre, size)) = self.in_cell(tile, tile.piece_at(time)) {
                    layer_painter.upright(
                        image,
                        i64vec2(column, row).as_vec2() * cell + centre,
                        size,
                        1.0,
                    );
                }
            }
        }
    }

    fn draw_prop(&self, layer_painter: &mut LayerPainter, prop: &Prop, time: u64) {
        let (tile, up) = (&self.picture.layout.tiles[prop.tile], Vec2::from(prop.up));
        let Some((image, shift, size)) = self.fitted(tile, tile.piece_at(time), prop.size.into())
        else {
            return;
        };
        let centre = Vec2::from(prop.centre) + up.perp().rotate(shift);
        // Whole quarter turns are already in the piece.
        if up.x * up.y == 0.0 {
            layer_painter.upright(image, centre, up.perp().rotate(size).abs(), prop.opacity);
        } else {
            layer_painter.turned(image, centre, size, up, prop.opacity);
        }
    }

    fn cell_size(&self) -> Vec2 {
        UVec2::from(self.picture.layout.tile_size).as_vec2()
    }

    fn own_size(&self, piece: usize) -> Option<Vec2> {
        Some(UVec2::from(self.picture.cuts[piece].as_ref()?.size).as_vec2())
    }

    /// A tile's frame in a box: its image, its centre from the box's, and its size.
    fn fitted(
        &self,
        tile: &Tile,
        piece: usize,
        space: Vec2,
    ) -> Option<(&ChunkedImage, Vec2, Vec2)> {
        let (image, own) = (self.images[piece].as_ref()?, self.own_size(piece)?);
        let scale =
            if tile.keeps_shape { Vec2::splat((space / own).min_element()) } else { space / own };
        let size = if tile.keeps_shape { own * scale } else { space };
        let shift = IVec2::from(tile.offset).as_vec2() * scale;
        // Transposed, it keeps its bottom left corner.
        Some(if tile.is_transposed {
            (image, shift + (space.y - space.x) / 2.0, vec2(size.y, size.x))
        } else {
            (image, shift, size)
        })
    }

    /// The same, with its centre from the top left of its cell. It stands on the bottom left.
    fn in_cell(&self, tile: &Tile, piece: usize) -> Option<(&ChunkedImage, Vec2, Vec2)> {
        let space = if tile.fills_cell { self.cell_size() } else { self.own_size(tile.piece)? };
        let (image, shift, size) = self.fitted(tile, piece, space)?;
        Some((image, vec2(space.x / 2.0, self.cell_size().y - space.y / 2.0) + shift, size))
    }

    fn measure_overhang(&self) -> [Vec2; 2] {
        let tiles = self.picture.layout.tiles.iter().filter(|tile| tile.is_in_a_grid);
        let frames =
            tiles.flat_map(|tile| tile.pieces().filter_map(|piece| self.in_cell(tile, piece)));
        frames.fold([Vec2::ZERO; 2], |[before, after], (_, centre, size)| {
            [before.max(size / 2.0 - centre), after.max(centre + size / 2.0 - self.cell_size())]
        })
    }

    /// The centre and radius of all that a prop draws, however it is turned.
    fn circle_around(&self, prop: &Prop) -> (Vec2, f32) {
        let tile = &self.picture.layout.tiles[prop.tile];
        let size = Vec2::from(prop.size).abs();
        // No frame is under a pixel across, so none scales the tile's offset by more than this.
        let scale = if tile.is_animated() {
            size
        } else {
            size / self.own_size(tile.piece).unwrap_or(Vec2::ONE)
        };
        let offset = IVec2::from(tile.offset).as_vec2() * scale.max_element();
        (prop.centre.into(), size.length() * 1.5 + offset.length())
    }
}

fn draw_repeated(layer_painter: &mut LayerPainter, image: &ChunkedImage, repeats: BVec2) {
    let first = Vec2::select(repeats, (layer_painter.view[0] / image.size).floor(), Vec2::ZERO)
        .as_i64vec2();
    let end =
        Vec2::select(repeats, (layer_painter.view[1] / image.size).ceil(), Vec2::ONE).as_i64vec2();
    for row in first.y..end.y {
        for column in first.x..end.x {
            if !layer_painter.afford(1) {
                return;
            }
            let centre = (i64vec2(column, row).as_vec2() + 0.5) * image.size;
            layer_painter.upright(image, centre, image.size, 1.0);
        }
    }
}

fn in_order(range: Range<i64>, is_reversed: bool) -> impl Iterator<Item = i64> {
    let mirror = range.start + range.end - 1;
    range.map(move |index| if is_reversed { mirror - index } else { index })
}
