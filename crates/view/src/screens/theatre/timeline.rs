//! A replay's length as a line, with its bosses and deaths marked.

use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::{text_format, theme};
use glam::{Vec2, vec2};
use std::ops::Range;
use wingmate_replay::seek::{Mark, MarkKind};
use wingmate_sim::Tick;

const UNLOADED: Colour = Colour::rgb([6, 8, 18]);

pub struct Timeline<'a> {
    pub length: Tick,
    pub loaded: Tick,
    pub place: Tick,
    pub marks: &'a [Mark],
    /// What an export would hold.
    pub stretch: Option<Range<Tick>>,
}

pub fn tick_at(share: f32, length: Tick) -> Tick {
    Tick((share * length.0 as f32).round() as u32)
}

impl Timeline<'_> {
    pub fn draw(
        &self,
        painter: &mut Painter,
        track: Area,
        unit: f32,
        is_focused: bool,
        pointed_share: Option<f32>,
    ) {
        let at = |tick: Tick| track.at((tick.0 as f32 / self.length.0.max(1) as f32).min(1.0), 0.5);
        let band = |from: Tick, to: Tick, height: f32| {
            let width = (at(to).x - at(from).x).max(2.0 * unit);
            Area::around(at(from).midpoint(at(to)), vec2(width, height * unit))
        };
        if let Some(stretch) = &self.stretch {
            let area = band(stretch.start, stretch.end, 16.0).grown(3.0 * unit);
            painter.outline(area, 5.0 * unit, 2.0 * unit, theme::GOLD);
        }
        for (to, colour) in
            [(self.length, UNLOADED), (self.loaded, theme::EDGE), (self.place, theme::ACCENT)]
        {
            painter.panel(band(Tick(0), to, 8.0), 4.0 * unit, colour);
        }
        for mark in self.marks {
            let above = at(mark.tick) - Vec2::Y * 18.0 * unit;
            match mark.kind {
                MarkKind::Boss { until } => {
                    painter.panel(band(mark.tick, until, 4.0), 2.0 * unit, theme::DANGER);
                    painter.icon(Shape::Crown, above, 16.0 * unit, theme::DANGER);
                }
                MarkKind::Death(seat) => {
                    let colour = theme::seat_colour(seat);
                    painter.panel(band(mark.tick, mark.tick, 12.0), unit, theme::INK);
                    painter.icon(Shape::Skull, above, 15.0 * unit, colour);
                }
            }
        }
        let mut disc = |side: f32, colour| {
            painter.panel(
                Area::around(at(self.place), Vec2::splat(side * unit)),
                side * unit,
                colour,
            )
        };
        if is_focused {
            disc(26.0, theme::ACCENT.faded(0.35));
        }
        disc(16.0, if is_focused { theme::INK } else { theme::DIM_INK });

        let style = |colour| TextStyle::new(Face::Bold, 19.0 * unit, colour);
        let [left, right] = [track.at(0.0, 0.5), track.at(1.0, 0.5)];
        let margin = Vec2::X * 18.0 * unit;
        painter.text(&text_format::clock(self.place), left - margin, style(theme::INK).right());
        painter.text(&text_format::clock(self.length), right + margin, style(theme::DIM_INK));
        if let Some(share) = pointed_share {
            let centre = track.at(share, 0.5) - Vec2::Y * 42.0 * unit;
            painter.panel(Area::around(centre, vec2(72.0, 26.0) * unit), 8.0 * unit, theme::INK);
            let time = text_format::clock(tick_at(share, self.length));
            painter.text(&time, centre, style(theme::PANEL).centred());
        }
    }
}
