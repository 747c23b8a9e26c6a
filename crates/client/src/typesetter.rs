//! Shapes and draws text in the system's fonts.

use cosmic_text::{
    Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, Stretch, SwashCache, Weight, fontdb,
};
use glam::{UVec2, Vec2, ivec2};
use std::cell::{LazyCell, RefCell};
use std::sync::Arc;
use wingmate_content::unless_it_panics;
use wingmate_view::paint::{Bitmap, Colour, Typesetter};

/// The whole of what the built-in fonts are cut from. It has Arabic and Hebrew, whatever the system has.
const FAMILY: &str = "DejaVu Sans";

/// The fonts are looked for when they are first needed.
pub struct SystemFonts(LazyCell<RefCell<FontSystem>>);

impl Default for SystemFonts {
    fn default() -> SystemFonts {
        SystemFonts(LazyCell::new(|| {
            let own = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
            FontSystem::new_with_fonts(own.map(|font| fontdb::Source::Binary(Arc::new(font))))
                .into()
        }))
    }
}

fn shape(fonts: &mut FontSystem, text: &str, is_bold: bool, em: f32) -> Buffer {
    // DejaVu has emoji too, with no colours.
    let is_emoji =
        text.starts_with(|c| ('\u{1F000}'..='\u{1FAFF}').contains(&c)) || text.contains('\u{FE0F}');
    let emoji =
        ["Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji"].into_iter().find(|name| {
            is_emoji && fonts.db().faces().any(|face| face.families.iter().any(|it| it.0 == *name))
        });
    let own = Attrs::new().family(Family::Name(FAMILY)).stretch(Stretch::SemiCondensed);
    let style = match emoji {
        Some(name) => Attrs::new().family(Family::Name(name)),
        None => own.weight(if is_bold { Weight::BOLD } else { Weight::NORMAL }),
    };
    let mut line = Buffer::new_empty(Metrics::new(em, em));
    line.set_text(text, &style, Shaping::Advanced, None);
    line.shape_until_scroll(fonts, false);
    line
}

impl Typesetter for SystemFonts {
    fn width(&self, text: &str, is_bold: bool) -> f32 {
        let line = unless_it_panics(|| shape(&mut self.0.borrow_mut(), text, is_bold, 100.0));
        line.and_then(|line| Some(line.layout_runs().next()?.line_w / 100.0)).unwrap_or(0.0)
    }

    fn draw(
        &self,
        text: &str,
        is_bold: bool,
        em: f32,
        colour: Colour,
        pen: Vec2,
        [width, height]: [u32; 2],
    ) -> Option<Bitmap> {
        let (fonts, [red, green, blue, _]) = (&mut *self.0.borrow_mut(), colour.channels());
        let mut pixels = vec![[red, green, blue, 0]; (width * height) as usize];
        unless_it_panics(|| {
            let (line, mut glyphs) = (shape(fonts, text, is_bold, em), SwashCache::new());
            for glyph in line.layout_runs().flat_map(|run| run.glyphs) {
                let placed = glyph.physical(pen.into(), 1.0);
                glyphs.with_pixels(
                    fonts,
                    placed.cache_key,
                    Color::rgb(red, green, blue),
                    |x, y, ink| {
                        let at = UVec2::try_from(ivec2(placed.x + x, placed.y + y)).ok();
                        if let Some(at) = at.filter(|at| at.x < width && at.y < height) {
                            let pixel = &mut pixels[(at.y * width + at.x) as usize];
                            if ink.a() > 0 {
                                *pixel =
                                    [ink.r(), ink.g(), ink.b(), ink.a().saturating_add(pixel[3])];
                            }
                        }
                    },
                );
            }
        })?;
        Some(Bitmap { width, height, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How much ink the left and the right half have.
    fn halves(text: &str) -> [u32; 2] {
        let fonts = SystemFonts::default();
        let width = (fonts.width(text, false) * 40.0).ceil() as u32;
        let bitmap = fonts
            .draw(text, false, 40.0, Colour::WHITE, Vec2::new(0.0, 40.0), [width, 60])
            .unwrap();
        let mut ink = [0, 0];
        (0..)
            .zip(bitmap.pixels)
            .for_each(|(at, it)| ink[usize::from(at % width >= width / 2)] += u32::from(it[3]));
        ink
    }

    #[test]
    fn arabic_letters_join_and_hebrew_runs_from_the_right() {
        let fonts = SystemFonts::default();
        assert!(fonts.width("ببب", false) < 0.7 * 3.0 * fonts.width("ب", false));
        let [left, right] = halves("םםם.......");
        assert!(right > left * 2, "{left} and {right}");
    }
}
