//! How well a bot plays, and the ways in which it falls short.

use crate::point::Point;
use std::fmt;
use std::str::FromStr;
use wingmate_sim::math::{Angle, Random};
use wingmate_sim::{Buttons, Controls, Player, Stick, World};

/// Each mistake lasts for a spell of this many ticks.
const SPELL_TICKS: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Novice,
    /// About a decent human.
    Regular,
    #[default]
    Expert,
}

/// Lengths are in the bot's pixels.
pub struct Flaws {
    /// It sees hazards as they were this long ago, and takes them to have flown straight on.
    pub late_ticks: u32,
    /// It minds no hazard further off than this.
    pub sight: f32,
    /// How far it misjudges where they are, at most.
    blur: f32,
    /// How far its aim strays either way, at most.
    stray_degrees: u32,
    /// Of a hundred spells: those in which it fumbles, and those in which it forgets its bombs.
    fumbles: u32,
    forgets_bombs: u32,
}

impl Skill {
    pub const ALL: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Skill::Novice => "novice",
            Skill::Regular => "regular",
            Skill::Expert => "expert",
        }
    }

    pub(crate) fn flaws(self) -> Option<&'static Flaws> {
        match self {
            Skill::Novice => Some(&Flaws {
                late_ticks: 18,
                sight: 90.0,
                blur: 6.0,
                stray_degrees: 10,
                fumbles: 20,
                forgets_bombs: 75,
            }),
            Skill::Regular => Some(&Flaws {
                late_ticks: 12,
                sight: 200.0,
                blur: 3.0,
                stray_degrees: 4,
                fumbles: 6,
                forgets_bombs: 40,
            }),
            Skill::Expert => None,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = &'static str;
    fn from_str(name: &str) -> Result<Skill, Self::Err> {
        let skill = Skill::ALL.into_iter().find(|skill| skill.name() == name);
        skill.ok_or("write novice, regular or expert")
    }
}

impl Flaws {
    pub fn misjudgement(&self, player: &Player, world: &World) -> Point {
        let mut random = chances(player, world).mixed_with(1);
        let mut error = || (random.below(201) as f32 / 100.0 - 1.0) * self.blur;
        Point { x: error(), y: error() }
    }

    /// What its fingers make of the controls that it meant.
    pub fn spoil(&self, meant: Controls, player: &Player, world: &World) -> Controls {
        let mut random = chances(player, world);
        let [fumbles, forgets_bombs] =
            [self.fumbles, self.forgets_bombs].map(|share| random.below(100) < share);
        let stray = Angle::of_turn(random.below(20 * self.stray_degrees + 1), 3600)
            + -Angle::of_turn(self.stray_degrees, 360);
        // A fumble is to keep the keys as they are, or as often to hold some wrong ones.
        let stick = match fumbles {
            false => meant.stick,
            true if random.below(2) == 0 => player.controls.stick,
            true => Stick::toward(random.below(3) as i32 - 1, random.below(3) as i32 - 1),
        };
        Controls {
            stick: stick.aiming(meant.stick.aim().map(|aim| aim + stray)),
            buttons: meant.buttons.without(Buttons::BOMB.when(fumbles || forgets_bombs)),
        }
    }
}

/// The same all through a spell, and in every run with this seed.
fn chances(player: &Player, world: &World) -> Random {
    let seat = player.seat.index() as u32;
    Random::seeded(world.setup.seed).mixed_with(seat).mixed_with(world.tick.0 / SPELL_TICKS)
}
