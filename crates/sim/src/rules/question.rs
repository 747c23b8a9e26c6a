//! What an expression can ask about the world.

use super::{ActorKindId, Flag, GameMode, Id, Label, Powers, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Flag(Id<Flag>),
    /// The party has been given these, or someone present holds them.
    Has(Powers),
    /// The same, of one player.
    Holds(Powers),
    Variable(Whom, Id<Variable>),
    Property(Whom, Property),
    /// Pixels from the one to the other.
    Distance(Whom, Whom),
    /// Degrees, likewise.
    Direction(Whom, Whom),
    /// How many there are of this kind, whatever their spawns changed.
    Count(ActorKindId),
    /// Of those that hold up a wave.
    Enemies,
    Bullets,
    /// Ticks of play.
    Time,
    /// The team's.
    Score,
    /// The innermost loop's round, from 0.
    Index,
    ContinuesUsed,
    /// Its place in the mode's order of play, from 1.
    Stage,
    /// Whether the run began part of the way in, or with other rules.
    Practice,
    /// Pixels until the terrain ends.
    DistanceLeft,
    Mode(Id<GameMode>),
    /// Whether the player flies this of the ships on offer.
    Flies(u8),
}

/// Whom a question is about. Every answer about someone who isn't there is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whom {
    /// The actor that asks, or else the player.
    Own,
    /// The one that it is about; or else the nearest living; or else the first.
    Player,
    Master,
    /// An actor, or else a marker.
    Named(Id<Label>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// A share of the field, as is the next.
    X,
    Y,
    Facing,
    Health,
    FullHealth,
    Alive,
    /// Of an actor.
    Age,
    // The rest are of a player.
    Score,
    Bombs,
    Lives,
    Kills,
    Grazes,
    Hits,
    Revives,
    CleanPhases,
    /// From 1.
    Seat,
    Focused,
    Firing,
    /// How many wingmates they have.
    Linked,
}
