//! Numbers the tiles that a map uses, and the pieces of images that show them.

use super::Place;
use super::budget::{Budget, Cost};
use super::plan::{Flip, Piece, Region, Tile};
use super::screen::image_number;
use crate::problem::Problem;
use foldhash::HashMap;
use tiled::{FillMode, TileRenderSize, Tileset};

#[derive(Default)]
pub struct Palette {
    pub tiles: Vec<Tile>,
    pub pieces: Vec<Piece>,
    tile_numbers: HashMap<(*const Tileset, u32, Flip, u8), usize>,
    piece_numbers: HashMap<Piece, usize>,
}

/// A tile as a map uses it.
#[derive(Clone, Copy)]
pub struct TileUse<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flip: Flip,
    /// Made part of its pieces, so that they can be drawn upright, pixel for pixel.
    pub quarter_turns: u8,
}

impl Palette {
    pub fn tile(
        &mut self,
        used: TileUse,
        place: Place,
        budget: &mut Budget,
    ) -> Result<usize, Problem> {
        let TileUse { tileset, id, flip, quarter_turns } = used;
        let key = (std::ptr::from_ref(tileset), id, flip, quarter_turns);
        if let Some(&number) = self.tile_numbers.get(&key) {
            return Ok(number);
        }
        let tile = tileset.get_tile(id);
        let animation =
            tile.as_ref().and_then(|tile| tile.animation.as_deref()).unwrap_or_default();
        // A tile or a frame takes about as much memory as an element with three attributes.
        budget.spend(Cost::Parts, 4 * (1 + animation.len() as u64), place)?;

        let shown = (0..quarter_turns).fold(flip, |flip, _| flip.turned());
        let (mut frames, mut end) = (Vec::new(), 0);
        for frame in animation {
            // Tiled stops for good on a frame of no length.
            end = if frame.duration == 0 { u64::MAX } else { end + u64::from(frame.duration) };
            frames.push((self.piece(piece_of(tileset, frame.tile_id, shown)), end));
            if frame.duration == 0 {
                break;
            }
        }
        let piece = self.piece(piece_of(tileset, id, shown));
        self.tile_numbers.insert(key, self.tiles.len());
        self.tiles.push(Tile {
            piece,
            frames,
            offset: [tileset.offset_x, tileset.offset_y],
            is_transposed: flip.diagonal,
            fills_cell: tileset.tile_render_size == TileRenderSize::Grid,
            keeps_shape: tileset.fill_mode == FillMode::PreserveAspectFit,
            is_in_a_grid: false,
        });
        Ok(self.tiles.len() - 1)
    }

    pub fn whole_image(&mut self, image: &tiled::Image) -> usize {
        self.piece(Piece {
            image: image_number(image),
            region: Region::WHOLE,
            flip: Flip::default(),
        })
    }

    fn piece(&mut self, piece: Piece) -> usize {
        *self.piece_numbers.entry(piece).or_insert_with(|| {
            self.pieces.push(piece);
            self.pieces.len() - 1
        })
    }
}

fn piece_of(tileset: &Tileset, id: u32, flip: Flip) -> Piece {
    let tile = tileset.get_tile(id);
    if let Some((image, part)) =
        tile.as_ref().and_then(|tile| tile.image.as_ref().zip(tile.image_rect))
    {
        let corner = [part.x, part.y].map(i32::unsigned_abs);
        let size = [part.width, part.height].map(i32::unsigned_abs);
        return Piece { image: image_number(image), region: Region::Part { corner, size }, flip };
    }
    let Tileset { tile_width, tile_height, margin, spacing, .. } = *tileset;
    let region = Region::Numbered { id, size: [tile_width, tile_height], margin, spacing };
    Piece { image: tileset.image.as_ref().and_then(image_number), region, flip }
}

/// As the XML gives it, since the rules can't look at an image.
pub fn declared_size(tileset: &Tileset, id: u32) -> [u32; 2] {
    let tile = tileset.get_tile(id);
    let own = tile
        .iter()
        .flat_map(|tile| tile.image_rect.zip(tile.image.as_ref()))
        .flat_map(|(part, image)| [[part.width, part.height], [image.width, image.height]]);
    let mut sizes = own.map(|size| size.map(i32::unsigned_abs));
    sizes.find(|size| !size.contains(&0)).unwrap_or([tileset.tile_width, tileset.tile_height])
}
