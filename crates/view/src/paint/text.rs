//! Text, from glyphs in the atlas. What the built-in fonts lack is left to `other_scripts`.

use super::atlas::Key;
use super::other_scripts::{self, OtherScripts, Run};
use super::raster::{Bitmap, LARGEST_SIDE};
use super::{Area, Colour, DrawnText, Painter};
use ab_glyph::{Font, FontRef, Outline, OutlineCurve, OutlinedGlyph, Point, Rect, ScaleFont};
use glam::{Vec2, vec2};
use std::collections::HashMap;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    Bold,
    /// Leans forward, and is widely spaced.
    Display,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub face: Face,
    /// Of a line, in pixels.
    pub height: f32,
    pub colour: Colour,
    pub align: Align,
}

impl TextStyle {
    pub fn new(face: Face, height: f32, colour: Colour) -> TextStyle {
        TextStyle { face, height: height.round().clamp(6.0, 512.0), colour, align: Align::Left }
    }

    pub fn centred(self) -> TextStyle {
        TextStyle { align: Align::Centre, ..self }
    }

    pub fn right(self) -> TextStyle {
        TextStyle { align: Align::Right, ..self }
    }
}

/// Past this many, the places of glyphs are measured afresh.
const MAX_PLACES: usize = 1 << 14;

pub struct Fonts {
    faces: [FontRef<'static>; 2],
    /// By face, character and height. Measuring one means reading its whole outline.
    places: HashMap<(Face, char, u32), Option<Area>>,
    pub others: OtherScripts,
}

impl Fonts {
    pub fn load() -> Fonts {
        let faces = [wingmate_content::fonts::REGULAR, wingmate_content::fonts::BOLD]
            .map(|font| FontRef::try_from_slice(font).expect("the built-in fonts are valid"));
        Fonts { faces, places: HashMap::new(), others: OtherScripts::default() }
    }

    fn font(&self, face: Face) -> &FontRef<'static> {
        &self.faces[usize::from(face != Face::Plain)]
    }

    /// With no typesetter, a character that the font lacks shows as its placeholder box.
    fn for_each_run<'a>(&self, text: &'a str, each: impl FnMut(Run<'a>)) {
        if text.is_ascii() || self.others.typesetter.is_none() {
            text.chars().map(Run::Letter).for_each(each);
        } else {
            other_scripts::runs(text, |it| self.faces[0].glyph_id(it).0 != 0)
                .into_iter()
                .for_each(each);
        }
    }

    /// In pixels.
    fn em(&self, style: TextStyle) -> f32 {
        let font = self.font(style.face);
        style.height * font.units_per_em().unwrap_or(1.0) / font.height_unscaled()
    }

    fn width(&self, run: &Run, style: TextStyle) -> f32 {
        match *run {
            Run::Letter(character) => self.advance(character, style),
            Run::Shaped(text) => self.others.width(text, style.face) * self.em(style),
        }
    }

    fn advance(&self, character: char, style: TextStyle) -> f32 {
        let font = self.font(style.face).as_scaled(style.height);
        let spacing = if style.face == Face::Display { 0.07 } else { 0.01 };
        font.h_advance(font.glyph_id(character)) + spacing * style.height
    }

    /// Where its picture goes, from the pen. A space has none.
    fn place(&mut self, character: char, style: TextStyle) -> Option<Area> {
        let key = (style.face, character, style.height as u32);
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        let place = self.outline(character, style).map(|glyph| glyph.px_bounds()).map(|it| Area {
            corner: vec2(it.min.x, it.min.y),
            size: vec2(it.width(), it.height()),
        });
        if self.places.len() == MAX_PLACES {
            self.places.clear();
        }
        self.places.insert(key, place);
        place
    }

    fn outline(&self, character: char, style: TextStyle) -> Option<OutlinedGlyph> {
        let font = self.font(style.face);
        let glyph = font.glyph_id(character).with_scale(style.height);
        let mut outline = font.outline(glyph.id)?;
        if style.face == Face::Display {
            lean(&mut outline);
        }
        Some(OutlinedGlyph::new(glyph, outline, font.as_scaled(style.height).scale_factor()))
    }
}

/// As the font's own oblique face does, which would add a tenth to a browser's download.
fn lean(outline: &mut Outline) {
    const SLANT: f32 = 0.19;
    let Rect { min, max } = &mut outline.bounds;
    // The bounds are measured downward, so `min` is the top.
    (min.x, max.x) = (min.x + SLANT * max.y, max.x + SLANT * min.y);
    let lean_each =
        |points: &mut [&mut Point]| points.iter_mut().for_each(|it| it.x += SLANT * it.y);
    for curve in &mut outline.curves {
        match curve {
            OutlineCurve::Line(a, b) => lean_each(&mut [a, b]),
            OutlineCurve::Quad(a, b, c) => lean_each(&mut [a, b, c]),
            OutlineCurve::Cubic(a, b, c, d) => lean_each(&mut [a, b, c, d]),
        }
    }
}

fn rasterise(glyph: &OutlinedGlyph) -> Option<Bitmap> {
    let (width, height) = (glyph.px_bounds().width() as u32, glyph.px_bounds().height() as u32);
    let mut pixels = vec![[255, 255, 255, 0]; (width * height) as usize];
    glyph.draw(|x, y, cover| pixels[(y * width + x) as usize][3] = (cover * 255.0) as u8);
    (!pixels.is_empty()).then_some(Bitmap { width, height, pixels })
}

