//! One script's progress.

use super::{Actor, ActorId, Cutscene, CutsceneRole, Player, Subject};
use crate::input::{Seat, Seats};
use crate::math::{Random, Real, Vec2};
use crate::rules::{Command, Id, MAX_PARAMS, MAX_SCRIPT_DEPTH, Params, Prompt, Start};
use crate::time::Tick;
use alloc::boxed::Box;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Runner {
    pub entry: Id<Command>,
    pub next: Id<Command>,
    pub stack: ArrayVec<Frame, MAX_SCRIPT_DEPTH>,
    pub waiting: Waiting,
    /// The distance that `WaitForDistance` goes by.
    pub travelled: i64,
    /// When it last closed an endless loop.
    pub came_round: Option<Tick>,
    pub owner: Option<Owner>,
    pub role: Role,
    #[serde(rename = "billing")]
    pub cutscene_role: CutsceneRole,
    /// What actors that are spawned alike all draw from.
    #[serde(rename = "lot")]
    pub group_random: Random,
    pub random: Random,
    pub locals: Option<Box<Locals>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Locals {
    /// The parameters of each call that it is inside. The innermost's begin at `first_param`.
    pub params: Vec<Real>,
    pub first_param: u8,
    /// The option that it last had chosen, and of which prompt.
    pub last_choice: Option<(Id<Prompt>, u8)>,
    /// The player that it runs for.
    pub player: Option<Seat>,
}

/// The actor that a script belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub actor: ActorId,
    /// Where it was when the script last ran.
    pub position: Vec2,
    /// A reaction outlives its actor. Any other script ends with it.
    pub is_reaction: bool,
    /// Who set the reaction off, or else whom the actor belongs to.
    pub player: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Frame {
    Loop {
        round: u32,
        rounds: u32,
    },
    Call {
        back: Id<Command>,
    },
    /// With the caller's `first_param`.
    CallWith {
        back: Id<Command>,
        outer: u8,
    },
    /// Those who are still to have their turn, and the player of the steps around it.
    Players(Seats, Option<Seat>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Waiting {
    Ticks(u32),
    ForDistance(i64),
    ForClear,
    ForPhaseEnd {
        rest: u32,
    },
    /// For the players to dismiss a speech.
    ForPress,
    /// Its command couldn't be done, and is tried again on the next tick.
    ToRetry,
    Ended,
    /// Of this player, or by the party's vote.
    ForChoice(Option<Seat>),
    ForAnswers,
}

pub(crate) const READY: Waiting = Waiting::Ticks(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// Runs the stages, one after another.
    Game,
    /// Ends with its stage, unless it has an actor.
    Side,
    /// Is still spawning a group.
    Group,
    /// Ends with its actor's phase.
    Phase,
    /// A player's, which lasts the whole run.
    Ship,
    /// Asks a defeated party whether it goes on.
    Defeat,
}

impl Runner {
    pub fn new(entry: Id<Command>, owner: Option<Owner>, role: Role, mut random: Random) -> Runner {
        let (stack, group_random) = (ArrayVec::new(), random.fork());
        Runner {
            entry,
            next: entry,
            stack,
            waiting: READY,
            travelled: 0,
            came_round: None,
            owner,
            role,
            cutscene_role: CutsceneRole::None,
            group_random,
            random,
            locals: None,
        }
    }

    pub fn for_game(start: &Start, random: Random) -> Runner {
        Runner { travelled: start.distance, ..Runner::new(start.command, None, Role::Game, random) }
    }

    pub fn for_actor(script: Id<Command>, actor: &mut Actor) -> Runner {
        let owner = Owner {
            actor: actor.id,
            position: actor.position,
            is_reaction: false,
            player: actor.owner(),
        };
        Runner::new(script, Some(owner), Role::Side, actor.random.fork())
    }

    pub fn for_ship(script: Id<Command>, player: &mut Player) -> Runner {
        let mut runner = Runner::new(script, None, Role::Ship, player.random.fork());
        runner.locals_mut().player = Some(player.seat);
        runner
    }

    pub fn locals_mut(&mut self) -> &mut Locals {
        self.locals.get_or_insert_default()
    }

    pub fn is_paused(&self, cutscene: &Option<Cutscene>) -> bool {
        cutscene.is_some() && matches!(self.cutscene_role, CutsceneRole::None)
    }

    /// For when the world is about to change.
    pub fn copy_of_params(&self) -> Params {
        self.params().iter().copied().take(MAX_PARAMS).collect()
    }

    pub fn params(&self) -> &[Real] {
        let own = self.locals.as_ref().and_then(|it| it.params.get(it.first_param.into()..));
        own.unwrap_or_default()
    }

    /// The player that it runs for, as a ship's script does.
    pub fn own_player(&self) -> Option<Seat> {
        self.locals.as_ref()?.player
    }

    /// That player, or else whoever set it off.
    pub fn player(&self) -> Option<Seat> {
        self.own_player().or(self.owner.and_then(|owner| owner.player))
    }

    pub fn subject(&self) -> Subject {
        Subject {
            actor: self.actor(),
            position: self.owner.map(|owner| owner.position),
            player: self.player(),
            index: self.round().0,
        }
    }

    pub fn within_phase(self) -> Runner {
        Runner { role: Role::Phase, ..self }
    }

    pub fn reacting_to(self, player: Option<Seat>) -> Runner {
        Runner {
            owner: self.owner.map(|owner| Owner {
                is_reaction: true,
                player: player.or(owner.player),
                ..owner
            }),
            ..self
        }
    }

    /// A script to run alongside this one.
    pub fn beside(&mut self, script: Id<Command>, spawns_group: bool) -> Runner {
        let role = match self.role {
            Role::Phase | Role::Ship => self.role,
            _ if spawns_group => Role::Group,
            _ => Role::Side,
        };
        let cutscene_role = if self.cutscene_role == CutsceneRole::None {
            CutsceneRole::None
        } else {
            CutsceneRole::Extra
        };
        let locals = self.locals.as_ref().map(|locals| {
            Box::new(Locals {
                params: self.params().into(),
                player: locals.player,
                ..Locals::default()
            })
        });
        Runner {
            cutscene_role,
            locals,
            ..Runner::new(script, self.owner, role, self.random.fork())
        }
    }

    pub fn actor(&self) -> Option<ActorId> {
        self.owner.map(|owner| owner.actor)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.waiting, Waiting::Ended)
    }

    pub fn is_lead(&self) -> bool {
        matches!(self.cutscene_role, CutsceneRole::Lead(_)) && !self.has_ended()
    }

    pub fn is_reaction(&self, script: Id<Command>, actor: ActorId) -> bool {
        self.entry == script && self.actor() == Some(actor) && !self.has_ended()
    }

    pub fn end_if_phase_of(&mut self, boss: ActorId) {
        if self.role == Role::Phase && self.actor() == Some(boss) {
            self.waiting = Waiting::Ended;
        }
    }

    pub fn skip_if_lead(&mut self) {
        if self.is_lead() && !matches!(self.waiting, Waiting::ForChoice(_) | Waiting::ForAnswers) {
            self.waiting = READY;
        }
    }

    /// The innermost loop's round, from 0, and how many it has.
    pub fn round(&self) -> (u32, u32) {
        match self.stack.last() {
            Some(&Frame::Loop { round, rounds }) => (round, rounds),
            _ => (0, 1),
        }
    }
}
