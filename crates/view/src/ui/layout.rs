//! Where the field and the panel go. The field keeps its proportions in any window.

use crate::paint::Area;
use glam::{Vec2, vec2};

/// Everything is laid out for a window of this size, in units, and then scaled.
const DESIGN: Vec2 = vec2(1280.0, 720.0);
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
    /// In a narrow window, text gives way more slowly than the field, to stay readable.
    pub fn unit_for(window: Vec2) -> f32 {
        (window.y / DESIGN.y).min(window.x / (DESIGN.x * 0.85))
    }

    pub fn beside_panel(window: Vec2, field: Vec2, pixel_art: bool) -> Layout {
        let unit = Layout::unit_for(window);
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

    /// The whole window, of which 1088 by 720 units around the middle are sure to show.
    pub fn for_menus(window: Vec2) -> Layout {
        Layout { unit: Layout::unit_for(window), ..Layout::whole(window) }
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
