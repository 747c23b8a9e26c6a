//! The parts that actors are made of.

use super::{
    Assignment, Between, Command, Condition, Edges, Expr, Flag, Formulas, Id, Label, LookId, Op,
    Path, Reward, Weapon,
};
use crate::math::{Angle, Fx, Real, Shape, Vec2};
use alloc::string::String;
use alloc::vec::Vec;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActorKind {
    pub name: String,
    /// What scripts call it. An actor that has one is a kind of its own.
    pub label: Option<Id<Label>>,
    /// `None` is unseen.
    pub look: Option<LookId>,
    pub shape: Shape,
    pub facing: Angle,
    /// `None` can't be hurt, except during a boss phase, which brings its own health.
    pub health: Option<u32>,
    pub points: u32,
    pub touch_damage: u32,
    /// It neither hurts nor is hurt, and goes on moving during a cutscene.
    pub friendly: bool,
    /// A wave is clear without it.
    pub optional: bool,
    pub body: Body,
    pub path: Option<Id<Path>>,
    /// Multiplies its path's speed. It is worked out at birth.
    pub pace: Option<Expr>,
    pub guns: Vec<Id<Gun>>,
    pub script: Option<Id<Command>>,
    pub reactions: Reactions,
    pub dies_with_master: bool,
    /// For the player who touches it.
    pub pickup: Option<Reward>,
    pub juggle: Option<Juggle>,
    pub switch: Switch,
    /// It is a door, and goes once this holds.
    pub opens: Option<Condition>,
    /// It goes when a touch sets off its script.
    pub once: bool,
    /// Set once it has been used up, so that its map leaves it out from then on.
    pub memory: Option<Id<Flag>>,
    /// The named kind that this is, or that a spawn or a map has varied.
    pub family: Id<ActorKind>,
    /// It is friendly, but enemies' bullets, lasers and touches hurt it.
    pub is_ally: bool,
    /// A ship can be linked to it.
    pub is_wingmate: bool,
    /// What it aims at and seeks.
    pub target: Target,
    /// It fires this at the nearest enemy, as a ship would.
    pub weapon: Option<Id<Weapon>>,
    /// It keeps the place beside its master that it was spawned at.
    pub is_attached: bool,
    /// Nothing hurts its master while it lives.
    pub shields_master: bool,
    pub belongs_to: BelongsTo,
    /// A pickup that a ship's magnet leaves alone.
    pub ignores_magnets: bool,
    /// Made at its birth. Their values are worked out by whatever spawns it.
    pub variables: Vec<Assignment>,
    pub formulas: Formulas<ActorKind>,
}

/// With none such in play, it is the nearest player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// The one that it belongs to, or else the nearest.
    #[default]
    Players,
    Allies,
    /// The nearest of players and allies.
    Anyone,
    Enemies,
    /// An actor, or else a marker.
    Named(Id<Label>),
}

/// Only its own player can touch an actor, and its shots score for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BelongsTo {
    #[default]
    Nobody,
    /// The player of the script that spawns it.
    Player,
    /// One is spawned for each who is present.
    Each,
}

/// Which parts any of a game's actors has. A tick skips the phases that serve the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct PartsInUse {
    pub solid_to_actors: bool,
    pub bounces: bool,
    pub switches_or_doors: bool,
    pub dies_with_master: bool,
    pub allies: bool,
    pub wingmates: bool,
    /// Some have a target of their own, a weapon, or a shield.
    pub relations: bool,
}

impl PartsInUse {
    pub fn of(kinds: &[ActorKind]) -> PartsInUse {
        let any = |has: fn(&ActorKind) -> bool| kinds.iter().any(has);
        PartsInUse {
            solid_to_actors: any(|kind| kind.body.solid_to_actors),
            bounces: any(|kind| kind.body.bounces),
            switches_or_doors: any(|kind| kind.switch.flag.is_some() || kind.opens.is_some()),
            dies_with_master: any(|kind| kind.dies_with_master),
            allies: any(|kind| kind.is_ally),
            wingmates: any(|kind| kind.is_wingmate),
            relations: any(|kind| {
                kind.target != Target::Players
                    || kind.weapon.is_some()
                    || kind.shields_master
                    || kind.belongs_to != BelongsTo::Nobody
            }),
        }
    }
}

/// How an actor takes shoves, and what stops it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// The share of its momentum that is left after a tick.
    pub friction: Fx,
    /// Multiplies a knock-back.
    pub lightness: Fx,
    pub edges: Edges,
    /// Having been on screen, it is dropped this far past where it went out of sight.
    pub roam: Fx,
    /// Off other actors that bounce.
    pub bounces: bool,
    pub solid_to_map: bool,
    pub solid_to_actors: bool,
}

/// Scripts that things set off. They run on after their actor has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reactions {
    pub hit: Option<Id<Command>>,
    pub killed: Option<Id<Command>>,
    /// Killed with no other enemy left or still to come.
    pub last_killed: Option<Id<Command>>,
    /// When a player comes to it, not while one stays.
    pub touched: Option<Id<Command>>,
    /// By the action button.
    pub used: Option<Id<Command>>,
}

/// A shot knocks it upward instead of hurting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Juggle {
    pub speed: Fx,
    /// Shots pass through it while it is this near a living player.
    pub spared_within: Fx,
}

/// Sets a flag: when used, if it is solid, and otherwise when touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switch {
    /// With none, the actor is no switch.
    pub flag: Option<Id<Flag>>,
    /// The flag is cleared this many ticks after it was last worked.
    pub stays: Option<u32>,
    pub look_on: Option<LookId>,
}

/// A pattern, mounted on an actor.
#[derive(Clone, Debug, Default)]
pub struct Gun {
    /// One thread starts at each.
    pub entries: Vec<Id<Op>>,
    pub offset: Vec2,
    /// Ticks before it first runs, counted from when its owner is on screen.
    pub delay: Between<u32>,
    /// It aims no further than this from straight down.
    pub arc: Option<Angle>,
    /// What the pattern takes its own direction, in degrees, and speed to be at first.
    pub heading: Real,
    pub speed: Real,
    /// The pattern's own direction and speed move the owner, and its `vanish` removes the owner.
    pub moves: bool,
    pub when_done: WhenDone,
    pub formulas: Formulas<Gun>,
}

#[derive(Clone, Debug, Default)]
pub enum WhenDone {
    #[default]
    Stop,
    Repeat {
        rest: Expr,
    },
    /// The owner leaves, with no reward.
    Vanish,
}

impl ActorKind {
    /// Whether the action button does anything to it.
    pub fn is_usable(&self) -> bool {
        let is_lever = self.switch.flag.is_some() && self.body.solid_to_actors;
        self.friendly && (self.reactions.used.is_some() || is_lever)
    }
}
