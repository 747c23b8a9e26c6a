//! What a pack's maps share as they are read, so that a tileset is screened and parsed only once.

use super::budget::Budget;
use super::plan::ImageUse;
use std::collections::HashMap;
use tiled::DefaultResourceCache;

#[derive(Default)]
pub struct Shelf {
    /// The `tiled` crate knows each by its number here.
    pub copies: Vec<CleanCopy>,
    /// By path, and by the number of their first image, which is written into the copy.
    pub tilesets: HashMap<(String, usize), ScreenedTileset>,
    pub parsed: DefaultResourceCache,
}

#[derive(Default)]
pub struct CleanCopy {
    pub text: String,
    pub parts: u64,
}

pub struct ScreenedTileset {
    pub number: usize,
    pub images: Vec<ImageUse>,
    /// Each map that uses it pays this, so sharing changes no limit.
    pub bill: Budget,
}
