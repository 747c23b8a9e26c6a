//! The mouse, as something to point with.

use crate::paint::{Area, Painter};
use glam::{Vec2, ivec2};
use sdl2::event::Event;
use sdl2::mouse::MouseButton;

/// What the mouse has done in this frame.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    /// In the window's points, which on a dense display are not its pixels.
    at: Vec2,
    pub has_moved: bool,
    /// Where the button went down. A quick hand has moved on by the end of the frame.
    clicked_at: Option<Vec2>,
    pub is_held: bool,
    /// Notches away from the player.
    pub wheel: i32,
}

impl Pointer {
    pub fn begin_frame(&mut self) {
        (self.has_moved, self.clicked_at, self.wheel) = (false, None, 0);
    }

    pub fn take_event(&mut self, event: &Event) {
        match *event {
            Event::MouseMotion { x, y, .. } => {
                (self.at, self.has_moved) = (ivec2(x, y).as_vec2(), true);
            }
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                self.at = ivec2(x, y).as_vec2();
                (self.clicked_at, self.is_held) = (Some(self.at), true);
            }
            Event::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => self.is_held = false,
            Event::MouseWheel { y, .. } => self.wheel = self.wheel.saturating_add(y),
            _ => {}
        }
    }
}

/// What the last frame drew that can be pointed at.
pub struct Targets<T> {
    /// In the window's points.
    areas: Vec<(T, Area)>,
}

impl<T> Default for Targets<T> {
    fn default() -> Targets<T> {
        Targets { areas: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Targets<T> {
    pub fn clear(&mut self) {
        self.areas.clear();
    }

    pub fn add(&mut self, painter: &Painter, target: T, area: Area) {
        let points = painter.points_per_pixel();
        self.areas.push((target, Area { corner: area.corner * points, size: area.size * points }));
    }

    /// What the pointer has just moved over.
    pub fn hovered(&self, pointer: &Pointer) -> Option<T> {
        self.find(pointer.at).filter(|_| pointer.has_moved)
    }

    pub fn clicked(&self, pointer: &Pointer) -> Option<T> {
        self.find(pointer.clicked_at?)
    }

    /// Where the pointer is, as shares of the target's width and height. It may be outside.
    pub fn place_in(&self, target: T, pointer: &Pointer) -> Option<Vec2> {
        let (_, area) = self.areas.iter().find(|(known, _)| *known == target)?;
        Some((pointer.at - area.corner) / area.size)
    }

    fn find(&self, at: Vec2) -> Option<T> {
        let holds = |area: &Area| at.cmpge(area.corner).all() && at.cmplt(area.at(1.0, 1.0)).all();
        self.areas.iter().find(|(_, area)| holds(area)).map(|&(target, _)| target)
    }
}
