//! Text that the built-in fonts can't set a letter at a time. The platform shapes and draws that.

use super::raster::Bitmap;
use super::{Colour, Face};
use glam::Vec2;
use std::cell::RefCell;
use std::collections::HashMap;
use unicode_segmentation::UnicodeSegmentation;

/// Past this many, widths are measured afresh.
const MAX_WIDTHS: usize = 1 << 14;
/// Two of the atlas's pages.
const MAX_PIXELS: u64 = 1 << 23;

/// Sets one line in the system's fonts, with its joins, marks and direction.
pub trait Typesetter {
    /// In ems.
    fn width(&self, text: &str, is_bold: bool) -> f32;

    /// On a picture of this `size`, from the `pen` at the left of the baseline. `em` is in pixels.
    fn draw(
        &self,
        text: &str,
        is_bold: bool,
        em: f32,
        colour: Colour,
        pen: Vec2,
        size: [u32; 2],
    ) -> Option<Bitmap>;
}

pub enum Run<'a> {
    Letter(char),
    Shaped(&'a str),
}

#[derive(Default)]
pub struct OtherScripts {
    pub typesetter: Option<Box<dyn Typesetter>>,
    /// Of plain text, and of bold.
    widths: RefCell<[HashMap<String, f32>; 2]>,
    /// Of all that has been put in the atlas since it last filled its share.
    pub pixels: u64,
}

impl OtherScripts {
    /// The atlas is then to be cleared, since it frees nothing by itself.
    pub fn has_filled_its_share(&mut self) -> bool {
        (self.pixels > MAX_PIXELS).then(|| self.pixels = 0).is_some()
    }

    /// In ems.
    pub fn width(&self, text: &str, face: Face) -> f32 {
        let is_bold = face != Face::Plain;
        let known = &mut self.widths.borrow_mut()[usize::from(is_bold)];
        known.get(text).copied().unwrap_or_else(|| {
            if known.len() == MAX_WIDTHS {
                known.clear();
            }
            let width =
                self.typesetter.as_ref().map_or(0.0, |it| it.width(&isolated(text), is_bold));
            *known.entry(text.into()).or_insert(width)
        })
    }
}

/// So that it runs the way that its first letter does.
pub fn isolated(text: &str) -> String {
    if text.contains(is_right_to_left) { format!("\u{2068}{text}\u{2069}") } else { text.into() }
}

fn is_right_to_left(character: char) -> bool {
    use unicode_bidi::BidiClass::{AL, R};
    matches!(unicode_bidi::bidi_class(character), R | AL)
}

/// The shortest pieces that can be set apart, since each takes room in the atlas.
pub fn runs(text: &str, is_built_in: impl Fn(char) -> bool) -> Vec<Run<'_>> {
    if text.contains(is_right_to_left) {
        return vec![Run::Shaped(text)];
    }
    // From Devanagari to Khmer, letters change with their neighbours.
    let joins = |it: &str| it.starts_with(|c| ('\u{900}'..='\u{1DFF}').contains(&c));
    let mut runs = Vec::new();
    for (start, letter) in text.grapheme_indices(true) {
        match (letter.parse(), runs.last_mut()) {
            (Ok(only), _) if is_built_in(only) => runs.push(Run::Letter(only)),
            (_, Some(Run::Shaped(word))) if joins(word) && joins(letter) => {
                *word = &text[start - word.len()..start + letter.len()];
            }
            _ => runs.push(Run::Shaped(letter)),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_only_where_letters_do_not_join_or_change_places() {
        let cut = |text| {
            let each = runs(text, |it| it.is_ascii()).into_iter().map(|run| match run {
                Run::Letter(letter) => letter.to_string(),
                Run::Shaped(text) => format!("[{text}]"),
            });
            each.collect::<String>()
        };
        assert_eq!(cut("1 翼手 नमस्ते e\u{301}👩‍🚀"), "1 [翼][手] [नमस्ते] [e\u{301}][👩‍🚀]");
        assert_eq!(cut("Ana: שלום 2"), "[Ana: שלום 2]");
    }
}
