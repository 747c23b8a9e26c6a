//! The state of a run: plain data, and everything that the next tick depends on.

mod actor;
mod difference;
mod player;
mod setup;
mod state;

pub use actor::{Actor, ActorId, Fight};
pub(crate) use actor::{Glide, find_actor};
pub use difference::Difference;
pub(crate) use player::nearest_living;
pub use player::{Player, Shot};
pub use setup::{Difficulty, Setup};
pub use state::{RestoreError, STATE_REVISION, StateHash};

use crate::bullets::Bullets;
use crate::input::Seat;
use crate::math::{Random, Real};
use crate::pattern::{Emitters, ScriptedBullets};
use crate::phases::Runner;
use crate::rules::{Id, Phase, Rules, Stage};
use crate::time::Tick;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Its `Serialize` is the one walk over its fields that saves, hashes and compares it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct World {
    pub tick: Tick,
    pub setup: Setup,
    pub ending: Option<Ending>,
    /// Distance scrolled, in 16.16. Positions are relative to the field, not to this.
    pub scrolled: i64,
    pub stage: Id<Stage>,
    pub wave: u32,
    pub banner: Option<Banner>,
    /// Everyone who has ever joined, in seat order.
    pub players: Vec<Player>,
    pub shots: Vec<Shot>,
    /// In spawn order, and so by id.
    pub actors: Vec<Actor>,
    pub bullets: Bullets,
    pub(crate) scripted: ScriptedBullets,
    pub(crate) emitters: Emitters,
    pub(crate) runners: Vec<Runner>,
    pub(crate) next_actor: ActorId,
    /// Bosses skip phases until they come to this one.
    pub(crate) skip_to: Option<Id<Phase>>,
}

clone_in_place!(World {
    tick,
    setup,
    ending,
    scrolled,
    stage,
    wave,
    banner,
    players,
    shots,
    actors,
    bullets,
    scripted,
    emitters,
    runners,
    next_actor,
    skip_to
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
}

/// Words across the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    pub title: Id<String>,
    pub subtitle: Option<Id<String>>,
    pub from: Tick,
    pub until: Tick,
}

impl World {
    /// Tick 0, with nobody in it yet. A start that the rules don't have leaves the field empty.
    pub fn new(rules: &Rules, setup: Setup) -> World {
        let start = rules.starts.get(setup.start);
        let runner = start.map(|start| Runner::for_game(start, Random::seeded(setup.seed)));
        World {
            tick: Tick(0),
            setup,
            ending: None,
            scrolled: 0,
            stage: start.map(|start| start.stage).unwrap_or_default(),
            wave: 0,
            banner: None,
            players: Vec::new(),
            shots: Vec::new(),
            actors: Vec::new(),
            bullets: Bullets::default(),
            scripted: ScriptedBullets::default(),
            emitters: Emitters::default(),
            runners: runner.into_iter().collect(),
            next_actor: ActorId(0),
            skip_to: start.and_then(|start| start.phase),
        }
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    pub fn present(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.present)
    }

    pub fn team_score(&self) -> u64 {
        self.players.iter().map(|player| player.score).fold(0, u64::saturating_add)
    }

    /// BulletML's `$rank`.
    pub fn rank(&self, rules: &Rules) -> Real {
        self.setup.rank.unwrap_or(rules.scaling.level(self.setup.difficulty).rank)
    }

    /// An enemy's health for this difficulty and this many players.
    pub(crate) fn scaled_health(&self, base: u32, rules: &Rules) -> u32 {
        rules.scaling.health(base, self.setup.difficulty, self.present().count())
    }
}
