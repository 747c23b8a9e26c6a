//! Which piece of which image a map shows where. `map::picture` adds the pixels.

/// Places are in pixels from the map's top left corner.
#[derive(Debug)]
pub struct MapLayout {
    pub tile_size: [u32; 2],
    pub background: Option<[u8; 4]>,
    /// With the view centred here, parallax moves no layer.
    pub parallax_centre: [f32; 2],
    /// Whether cells are drawn from the right, and from the bottom. It shows where tiles overlap.
    pub reversed: [bool; 2],
    /// Those that are visible, lowest first. Each has taken on the settings of its groups.
    pub layers: Vec<Layer>,
    pub tiles: Vec<Tile>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) images: Vec<ImageRef>,
    /// The paths of the map, its tilesets and its templates.
    pub(crate) sources: Vec<String>,
}

#[derive(Debug)]
pub struct Layer {
    pub content: Content,
    pub offset: [f32; 2],
    pub parallax: [f32; 2],
    /// Multiplies red, green, blue and opacity.
    pub tint: [f32; 4],
    /// Over the actors.
    pub is_above: bool,
}

#[derive(Debug)]
pub enum Content {
    /// A cell is 0 if empty, or else one more than an index into [`MapLayout::tiles`].
    Tiles(Grid),
    /// In the order of drawing.
    Props(Vec<Prop>),
    Image {
        piece: usize,
        repeats: [bool; 2],
    },
}

#[derive(Debug, Default)]
pub struct Grid {
    /// The column and row of the first cell. In a layout, this has gone into the layer's offset.
    pub(crate) corner: [i64; 2],
    pub size: [u32; 2],
    /// Row by row.
    pub cells: Vec<u32>,
}

impl Grid {
    /// The column, row and value of each cell that isn't empty.
    pub(crate) fn filled(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let rows = self.cells.chunks(self.size[0].max(1) as usize).zip(self.corner[1]..);
        rows.flat_map(|(row, y)| {
            let cells = row.iter().zip(self.corner[0]..).filter(|&(&cell, _)| cell != 0);
            cells.map(move |(&cell, x)| ([x, y], cell))
        })
    }
}

/// A tile object.
#[derive(Debug)]
pub struct Prop {
    /// It has no class, so no actor takes its place.
    pub is_scenery: bool,
    pub tile: usize,
    /// Of its box, before the layer's offset and the tile's.
    pub centre: [f32; 2],
    pub size: [f32; 2],
    /// Where its top points; 1 long.
    pub up: [f32; 2],
    pub opacity: f32,
}

/// A tile of a tileset, flipped one way.
#[derive(Debug)]
pub struct Tile {
    /// An index into [`crate::map::MapPicture::cuts`]. It sets the size of every frame.
    pub piece: usize,
    /// Each frame's piece, and the millisecond at which it ends.
    pub(crate) frames: Vec<(usize, u64)>,
    pub offset: [i32; 2],
    /// Flipped diagonally, which swaps its width and height.
    pub is_transposed: bool,
    /// In a layer it is the size of a cell, not its own.
    pub fills_cell: bool,
    /// When resized, it keeps its proportions.
    pub keeps_shape: bool,
    pub is_in_a_grid: bool,
}

impl Tile {
    pub fn is_animated(&self) -> bool {
        !self.frames.is_empty()
    }

    /// Every piece that it can show.
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.frames.iter().map(|&(piece, _)| piece).chain([self.piece])
    }

    /// The piece to show this long after the start.
    pub fn piece_at(&self, milliseconds: u64) -> usize {
        let Some(&(_, length)) = self.frames.last() else { return self.piece };
        let time = milliseconds % length;
        self.frames[self.frames.partition_point(|&(_, end)| end <= time)].0
    }
}

/// Applied in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

impl Flip {
    /// This, and then a quarter turn clockwise.
    pub(crate) fn turned(self) -> Flip {
        Flip { diagonal: !self.diagonal, horizontal: !self.vertical, vertical: self.horizontal }
    }
}

/// A part of an image, as its tileset describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// An index into [`MapLayout::images`].
    pub image: Option<usize>,
    pub region: Region,
    pub flip: Flip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    /// Where it is depends on how wide the image turns out to be.
    Numbered { id: u32, size: [u32; 2], margin: u32, spacing: u32 },
    /// A side of 0 is the image's own.
    Part { corner: [u32; 2], size: [u32; 2] },
}

impl Region {
    pub const WHOLE: Region = Region::Part { corner: [0; 2], size: [0; 2] };
}

/// A mention of an image.
#[derive(Clone, Debug)]
pub(crate) struct ImageRef {
    pub written: String,
    pub file: String,
    pub line: usize,
    /// Pixels of this colour are transparent.
    pub clear_colour: Option<[u8; 3]>,
}
