//! PNG, JPEG, GIF, BMP and WebP pictures, known by their content.

use crate::unless_it_panics;
use anyhow::{Context, Result};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};
use std::io::Cursor;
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

fn open(file: &[u8]) -> std::io::Result<ImageReader<Cursor<&[u8]>>> {
    ImageReader::new(Cursor::new(file)).with_guessed_format()
}

/// The size as it is stored. Read it first, so that a huge picture is refused before it is inflated.
pub fn header(file: &[u8]) -> Result<([u32; 2], Orientation)> {
    let read = || {
        // `image` would inflate its colour profile as well.
        if let Ok(info) = png::Decoder::new(Cursor::new(file)).read_header_info() {
            return Ok(([info.width, info.height], Orientation::NoTransforms));
        }
        let mut decoder = open(file)?.into_decoder()?;
        Ok((
            decoder.dimensions().into(),
            decoder.orientation().unwrap_or(Orientation::NoTransforms),
        ))
    };
    unless_it_panics(read).context("it is damaged")?
}

/// Of an animation, the first frame.
pub fn decode(file: &[u8]) -> Result<DynamicImage> {
    let (mut reader, ([width, height], _)) = (open(file)?, header(file)?);
    // A GIF's frame can claim to be far larger than the GIF.
    let mut limits = Limits::default();
    limits.max_alloc =
        Some(12 * u64::from(width) * u64::from(height) + (4 << 20) + 4 * file.len() as u64);
    reader.limits(limits);
    Ok(unless_it_panics(|| reader.decode()).context("it is damaged")??)
}
