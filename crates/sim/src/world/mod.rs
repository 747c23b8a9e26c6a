//! The state of a run: plain data, and everything that the next tick depends on.

mod actor;
mod backdrop;
mod checkpoint;
mod choice;
mod difference;
mod extras;
mod formulas;
mod laser;
mod loadout;
pub(crate) mod patterns;
mod player;
mod position_history;
mod script_runner;
mod script_status;
mod setup;
mod shot;
mod situation;
mod state;
mod story;
mod variables;
mod wingmates;

pub use actor::{Actor, ActorId, Fight, Relations};
pub(crate) use actor::{Fate, Route, find_actor, index_of, named};
pub use backdrop::{Backdrop, Backdrops};
pub use checkpoint::Checkpoints;
pub(crate) use checkpoint::{Due, Saved};
pub use choice::{Ballot, Choice, Offer};
pub use difference::Difference;
pub use extras::{Course, Extras, Walls};
pub(crate) use formulas::Asker;
pub use laser::{Laser, LaserForm};
pub use loadout::{Loadout, Teamwork};
pub use player::{Absence, Player};
pub(crate) use player::{for_each_player, nearest_living};
pub(crate) use script_runner::{Frame, READY, Role, Runner, Waiting};
pub use script_status::{ScriptStatus, Wait};
pub use setup::Setup;
pub use shot::{Beam, Shot, TrackedShot};
pub(crate) use situation::{Facts, Situation, Subject, facts_of};
pub use state::{RestoreError, STATE_REVISION, StateHash};
pub use story::{Cutscene, Flags, Stance};
pub(crate) use story::{CutsceneRole, Glide};
pub use variables::{Row, Variables};
pub use wingmates::{Link, Wingmate, Wingmates};

use crate::bullets::Bullets;
use crate::input::{MAX_SEATS, Seat};
use crate::math::{Fx, Random, Real, Vec2};
use crate::rules::{
    Arena, ArenaKind, Field, Hint, Holder, Id, Map, Phase, Powers, Rules, Stage, Text,
};
use crate::time::Tick;
use alloc::boxed::Box;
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
    pub extras: Option<Box<Extras>>,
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
    skip_to,
    extras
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
    pub hint: Option<Hint>,
}

impl World {
    /// Tick 0, with nobody in it yet. A start that the rules don't have leaves the field empty.
    pub fn new(rules: &Rules, setup: Setup) -> World {
        let start = setup.first_start(rules);
        let runner = start.map(|start| Runner::for_game(start, Random::seeded(setup.seed)));
        let mut world = World {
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
            extras: None,
        };
        if rules.has_extras {
            let arena = rules.stages.get(world.stage).map(|stage| stage.arena).unwrap_or_default();
            let (variables, course) = (Variables::of(rules), Course::at_start_of(arena, rules));
            let backdrops = start.map(|start| Backdrops::at(start, rules)).unwrap_or_default();
            let mut extras = Extras { variables, course, backdrops, ..Extras::default() };
            // A start at a boss's phase is past its stage's checkpoint.
            if world.skip_to.is_some() && rules.defeat.script.is_some() {
                extras.checkpoints.due = Due::Save;
            }
            world.extras = Some(Box::new(extras));
            let random = Random::seeded(setup.seed).mixed_with(1);
            world.start_variables(Holder::Party, Row::Party, random, rules);
            world.start_variables(Holder::Actor, Row::NewActor, random.mixed_with(1), rules);
        }
        world
    }

    /// Gives each variable of such a holder its first value, in the order of their names.
    pub(crate) fn start_variables(
        &mut self,
        holder: Holder,
        row: Row,
        mut random: Random,
        rules: &Rules,
    ) {
        let player = if let Row::Player(seat) = row { Some(seat) } else { None };
        for variable in rules.variables.as_slice().iter().filter(|it| it.holder == holder) {
            let asker = Asker::about(player, random.fork());
            let value = self.working_out(asker, rules, &mut 0, |value| value(&variable.start));
            self.extras.iter_mut().for_each(|extras| extras.variables.set(variable, row, value));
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
        !self.present().any(Player::can_fly)
            && self.lost_in.is_none()
            && self.players.iter().any(|player| player.is_held() && player.can_fly())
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

    /// That of the stage under way.
    #[inline]
    pub fn arena<'r>(&self, rules: &'r Rules) -> &'r Arena {
        self.extras.as_ref().map_or(&rules.arena, |extras| &rules.arenas[extras.course.arena])
    }

    /// How far the field flies in this tick.
    #[inline]
    pub fn scroll(&self, rules: &Rules) -> Fx {
        self.extras.as_ref().map_or(rules.arena.scroll, |extras| extras.course.scroll)
    }

    /// How that moves the world across the screen.
    #[inline]
    pub fn drift(&self, rules: &Rules) -> Vec2 {
        self.extras.as_ref().map_or(Vec2::new(Fx::ZERO, rules.arena.scroll), |it| it.course.drift)
    }

    #[inline]
    pub fn field(&self, rules: &Rules) -> Field {
        let arena = self.arena(rules);
        Field { corner: self.view, size: arena.size, wraps: arena.kind == ArenaKind::Wrapping }
    }

    /// The one that the party is on. Terrain is not.
    pub fn map<'r>(&self, rules: &'r Rules) -> Option<&'r Map> {
        rules.maps.get(self.map?)
    }

    pub fn terrain<'r>(&self, rules: &'r Rules) -> Option<Walls<'r>> {
        let course = &self.extras.as_ref()?.course;
        Some(Walls { map: &rules.maps[rules.arenas[course.arena].terrain?], origin: course.corner })
    }

    /// Of the map, or of the terrain.
    #[inline]
    pub fn walls<'r>(&self, rules: &'r Rules) -> Option<Walls<'r>> {
        self.map(rules).map(|map| Walls { map, origin: Vec2::ZERO }).or_else(|| self.terrain(rules))
    }

    pub fn lasers(&self) -> &[Laser] {
        self.extras.as_ref().map_or(&[], |extras| &extras.lasers)
    }

    /// Those that aren't in `shots`.
    pub fn tracked_shots(&self) -> &[TrackedShot] {
        self.extras.as_ref().map_or(&[], |extras| &extras.shots)
    }

    /// The prompts that are open: the party's, or one for each of some players.
    pub fn choices(&self) -> &[Choice] {
        self.extras.as_ref().map_or(&[], |extras| &extras.choices)
    }

    pub fn continues_used(&self) -> u32 {
        self.extras.as_ref().map_or(0, |extras| extras.checkpoints.continues_used)
    }

    pub(crate) fn clear_hazards_and_shots(&mut self) {
        self.position_history.clear();
        self.clear_shots();
        self.remove_bullets();
    }

    pub(crate) fn clear_shots(&mut self) {
        self.shots.clear();
        self.extras.iter_mut().for_each(|extras| extras.shots.clear());
    }

    /// Lasers too.
    pub(crate) fn remove_bullets(&mut self) {
        self.bullets.clear();
        self.scripted.clear();
        self.extras.iter_mut().for_each(|extras| extras.lasers.clear());
    }

    /// An enemy's health for this difficulty and this many players.
    pub(crate) fn scaled_health(&self, base: u32, rules: &Rules) -> u32 {
        rules.scaling.health(base, self.setup.difficulty, self.team().count())
    }
}