impl Painter {
    pub fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        let mut width = 0.0;
        self.fonts.for_each_run(text, |run| width += self.fonts.width(&run, style));
        width
    }

    /// `at` is halfway up the capitals. Returns the width.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> f32 {
        let width = self.text_width(text, style);
        let shift = match style.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        if self.records_text && style.colour.channels()[3] > 0 {
            let corner = at - vec2(shift, style.height / 2.0);
            self.record_text(text, Area { corner, size: vec2(width, style.height) });
        }
        let mut pen = vec2(at.x - shift, at.y + style.height * 0.31);
        let mut runs = Vec::with_capacity(text.len());
        self.fonts.for_each_run(text, |run| runs.push(run));
        for run in runs {
            match run {
                Run::Letter(character) => self.letter(character, pen.round(), style),
                Run::Shaped(text) => self.shaped(text, pen.round(), style),
            }
            pen.x += self.fonts.width(&run, style);
        }
        width
    }

    fn letter(&mut self, character: char, pen: Vec2, style: TextStyle) {
        let Some(place) = self.fonts.place(character, style) else { return };
        let key = Key::Glyph(style.face, character, style.height as u32);
        let sprite = self
            .atlas
            .sprite(&mut self.list, key, || rasterise(&self.fonts.outline(character, style)?));
        self.sprite(sprite, pen + place.at(0.5, 0.5), place.size, style.colour);
    }

    /// It is drawn in its colour, and not tinted, since an emoji has colours of its own.
    fn shaped(&mut self, text: &str, pen: Vec2, style: TextStyle) {
        let (em, [red, green, blue, opacity]) = (self.fonts.em(style), style.colour.channels());
        let (colour, origin) =
            (Colour::rgba([red, green, blue, 255]), (vec2(0.25, 1.2) * em).ceil());
        let size = (origin
            + vec2(self.fonts.width(&Run::Shaped(text), style) + origin.x, 0.5 * em))
        .ceil();
        let size = size.min(Vec2::splat(LARGEST_SIDE as f32));
        let key = Key::Shaped(style.face, text.into(), style.height as u32, colour);
        let others = &mut self.fonts.others;
        let sprite = self.atlas.sprite(&mut self.list, key, || {
            others.pixels += size.element_product() as u64;
            let (text, is_bold) = (other_scripts::isolated(text), style.face != Face::Plain);
            others.typesetter.as_ref()?.draw(
                &text,
                is_bold,
                em,
                colour,
                origin,
                size.as_uvec2().into(),
            )
        });
        self.sprite(
            sprite,
            pen - origin + size / 2.0,
            size,
            Colour::rgba([255, 255, 255, opacity]),
        );
    }

    #[cold]
    fn record_text(&mut self, text: &str, area: Area) {
        let seen = self.seen(area).and_then(|seen| seen.within(self.clip.map_or(seen, Area::from)));
        if seen.is_some_and(|seen| seen.size.min_element() > 0.0) {
            self.list.texts.push(DrawnText { text: text.into(), area });
        }
    }

    /// Shrinks the text if need be, down to two thirds, and past that cuts it short.
    pub fn text_within(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        let shrink = (width / self.text_width(text, style)).clamp(0.66, 1.0);
        let style = TextStyle { height: (style.height * shrink).floor().max(6.0), ..style };
        if self.text_width(text, style) <= width {
            self.text(text, at, style);
            return;
        }
        let starts: Vec<usize> = text.grapheme_indices(true).map(|(start, _)| start).collect();
        let cut = |end: usize| format!("{}…", &text[..end]);
        let fitting = starts.partition_point(|&end| self.text_width(&cut(end), style) <= width);
        self.text(&cut(starts.get(fitting.saturating_sub(1)).copied().unwrap_or(0)), at, style);
    }

    /// The same over a shadow, to be read against any picture.
    pub fn shadowed_text(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        let shadow = TextStyle { colour: style.colour.times(Colour::BLACK).faded(0.75), ..style };
        let is_recorded = std::mem::take(&mut self.records_text);
        self.text_within(text, at + (style.height / 16.0).max(1.0), width, shadow);
        self.records_text = is_recorded;
        self.text_within(text, at, width, style);
    }

    /// Breaks at spaces where it can, and keeps the text's own line ends.
    pub fn wrap(&self, text: &str, width: f32, style: TextStyle) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for letter in paragraph.graphemes(true) {
                let end = line.len();
                line += letter;
                if end > 0 && self.text_width(&line, style) > width {
                    let rest =
                        line.split_off(line[..end].rfind(' ').map_or(end, |space| space + 1));
                    lines.push(std::mem::replace(&mut line, rest));
                }
            }
            lines.push(line);
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accented_letters_have_their_own_glyphs_and_one_that_the_font_lacks_has_a_placeholder() {
        let (fonts, style) = (Fonts::load(), TextStyle::new(Face::Bold, 20.0, Colour::WHITE));
        let pixels =
            |character| rasterise(&fonts.outline(character, style).unwrap()).unwrap().pixels;
        let placeholder = pixels('翼');
        assert!(
            placeholder.iter().any(|pixel| pixel[3] > 0) && placeholder == pixels('\u{10FFFD}')
        );
        assert!("Žéжλ✔◀".chars().all(|character| pixels(character) != placeholder));
    }
}
