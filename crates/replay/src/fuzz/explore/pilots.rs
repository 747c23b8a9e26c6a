//! Who flies during one try: bots, button mashers, and ships that make for one actor after another.

use crate::fuzz::players::noise;
use wingmate_bot::{Bot, Skill};
use wingmate_sim::math::{Angle, Random};
use wingmate_sim::{
    ActorId, Buttons, Change, Controls, MAX_SEATS, Player, Rules, Seat, Stick, TickInput, World,
};

#[derive(Clone, Copy)]
enum Tactic {
    Bot,
    /// It doesn't fire, so that attacks and waves run their whole course.
    PeacefulBot,
    Hold(Controls),
    Visit(ActorId, Buttons),
}

/// Of a hundred tactics, how many are a bot's, a peaceful bot's, and a visit. The rest are mashing.
type Style = [u32; 3];
const BOTS_ALONE: Style = [100, 0, 0];
const FIDDLING: Style = [0, 0, 50];
const STYLES: [Style; 8] = [
    BOTS_ALONE,
    BOTS_ALONE,
    BOTS_ALONE,
    [70, 10, 10],
    [25, 0, 60],
    [0, 0, 85],
    [0, 100, 0],
    [0, 0, 0],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Bots fly from the first tick.
    Straight,
    /// They keep to what is near.
    Fiddling,
    Any,
}

pub struct Pilots {
    random: Random,
    bot: Bot,
    style: Style,
    /// Each with the ticks that it has left.
    tactics: [(Tactic, u32); MAX_SEATS],
    answers_at_random: bool,
    /// Decides those answers, alike for every seat, so that a vote has a majority.
    answer: u32,
    ships: Vec<u8>,
    forbidden: Buttons,
}

impl Pilots {
    /// There is one for each of `ships`.
    pub fn new(
        mut random: Random,
        skill: Skill,
        ships: &[u8],
        forbidden: Buttons,
        manner: Manner,
    ) -> Pilots {
        let is_first = manner == Manner::Straight;
        let style = match manner {
            Manner::Straight => BOTS_ALONE,
            Manner::Fiddling => FIDDLING,
            Manner::Any => STYLES[random.below(STYLES.len() as u32) as usize],
        };
        // From one state a bot would always fly alike, so each try begins with a nudge.
        let nudge = |_| (Tactic::Hold(noise(&mut random)), random.below(24) * u32::from(!is_first));
        let tactics = std::array::from_fn(nudge);
        let [answers_at_random, is_curious] = [(); 2].map(|()| !is_first && random.below(3) > 0);
        let answer = random.next_u32();
        Pilots {
            random,
            bot: Bot::with_skill(skill).curious(is_curious),
            style,
            tactics,
            answers_at_random,
            answer,
            ships: ships.into(),
            forbidden,
        }
    }

    /// How many ticks the try may go on with nothing new. A bot may be on a long errand.
    pub fn patience(&mut self) -> u32 {
        let longest = match self.style {
            FIDDLING => 8,
            BOTS_ALONE | [_, 100, _] => 12,
            _ => 10,
        };
        1 << (8 + self.random.below(longest - 7))
    }

    pub fn input(&mut self, world: &World, rules: &Rules) -> TickInput {
        let changes = Seat::all().take(self.ships.len()).filter_map(|seat| {
            let Some(player) = world.player(seat) else {
                return Some(Change::joining(seat, self.ships[seat.index()]));
            };
            let controls = self.controls(player, world, rules);
            let controls =
                Controls { buttons: controls.buttons.without(self.forbidden), ..controls };
            (controls != player.controls).then_some(Change::Controls(seat, controls))
        });
        changes.collect()
    }

    fn controls(&mut self, player: &Player, world: &World, rules: &Rules) -> Controls {
        let (seat, is_asked) = (player.seat, !world.choices().is_empty());
        let tap = Buttons::FIRE.when(!player.controls.buttons.has(Buttons::FIRE));
        let asked = world.choices().iter().find_map(|choice| Some((choice, choice.ballot(seat)?)));
        if let Some((choice, ballot)) = asked.filter(|_| self.answers_at_random) {
            let draw = Random::seeded(self.answer.into()).mixed_with(choice.began.0).next_u32();
            let wanted = (0..choice.offers.len()).filter(|&place| choice.offers[place].is_enabled);
            let is_there = wanted.clone().nth(draw as usize % wanted.count().max(1))
                == Some(ballot.cursor.into());
            // The cursor moves when the stick does, so it has to be let go in between.
            let way = i32::from(!is_there && player.controls.stick.is_centred());
            return Controls { stick: Stick::toward(0, way), buttons: tap.when(is_there) };
        } else if is_asked {
            return self.bot.controls(world, rules, seat);
        } else if world.cutscene.is_some() {
            return Controls { stick: Stick::CENTRED, buttons: tap };
        }
        if self.tactics[seat.index()].1 == 0 {
            self.tactics[seat.index()] = self.next_tactic(player, world, rules);
        }
        let (tactic, ticks_left) = &mut self.tactics[seat.index()];
        *ticks_left -= 1;
        match *tactic {
            Tactic::Bot => self.bot.controls(world, rules, seat),
            Tactic::PeacefulBot => {
                Controls { buttons: Buttons::NONE, ..self.bot.controls(world, rules, seat) }
            }
            Tactic::Hold(controls) => controls,
            Tactic::Visit(id, buttons) => {
                let actor = world.actors.iter().find(|actor| actor.id == id);
                let way =
                    actor.map(|actor| world.field(rules).offset(player.position, actor.position));
                let is_there = way.is_none_or(|way| way.length() < player.ship(rules).half_size);
                *ticks_left = if is_there { (*ticks_left).min(4) } else { *ticks_left };
                let stick = way.map_or(Stick::CENTRED, |way| stick_along(Angle::of(way)));
                Controls { stick, buttons: tap.when(buttons.has(Buttons::FIRE)) }
            }
        }
    }

    fn next_tactic(&mut self, player: &Player, world: &World, rules: &Rules) -> (Tactic, u32) {
        let ([bots, peaceful, visits], roll) = (self.style, self.random.below(100));
        // Mostly one that is near, since it goes straight there whatever is in the way.
        let mut actors: Vec<_> = world.actors.iter().collect();
        actors.sort_by_key(|actor| {
            world.field(rules).offset(player.position, actor.position).length()
        });
        let doublings = if self.style == FIDDLING { 0 } else { actors.len().max(1).ilog2() };
        let nearest = 2 << self.random.below(doublings + 1);
        let actor = actors.get(self.random.below(nearest.min(actors.len() as u32).max(1)) as usize);
        match actor {
            _ if roll < bots => (Tactic::Bot, 120),
            _ if roll < bots + peaceful => (Tactic::PeacefulBot, 120),
            Some(actor) if roll < bots + peaceful + visits => {
                (Tactic::Visit(actor.id, noise(&mut self.random).buttons), 300)
            }
            _ => (Tactic::Hold(noise(&mut self.random)), 1 << self.random.below(7)),
        }
    }
}

fn stick_along(angle: Angle) -> Stick {
    const SHIFT: u32 = 32 - Stick::DIRECTIONS.ilog2();
    Stick::new((angle.0.wrapping_add(1 << (SHIFT - 1)) >> SHIFT) as u8, Stick::FULL)
}
