//! What a party goes back to when it continues.

use super::patterns::Emitters;
use super::{Actor, Course, Flags, Player, Runner, Variables};
use crate::codec::Digested;
use crate::math::Vec2;
use crate::rules::{Id, LookId, Map, Phase, Powers, Stage, Text};
use crate::time::Tick;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoints {
    pub continues_used: u32,
    pub(crate) due: Due,
    /// Worlds are copied and hashed far more often than it changes.
    pub(crate) saved: Option<Digested<Saved>>,
}

/// What is to be done once the tick is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Due {
    #[default]
    Nothing,
    Save,
    Restore,
}

/// A world's fields of these names: all but its bullets, shots and lasers, and what only shows.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub clock: Tick,
    pub stage: Id<Stage>,
    pub wave: u32,
    pub map: Option<Id<Map>>,
    pub view: Vec2,
    pub music: Option<Id<Text>>,
    pub flags: Flags,
    pub items: Powers,
    pub players: Vec<Player>,
    pub actors: Vec<Actor>,
    pub emitters: Emitters,
    pub runners: Vec<Runner>,
    pub skip_to: Option<Id<Phase>>,
    pub variables: Variables,
    pub course: Course,
    pub backdrop: Option<LookId>,
}
