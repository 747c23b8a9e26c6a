//! What the script runner runs: stages, waves, bosses and cutscenes.

use super::{
    ActorKindId, Arena, Assignment, Between, Expr, Formulas, Gun, Id, LookId, Map, Path, Powers,
    Prompt, Push, Reward, Ship, Text,
};
use crate::math::{Angle, Fx, Real, Vec2};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// How many loops and calls a script can be inside at once.
pub const MAX_SCRIPT_DEPTH: usize = 16;

#[derive(Clone, Debug)]
#[repr(u8)] // A plain tag is quicker to read than one that is tucked into a field.
pub enum Command {
    Wait(Between<u32>),
    /// Until the world has scrolled this far (16.16) since the script or its stage began.
    WaitForDistance(i64),
    /// Until no enemy is left or still to come in a group. Distance doesn't count meanwhile.
    WaitForClear,
    WaitUntil(Condition),

    /// Begins a loop, which `Again` closes. With no rounds to run, it goes on at `past`.
    Repeat {
        rounds: Expr,
        past: Id<Command>,
    },
    Again(Id<Command>),
    /// Closes an endless loop. One that comes round twice in a tick goes on in the next.
    Forever(Id<Command>),
    /// Waits, except in the last round of the innermost loop.
    BetweenRounds(Between<u32>),
    Jump(Id<Command>),
    If {
        condition: Condition,
        otherwise: Id<Command>,
    },
    /// Goes to one of these, at random.
    Choose(Vec<Id<Command>>),
    Call(Id<Command>),
    /// Runs a script alongside. `WaitForClear` waits for one that `spawns_group`.
    Start {
        script: Id<Command>,
        spawns_group: bool,
    },
    /// From a call, or else ends the script.
    Return,

    BeginStage(Id<Stage>),
    /// Counts a wave, and revives the fallen.
    Wave,
    Spawn(Spawn),
    Banner {
        title: Id<Text>,
        subtitle: Option<Id<Text>>,
        ticks: u32,
        hint: Option<Hint>,
    },
    /// For the player that the script runs for, or else for everyone.
    Reward(Reward),
    ClearBullets,
    Win,
    /// Waits until the script's actor is beaten in this phase, or its time is up.
    Phase(Id<Phase>),
    Direct(Who, Direction),

    /// Waits for any other cutscene to end. These nest.
    BeginCutscene,
    EndCutscene,
    /// Waits until it is dismissed. Only ever inside a cutscene.
    Say(Id<Speech>),
    SetFlag(Id<Flag>, bool),
    /// To the whole party, for good.
    Give(Powers),
    Take(Powers),
    /// Takes the party to a marker, on this map or another.
    GoTo(Option<Id<Map>>, Id<Label>),
    Sound(Id<Text>),
    Music(Id<Text>),

    /// A command, some of whose numbers are worked out as it is run.
    WithFormulas(Box<Command>, Formulas<Command>),
    CallWith(Id<Command>, Vec<Expr>),
    /// Begins a loop over the players who are present, which `NextPlayer` closes.
    EachPlayer {
        /// Only the script's own player has a turn.
        alone: bool,
        past: Id<Command>,
    },
    NextPlayer(Id<Command>),
    /// Every value is worked out before any is set.
    Assign(Vec<Assignment>),
    /// For the script's player alone, and for everyone.
    RewardPlayer(Reward),
    RewardParty(Reward),
    /// Works out the values that the next banner or speech shows.
    Fill(Caption, Vec<Expr>),
    /// Begins a cutscene, unless it runs beside one, and waits until an option is chosen.
    Ask {
        prompt: Id<Prompt>,
        /// It offers only so many, at random.
        pick: Option<u32>,
        ticks: Option<u32>,
    },
    /// Ends the cutscene that `Ask` began.
    Answered,
    /// Until every prompt has been answered.
    WaitForAnswers,
    ClearBulletsWithin(Fx),
    /// Goes on to the stage that follows this one in the run's mode, or else wins.
    NextStage(Id<Stage>),
    /// After at least so many ticks.
    Lose(u32),
    Checkpoint,
    /// After a defeat: back to the checkpoint.
    Continue,
    /// After a defeat: the run ends.
    GiveUp,
    Backdrop(LookId),
}

