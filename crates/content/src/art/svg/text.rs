//! Text in an SVG. It is set in the built-in fonts, so that it looks the same to everyone.

use crate::art::Work;
use crate::fonts;
use roxmltree::Node;
use std::sync::OnceLock;
use usvg::{Font, FontData, FontKey, FontResolver};

/// Shaping it, and making its outline.
const CHARACTER: Work = 20_000;
/// usvg shapes a whole line again for each span of it.
const CHARACTER_A_SPAN: Work = 600;
/// It looks along a path for each character's place.
const CHARACTER_A_PATH_BYTE: Work = 100;

#[derive(Default)]
pub struct BuiltInFonts {
    pub first_lacking: OnceLock<char>,
}

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() >= 600).into()))
    }

    fn select_fallback(&self, letter: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.first_lacking.get_or_init(|| letter);
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key.0 == 0 { fonts::REGULAR } else { fonts::BOLD }, 0))
    }
}

/// The spans of a `<text>`, and the work of setting it. `targets` are what its parts refer to.
pub fn spans_and_work<'a>(
    text: Node<'a, 'a>,
    targets: impl Iterator<Item = Node<'a, 'a>>,
) -> (u64, Work) {
    let bytes_in = |node: Node| {
        node.descendants()
            .map(|it| if it.is_text() { it.text().map_or(0, str::len) } else { 1 })
            .sum::<usize>() as u64
    };
    let (spans, mut characters, mut path_bytes) =
        (text.descendants().len() as u64, bytes_in(text), 0);
    for target in targets.take(spans as usize) {
        characters += bytes_in(target);
        path_bytes += target.attribute("d").map_or(0, str::len) as u64;
        if characters > u64::from(u16::MAX) {
            return (spans, Work::MAX);
        }
    }
    let each =
        CHARACTER + spans * CHARACTER_A_SPAN + path_bytes * CHARACTER_A_PATH_BYTE + 4 * characters;
    (spans, characters.saturating_mul(each))
}
