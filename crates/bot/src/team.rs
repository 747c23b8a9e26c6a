//! Bots in every seat, for play with no server.

use crate::{Bot, Skill};
use wingmate_sim::{Change, Rules, Seat, TickInput, World};

/// Bots in the first so many seats.
pub struct Team {
    bot: Bot,
    players: usize,
    ships: Vec<u8>,
}

impl Team {
    /// Experts, who take the ships on offer in turn.
    pub fn of(players: usize) -> Team {
        Team { bot: Bot::default(), players, ships: Vec::new() }
    }

    pub fn with_skill(mut self, skill: Skill) -> Team {
        self.bot.skill = skill;
        self
    }

    /// They keep out of the range at which ships link, where they would rather stay within it.
    pub fn apart(mut self) -> Team {
        self.bot.keeps_apart = true;
        self
    }

    /// They take these in turn instead. Each is a place among the ships on offer, from 0.
    pub fn in_ships(self, ships: &[u8]) -> Team {
        Team { ships: ships.into(), ..self }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all().take(self.players)
    }

    /// The next tick's input. The bots join by themselves.
    pub fn input(&mut self, world: &World, rules: &Rules) -> TickInput {
        let changes = self.seats().filter_map(|seat| match world.player(seat) {
            None => {
                let in_turn = (seat.index() % rules.ship_choices.len().max(1)) as u8;
                let chosen = self.ships.iter().cycle().nth(seat.index());
                Some(Change::joining(seat, chosen.copied().unwrap_or(in_turn)))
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
