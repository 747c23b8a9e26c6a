//! Random players: bots and button mashers, who join in any ship, drop out, return and change places.

use wingmate_bot::Bot;
use wingmate_sim::math::{Angle, Random};
use wingmate_sim::{
    Buttons, Change, Controls, MAX_LATENCY, MAX_SEATS, Rules, Seat, Stick, TICKS_PER_SECOND,
    TickInput, World,
};

const USUAL_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// One case in so many is long and has only bots, to reach what no start is near.
const CASES_PER_EXPEDITION: u32 = 16;
const EXPEDITION_TICKS: u32 = 180 * TICKS_PER_SECOND;
/// A world that has ended still takes inputs.
const TICKS_PAST_THE_END: u32 = 5;

pub struct Players {
    random: Random,
    bot: Bot,
    is_bot: [bool; MAX_SEATS],
    is_expedition: bool,
    ticks_left: u32,
}

impl Players {
    pub fn new(seed: u64) -> Players {
        let mut random = Random::seeded(!seed).fork();
        let is_expedition = random.below(CASES_PER_EXPEDITION) == 0;
        Players {
            is_bot: [(); MAX_SEATS].map(|()| is_expedition || random.below(3) == 0),
            ticks_left: if is_expedition { EXPEDITION_TICKS } else { USUAL_TICKS },
            is_expedition,
            random,
            bot: Bot::default(),
        }
    }

    /// `None` once the case is over.
    pub fn input(&mut self, world: &World, rules: &Rules) -> Option<TickInput> {
        if world.ending.is_some() {
            self.ticks_left = self.ticks_left.min(TICKS_PAST_THE_END);
        }
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        let mut input: TickInput =
            Seat::all().filter_map(|seat| self.change(seat, world, rules)).collect();
        if self.one_in(500) {
            input.push(Change::Latency(self.random.below(u32::from(MAX_LATENCY) + 1) as u8));
        }
        if let Some(change) = self.one_in(20).then(|| self.any_change()).flatten() {
            input.push(change);
        }
        Some(input)
    }

    fn change(&mut self, seat: Seat, world: &World, rules: &Rules) -> Option<Change> {
        let Some(player) = world.player(seat).filter(|player| player.present) else {
            let is_still = world.present().next().is_none() || world.awaits_return();
            return self.one_in(if is_still { 3 } else { 600 }).then(|| match world.player(seat) {
                Some(_) => Change::Return(seat),
                None => Change::joining(seat, self.any_ship(rules)),
            });
        };
        if self.one_in(1500) {
            self.is_bot[seat.index()] ^= !self.is_expedition;
            return Some(if self.one_in(3) { Change::Leave(seat) } else { Change::Hold(seat) });
        }
        // A bot's thought costs many ticks' time, so most have a person's slow reactions.
        // At a prompt even bots mash, and quickly, so that every option is tried and play goes on.
        let is_asked = world.choices().iter().any(|choice| choice.ballot(seat).is_some());
        let controls = match self.one_in(if self.is_expedition || is_asked { 3 } else { 8 }) {
            true if self.is_bot[seat.index()] && !is_asked => self.bot.controls(world, rules, seat),
            true => noise(&mut self.random),
            false => player.controls,
        };
        (controls != player.controls).then_some(Change::Controls(seat, controls))
    }

    fn any_ship(&mut self, rules: &Rules) -> u8 {
        match rules.ship_choices.len() {
            0 => 0,
            count => self.random.below(count as u32) as u8,
        }
    }

    /// Anything that a replay can hold, whether or not it makes sense now. It is made from bytes,
    /// so a new kind of change is fuzzed as soon as it can be read.
    fn any_change(&mut self) -> Option<Change> {
        let [kind, seat, first, second, ..] = self.random.next_u64().to_le_bytes();
        let [first, second] = [first, second].map(|byte| match self.random.below(3) {
            0 => 0,
            1 => byte % 16,
            _ => byte,
        });
        Change::try_from([(kind % 16) << 4 | (seat % MAX_SEATS as u8), first, second]).ok()
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }
}

pub(super) fn noise(random: &mut Random) -> Controls {
    let [direction, strength, buttons, aim] = random.next_u32().to_le_bytes();
    // Bombs are kept rare, or no pattern would get far.
    let buttons = Buttons(buttons).without(Buttons::BOMB.when(random.below(40) != 0));
    let aim = (aim % 2 == 0).then_some(Angle(u32::from(aim) << 24));
    Controls { stick: Stick::new(direction, strength % 4).aiming(aim), buttons }
}
