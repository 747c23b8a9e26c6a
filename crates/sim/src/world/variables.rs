//! What a pack's variables hold.

use super::ActorId;
use crate::input::{MAX_SEATS, Seat};
use crate::math::Real;
use crate::rules::{Holder, Rules, Variable};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variables {
    party: Vec<Real>,
    /// A row for each seat.
    players: Vec<Real>,
    /// The row of an actor that has none of its own.
    unset: Vec<Real>,
    /// In order, and then a row for each.
    holders: Vec<ActorId>,
    actors: Vec<Real>,
    /// As they were when the banner and the speech appeared.
    pub in_banner: Vec<Real>,
    pub in_speech: Vec<Real>,
}

clone_in_place!(Variables { party, players, unset, holders, actors, in_banner, in_speech });

/// Whose row of variables is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Party,
    Player(Seat),
    Actor(ActorId),
    /// What each actor starts with.
    NewActor,
}

impl Variables {
    /// All zero.
    pub(crate) fn of(rules: &Rules) -> Variables {
        let count =
            |holder| rules.variables.as_slice().iter().filter(|it| it.holder == holder).count();
        Variables {
            party: vec![Real::ZERO; count(Holder::Party)],
            players: vec![Real::ZERO; count(Holder::Player) * MAX_SEATS],
            unset: vec![Real::ZERO; count(Holder::Actor)],
            ..Variables::default()
        }
    }

    /// `row` must be of the variable's kind of holder.
    #[inline]
    pub fn get(&self, variable: &Variable, row: Row) -> Real {
        let row = match row {
            Row::Party => &self.party[..],
            Row::Player(seat) => &self.players[self.of_player(seat)],
            Row::Actor(id) => match self.holders.binary_search(&id) {
                Ok(place) => &self.actors[self.of_actor(place)],
                Err(_) => &self.unset,
            },
            Row::NewActor => &self.unset,
        };
        row.get(variable.slot as usize).copied().unwrap_or_default()
    }

    pub(crate) fn set(&mut self, variable: &Variable, row: Row, value: Real) {
        let row = match row {
            Row::Party => &mut self.party[..],
            Row::Player(seat) => {
                let row = self.of_player(seat);
                &mut self.players[row]
            }
            Row::Actor(id) => {
                let place = self.holders.binary_search(&id).unwrap_or_else(|place| {
                    let at = self.of_actor(place).start;
                    self.holders.insert(place, id);
                    self.actors.splice(at..at, self.unset.iter().copied());
                    place
                });
                let row = self.of_actor(place);
                &mut self.actors[row]
            }
            Row::NewActor => &mut self.unset,
        };
        row.get_mut(variable.slot as usize).into_iter().for_each(|held| *held = value);
    }

    pub(crate) fn retain_actors(&mut self, mut is_kept: impl FnMut(ActorId) -> bool) {
        let mut kept = 0;
        for place in 0..self.holders.len() {
            if is_kept(self.holders[place]) {
                let (from, to) = (self.of_actor(place), self.of_actor(kept).start);
                self.holders[kept] = self.holders[place];
                self.actors.copy_within(from, to);
                kept += 1;
            }
        }
        self.holders.truncate(kept);
        self.actors.truncate(kept * self.unset.len());
    }

    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        let lengths = |it: &Variables| [it.party.len(), it.players.len(), it.unset.len()];
        lengths(self) == lengths(&Variables::of(rules))
            && self.holders.is_sorted_by(|a, b| a < b)
            && self.holders.len().checked_mul(self.unset.len()) == Some(self.actors.len())
    }

    fn of_player(&self, seat: Seat) -> Range<usize> {
        let width = self.players.len() / MAX_SEATS;
        seat.index() * width..(seat.index() + 1) * width
    }

    fn of_actor(&self, place: usize) -> Range<usize> {
        place * self.unset.len()..(place + 1) * self.unset.len()
    }
}
