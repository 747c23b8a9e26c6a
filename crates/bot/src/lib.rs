//! A player that reads a [`World`] and returns one seat's controls. It fills empty seats, plays
//! behind the title screen, tries out packs, and drives tests and load.
//!
//! It knows no game by name: it goes by how the ship handles, and by the parts that actors are
//! made of. [`Bot`] plays a seat, and [`Team`] makes a whole tick's input.

mod danger;
mod explorer;
mod goal;
mod point;
mod seat_view;
mod strafe;
mod team;
mod thrust;

pub use team::Team;

use danger::Hazards;
use explorer::Explorer;
use seat_view::SeatView;
use wingmate_sim::rules::Handling;
use wingmate_sim::{Buttons, Controls, Rules, Seat, TICKS_PER_SECOND, World};

/// It leaves a speech up for this long, so that anyone watching can read it.
const READING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

/// Reuse one from tick to tick. All that it remembers is what it has tried on a map.
#[derive(Default)]
pub struct Bot {
    hazards: Hazards,
    explorer: Explorer,
}

impl Bot {
    pub fn controls(&mut self, world: &World, rules: &Rules, seat: Seat) -> Controls {
        let Some(player) = world.player(seat) else { return Controls::default() };
        let view = SeatView { world, rules, player };
        if let Some(scene) = world.cutscene {
            let has_read = scene.speech.is_some() && world.tick.since(scene.began) >= READING_TICKS;
            return Controls {
                buttons: view.tap(Buttons::FIRE).when(has_read && !scene.pressed.has(seat)),
                ..Controls::default()
            };
        }
        if !player.is_alive() {
            return Controls::default();
        }
        match rules.ship.handling {
            Handling::Thrust { turn, acceleration, .. } => {
                thrust::fly(view, &mut self.hazards, turn, acceleration)
            }
            _ if world.map.is_some() => self.explorer.play(view, &mut self.hazards),
            _ => strafe::fly(view, &mut self.hazards),
        }
    }
}
