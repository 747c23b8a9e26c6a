//! Players' ships and shots.

use crate::input::{Buttons, Controls, Seat};
use crate::math::{Fx, Vec2};
use crate::rules::{LookId, Rules};
use crate::time::{Period, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    /// An absent player is out of play, and comes back as they left.
    pub present: bool,
    pub controls: Controls,
    /// The buttons that went down this tick.
    pub pressed: Buttons,
    pub position: Vec2,
    /// The last tick's move.
    pub velocity: Vec2,
    /// At 0 the ship is a wreck.
    pub health: u32,
    pub safe_until: Tick,
    pub bombs: u32,
    pub bomb_ready: Tick,
    /// Time until the next shot.
    pub reload: Period,
    pub score: u64,
    pub kills: u32,
    pub grazes: u32,
    pub hits: u32,
    /// The tick after their last hit, bomb or arrival. A phase that began earlier pays no bonus.
    pub clean_since: Tick,
}

impl Player {
    pub fn is_alive(&self) -> bool {
        self.present && self.health > 0
    }

    pub fn is_down(&self) -> bool {
        self.present && self.health == 0
    }

    pub fn is_safe(&self, now: Tick) -> bool {
        now < self.safe_until
    }

    pub fn is_focused(&self, rules: &Rules) -> bool {
        self.controls.buttons.has(Buttons::FOCUS) && rules.ship.handling.can_focus()
    }

    pub(crate) fn earn(&mut self, points: impl Into<u64>) {
        self.score = self.score.saturating_add(points.into());
    }

    pub(crate) fn protect(&mut self, now: Tick, ticks: u32) {
        self.safe_until = self.safe_until.max(now.plus(ticks));
    }
}

/// Where the living player nearest to `from` is; of equals, the one in the lower seat.
pub(crate) fn nearest_living(players: &[Player], from: Vec2) -> Option<Vec2> {
    let living = players.iter().filter(|player| player.is_alive());
    living.map(|player| player.position).min_by_key(|&at| (at - from).length_squared())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub seat: Seat,
    pub look: LookId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: Fx,
    pub damage: u32,
}
