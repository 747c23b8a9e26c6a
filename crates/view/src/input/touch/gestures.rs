//! One finger on a menu: a tap, a slide sideways, or a swipe up or down.

use crate::input::event::{Touch, TouchPhase};
use glam::Vec2;

/// In points, as is the next. A finger that has moved less than this is still tapping.
const SLOP: f32 = 12.0;
const ROW: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Vec2),
    /// From where the finger came down.
    BeginSlide(Vec2),
    Slide(Vec2),
    EndSlide,
    /// Rows upward.
    Swipe(isize),
}

impl Gesture {
    pub fn is_press(self) -> bool {
        matches!(self, Gesture::Tap(_) | Gesture::BeginSlide(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    None,
    Sideways,
    UpOrDown,
}

#[derive(Default)]
pub struct Gestures {
    /// The first finger down, where it is measured from, and what it has turned out to be doing.
    finger: Option<(i32, Vec2, Motion)>,
}

impl Gestures {
    pub fn take(&mut self, Touch { finger, phase, at }: Touch) -> Option<Gesture> {
        if phase == TouchPhase::Down {
            self.finger.get_or_insert((finger, at, Motion::None));
            return None;
        }
        let (_, from, motion) = self.finger.as_mut().filter(|(first, ..)| *first == finger)?;
        let (moved, was) = (at - *from, *motion);
        if phase != TouchPhase::Moved {
            let tap =
                (phase == TouchPhase::Up && was == Motion::None).then_some(Gesture::Tap(*from));
            self.finger = None;
            return if was == Motion::Sideways { Some(Gesture::EndSlide) } else { tap };
        }
        match was {
            Motion::None if moved.length() < SLOP => None,
            Motion::None if moved.x.abs() > moved.y.abs() => {
                *motion = Motion::Sideways;
                Some(Gesture::BeginSlide(*from))
            }
            Motion::Sideways => Some(Gesture::Slide(at)),
            Motion::None | Motion::UpOrDown => {
                let rows = (-moved.y / ROW).trunc();
                (*motion, from.y) = (Motion::UpOrDown, from.y - rows * ROW);
                Some(Gesture::Swipe(rows as isize))
            }
        }
    }
}
