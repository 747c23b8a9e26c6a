//! What a player holds.

use crate::math::{Angle, Fx, Vec2};
use core::ops::BitOr;
use serde::{Deserialize, Serialize};

/// Where a player steers, and for a ship that aims apart from that, where they aim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// One of 32 directions, clockwise from up, in the low bits; above them a strength from 0 to 3.
    pub(super) tilt: u8,
    /// One of [`Stick::AIMS`] directions.
    pub(super) aim: Option<u8>,
}

impl Stick {
    pub const CENTRED: Stick = Stick { tilt: 0, aim: None };
    pub const DIRECTIONS: u8 = 32;
    pub const AIMS: u8 = 128;
    pub const FULL: u8 = 3;

    pub fn new(direction: u8, strength: u8) -> Stick {
        match strength.min(Self::FULL) {
            0 => Stick::CENTRED,
            strength => Stick {
                tilt: strength * Self::DIRECTIONS + direction % Self::DIRECTIONS,
                aim: None,
            },
        }
    }

    /// The same, with the nearest aim that it can hold.
    pub fn aiming(self, aim: Option<Angle>) -> Stick {
        let aim = aim.map(|aim| (aim.0.wrapping_add(1 << 24) >> 25) as u8);
        Stick { tilt: self.tilt & 0x7F, aim }
    }

    pub fn aim(self) -> Option<Angle> {
        self.aim.map(|aim| Angle(u32::from(aim) << 25))
    }

    /// Whether it steers nowhere, wherever it aims.
    pub fn is_centred(self) -> bool {
        self.tilt == 0
    }

    /// As keys give it: only the signs count.
    pub fn toward(x: i32, y: i32) -> Stick {
        const EIGHTHS: [[u8; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
        let eighths = EIGHTHS[(y.signum() + 1) as usize][(x.signum() + 1) as usize];
        Stick::new(eighths * (Self::DIRECTIONS / 8), if (x, y) == (0, 0) { 0 } else { Self::FULL })
    }

    /// At most 1 long.
    #[inline]
    pub fn vector(self) -> Vec2 {
        if self.is_centred() {
            return Vec2::ZERO;
        }
        let strength = (self.tilt / Self::DIRECTIONS).min(Self::FULL);
        let direction =
            Angle::of_turn((self.tilt % Self::DIRECTIONS).into(), Self::DIRECTIONS.into());
        direction.vector(Fx::ONE.fraction(strength.into(), Self::FULL.into()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Buttons = Buttons(0);
    pub const FIRE: Buttons = Buttons(1);
    pub const FOCUS: Buttons = Buttons(2);
    pub const BOMB: Buttons = Buttons(4);

    pub fn has(self, button: Buttons) -> bool {
        self.0 & button.0 != 0
    }

    pub fn without(self, others: Buttons) -> Buttons {
        Buttons(self.0 & !others.0)
    }

    /// These buttons if `held`, and otherwise none.
    pub fn when(self, held: bool) -> Buttons {
        if held { self } else { Buttons::NONE }
    }
}

impl BitOr for Buttons {
    type Output = Buttons;
    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredControls", into = "StoredControls")]
pub struct Controls {
    pub stick: Stick,
    pub buttons: Buttons,
}

/// With no aim, it hashes as it did before there was one.
#[derive(Serialize, Deserialize)]
struct StoredControls {
    stick: u8,
    buttons: Buttons,
    aim: Option<u8>,
}

impl From<Controls> for StoredControls {
    #[inline(always)]
    fn from(Controls { stick, buttons }: Controls) -> StoredControls {
        StoredControls { stick: stick.tilt, buttons, aim: stick.aim }
    }
}

impl From<StoredControls> for Controls {
    fn from(StoredControls { stick, buttons, aim }: StoredControls) -> Controls {
        Controls { stick: Stick { tilt: stick, aim }, buttons }
    }
}

impl Controls {
    /// As much as a [`Change`](super::Change) can store: beside an aim, it has room for four buttons.
    pub(crate) fn as_stored(self) -> Controls {
        let spare = Buttons(0xF0).when(self.stick.aim.is_some());
        Controls { buttons: self.buttons.without(spare), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_give_eight_directions_at_full_strength() {
        assert_eq!(Stick::toward(0, 0).vector(), Vec2::ZERO);
        assert_eq!(Stick::toward(-5, 0).vector(), Vec2::whole(-1, 0));
        assert_eq!(Stick::toward(1, 1).vector(), Vec2::new(Fx(46341), Fx(46341)));
    }
}
