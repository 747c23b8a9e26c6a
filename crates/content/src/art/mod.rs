//! A pack's pictures, checked and described. Drawing them is the client's job.

mod area;
mod aseprite;
mod decoration;
mod drawing_check;
mod frames;
mod look_names;
mod looks;
mod picture;
mod presentation;
mod raster;
mod read;
mod scenery;
pub mod scenes;
mod shown;
mod svg;
mod tints;
mod wireframe;

pub use decoration::{Decoration, Layer, Trail};
pub use frames::{Collage, Frames};
pub(crate) use look_names::no_picture;
use looks::BareColour;
pub use looks::{Colour, LookStyle};
pub use picture::{Image, Picture};
pub use presentation::{BossStyle, Presentation, SkinStyle, Visuals};
pub use raster::Raster;
pub use scenery::Scenery;
pub use shown::{players_looks, seat_look};
pub use svg::{Drawing, Fit, MAX_DRAWING_WORK};
pub use wireframe::Wire;

use crate::map::{MapPicture, MapPictures};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) const STYLES_FILE: &str = "art/looks.toml";
const MAX_SIDE: u32 = 8192;
/// A look is held at no more than this each way, so that it fits a texture.
pub const LARGEST_SIDE: u32 = 2046;

/// A cost that is counted, never timed. One unit is about a nanosecond of one desktop core.
pub type Work = u64;
pub const MILLISECOND: Work = 1_000_000;

#[derive(Debug, Default)]
pub struct Art {
    /// By name, in lower case.
    looks: BTreeMap<String, LookStyle>,
    wires: BTreeMap<String, Wire>,
    bare_colours: BTreeMap<String, BareColour>,
    /// Those that `looks.toml` names, and so can't be read without.
    restyled: Vec<Arc<Image>>,
    decorations: BTreeMap<String, Decoration>,
    pub scenery: Scenery,
    pub presentation: Presentation,
    pub scenes: scenes::Scenes,
    maps: MapPictures,
    /// In all the looks that have been made.
    frames: usize,
}

impl Art {
    pub fn look(&self, name: &str) -> Option<&LookStyle> {
        self.looks.get(name)
    }

    pub fn map(&self, path: &str) -> Option<&Arc<MapPicture>> {
        self.maps.get(path)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.looks.keys().chain(self.wires.keys()).map(String::as_str)
    }

    pub fn wire(&self, name: &str) -> Option<&Wire> {
        self.wires.get(name)
    }

    /// Those that `looks.toml` gives a look.
    pub fn colours(&self, name: &str) -> impl Iterator<Item = Colour> {
        let pictured = self.look(name).into_iter().flat_map(|style| style.colours.iter().copied());
        let bare = self.bare_colours.get(name).map(|bare| bare.colour);
        self.wire(name).and_then(|wire| wire.colour).into_iter().chain(pictured).chain(bare)
    }

    /// A laser's may be only a colour.
    pub fn has_look(&self, name: &str) -> bool {
        self.looks.contains_key(name)
            || self.wires.contains_key(name)
            || self.bare_colours.contains_key(name)
    }
}
