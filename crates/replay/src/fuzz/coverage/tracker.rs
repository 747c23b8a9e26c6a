//! Watches a case's first run, or an explorer's tries, for what they reach.

use super::{Coverage, Reach};
use crate::inspect::opening;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::mem::{Discriminant, discriminant};
use wingmate_content::bot_playtest::can_be_won;
use wingmate_sim::rules::{Command, Id, Table};
use wingmate_sim::{
    ActorId, Cap, Choice, Ending, Event, Events, Player, Rules, Seat, Setup, World,
};

/// It keeps ids, which are quick, and names them at the end.
#[derive(Default)]
pub struct CoverageTracker {
    stages: BTreeSet<u32>,
    phases: BTreeSet<u32>,
    speeches: BTreeSet<u32>,
    maps: BTreeSet<u32>,
    actors: BTreeSet<u32>,
    prompts: BTreeSet<u32>,
    /// Those that a ballot was cast for, each with its prompt.
    options: BTreeSet<(u32, u8)>,
    /// Each open prompt's option under each voter's cursor, a tick ago.
    cursors: Vec<(Seat, (u32, u8))>,
    lasers: BTreeSet<u32>,
    ships: BTreeSet<u32>,
    modes: BTreeSet<u32>,
    newest_actor: Option<ActorId>,
    events: HashMap<Discriminant<Event>, Event>,
    caps: BTreeSet<Cap>,
    present: usize,
    joins: usize,
    leaves: usize,
    boss_ticks: usize,
    cutscene_ticks: usize,
    prompt_ticks: usize,
    continues: usize,
    laser_ticks: usize,
    terrain_ticks: usize,
    aiming_ticks: usize,
    is_late_start: bool,
    ending: Option<Ending>,
    /// Each a mode, and whether it was won.
    endings: BTreeSet<(u32, bool)>,
}

impl CoverageTracker {
    pub fn see(&mut self, world: &World, rules: &Rules, events: &Events) {
        self.stages.insert(world.stage.0);
        self.maps.extend(world.map.map(|map| map.0));
        self.speeches.extend(world.cutscene.and_then(|scene| Some(scene.speech?.0)));
        let fight = world.actors.iter().find_map(|actor| actor.fight);
        self.phases.extend(fight.map(|fight| fight.phase.0));
        let newborn =
            world.actors.iter().rev().take_while(|actor| Some(actor.id) > self.newest_actor);
        self.actors.extend(newborn.map(|actor| actor.kind.0));
        self.newest_actor = self.newest_actor.max(world.actors.last().map(|actor| actor.id));
        self.see_prompts(world, events);
        self.laser_ticks += usize::from(!world.lasers().is_empty());
        self.terrain_ticks += usize::from(world.terrain(rules).is_some());
        let aims = |it: &Player| it.ship(rules).aims && it.controls.stick.aim().is_some();
        self.aiming_ticks += usize::from(world.present().any(aims));
        self.lasers.extend(world.lasers().iter().map(|laser| laser.kind.0));
        self.ships.extend(world.present().filter_map(|it| Some(u32::from(it.loadout?.choice))));
        self.modes.insert(world.setup.mode.unwrap_or_default().0);
        for event in events.as_slice() {
            self.continues += usize::from(*event == Event::Continued);
            self.events.entry(discriminant(event)).or_insert(*event);
            match *event {
                Event::CapReached(cap) => _ = self.caps.insert(cap),
                // It may not have lasted a whole tick.
                Event::Killed { kind, .. } => _ = self.actors.insert(kind.0),
                _ => {}
            }
        }
        let before = std::mem::replace(&mut self.present, world.present().count());
        self.joins += self.present.saturating_sub(before);
        self.leaves += before.saturating_sub(self.present);
        self.boss_ticks += usize::from(fight.is_some());
        self.cutscene_ticks += usize::from(world.cutscene.is_some());
        (self.is_late_start, self.ending) = (world.setup.start.0 > 0, world.ending);
        self.endings.extend(
            world.ending.map(|it| (world.setup.mode.unwrap_or_default().0, it == Ending::Won)),
        );
    }

    /// The next world that it sees doesn't follow from the last.
    pub fn jump(&mut self) {
        (self.newest_actor, self.cursors) = (None, Vec::new());
    }

    /// It leaves out those that no step and no map places, such as one that others are only `like`.
    fn actors(&self, rules: &Rules) -> Option<Reach> {
        let spawned =
            rules.commands.as_slice().iter().filter_map(|command| match command.plain() {
                Command::Spawn(spawn) => Some(spawn.kind.0),
                _ => None,
            });
        let placed =
            rules.maps.as_slice().iter().flat_map(|map| &map.placements).map(|it| it.kind.0);
        let possible: BTreeSet<u32> =
            spawned.chain(placed).chain(self.actors.iter().copied()).collect();
        let kinds = rules.actors.iter().filter(|(id, _)| possible.contains(&id.0));
        Reach::of(kinds.map(|(id, kind)| (kind.name.clone(), self.actors.contains(&id.0))))
    }

