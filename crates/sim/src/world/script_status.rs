//! What each script is waiting for, for authors' tools.

use super::{ActorId, Runner, Waiting, World};
use crate::input::Seat;
use crate::rules::{Command, Id, Rules};
use crate::time::Tick;

#[derive(Clone, Copy, Debug)]
pub struct ScriptStatus {
    /// The step that it is at. [`Rules::place_of`] says where that is written.
    pub command: Id<Command>,
    pub wait: Wait,
    /// When it last went round an endless loop.
    pub came_round: Option<Tick>,
    /// It runs the stages.
    pub is_game: bool,
    pub actor: Option<ActorId>,
    pub player: Option<Seat>,
    /// By a cutscene that it has no part in.
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Ticks(u32),
    /// So many more of scrolling.
    Pixels(u32),
    Clear,
    Condition,
    PhaseEnd,
    Press,
    Choice,
    /// For a cutscene to end, or for room to spawn in.
    Turn,
}

impl core::fmt::Display for Wait {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Wait::Ticks(ticks) => write!(f, "{ticks} more ticks"),
            Wait::Pixels(pixels) => write!(f, "{pixels} more pixels of scrolling"),
            Wait::Clear => f.write_str("the enemies to be gone"),
            Wait::Condition => f.write_str("its `until` to hold"),
            Wait::PhaseEnd => f.write_str("its phase to end"),
            Wait::Press => f.write_str("a press"),
            Wait::Choice => f.write_str("an answer"),
            Wait::Turn => f.write_str("its turn"),
        }
    }
}

impl World {
    /// Oldest first.
    pub fn scripts(&self, rules: &Rules) -> impl Iterator<Item = ScriptStatus> {
        self.runners.iter().map(move |runner| self.status_of(runner, rules))
    }

    fn status_of(&self, runner: &Runner, rules: &Rules) -> ScriptStatus {
        let command = Id::new(runner.next.0.saturating_sub(1));
        let is_until = matches!(rules.commands.get(command), Some(Command::WaitUntil(_)));
        let wait = match runner.waiting {
            Waiting::Ticks(ticks) => Wait::Ticks(ticks),
            Waiting::ForDistance(distance) => {
                Wait::Pixels((distance.saturating_sub(runner.travelled).max(0) >> 16) as u32)
            }
            Waiting::ForClear => Wait::Clear,
            Waiting::ForPhaseEnd { .. } => Wait::PhaseEnd,
            Waiting::ForPress => Wait::Press,
            Waiting::ForChoice(_) | Waiting::ForAnswers => Wait::Choice,
            Waiting::ToRetry if is_until => Wait::Condition,
            Waiting::ToRetry | Waiting::Ended => Wait::Turn,
        };
        ScriptStatus {
            command,
            wait,
            came_round: runner.came_round,
            is_game: runner.role == super::Role::Game,
            actor: runner.actor(),
            player: runner.own_player(),
            is_paused: runner.is_paused(&self.cutscene),
        }
    }
}
