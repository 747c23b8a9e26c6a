//! The colours and the art round the field, which a pack may choose.

use super::drawable::{DrawParams, Drawable};
use super::sprite_cache::SpriteCache;
use crate::paint::{Area, Colour, Painter};
use crate::ui::{Layout, theme};
use glam::Vec2;
use wingmate_content::art::{self, SkinStyle};

const SPEECH: Colour = Colour::rgb([24, 44, 140]);
const SPEECH_CURSOR: Colour = Colour::rgb([62, 96, 214]);

#[derive(Clone, Copy)]
pub struct Skin {
    pub accent: Colour,
    pub ink: Colour,
    pub dim_ink: Colour,
    pub score: Colour,
    pub card: Colour,
    pub edge: Colour,
    /// Of the boxes of speeches and prompts, their edges, and the row that is chosen.
    pub speech: Colour,
    pub speech_edge: Colour,
    pub speech_cursor: Colour,
}

impl Skin {
    pub fn of(style: &SkinStyle) -> Skin {
        let or = |own: Option<art::Colour>, usual| own.map_or(usual, Colour::rgb);
        let (accent, speech) = (or(style.accent, theme::ACCENT), style.speech.map(Colour::rgb));
        Skin {
            accent,
            ink: or(style.ink, theme::INK),
            dim_ink: or(style.dim_ink, theme::DIM_INK),
            score: or(style.score, theme::GOLD),
            card: or(style.card, theme::PANEL),
            edge: or(style.edge, theme::EDGE),
            speech: speech.unwrap_or(SPEECH),
            speech_edge: speech.map_or(Colour::WHITE, |_| accent),
            speech_cursor: speech.map_or(SPEECH_CURSOR, |speech| speech.toward(accent, 0.3)),
        }
    }

    /// The window's background, and the lines round the field.
    pub fn draw_frame(&self, painter: &mut Painter, layout: &Layout, sprites: &SpriteCache) {
        if let Some(Drawable::Picture(picture)) = sprites.background() {
            // The panel is at the right, so a narrow window keeps that side.
            let corner = ((painter.size() - picture.size) * Vec2::new(1.0, 0.5)).round();
            let first = picture.frame(&DrawParams::at(corner, Vec2::ZERO, 0.0));
            painter.sprite_around(first, Area { corner, size: picture.size }, layout.field);
        }
        let grown = |by: f32| layout.field.grown((by * layout.unit).round());
        painter.rim(grown(5.0), 7.0 * layout.unit, self.card);
        painter.rim(grown(2.0), 4.0 * layout.unit, self.edge);
    }

    /// For a speech or a prompt.
    pub fn draw_box(&self, painter: &mut Painter, area: Area, edge: Colour, unit: f32) {
        let is_own = self.speech != SPEECH;
        let outer = area.grown((if is_own { 2.0 } else { 4.0 } * unit).round().max(1.0));
        let radius = 8.0 * unit + (area.corner.x - outer.corner.x);
        painter.panel(
            Area { corner: outer.corner + 4.0 * unit, ..outer },
            radius,
            Colour::BLACK.faded(0.4),
        );
        painter.panel(outer, radius, edge);
        painter.panel(area, 8.0 * unit, self.speech);
    }
}