    /// Each mode can be lost, and some can be won.
    fn endings(&self, rules: &Rules) -> Option<Reach> {
        let names = rules.modes.as_slice().iter().map(|mode| format!("{} ", mode.name));
        let names = names.chain(rules.modes.as_slice().is_empty().then(String::new));
        Reach::of((0..).zip(names).flat_map(|(mode, name)| {
            let setup = Setup { mode: (mode > 0).then_some(Id::new(mode)), ..Setup::default() };
            let endings = [("lost", false)]
                .into_iter()
                .chain(can_be_won(rules, setup).then_some(("won", true)));
            endings.map(move |(word, is_won)| {
                (format!("{name}{word}"), self.endings.contains(&(mode, is_won)))
            })
        }))
    }

    /// The last ballot closes its prompt, so what was chosen is known only from the tick before.
    fn see_prompts(&mut self, world: &World, events: &Events) {
        let has = |event| events.as_slice().contains(&event);
        let is_cast = |seat| has(Event::Chose { seat }) && !has(Event::CursorMoved { seat });
        let cast = self.cursors.drain(..).filter(|&(seat, _)| is_cast(seat));
        self.options.extend(cast.map(|(_, option)| option));
        for Choice { prompt, ballots, offers, .. } in world.choices() {
            self.prompts.insert(prompt.0);
            let option = |cursor: u8| (prompt.0, offers[usize::from(cursor)].option);
            self.cursors.extend(ballots.iter().map(|it| (it.seat, option(it.cursor))));
        }
        self.prompt_ticks += usize::from(!world.choices().is_empty());
    }

    /// It counts no cases and no ticks.
    pub fn coverage(&self, rules: &Rules) -> Coverage {
        let counts = [
            ("late_starts", self.is_late_start.into()),
            ("joins", self.joins),
            ("leaves", self.leaves),
            ("boss_ticks", self.boss_ticks),
            ("cutscene_ticks", self.cutscene_ticks),
            ("prompt_ticks", self.prompt_ticks),
            ("laser_ticks", self.laser_ticks),
            ("terrain_ticks", self.terrain_ticks),
            ("aiming_ticks", self.aiming_ticks),
            ("continues", self.continues),
            ("wins", (self.ending == Some(Ending::Won)).into()),
            ("losses", (self.ending == Some(Ending::Lost)).into()),
        ];
        let options = rules.prompts.iter().flat_map(|(id, prompt)| {
            let seen = &self.options;
            let options = (0..).zip(&prompt.options);
            options.map(move |(place, it)| (quoted(&it.text.text), seen.contains(&(id.0, place))))
        });
        let lasers = rules.bullets.iter().filter(|(_, kind)| kind.laser.is_some());
        let lasers = lasers.map(|(id, kind)| (kind.name.clone(), self.lasers.contains(&id.0)));
        let ships = (0..).zip(&rules.ship_choices);
        let ships = ships.map(|(place, ship)| (ship.name.clone(), self.ships.contains(&place)));
        let content = [
            ("stages", reach(&rules.stages, &self.stages, |stage| stage.name.clone())),
            ("boss_phases", reach(&rules.phases, &self.phases, |phase| phase.name.clone())),
            (
                "speeches",
                reach(&rules.speeches, &self.speeches, |speech| quoted(&speech.lines.concat())),
            ),
            ("maps", reach(&rules.maps, &self.maps, |map| map.path.clone())),
            ("actors", self.actors(rules)),
            ("prompts", reach(&rules.prompts, &self.prompts, |prompt| quoted(&prompt.text.text))),
            ("options", Reach::of(options)),
            ("lasers", Reach::of(lasers)),
            ("ships", Reach::of(ships)),
            ("modes", reach(&rules.modes, &self.modes, |mode| mode.name.clone())),
            ("endings", self.endings(rules)),
        ];
        let engine = [
            ("events", self.events.values().map(variant).collect()),
            ("caps", self.caps.iter().map(variant).collect()),
            ("parts", parts(rules)),
        ];
        Coverage {
            counts: counts.map(|(name, count)| (name, count as u64)).into(),
            content: content.into_iter().filter_map(|(kind, it)| Some((kind, it?))).collect(),
            engine: engine.into(),
            ..Coverage::default()
        }
    }
}

fn reach<T>(table: &Table<T>, seen: &BTreeSet<u32>, name: impl Fn(&T) -> String) -> Option<Reach> {
    Reach::of(table.iter().map(|(id, item)| (name(item), seen.contains(&id.0))))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", opening(text))
}

fn parts(rules: &Rules) -> BTreeSet<String> {
    let mut parts = BTreeSet::new();
    let mut add = |kind: &str, part: &dyn Debug| parts.insert(format!("{kind} {}", variant(&part)));
    for arena in rules.arenas.as_slice().iter().chain([&rules.arena]) {
        add("arena", &arena.kind);
    }
    for ship in rules.all_ships() {
        add("handling", &ship.handling);
    }
    for leg in rules.paths.as_slice().iter().flat_map(|path| &path.legs) {
        add("motion", &leg.motion);
    }
    for kind in rules.actors.as_slice() {
        add("edge", &kind.body.edges.sides);
    }
    for op in rules.patterns.ops.as_slice() {
        add("pattern", op);
    }
    for command in rules.commands.as_slice() {
        match command.plain() {
            Command::Direct(_, direction) => add("step", direction),
            command => add("step", command),
        };
    }
    parts
}

/// The name of an enum's variant.
fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}
