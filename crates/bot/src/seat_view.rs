//! What one seat's bot is looking at, and the questions that every kind of play asks of it.

use crate::point::Scale;
use wingmate_sim::rules::Weapon;
use wingmate_sim::{Actor, Buttons, Player, Rules, World};

#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub player: &'a Player,
}

impl SeatView<'_> {
    pub fn scale(&self) -> Scale {
        Scale::of_field(self.rules.arena.size)
    }

    pub fn is_target(&self, actor: &Actor) -> bool {
        actor.health > 0 && actor.on_screen && !self.rules.actors[actor.kind].friendly
    }

    /// Its place among those present, from 0, and how many they are.
    pub fn place_in_team(&self) -> (f32, f32) {
        let place = self.world.present().position(|other| other.seat == self.player.seat);
        (place.unwrap_or(0) as f32, self.world.present().count() as f32)
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        self.player.weapon(self.world.items, self.rules).map(|id| &self.rules.weapons[id])
    }

    /// The button, unless it is down already: so it is pressed every other tick.
    pub fn tap(&self, button: Buttons) -> Buttons {
        button.without(self.player.controls.buttons)
    }

    /// The buttons that fire, however this weapon wants them.
    pub fn trigger(&self) -> Buttons {
        match self.weapon() {
            Some(weapon) if weapon.per_press => {
                self.tap(Buttons::FIRE).when(self.player.reload.ticks() == 0)
            }
            _ => Buttons::FIRE,
        }
    }
}
