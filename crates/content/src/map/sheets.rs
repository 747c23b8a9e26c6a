//! Decodes the images that maps use, each once for the whole pack.

use super::layout::ImageRef;
use super::{Place, excerpt, paths};
use crate::files::{PackFiles, is_map_image};
use crate::image_file;
use crate::problem::Problem;
use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

const MAX_IMAGE_SIDE: u32 = 16_384;
/// In all the images that a pack's maps show: 256 MiB.
const MAX_PIXELS: u64 = 1 << 26;

/// A tilesheet, or any other image of a map.
pub struct Sheet {
    pub size: [u32; 2],
    /// Equal for sheets with the same pixels, from whichever map or pack.
    pub fingerprint: u64,
    rgba: Vec<u8>,
}

impl Sheet {
    /// Row by row: red, green, blue and opacity, not premultiplied.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("size", &self.size).finish_non_exhaustive()
    }
}

type Decoded = Result<Arc<Sheet>, Problem>;

#[derive(Default)]
pub struct Sheets {
    /// By path and transparent colour.
    decoded: HashMap<(String, Option<[u8; 3]>), Decoded>,
    pixels: u64,
    bytes: usize,
}

/// The image's path in the pack, and its contents.
pub fn find<'a>(files: &'a PackFiles, image: &ImageRef) -> Result<(&'a str, &'a [u8]), Problem> {
    let place = Place { file: &image.file, line: image.line };
    if !is_map_image(&image.written.to_lowercase()) {
        let cause =
            format!("the image `{}` is not a PNG, JPEG, GIF, BMP or WebP", excerpt(&image.written));
        return Err(place.problem(cause, "export it as a PNG, and choose that"));
    }
    paths::find(files, &image.written, "image", place)
}

impl Sheets {
    pub fn get(&mut self, files: &PackFiles, image: &ImageRef) -> Decoded {
        let (path, bytes) = find(files, image)?;
        let key = (path.to_owned(), image.clear_colour);
        if let Some(known) = self.decoded.get(&key) {
            return known.clone();
        }
        let sheet = self.decode(bytes, image.clear_colour, Place { file: path, line: 1 });
        self.decoded.entry(key).or_insert(sheet).clone()
    }

    fn decode(&mut self, bytes: &[u8], clear_colour: Option<[u8; 3]>, place: Place) -> Decoded {
        let too_large = || {
            let cause = format!("with this the maps' images have more than {MAX_PIXELS} pixels");
            place.problem(cause, "use fewer or smaller images")
        };
        let invalid = |error: anyhow::Error| {
            place.problem(format!("this is not a valid image: {error}"), "export it again as PNG")
        };
        // A file is read anew for each transparent colour that it is given.
        self.bytes = self.bytes.saturating_add(bytes.len());
        if self.bytes > 4 * crate::MAX_PACK_BYTES {
            return Err(too_large());
        }
        let ([width, height], _) = image_file::header(bytes).map_err(invalid)?;
        if [width, height].iter().any(|side| !(1..=MAX_IMAGE_SIDE).contains(side)) {
            let cause = format!("the image is {width} by {height} pixels");
            return Err(place.problem(cause, format!("make each side from 1 to {MAX_IMAGE_SIDE}")));
        }
        let pixels = u64::from(width) * u64::from(height);
        if self.pixels + pixels > MAX_PIXELS {
            return Err(too_large());
        }
        self.pixels += pixels;

        let decoded = image_file::decode(bytes).map_err(invalid)?.into_rgba8();
        let size = [decoded.width(), decoded.height()];
        let mut rgba = decoded.into_raw();
        if let Some([red, green, blue]) = clear_colour {
            let pixels = rgba.as_chunks_mut().0.iter_mut();
            pixels
                .filter(|pixel| **pixel == [red, green, blue, 255])
                .for_each(|pixel| *pixel = [0; 4]);
        }
        let mut hasher = DefaultHasher::new();
        (bytes, clear_colour).hash(&mut hasher);
        Ok(Arc::new(Sheet { size, fingerprint: hasher.finish(), rgba }))
    }
}
