//! Decodes PNG, JPEG, GIF, BMP and WebP files, known by their content, for looks and maps alike.

use crate::unless_it_panics;
use anyhow::{Context, Result};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits};
use std::io::Cursor;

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
