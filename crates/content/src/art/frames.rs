//! How a picture is cut into frames, and which shows when.

use super::{Image, LARGEST_SIDE, Picture};
use image::{GenericImageView, RgbaImage, imageops};
use std::sync::Arc;
use wingmate_sim::math::{Angle, Vec2};
use wingmate_sim::{Pose, Stance};

pub const MAX_FRAMES: u32 = 1024;
/// Each of a walker's two frames shows for 0.2 s.
const TICKS_A_STEP: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frames {
    Still,
    /// Cells are numbered row by row. Each that is `shown` comes with the tick at which it ends.
    Animation {
        grid: [u32; 2],
        shown: Arc<[(u32, u32)]>,
    },
    /// A creature's: a column for each facing, a row for each step, and a column for poses.
    Sheet,
}

impl Frames {
    /// Columns and rows.
    pub fn grid(&self) -> [u32; 2] {
        match self {
            Frames::Still => [1, 1],
            Frames::Animation { grid, .. } => *grid,
            Frames::Sheet => [5, 2],
        }
    }

    pub(super) fn count(&self) -> usize {
        if let Frames::Animation { shown, .. } = self { shown.len() } else { 1 }
    }

    /// How long it takes to play once.
    pub fn ticks(&self) -> u32 {
        match self {
            Frames::Still => 1,
            Frames::Animation { shown, .. } => shown.last().map_or(1, |&(_, end)| end.max(1)),
            Frames::Sheet => 2 * TICKS_A_STEP,
        }
    }

    /// The column and the row that show `age` ticks in.
    pub fn cell(&self, age: u32, stance: Stance, is_moving: bool) -> [u32; 2] {
        match (self, stance.pose) {
            (Frames::Still, _) => [0, 0],
            (Frames::Animation { grid: [columns, _], shown }, _) => {
                let age = age % self.ticks();
                let now = shown.get(shown.partition_point(|&(_, end)| end <= age));
                now.map_or([0, 0], |(cell, _)| [cell % columns, cell / columns])
            }
            (Frames::Sheet, Pose::Celebrating) => [4, 0],
            (Frames::Sheet, Pose::Dead) => [4, 1],
            (Frames::Sheet, Pose::Standing) => {
                let from_south =
                    Angle::cardinal(stance.facing.turn(Vec2::whole(0, -1))) + Angle::DOWN;
                [from_south.0 / Angle::RIGHT.0, if is_moving { age / TICKS_A_STEP % 2 } else { 0 }]
            }
        }
    }
}

/// A rectangle of a sheet, and where it goes in its cell. That isn't the corner if it was trimmed.
#[derive(Clone, Copy, Debug)]
pub struct Cutting {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub offset: [u32; 2],
}

/// Some frames of a sheet, laid out anew. A look then holds only its own, at their full sharpness.
#[derive(Debug)]
pub struct Collage {
    pub sheet: Arc<Image>,
    /// Each lies within the sheet, and within a cell.
    cuttings: Vec<Cutting>,
    cell: [u32; 2],
    grid: [u32; 2],
}

impl Collage {
    /// There is at least one cutting. Also gives its columns and rows.
    pub fn of(sheet: &Arc<Image>, cuttings: Vec<Cutting>, cell: [u32; 2]) -> (Image, [u32; 2]) {
        let count = cuttings.len() as u32;
        let squarest = (f64::from(count * cell[1]) / f64::from(cell[0])).sqrt().round() as u32;
        let columns = squarest.max(LARGEST_SIDE / cell[0]).clamp(1, count);
        let grid = [columns, count.div_ceil(columns)];
        let (path, size) = (sheet.path.clone(), [0, 1].map(|axis| grid[axis] * cell[axis]));
        let picture = Picture::Collage(Collage { sheet: sheet.clone(), cuttings, cell, grid });
        (Image { path, picture, size, linked: Vec::new() }, grid)
    }

    pub fn assemble(&self, sheet: &RgbaImage) -> Option<RgbaImage> {
        let ([columns, rows], [width, height]) = (self.grid, self.cell);
        let mut whole = RgbaImage::new(columns * width, rows * height);
        for (cell, Cutting { corner, size, offset }) in (0..).zip(&self.cuttings) {
            let part = sheet.try_view(corner[0], corner[1], size[0], size[1]).ok()?;
            let (x, y) = (cell % columns * width + offset[0], cell / columns * height + offset[1]);
            imageops::replace(&mut whole, &*part, x.into(), y.into());
        }
        Some(whole)
    }
}
