//! Numbers the tiles that a map uses, and the pieces of images that show them.

use super::Place;
use super::budget::{Budget, Cost};
use super::layout::{Flip, Piece, Region, Tile};
use super::model::{self, Image, TileRef, Tileset};
use crate::problem::Problem;
use foldhash::HashMap;

#[derive(Default)]
pub struct UsedTiles {
    pub tiles: Vec<Tile>,
    pub pieces: Vec<Piece>,
    tile_numbers: HashMap<(*const Tileset, u32, Flip, u8), usize>,
    piece_numbers: HashMap<Piece, usize>,
}

impl UsedTiles {
    /// The turns are made part of its pieces, so that they can be drawn upright, pixel for pixel.
    pub fn tile(
        &mut self,
        used: &TileRef,
        quarter_turns: u8,
        place: Place,
        budget: &mut Budget,
    ) -> Result<usize, Problem> {
        let (tileset, id, flip) = (&*used.tileset, used.id, used.flip);
        let key = (std::ptr::from_ref(tileset), id, flip, quarter_turns);
        if let Some(&number) = self.tile_numbers.get(&key) {
            return Ok(number);
        }
        let animation = used.tile().map_or(&[][..], |tile| &tile.animation);
        // A tile or a frame takes about as much memory as an element with three attributes.
        budget.spend(Cost::Parts, 4 * (1 + animation.len() as u64), place)?;

        let shown = (0..quarter_turns).fold(flip, |flip, _| flip.turned());
        let (mut frames, mut end) = (Vec::new(), 0);
        for frame in animation {
            // Tiled stops for good on a frame of no length.
            end = if frame.milliseconds == 0 {
                u64::MAX
            } else {
                end + u64::from(frame.milliseconds)
            };
            frames.push((self.piece(piece_of(tileset, frame.tile, shown)), end));
            if frame.milliseconds == 0 {
                break;
            }
        }
        let piece = self.piece(piece_of(tileset, id, shown));
        self.tile_numbers.insert(key, self.tiles.len());
        self.tiles.push(Tile {
            piece,
            frames,
            offset: tileset.offset,
            is_transposed: flip.diagonal,
            fills_cell: tileset.fills_cell,
            keeps_shape: tileset.keeps_shape,
            is_in_a_grid: false,
        });
        Ok(self.tiles.len() - 1)
    }

    pub fn whole_image(&mut self, image: Image) -> usize {
        self.piece(Piece {
            image: Some(image.number),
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
    if let Some(&model::Tile { image: Some(image), corner, size, .. }) = tileset.tiles.get(&id) {
        return Piece { image: Some(image.number), region: Region::Part { corner, size }, flip };
    }
    let Tileset { tile_size: size, margin, spacing, image, .. } = *tileset;
    let region = Region::Numbered { id, size, margin, spacing };
    Piece { image: image.map(|image| image.number), region, flip }
}
