//! Upright boxes, for ruling out most meetings at a glance.

use crate::math::Vec2;
use crate::rules::Field;

/// In 64 bits, as something large at the far edge of a map reaches past what 16.16 can hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    low: [i64; 2],
    high: [i64; 2],
}

#[inline(always)]
fn widened(pair: Vec2) -> [i64; 2] {
    [pair.x.0.into(), pair.y.0.into()]
}

impl Bounds {
    #[inline(always)]
    pub fn around(at: Vec2, extent: Vec2) -> Bounds {
        Bounds { low: widened(at), high: widened(at) }.grown(extent)
    }

    #[inline(always)]
    pub fn grown(self, extent: Vec2) -> Bounds {
        let (Bounds { low, high }, [across, down]) = (self, widened(extent));
        Bounds { low: [low[0] - across, low[1] - down], high: [high[0] + across, high[1] + down] }
    }

    /// On a torus no box rules anything out.
    #[inline(always)]
    pub fn on(self, field: &Field) -> Bounds {
        const FAR: i64 = 1 << 40;
        if field.wraps { Bounds { low: [-FAR; 2], high: [FAR; 2] } } else { self }
    }

    #[inline(always)]
    pub fn joined(self, other: Bounds) -> Bounds {
        Bounds {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// Down is tried first, since in most games that parts more.
    #[inline(always)]
    pub fn holds(&self, at: Vec2) -> bool {
        let [x, y] = widened(at);
        y <= self.high[1] && y >= self.low[1] && x >= self.low[0] && x <= self.high[0]
    }
}
