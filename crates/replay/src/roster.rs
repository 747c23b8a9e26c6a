//! Who has flown in a run.

use crate::chunk::Pilot;
use wingmate_sim::{Seat, Seats, printable};

/// More are left out, so that memory doesn't grow with a replay's length.
const MAX_NAMES: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Roster {
    names: Vec<(Seat, String)>,
    named: Seats,
    flown_by_bot: Seats,
}

impl Roster {
    pub fn add(&mut self, pilot: &Pilot) {
        if !pilot.name.trim().is_empty() {
            self.named.add(pilot.seat);
        }
        if pilot.bot {
            self.flown_by_bot.add(pilot.seat);
        }
        let entry = (pilot.seat, printable(&pilot.name));
        if self.names.len() < MAX_NAMES && !self.names.contains(&entry) {
            self.names.push(entry);
        }
    }

    /// In order of arrival.
    pub fn names(&self) -> Vec<String> {
        self.names.iter().map(|(_, name)| name.clone()).collect()
    }

    pub fn has_named(&self, seat: Seat) -> bool {
        self.named.has(seat)
    }

    /// How many seats a bot has flown, however briefly.
    pub fn bots(&self) -> usize {
        Seat::all().filter(|&seat| self.flown_by_bot.has(seat)).count()
    }
}
