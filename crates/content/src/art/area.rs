//! The bounds on the pixels in all of a pack's looks.

use super::{Art, LARGEST_SIDE, Picture};
use crate::files::ART_FOLDER;
use crate::problem::Report;
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_sim::Rules;

/// Pixels in all of a pack's looks together, as they are held.
const MAX_AREA: u64 = 1 << 25;
/// Pixels in all the pictures that they are cut from, other than SVGs.
const MAX_DECODED_AREA: u64 = 1 << 26;

impl Art {
    /// Only the looks that a game of these rules can show are counted.
    pub(crate) fn check_area(&self, rules: &Rules, report: &Report) {
        let area = |size: [u32; 2]| u64::from(size[0]) * u64::from(size[1]);
        let (mut held, mut decoded) = (0, BTreeMap::new());
        for look in self.looks_shown(rules).into_values() {
            let size = match &look.image.picture {
                Picture::Raster(_) | Picture::Collage(_) => look.image.size,
                _ => look.size().map(|side| side.ceil() as u32),
            };
            held +=
                area(size.map(|side| side.min(LARGEST_SIDE))) * look.colours.len().max(1) as u64;
            let sheet = match &look.image.picture {
                Picture::Collage(collage) => Some(&collage.sheet),
                _ => None,
            };
            let whole = [&look.image]
                .into_iter()
                .chain(sheet)
                .filter(|it| !matches!(it.picture, Picture::Svg { .. }));
            decoded.extend(whole.map(|it| (Arc::as_ptr(it), area(it.size))));
        }
        for (pixels, most, what) in [
            (held, MAX_AREA, "counting each colour"),
            (decoded.values().sum(), MAX_DECODED_AREA, "with their sheets"),
        ] {
            if pixels > most {
                let cause = format!("the looks have more than {most} pixels, {what}");
                return report.on_line(ART_FOLDER, 1, cause, "use fewer or smaller pictures");
            }
        }
    }
}
