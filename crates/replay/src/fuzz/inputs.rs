//! Random players: they join, leave, mash buttons, and now and then let a bot fly.

use wingmate_bot::Bot;
use wingmate_sim::math::Random;
use wingmate_sim::{Buttons, Change, Controls, MAX_SEATS, Rules, Seat, Stick, TickInput, World};

pub struct Inputs {
    random: Random,
    bot: Bot,
    is_bot: [bool; MAX_SEATS],
}

impl Inputs {
    pub fn new(mut random: Random) -> Inputs {
        Inputs {
            is_bot: [(); MAX_SEATS].map(|()| random.below(4) == 0),
            random,
            bot: Bot::default(),
        }
    }

    pub fn next(&mut self, world: &World, rules: &Rules) -> TickInput {
        Seat::all().filter_map(|seat| self.change(seat, world, rules)).collect()
    }

    fn change(&mut self, seat: Seat, world: &World, rules: &Rules) -> Option<Change> {
        let is_present = world.player(seat).is_some_and(|player| player.present);
        let is_deserted = world.present().next().is_none();
        if !is_present {
            return self.one_in(if is_deserted { 3 } else { 600 }).then_some(Change::Join(seat));
        }
        if self.one_in(1200) {
            return Some(Change::Leave(seat));
        }
        self.one_in(8).then(|| {
            let controls = if self.is_bot[seat.index()] {
                self.bot.controls(world, rules, seat)
            } else {
                self.noise()
            };
            Change::Controls(seat, controls)
        })
    }

    fn noise(&mut self) -> Controls {
        let [direction, strength, buttons, _] = self.random.next_u32().to_le_bytes();
        // Bombs are kept rare, or no pattern would get far.
        let buttons = Buttons(buttons).without(Buttons::BOMB.when(!self.one_in(40)));
        Controls { stick: Stick::new(direction, strength % 4), buttons }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }
}
