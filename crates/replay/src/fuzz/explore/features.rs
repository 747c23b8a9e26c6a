//! What makes a state worth going on from. None of it knows any game.

use wingmate_sim::math::{Fx, Real};
use wingmate_sim::rules::{ArenaKind, Command, Expr, Holder, Id, Question, Variable};
use wingmate_sim::{Row, Rules, TICKS_PER_SECOND, World, codec};

/// A view of a map is cut into so many places each way.
const PLACES_ACROSS: i32 = 6;
const FLAGS_A_COUNT: i64 = 1024;
const MOST_COLLECTABLES: usize = 8;
const BOSS_HEALTH_STEPS: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// Of the script that runs the stages, with the wave.
    GameStep(u32, u32),
    Flag(u32),
    /// With the seconds that it has lasted.
    PhaseTime(u32, u32),
    BossHealth(u32, u64),
    Place(u32, [i32; 2]),
    /// Where an actor of this kind is, which is at hand, can be struck but not hurt, and has no motion.
    Pushable(u32, [i32; 2]),
    /// Of any other script.
    Step(u32),
    Actor(u32),
    Offer(u32, u8),
    Variable(u32, i64),
    /// A map, with all the flags and items together.
    Story(u64),
}

impl Feature {
    /// Each way of setting up a run makes its own progress, but content need be seen only once.
    pub fn is_progress(self) -> bool {
        use Feature::*;
        matches!(
            self,
            GameStep(..) | Flag(_) | PhaseTime(..) | BossHealth(..) | Place(..) | Pushable(..)
        )
    }

    /// How much of a state's strength counts toward this. One more pot is no reason to solve a puzzle again.
    pub fn share_of(self, strength: i64) -> i64 {
        match self {
            Feature::Pushable(..) => strength / FLAGS_A_COUNT * FLAGS_A_COUNT,
            _ => strength,
        }
    }

    pub fn fork(self) -> Option<Fork> {
        match self {
            Feature::Offer(..) | Feature::Story(_) => Some(Fork::Story),
            Feature::Pushable(..) => Some(Fork::Puzzle),
            _ => None,
        }
    }
}

/// A state from which play can go several ways, and which so deserves several tries however old it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fork {
    Story,
    /// A bot would only walk away from it.
    Puzzle,
}

/// Small whole numbers each count. Past them only a doubling does, or a clock would always be new.
fn magnitude(value: Real) -> i64 {
    match value.saturating_to_num::<i64>() {
        small @ -16..=16 => small,
        large => large.signum() * (13 + i64::from(large.unsigned_abs().ilog2())),
    }
}

