//! Who flies a simulated client's ship.

use std::collections::VecDeque;
use wingmate_bot::Bot;
use wingmate_sim::math::{Angle, Random};
use wingmate_sim::{Buttons, Controls, Rules, Seat, Stick, World};

/// A quarter of a second.
const REACTION_TICKS: usize = 15;
/// Fingers change keys no faster than this.
const TICKS_A_KEY: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pilot {
    /// The bot, which knows where its own ship is, but sees all else a reaction time late, and
    /// which fumbles at the keys for about a third of the time.
    Human,
    /// Changes keys at random, six times a second on average.
    Keys,
    /// Sweeps a stick about, and so changes on most ticks.
    Stick,
    /// As `Keys`, while it sweeps its aim about with the mouse, and so changes on most ticks.
    Mouse,
    Holding(Controls),
}

pub(crate) struct PilotState {
    pub pilot: Pilot,
    bot: Bot,
    seen: VecDeque<World>,
    held: Controls,
    is_fumbling: bool,
    /// In 256ths of a turn.
    sweep: (u8, i8),
    random: Random,
}

impl PilotState {
    pub fn new(pilot: Pilot, random: Random) -> PilotState {
        PilotState {
            pilot,
            bot: Bot::default(),
            seen: VecDeque::new(),
            held: Controls::default(),
            is_fumbling: false,
            sweep: (0, 0),
            random,
        }
    }

    fn change_keys(&mut self) {
        let before = self.held;
        while self.held == before {
            let [x, y, fire] = [3, 3, 4].map(|ways| self.random.below(ways) as i32);
            self.held = Controls {
                stick: Stick::toward(x - 1, y - 1),
                buttons: Buttons::FIRE.when(fire > 0),
            };
        }
    }

    fn sweep_on(&mut self) {
        if self.random.below(15) == 0 {
            self.sweep.1 = self.random.below(17) as i8 - 8;
        }
        self.sweep.0 = self.sweep.0.wrapping_add_signed(self.sweep.1);
    }

    pub fn controls(&mut self, seat: Seat, world: &World, rules: &Rules) -> Controls {
        match self.pilot {
            Pilot::Holding(controls) => self.held = controls,
            Pilot::Human if !(world.tick.0 + seat.index() as u32).is_multiple_of(TICKS_A_KEY) => {}
            Pilot::Human => {
                self.is_fumbling ^= self.random.below(if self.is_fumbling { 12 } else { 24 }) == 0;
                self.seen.push_back(world.clone());
                let is_old = self.seen.len() > REACTION_TICKS / TICKS_A_KEY as usize;
                let stale = is_old.then(|| self.seen.pop_front()).flatten();
                let mut stale = stale
                    .filter(|stale| stale.map == world.map && stale.tick < world.tick)
                    .unwrap_or_else(|| world.clone());
                stale.players.clone_from(&world.players);
                match self.is_fumbling && world.cutscene.is_none() {
                    true if self.random.below(2) == 0 => self.change_keys(),
                    true => {}
                    false => self.held = self.bot.controls(&stale, rules, seat),
                }
            }
            Pilot::Keys if self.random.below(10) > 0 => {}
            Pilot::Keys => self.change_keys(),
            Pilot::Mouse => {
                if self.random.below(10) == 0 {
                    self.change_keys();
                }
                self.sweep_on();
                self.held.stick =
                    self.held.stick.aiming(Some(Angle(u32::from(self.sweep.0) << 24)));
            }
            Pilot::Stick => {
                self.sweep_on();
                self.held = Controls {
                    stick: Stick::new(self.sweep.0 / 8, 1 + self.sweep.1.unsigned_abs() / 3),
                    buttons: Buttons::FIRE,
                };
            }
        }
        self.held
    }
}
