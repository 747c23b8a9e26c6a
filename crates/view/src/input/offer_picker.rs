//! Answers a prompt with the mouse, by way of the taps that a player would make on the stick.

use super::{Pointer, Targets};
use wingmate_sim::{Buttons, Controls, Seat, Stick};

/// One row of one prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OfferPlace {
    pub chooser: Option<Seat>,
    pub row: u8,
}

#[derive(Default)]
pub struct OfferPicker {
    wanted: Option<OfferPlace>,
    is_clicked: bool,
    /// Everything was let go of in the last tick, so the next press counts.
    has_rested: bool,
}

impl OfferPicker {
    pub fn follow(&mut self, rows: &Targets<OfferPlace>, pointer: &Pointer) {
        if let Some(clicked) = rows.clicked(pointer) {
            (self.wanted, self.is_clicked) = (Some(clicked), true);
        } else if !self.is_clicked {
            self.wanted = rows.hovered(pointer).or(self.wanted);
        }
    }

    /// `None` unless it has somewhere to take the `cursor`.
    pub(super) fn take_controls(&mut self, cursor: Option<OfferPlace>) -> Option<Controls> {
        let way = self.wanted.zip(cursor).filter(|(to, from)| to.chooser == from.chooser);
        let Some(way) = way.map(|(to, from)| i32::from(to.row) - i32::from(from.row)) else {
            *self = OfferPicker::default();
            return None;
        };
        self.has_rested = !self.has_rested;
        if self.has_rested {
            return Some(Controls::default());
        }
        let chooses = way == 0 && std::mem::take(self).is_clicked;
        Some(Controls { stick: Stick::toward(0, way), buttons: Buttons::FIRE.when(chooses) })
    }
}
