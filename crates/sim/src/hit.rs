//! A hit on a ship, and what dealt it. Screens and the server compare these; none is state.

use crate::codec;
use crate::input::{Impact, MAX_SEATS, Seat, Seats};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub seat: Seat,
    /// `None` if the hazard was only on the player's screen.
    pub hazard: Option<HazardId>,
    pub impact: Impact,
}

/// Tells a bullet or an actor from the others near it, in any world that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HazardId([u8; 2]);

impl HazardId {
    #[cold]
    pub(crate) fn of(marks: &impl Serialize) -> HazardId {
        HazardId((codec::digest(marks) as u16).to_le_bytes())
    }
}

/// Overrides which ships are hit in one tick. The default overrides nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitOverrides {
    /// Hazards pass these ships by, apart from those in `forced`.
    pub spared: Seats,
    /// By seat. Each lands: by its own hazard if that is there, and otherwise without it.
    pub forced: [Option<Hit>; MAX_SEATS],
}

impl HitOverrides {
    /// For a tick that has been shown, and is run again: it has these hits, and no others.
    pub fn only(hits: impl IntoIterator<Item = Hit>) -> HitOverrides {
        let mut forced = [None; MAX_SEATS];
        hits.into_iter().for_each(|hit| _ = forced[hit.seat.index()].get_or_insert(hit));
        HitOverrides { spared: Seat::all().collect(), forced }
    }

    /// For a new tick on the screen of the `own` seats. A guess at a teammate's controls mustn't
    /// show them dying, nor hide a bullet by letting them take it.
    pub fn sparing_all_but(own: &[Seat]) -> HitOverrides {
        let spared = Seat::all().filter(|seat| !own.contains(seat)).collect();
        HitOverrides { spared, ..HitOverrides::default() }
    }

    /// Whether a hazard that has reached this seat's ship hits it.
    pub(crate) fn admit(&mut self, seat: Seat, hazard: HazardId) -> bool {
        !self.spared.has(seat)
            || self.forced[seat.index()].take_if(|hit| hit.hazard == Some(hazard)).is_some()
    }
}
