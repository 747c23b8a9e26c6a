//! What kind of screen a frame is for.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Display {
    pub form: Form,
    /// The player is using fingers, and has no keys to be told of.
    pub is_touched: bool,
}

/// Screens have an arrangement for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A monitor, or a tablet on its side.
    #[default]
    Wide,
    /// A phone on its side.
    Short,
    /// A phone or a tablet, upright.
    Tall,
}

impl Form {
    pub fn of(points: Vec2) -> Form {
        match points {
            _ if points.x < 0.9 * points.y => Form::Tall,
            _ if points.y < 520.0 => Form::Short,
            _ => Form::Wide,
        }
    }

    /// Of one for each form, in their order.
    pub fn pick<T>(self, [wide, short, tall]: [T; 3]) -> T {
        match self {
            Form::Wide => wide,
            Form::Short => short,
            Form::Tall => tall,
        }
    }
}
