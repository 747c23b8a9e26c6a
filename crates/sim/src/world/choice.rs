//! A prompt that is waiting for its answer.

use crate::input::Seat;
use crate::math::Real;
use crate::rules::{Id, MAX_OFFERS, Prompt, Rules};
use crate::time::Tick;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Presses this early were meant for the fight that the prompt has broken into.
const DEAF_TICKS: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub prompt: Id<Prompt>,
    /// With none, the party votes.
    pub chooser: Option<Seat>,
    /// Of the prompt's text.
    pub values: Vec<Real>,
    /// At least one of them can be chosen.
    pub offers: Vec<Offer>,
    /// One for each who has a say, in seat order.
    pub ballots: Vec<Ballot>,
    pub began: Tick,
    pub deadline: Option<Tick>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// A place in the prompt's options.
    pub option: u8,
    pub is_enabled: bool,
    /// Of its text, and then of what is said about it.
    pub values: Vec<Real>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    pub seat: Seat,
    /// A place in the offers.
    pub cursor: u8,
    pub is_cast: bool,
    /// The way that their stick last pointed: -1 for up or left, and 1 for down or right.
    pub tilt: i8,
}

impl Choice {
    pub fn takes_presses(&self, now: Tick) -> bool {
        now.since(self.began) >= DEAF_TICKS
    }

    pub fn ballot(&self, seat: Seat) -> Option<&Ballot> {
        self.ballots.iter().find(|ballot| ballot.seat == seat)
    }

    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        let options = rules.prompts.get(self.prompt).map_or(0, |prompt| prompt.options.len());
        (1..=MAX_OFFERS).contains(&self.offers.len())
            && self.offers.iter().all(|offer| usize::from(offer.option) < options)
            && self.ballots.iter().all(|ballot| usize::from(ballot.cursor) < self.offers.len())
    }
}
