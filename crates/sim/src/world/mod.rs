//! The state of a run: plain data, and everything that the next tick depends on.

mod actor;
mod difference;
pub(crate) mod patterns;
mod player;
mod position_history;
mod script_runner;
mod setup;
mod state;
mod story;

pub use actor::{Actor, ActorId, Fight};
pub(crate) use actor::{Fate, Route, find_actor, index_of};
pub use difference::Difference;
pub use player::{Absence, Player, Shot};
pub(crate) use player::{for_each_player, nearest_living};
pub(crate) use script_runner::{Frame, READY, Role, Runner, Waiting};
pub use setup::Setup;
pub use state::{RestoreError, STATE_REVISION, StateHash};
pub use story::{Cutscene, Flags, Stance};
pub(crate) use story::{CutsceneRole, Glide};

use crate::bullets::Bullets;
use crate::input::{MAX_SEATS, Seat};
use crate::math::{Random, Real, Vec2};
use crate::rules::{
    ArenaKind, Condition, Evaluator, Field, Id, Map, Phase, Powers, Rules, Stage, Test, Text,
};
use crate::time::Tick;
use alloc::vec::Vec;
use patterns::{Emitters, ScriptedBullets};
use position_history::PositionHistory;
use serde::{Deserialize, Serialize};

/// Its `Serialize` is the one walk over its fields that saves, hashes and compares it. Dumps
/// print the fields' names, so one that is renamed in the code keeps its old name there.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct World {
    pub tick: Tick,
    /// Counts only ticks of play, not of cutscenes. Every timer of a player or a hazard goes by it.
    pub clock: Tick,
    pub setup: Setup,
    pub ending: Option<Ending>,
    /// Once all are down, the ticks until the run is lost.
    pub lost_in: Option<u32>,
    /// Distance scrolled, in 16.16. Positions are relative to the field, not to this.
    pub scrolled: i64,
    pub stage: Id<Stage>,
    pub wave: u32,
    pub map: Option<Id<Map>>,
    /// The field's top left corner on the map, and its last move.
    pub view: Vec2,
    pub view_velocity: Vec2,
    pub banner: Option<Banner>,
    pub cutscene: Option<Cutscene>,
    pub music: Option<Id<Text>>,
    pub flags: Flags,
    /// Powers that the whole party has been given.
    pub items: Powers,
    /// From the last [`Change::Latency`](crate::Change::Latency).
    pub latency: u8,
    #[serde(rename = "trail")]
    pub(crate) position_history: PositionHistory,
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
    clock,
    setup,
    ending,
    lost_in,
    scrolled,
    stage,
    wave,
    map,
    view,
    view_velocity,
    banner,
    cutscene,
    music,
    flags,
    items,
    latency,
    position_history,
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
    pub title: Id<Text>,
    pub subtitle: Option<Id<Text>>,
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
            clock: Tick(0),
            setup,
            ending: None,
            lost_in: None,
            scrolled: 0,
            stage: start.map(|start| start.stage).unwrap_or_default(),
            wave: 0,
            map: None,
            view: Vec2::ZERO,
            view_velocity: Vec2::ZERO,
            banner: None,
            cutscene: None,
            music: None,
            flags: Flags::unset(rules),
            items: Powers::default(),
            latency: 0,
            position_history: PositionHistory::default(),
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
        self.players.iter().take(MAX_SEATS).filter(|player| player.present)
    }

    /// Those who are present, and those whose seats are held.
    pub fn team(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().take(MAX_SEATS).filter(|player| player.is_on_team())
    }

    /// Whether all who are present are down, but a living ship is expected back.
    pub fn awaits_return(&self) -> bool {
        !self.present().any(Player::is_alive)
            && self.lost_in.is_none()
            && self.players.iter().any(|player| player.is_held() && player.health > 0)
    }

    pub fn team_score(&self) -> u64 {
        self.players.iter().map(|player| player.score).fold(0, u64::saturating_add)
    }

    /// From a boss's first phase until it is gone, the gaps between its phases too.
    pub fn has_boss(&self, rules: &Rules) -> bool {
        // A boss has no health of its own: only its phases give it any.
        let is_boss =
            |actor: &Actor| actor.full_health > 0 && rules.actors[actor.kind].health.is_none();
        self.actors.iter().any(is_boss)
    }

    /// BulletML's `$rank`.
    pub fn rank(&self, rules: &Rules) -> Real {
        self.setup.rank.unwrap_or(rules.scaling.level(self.setup.difficulty).rank)
    }

    pub fn field(&self, rules: &Rules) -> Field {
        Field {
            corner: self.view,
            size: rules.arena.size,
            wraps: rules.arena.kind == ArenaKind::Wrapping,
        }
    }

    pub fn map<'r>(&self, rules: &'r Rules) -> Option<&'r Map> {
        rules.maps.get(self.map?)
    }

    pub(crate) fn evaluator(&self, rules: &Rules, steps: u32) -> Evaluator {
        Evaluator {
            rank: self.rank(rules),
            wave: Real::saturating_from_num(self.wave),
            players: Real::from_num(self.team().count() as u8),
            fixed_rand: rules.patterns.fixed_rand,
            steps_left: steps.into(),
        }
    }

    pub(crate) fn meets(
        &self,
        condition: &Condition,
        values: &mut Evaluator,
        random: &mut Random,
    ) -> bool {
        condition.0.iter().all(|(test, wanted)| {
            *wanted
                == match test {
                    Test::Flag(flag) => self.flags.has(*flag),
                    Test::Has(powers) => {
                        powers.without(
                            self.present().fold(self.items, |held, player| held | player.powers),
                        ) == Powers::default()
                    }
                    Test::Sign { difference, allowed } => {
                        allowed[(values.evaluate(difference, &[], random).to_bits().signum() + 1)
                            as usize]
                    }
                }
        })
    }

    /// An enemy's health for this difficulty and this many players.
    pub(crate) fn scaled_health(&self, base: u32, rules: &Rules) -> u32 {
        rules.scaling.health(base, self.setup.difficulty, self.team().count())
    }
}
