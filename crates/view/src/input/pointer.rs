//! The mouse or a finger, as something to point with.

use super::event::InputEvent;
use super::keys::MouseButton;
use super::touch::Gesture;
use crate::paint::{Area, Painter};
use glam::Vec2;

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
    /// How far a finger has pushed a list up.
    pub swiped_rows: isize,
    /// A finger has come down sideways, which takes hold of a slider but presses nothing.
    pub is_sliding: bool,
}

impl Pointer {
    pub fn begin_frame(&mut self) {
        (self.has_moved, self.clicked_at, self.wheel) = (false, None, 0);
        (self.swiped_rows, self.is_sliding) = (0, false);
    }

    pub fn take_gesture(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Tap(at) => (self.at, self.clicked_at) = (at, Some(at)),
            Gesture::BeginSlide(at) => {
                (self.at, self.clicked_at, self.is_held, self.is_sliding) =
                    (at, Some(at), true, true);
            }
            Gesture::Slide(at) => self.at = at,
            Gesture::EndSlide => self.is_held = false,
            Gesture::Swipe(rows) => self.swiped_rows += rows,
        }
    }

    pub fn take_event(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::MouseMoved(at) => (self.at, self.has_moved) = (at, true),
            InputEvent::MouseDown(MouseButton::Left, at) => {
                (self.at, self.clicked_at, self.is_held) = (at, Some(at), true);
            }
            InputEvent::MouseUp(MouseButton::Left) => self.is_held = false,
            InputEvent::Wheel(notches) => self.wheel = self.wheel.saturating_add(notches),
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
        self.areas.push((target, painter.in_points(area)));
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
        self.areas.iter().find(|(_, area)| area.holds(at)).map(|&(target, _)| target)
    }
}