impl Command {
    /// Without its formulas.
    pub fn plain(&self) -> &Command {
        if let Command::WithFormulas(command, _) = self { command } else { self }
    }
}

/// A banner that is small and out of the way, and the control whose keys it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    Plain,
    Move,
    Fire,
    Focus,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caption {
    Banner,
    Speech,
}

/// Whom a direction is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    OwnActor,
    Named(Id<Label>),
    /// The one who set the script off, or else the first.
    Player,
    Party,
}

/// Players take only the first three and the last three.
#[derive(Clone, Debug)]
pub enum Direction {
    /// Waits until they are there.
    MoveTo {
        place: Place,
        ticks: u32,
        eased: bool,
    },
    Face(Angle),
    Pose(Pose),
    Look(Option<LookId>),
    Guns(Vec<Id<Gun>>),
    Path(Id<Path>),
    Push(Push),
    Explode,
    Vanish,
    Hurt(u32),
    Heal(u32),
    /// Keeps a player safe for so many ticks.
    Protect(u32),
}

/// The name of an actor or a marker.
#[derive(Clone, Debug)]
pub struct Label(pub String);

/// The name of something that a run remembers.
#[derive(Clone, Debug)]
pub struct Flag(pub String);

/// It holds if each test comes out as it is paired with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition(pub Vec<(Expr, bool)>);

impl Condition {
    pub(crate) fn holds(&self, mut value: impl FnMut(&Expr) -> Real) -> bool {
        self.0.iter().all(|(test, wanted)| value(test).is_zero() != *wanted)
    }
}

#[derive(Clone, Debug)]
pub struct Speech {
    pub speaker: Option<String>,
    pub lines: Vec<String>,
    /// It goes by itself after this long.
    pub ticks: Option<u32>,
}

/// An axis that neither the label nor a share gives is decided by the command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// An actor, or else a marker of the map.
    pub label: Option<Id<Label>>,
    /// As shares of the field.
    pub shares: [Option<Between<Fx>>; 2],
    pub offset: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Spawn {
    pub kind: ActorKindId,
    /// An axis left out is that of the script's actor; with none, it is just out of sight ahead.
    pub place: Place,
    /// Added to the place for each round of the innermost loop.
    pub shift: Vec2,
    /// Swaps left and right, in its place and its motion.
    pub mirrored: bool,
    /// All that this script spawns so draw the same place, and the same ranges of their motion.
    pub alike: bool,
    /// The innermost loop's rounds get bearings spread evenly over a turn.
    pub ring: bool,
    /// Instead of one at `place`, a pair, on either side of a player and with opposite bearings.
    pub flank: Option<Flank>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flank {
    pub distance: Between<Fx>,
    /// Neither one, nor the line that it flies along, comes nearer than this to any player.
    pub clearance: Fx,
}

#[derive(Clone, Debug, Default)]
pub struct Phase {
    pub name: String,
    pub health: u32,
    pub ticks: u32,
    /// Ticks that the boss's script rests after it.
    pub rest: u32,
    /// For each player who sees it beaten with no hit and no bomb.
    pub bonus: u32,
    /// For each player, for each bullet in the air when it is beaten.
    pub points_per_bullet: u32,
    pub script: Id<Command>,
    pub when_beaten: Option<Id<Command>>,
    pub formulas: Formulas<Phase>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    pub title: String,
    pub backdrop: Option<LookId>,
    pub arena: Id<Arena>,
    /// For each of the ships on offer. It is empty unless the stage changes them.
    pub ships: Vec<Id<Ship>>,
    /// Its `BeginStage`.
    pub command: Id<Command>,
}

/// One way to play the game.
#[derive(Clone, Debug)]
pub struct GameMode {
    pub name: String,
    pub title: String,
    pub about: String,
    /// Never empty.
    pub stages: Vec<Id<Stage>>,
}

/// A point of the game's own script at which a run can begin.
#[derive(Clone, Debug)]
pub struct Start {
    pub stage: Id<Stage>,
    pub command: Id<Command>,
    pub distance: i64,
    /// The boss skips its phases before this one.
    pub phase: Option<Id<Phase>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    /// Or walking, while it moves.
    #[default]
    Standing,
    Celebrating,
    Dead,
}
