//! A player that reads a [`World`] and returns one seat's controls. It knows no game by name.
//!
//! Each tick it tries a few dozen short flight plans against every hazard nearby, and follows the
//! one that best trades safety against getting where it wants to be.

mod dodge;
mod goal;
mod point;
mod team;

pub use team::Team;

use dodge::Hazards;
use wingmate_sim::{Buttons, Controls, Rules, Seat, World};

/// Reuse one from tick to tick: it holds working memory, but remembers nothing.
#[derive(Default)]
pub struct Bot {
    hazards: Hazards,
}

impl Bot {
    pub fn controls(&mut self, world: &World, rules: &Rules, seat: Seat) -> Controls {
        let Some(player) = world.player(seat).filter(|player| player.is_alive()) else {
            return Controls::default();
        };
        self.hazards.gather(world, rules, player);
        let choice = self.hazards.best_move(rules, player, goal::choose(world, rules, player));
        let bombs = choice.doomed && !player.controls.buttons.has(Buttons::BOMB);
        let buttons = choice.controls.buttons | Buttons::FIRE | Buttons::BOMB.when(bombs);
        Controls { buttons, ..choice.controls }
    }
}
