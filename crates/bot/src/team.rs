//! Bots in every seat, for play with no server.

use crate::Bot;
use wingmate_sim::{Change, Rules, Seat, TickInput, World};

/// Bots in the first so many seats.
pub struct Team {
    bot: Bot,
    players: usize,
}

impl Team {
    pub fn of(players: usize) -> Team {
        Team { bot: Bot::default(), players }
    }

    /// The next tick's input. The bots join by themselves.
    pub fn input(&mut self, world: &World, rules: &Rules) -> TickInput {
        let changes = Seat::all().take(self.players).filter_map(|seat| {
            let Some(player) = world.player(seat).filter(|player| player.present) else {
                return Some(Change::Join(seat));
            };
            let controls = self.bot.controls(world, rules, seat);
            (controls != player.controls).then_some(Change::Controls(seat, controls))
        });
        changes.collect()
    }
}