pub fn each_feature(world: &World, rules: &Rules, mut note: impl FnMut(Feature)) {
    let wave = if world.wave < 64 { world.wave } else { 64 + world.wave.ilog2() };
    for script in world.scripts(rules) {
        let command = script.command.0;
        note(if script.is_game {
            Feature::GameStep(command, wave)
        } else {
            Feature::Step(command)
        });
    }
    rules
        .flags
        .iter()
        .filter(|&(flag, _)| world.flags.has(flag))
        .for_each(|(flag, _)| note(Feature::Flag(flag.0)));
    for actor in &world.actors {
        note(Feature::Actor(actor.kind.0));
        let kind = &rules.actors[actor.kind];
        let can_be_pushed = !kind.friendly && actor.full_health == 0 && kind.path.is_none();
        if let Some(map) = world.map(rules).filter(|_| can_be_pushed)
            && world
                .present()
                .any(|it| it.position.is_within(map.tile.x * Fx::whole(3), actor.position))
        {
            note(Feature::Pushable(actor.kind.0, map.cell_at(actor.position)));
        }
        if let Some(fight) = actor.fight {
            let seconds = world.clock.since(fight.began) / TICKS_PER_SECOND;
            let health =
                u64::from(actor.health) * BOSS_HEALTH_STEPS / u64::from(actor.full_health.max(1));
            note(Feature::PhaseTime(fight.phase.0, seconds.min(120)));
            note(Feature::BossHealth(fight.phase.0, health));
        }
    }
    for choice in world.choices() {
        let offers = choice.offers.iter().filter(|offer| offer.is_enabled);
        offers.for_each(|offer| note(Feature::Offer(choice.prompt.0, offer.option)));
    }
    if let Some(map) = world.map {
        let side = (world.field(rules).size.x.0 / PLACES_ACROSS).max(1);
        for player in world.present() {
            note(Feature::Place(map.0, [player.position.x.0 / side, player.position.y.0 / side]));
        }
    }
    // Nameless flags only remember that some pot or heart is gone.
    let story = rules.flags.iter().filter(|&(id, flag)| world.flags.has(id) && !flag.0.is_empty());
    let story = story.fold(0, |hash, (flag, _)| codec::digest(&(hash, flag)));
    note(Feature::Story(codec::digest(&(world.map, story, world.items))));
    let Some(variables) = world.extras.as_ref().map(|extras| &extras.variables) else { return };
    for (id, variable) in rules.variables.iter() {
        let mut note_row =
            |row| note(Feature::Variable(id.0, magnitude(variables.get(variable, row))));
        match variable.holder {
            Holder::Party => note_row(Row::Party),
            Holder::Player => world.present().for_each(|player| note_row(Row::Player(player.seat))),
            Holder::Actor => {}
        }
    }
}

/// Of two states that have come equally far, the one with more of this is likelier to win.
pub fn strength(world: &World, rules: &Rules) -> i64 {
    let of_ship = |player: &wingmate_sim::Player| {
        let full = i64::from(player.full_health(rules).max(1));
        4 * i64::from(player.spare_lives()) + 4 * i64::from(player.health) / full
    };
    world.present().map(of_ship).sum::<i64>() - 1000 * i64::from(world.continues_used())
}

/// Of two such states, the one with more of this has more to be shown for it at the end. Each
/// `kind` of run collects one of the party's variables, since in a sum they would drown each other.
pub fn thoroughness(world: &World, rules: &Rules, kind: u32) -> i64 {
    let flags = rules.flags.iter().filter(|&(flag, _)| world.flags.has(flag)).count() as i64;
    let place = kind as usize % collectables(rules).count().max(1);
    let collected = collectables(rules).nth(place).zip(world.extras.as_ref());
    let count =
        collected.map_or(0, |((_, it), extras)| magnitude(extras.variables.get(it, Row::Party)));
    flags.min(FLAGS_A_COUNT - 1) + FLAGS_A_COUNT * count.clamp(0, 16)
}

/// Only a game with maps has any, since there play can go back for more.
pub fn collectables(rules: &Rules) -> impl Iterator<Item = (Id<Variable>, &Variable)> {
    let has_maps = rules.arena.kind == ArenaKind::Maps;
    let all = (0..).map(Id::new).zip(rules.variables.as_slice());
    all.filter(move |(_, it)| has_maps && it.holder == Holder::Party).take(MOST_COLLECTABLES)
}

/// Each small number that a script compares a collectable with, and the kind of run that collects it.
pub fn counts_sought(rules: &Rules) -> Vec<(u32, Feature)> {
    let conditions = rules.commands.as_slice().iter().filter_map(|command| match command {
        Command::WaitUntil(condition) | Command::If { condition, .. } => Some(condition),
        _ => None,
    });
    let sought = conditions.flat_map(|condition| &condition.0).filter_map(|(test, _)| {
        let [Expr::Ask(Question::Variable(_, id)), Expr::Number(number)] = test.parts() else {
            return None;
        };
        let kind = collectables(rules).position(|(collected, _)| collected == *id)?;
        let count = magnitude(*number);
        (1..=16).contains(&count).then_some((kind as u32, Feature::Variable(id.0, count)))
    });
    sought.collect()
}
