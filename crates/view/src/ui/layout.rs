//! Where the field and the panel go. The field keeps its proportions in any window.

use crate::paint::{Area, Form, Painter};
use glam::{Vec2, vec2};

/// Everything is laid out for a window of this size, in units, and then scaled.
const DESIGN: Vec2 = vec2(1280.0, 720.0);
/// How many units are sure to show, in each form. In a narrow window, text gives way more slowly
/// than the field, to stay readable.
const SHOWN: [Vec2; 3] = [vec2(DESIGN.x * 0.85, DESIGN.y), vec2(800.0, 440.0), vec2(440.0, 720.0)];
/// A phone's panel: a column beside the field, or a strip above it.
const COLUMN_WIDTH: f32 = 172.0;
const STRIP_HEIGHT: f32 = 126.0;
const SMALL_GAP: f32 = 6.0;
const PANEL_WIDTH: f32 = 280.0;
const GAP: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub field: Area,
    pub panel: Area,
    /// Window pixels to one of the field's.
    pub zoom: f32,
    /// Window pixels to one unit of text and panels.
    pub unit: f32,
    /// The point of the arena that is at the field's corner.
    pub origin: Vec2,
}

/// How many of a field's pixels make one of a field of 640 by 480. Effects are sized by it.
pub fn effect_scale(field: Vec2) -> f32 {
    (field.x * field.y / (640.0 * 480.0)).sqrt()
}

fn fitting_zoom(room: Vec2, field: Vec2, pixel_art: bool) -> f32 {
    let zoom = (room / field).min_element();
    if pixel_art && zoom >= 1.0 { zoom.floor() } else { zoom }
}

impl Layout {
    pub fn unit_for(painter: &Painter) -> f32 {
        (painter.size() / painter.display.form.pick(SHOWN)).min_element()
    }

    /// A field and its panel, in so much `room` from the window's top left.
    pub fn for_game(painter: &Painter, room: Vec2, field: Vec2, pixel_art: bool) -> Layout {
        let unit = Layout::unit_for(painter);
        let all = Area { corner: Vec2::ZERO, size: room }.grown(-SMALL_GAP * unit);
        match painter.display.form {
            Form::Wide => Layout::beside_panel(room, field, pixel_art),
            Form::Short => {
                let taken = Vec2::X * (COLUMN_WIDTH + 2.0 * SMALL_GAP) * unit;
                let mut layout =
                    Layout::within(Area { size: all.size - taken, ..all }, field, pixel_art, unit);
                // In the middle, between the thumbs, if the panel allows.
                let spare = all.size.x - layout.field.size.x;
                layout.field.corner.x = (all.corner.x + (spare / 2.0).min(spare - taken.x)).round();
                let size = vec2(COLUMN_WIDTH * unit, all.size.y);
                Layout { panel: Area { corner: all.at(1.0, 1.0) - size, size }, ..layout }
            }
            Form::Tall => {
                let taken = Vec2::Y * STRIP_HEIGHT * unit;
                let below = Area { corner: all.corner + taken, size: all.size - taken };
                let mut layout = Layout::within(below, field, pixel_art, unit);
                layout.field.corner.y = below.corner.y.round();
                Layout { panel: Area { size: vec2(all.size.x, taken.y), ..all }, ..layout }
            }
        }
    }

    pub fn beside_panel(window: Vec2, field: Vec2, pixel_art: bool) -> Layout {
        let unit = (window / Form::Wide.pick(SHOWN)).min_element();
        let (gap, panel_width) = (GAP * unit, PANEL_WIDTH * unit);
        let zoom =
            fitting_zoom(window - vec2(3.0 * gap + panel_width, 2.0 * gap), field, pixel_art);
        let size = (field * zoom).round();
        let corner = ((window - size - vec2(gap + panel_width, 0.0)) / 2.0).round();
        let panel_size = vec2(panel_width, size.y.max((DESIGN.y - 2.0 * GAP) * unit));
        let panel = Area {
            corner: vec2(corner.x + size.x + gap, (window.y - panel_size.y) / 2.0),
            size: panel_size,
        };
        Layout { field: Area { corner, size }, panel, zoom, unit, origin: Vec2::ZERO }
    }

    /// The field covers the window, and runs off its edges.
    pub fn filling(window: Vec2, field: Vec2, pixel_art: bool) -> Layout {
        let zoom = (window / field).max_element();
        let zoom = if pixel_art { zoom.ceil() } else { zoom };
        let size = (field * zoom).round();
        let corner = ((window - size) * vec2(0.5, 0.75)).round();
        Layout {
            field: Area { corner, size },
            panel: Area::default(),
            zoom,
            unit: (window / DESIGN).min_element(),
            origin: Vec2::ZERO,
        }
    }

    /// For a screen with no field.
    pub fn whole(window: Vec2) -> Layout {
        Layout::filling(window, window, false)
    }

    /// The whole window, of which at least `SHOWN` around the middle shows.
    pub fn for_menus(painter: &Painter) -> Layout {
        Layout { unit: Layout::unit_for(painter), ..Layout::whole(painter.size()) }
    }

    /// The field alone, as large as fits in `area`.
    pub fn within(area: Area, field: Vec2, pixel_art: bool, unit: f32) -> Layout {
        let zoom = fitting_zoom(area.size, field, pixel_art);
        let size = (field * zoom).round();
        let field = Area { corner: (area.at(0.5, 0.5) - size / 2.0).round(), size };
        Layout { field, panel: Area::default(), zoom, unit, origin: Vec2::ZERO }
    }

    /// The point that is so many units from the middle of the field.
    pub fn at(&self, offset: Vec2) -> Vec2 {
        self.field.at(0.5, 0.5) + offset * self.unit
    }

    /// The same for an area.
    pub fn place(&self, [left, top, width, height]: [f32; 4]) -> Area {
        Area { corner: self.at(vec2(left, top)), size: vec2(width, height) * self.unit }
    }

    pub fn has_panel(&self) -> bool {
        self.panel.size != Vec2::ZERO
    }

    /// Window pixels to one of an effect's.
    pub fn effect_zoom(&self) -> f32 {
        effect_scale(self.field.size)
    }

    /// Showing the arena from `origin` on, to the nearest window pixel.
    pub fn looking_at(&self, origin: Vec2) -> Layout {
        Layout { origin: (origin * self.zoom).round() / self.zoom, ..*self }
    }

    /// Where a point of the arena is in the window.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.field.corner + (point - self.origin) * self.zoom
    }
}
