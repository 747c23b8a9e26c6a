//! Players' ships.

use super::{Loadout, Stance, World};
use crate::input::{Buttons, Controls, MAX_SEATS, Seat};
use crate::math::{Fx, Random, Shape, Vec2};
use crate::rules::{Handling, Id, Powers, Rules, Ship, Sidearms, Weapon};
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
    /// A sliding or thrusting ship's velocity; for others, what is left of a recoil.
    pub momentum: Vec2,
    pub stance: Stance,
    /// Where enemies take the ship to be: online, that is where it was a moment ago, which every
    /// screen knows. `None` if it wasn't in play then.
    pub seen: Option<Vec2>,
    /// Trails the ship. Sidearms keep their places round it.
    #[serde(rename = "wake")]
    pub sidearm_anchor: Vec2,
    pub powers: Powers,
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
    /// When they last touched their controls. The field leaves the idle behind.
    pub(crate) active_at: Tick,
    /// They have just been put here, or have come back into play, so what they touch is not set off.
    pub(crate) was_placed: bool,
    pub(crate) random: Random,
    /// `None` until their seat is first held, or they first return.
    pub absence: Option<Absence>,
    /// Only in a world that has [`Extras`](crate::Extras).
    pub loadout: Option<Loadout>,
}

/// What keeps dropping out from either losing a run or helping one.
///
/// A ship that returns is *shielded* for a moment, to find its way: nothing hurts it, but it can't
/// fire, bomb, collect or rescue. One that returns again soon afterwards is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// They are cut off, and expected back.
    pub is_held: bool,
    pub shielded_until: Tick,
    /// A return before this gets no shield.
    pub shield_ready: Tick,
}

impl Player {
    /// Its numbers are as written. The next three give those that formulas can change.
    #[inline]
    pub fn ship<'r>(&self, rules: &'r Rules) -> &'r Ship {
        self.loadout.as_ref().map_or(&rules.ship, |loadout| &rules.ships[loadout.ship])
    }

    #[inline]
    pub fn handling(&self, rules: &Rules) -> Handling {
        *self.loadout.as_ref().map_or(&rules.ship.handling, |loadout| &loadout.handling)
    }

    pub fn full_health(&self, rules: &Rules) -> u32 {
        self.loadout.map_or(rules.ship.health, |loadout| loadout.full_health)
    }

    /// How near this ship must come to revive a wreck.
    pub fn revive_reach(&self, rules: &Rules) -> Fx {
        self.loadout.map_or(rules.ship.revive_reach, |loadout| loadout.revive_reach)
    }

    pub fn spare_lives(&self) -> u32 {
        self.loadout.as_ref().map_or(0, |loadout| loadout.spare_lives)
    }

    /// It is whole, or comes back by itself.
    pub fn can_fly(&self) -> bool {
        self.health > 0 || self.spare_lives() > 0
    }

    pub fn is_held(&self) -> bool {
        self.absence.is_some_and(|absence| absence.is_held)
    }

    /// In play, or expected back.
    pub fn is_on_team(&self) -> bool {
        self.present || self.is_held()
    }

    pub fn is_shielded(&self, now: Tick) -> bool {
        self.absence.is_some_and(|absence| now < absence.shielded_until)
    }

    pub fn is_alive(&self) -> bool {
        self.present && self.health > 0
    }

    pub fn is_down(&self) -> bool {
        self.present && self.health == 0
    }

    pub fn is_safe(&self, now: Tick) -> bool {
        now < self.safe_until
    }

    pub(crate) fn is_exposed(&self, now: Tick) -> bool {
        self.is_alive() && !self.is_safe(now)
    }

    pub fn is_focused(&self, rules: &Rules) -> bool {
        self.controls.buttons.has(Buttons::FOCUS) && self.handling(rules).can_focus()
    }

    /// Each of their sidearms, and where it is. `items` are the party's powers.
    pub fn sidearms<'r>(
        &self,
        items: Powers,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (&'r Sidearms, Vec2)> + use<'r> {
        let (sidearm_anchor, facing) = (self.sidearm_anchor, self.stance.facing);
        let sets =
            (self.powers | items).iter(rules).filter_map(|(_, power)| power.sidearms.as_ref());
        sets.flat_map(move |set| {
            set.offsets.iter().map(move |&offset| (set, sidearm_anchor + facing.turn(offset)))
        })
    }

    /// The weapon that they would fire now.
    pub fn weapon(&self, items: Powers, rules: &Rules) -> Option<Id<Weapon>> {
        let powered = (self.powers | items).iter(rules).find_map(|(_, power)| power.weapon);
        let ship = self.ship(rules);
        powered.or(ship.focus_weapon.filter(|_| self.is_focused(rules))).or(ship.weapon)
    }

    /// The index of the actor that the action button would talk to or work.
    pub fn would_use(&self, world: &World, rules: &Rules) -> Option<usize> {
        let (field, reach) = (world.field(rules), self.ship(rules).half_size);
        let hand = self.position + self.stance.facing.vector(reach);
        let in_reach = world.actors.iter().enumerate().filter_map(|(index, actor)| {
            let kind = Some(&rules.actors[actor.kind])
                .filter(|kind| kind.is_usable() && !actor.is_gone() && actor.is_for(self.seat))?;
            let offset = field.offset(hand, actor.position);
            kind.shape.meets(Shape::circle(reach), offset).then(|| (offset.length_squared(), index))
        });
        in_reach.min().map(|(_, index)| index)
    }

    /// Sets them down somewhere else, at rest.
    pub(crate) fn put(&mut self, at: Vec2) {
        (self.position, self.sidearm_anchor, self.was_placed) = (at, at, true);
        (self.velocity, self.momentum, self.stance.glide) = (Vec2::ZERO, Vec2::ZERO, None);
    }

    /// Returns what the points come to, with the ship's multiplier.
    pub(crate) fn earn(&mut self, points: impl Into<u64>) -> u32 {
        let mut points = points.into();
        if let Some(loadout) = &self.loadout {
            points = points
                .saturating_mul(loadout.multiplier.0.unsigned_abs().into())
                .saturating_add(1 << 15)
                >> 16;
        }
        self.score = self.score.saturating_add(points);
        points.try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn protect(&mut self, now: Tick, ticks: u32) {
        self.safe_until = self.safe_until.max(now.plus(ticks));
    }
}

/// Knowing how few they are keeps the compiler from preparing, in every phase, for a long loop.
#[inline(always)]
pub(crate) fn for_each_player(players: &mut [Player], mut act: impl FnMut(&mut Player)) {
    for place in 0..MAX_SEATS {
        let Some(player) = players.get_mut(place) else { return };
        act(player);
    }
}

/// Where an enemy at `from` sees the nearest living player; of equals, the one in the lower seat.
pub(crate) fn nearest_living(players: &[Player], from: Vec2) -> Option<Vec2> {
    players.iter().filter_map(|player| player.seen).min_by_key(|&at| (at - from).length_squared())
}
