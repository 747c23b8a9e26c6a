//! Bots in every seat, for play with no server.

use crate::{Bot, Skill};
use wingmate_sim::{Change, Rules, Seat, TickInput, World};

/// Bots in the first so many seats.
pub struct Team {
    bot: Bot,
    players: usize,
    ship: Option<u8>,
}

impl Team {
    /// Experts, who take the ships on offer in turn.
    pub fn of(players: usize) -> Team {
        Team { bot: Bot::default(), players, ship: None }
    }

    pub fn with_skill(self, skill: Skill) -> Team {
        Team { bot: Bot::with_skill(skill), ..self }
    }

    /// All take this of the ships on offer, counting from 0; with `None`, they take them in turn.
    pub fn in_ship(self, ship: Option<u8>) -> Team {
        Team { ship, ..self }
    }

    /// The next tick's input. The bots join by themselves.
    pub fn input(&mut self, world: &World, rules: &Rules) -> TickInput {
        let changes = Seat::all().take(self.players).filter_map(|seat| match world.player(seat) {
            None => {
                let in_turn = seat.index() % rules.ship_choices.len().max(1);
                Some(Change::joining(seat, self.ship.unwrap_or(in_turn as u8)))
            }
            Some(player) if !player.present => Some(Change::Join(seat)),
            Some(player) => {
                let controls = self.bot.controls(world, rules, seat);
                (controls != player.controls).then_some(Change::Controls(seat, controls))
            }
        });
        changes.collect()
    }
}
