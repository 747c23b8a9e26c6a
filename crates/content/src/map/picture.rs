//! A map with its images: all that it takes to draw it.

use super::layout::{Flip, MapLayout, Piece, Region};
use super::parsed;
use super::sheets::{self, Sheet, Sheets};
use crate::files::PackFiles;
use crate::problem::Report;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// In all the different tiles, flips and image layers of one map. It is half of what the client
/// can hold.
const MAX_CUT_PIXELS: u64 = 1 << 25;

#[derive(Debug)]
pub struct MapPicture {
    pub layout: Arc<MapLayout>,
    /// By piece. `None` for a tile that its tileset doesn't have, which draws nothing.
    pub cuts: Vec<Option<Cut>>,
}

impl MapPicture {
    /// The id of each tile that draws nothing, after its tileset's image, if that has one.
    pub fn missing_tiles(&self) -> BTreeSet<(Option<&str>, u32)> {
        let missing = self.layout.pieces.iter().zip(&self.cuts).filter(|(_, cut)| cut.is_none());
        let described = missing.filter_map(|(piece, _)| {
            let Region::Numbered { id, .. } = piece.region else { return None };
            Some((piece.image.map(|image| self.layout.images[image].written.as_str()), id))
        });
        described.collect()
    }
}

/// A rectangle that lies within a sheet and isn't empty.
#[derive(Debug)]
pub struct Cut {
    pub sheet: Arc<Sheet>,
    pub corner: [u32; 2],
    /// Before it is flipped.
    pub size: [u32; 2],
    pub flip: Flip,
}

impl Cut {
    pub fn flipped_size(&self) -> [u32; 2] {
        if self.flip.diagonal { [self.size[1], self.size[0]] } else { self.size }
    }

    /// A pixel of it as flipped. Past its edges, it repeats.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.flipped_size();
        let x = if self.flip.horizontal { width - 1 - x % width } else { x % width };
        let y = if self.flip.vertical { height - 1 - y % height } else { y % height };
        let (x, y) = if self.flip.diagonal { (y, x) } else { (x, y) };
        self.sheet.pixels()
            [((self.corner[1] + y) * self.sheet.size[0] + self.corner[0] + x) as usize]
    }

    fn of(piece: &Piece, sheet: Arc<Sheet>) -> Option<Cut> {
        let (corner, size) = match piece.region {
            Region::Numbered { id, size, margin, spacing } => {
                let step = size.map(|side| side + spacing);
                let columns =
                    (sheet.size[0] + spacing).checked_sub(margin)?.checked_div(step[0])?;
                let (column, row) = (id.checked_rem(columns)?, id / columns);
                let top = row.checked_mul(step[1]).filter(|&top| top < sheet.size[1])?;
                ([margin + column * step[0], margin + top], size)
            }
            Region::Part { corner, size } => {
                let side = |axis: usize| {
                    let rest = sheet.size[axis].saturating_sub(corner[axis]);
                    if size[axis] == 0 { rest } else { size[axis].min(rest) }
                };
                (corner, [side(0), side(1)])
            }
        };
        let fits =
            (0..2).all(|axis| size[axis] > 0 && corner[axis] + size[axis] <= sheet.size[axis]);
        fits.then_some(Cut { sheet, corner, size, flip: piece.flip })
    }
}

#[derive(Debug, Default)]
pub(crate) struct MapPictures {
    /// By path, in lower case.
    pictures: BTreeMap<String, Arc<MapPicture>>,
    /// By the same path: those of the images that it names, as the pack spells them.
    images: BTreeMap<String, BTreeSet<String>>,
}

impl MapPictures {
    pub fn get(&self, path: &str) -> Option<&Arc<MapPicture>> {
        self.pictures.get(&PackFiles::key(path))
    }

    pub fn uses_image(&self, path: &str) -> bool {
        self.images.values().any(|images| images.contains(path))
    }

    pub fn images_of(&self, map: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.images.get(&PackFiles::key(map)).into_iter().flatten().map(String::as_str)
    }
}

pub(crate) fn read_pictures(files: &PackFiles, report: &Report) -> MapPictures {
    let (mut all, mut sheets) = (MapPictures::default(), Sheets::default());
    for path in super::all_in(files) {
        if let Some((_, layout)) = parsed(files, path, report) {
            let picture = read_one(files, path, layout, &mut sheets, report);
            let found = picture.layout.images.iter().flat_map(|image| sheets::find(files, image));
            all.images.insert(PackFiles::key(path), found.map(|(path, _)| path.into()).collect());
            all.pictures.insert(PackFiles::key(path), Arc::new(picture));
        }
    }
    all
}

/// It is only fit to draw if `report` stays empty.
pub(super) fn read_one(
    files: &PackFiles,
    path: &str,
    layout: &Arc<MapLayout>,
    sheets: &mut Sheets,
    report: &Report,
) -> MapPicture {
    // Every image must be there, but only those that are shown are decoded.
    let shown: BTreeSet<usize> = layout.pieces.iter().filter_map(|piece| piece.image).collect();
    let load = |(number, image)| {
        let sheet = if shown.contains(&number) {
            sheets.get(files, image).map(Some)
        } else {
            sheets::find(files, image).map(|_| None)
        };
        sheet.inspect_err(|problem| report.add(problem)).ok()?
    };
    let loaded: Vec<Option<Arc<Sheet>>> = layout.images.iter().enumerate().map(load).collect();
    let cut = |piece: &Piece| Cut::of(piece, loaded.get(piece.image?)?.clone()?);
    let cuts: Vec<Option<Cut>> = layout.pieces.iter().map(cut).collect();

    // The client gives each cut a border, and packs none closer than this.
    let area = |cut: &Cut| cut.size.iter().map(|&side| u64::from(side + 2).max(8)).product::<u64>();
    if cuts.iter().flatten().map(area).sum::<u64>() > MAX_CUT_PIXELS {
        let cause = format!("the map's different tiles have more than {MAX_CUT_PIXELS} pixels");
        report.on_line(path, 1, cause, "use fewer or smaller tiles and image layers");
    }
    MapPicture { layout: layout.clone(), cuts }
}
