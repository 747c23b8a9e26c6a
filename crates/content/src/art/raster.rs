//! A picture that is made of pixels.

use crate::image_file::{decode, header};
use anyhow::Result;
use image::RgbaImage;
use image::metadata::Orientation;
use std::sync::OnceLock;

/// A file whose header has been read. It is decoded once, when its pixels are first wanted.
pub struct Raster {
    file: Vec<u8>,
    /// A photograph's, which is applied as browsers apply it.
    orientation: Orientation,
    pub size: [u32; 2],
    pixels: OnceLock<Option<RgbaImage>>,
}

impl Raster {
    pub fn read(file: &[u8]) -> Result<Raster> {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let ([width, height], orientation) = header(file)?;
        let is_sideways =
            matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        let size = if is_sideways { [height, width] } else { [width, height] };
        Ok(Raster { file: file.into(), orientation, size, pixels: OnceLock::new() })
    }

    pub fn pixels(&self) -> Option<&RgbaImage> {
        let upright = || {
            let mut picture = decode(&self.file).ok()?;
            picture.apply_orientation(self.orientation);
            Some(picture.into_rgba8())
        };
        self.pixels.get_or_init(upright).as_ref()
    }

    /// What [`Raster::pixels`] has yet to do.
    pub fn work_left(&self) -> super::Work {
        if self.pixels.get().is_some() { 0 } else { decoding_work(&self.file, self.size) }
    }
}

impl std::fmt::Debug for Raster {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Raster").field("size", &self.size).finish_non_exhaustive()
    }
}

pub fn decoding_work(file: &[u8], [width, height]: [u32; 2]) -> super::Work {
    (u64::from(width) * u64::from(height)).saturating_mul(20).saturating_add(10 * file.len() as u64)
}
