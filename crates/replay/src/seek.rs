//! Seeking. A [`SeekIndex`] takes in each tick that a [`Playback`] has checked, and keeps its input and
//! now and then its state. A [`Playhead`] moves about in as much of the index as is there so far.

use crate::chunk::Pilot;
use crate::playback::Playback;
use std::sync::Arc;
use wingmate_sim::{
    Event, InputLog, MAX_SEATS, Rules, Seat, Setup, Stepper, TICKS_PER_SECOND, Tick, World,
};

/// Half an hour of worlds of 700 kB, compressed, still has a keyframe every 300 ticks.
pub const KEYFRAME_BYTES: usize = 256 << 20;
/// Doubled whenever the keyframes outgrow their memory.
const CLOSEST_SPACING: u32 = 75;
pub const MAX_HOURS: u32 = 12;
const MAX_TICKS: u32 = MAX_HOURS * 3600 * TICKS_PER_SECOND;
/// Of marks, and of changes of crew. Later ones are left out.
const MAX_NOTES: usize = 4096;

pub type Crew = [Option<Pilot>; MAX_SEATS];

/// A moment worth finding again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: Tick,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Death(Seat),
    /// A boss's first phase begins. It was last seen at `until`.
    Boss {
        until: Tick,
    },
}

pub struct SeekIndex {
    rules: Arc<Rules>,
    setup: Setup,
    inputs: InputLog,
    /// Saved worlds, in order, at the multiples of `spacing`.
    keyframes: Vec<(Tick, Box<[u8]>)>,
    spacing: u32,
    keyframe_bytes: usize,
    max_keyframe_bytes: usize,
    marks: Vec<Mark>,
    /// Which of `marks` is the fight under way.
    fight: Option<usize>,
    crews: Vec<(Tick, Crew)>,
}

impl SeekIndex {
    /// `playback` must not have been advanced yet.
    pub fn new<R>(playback: &Playback<R>, max_keyframe_bytes: usize) -> SeekIndex {
        SeekIndex {
            rules: playback.rules.clone(),
            setup: playback.header.setup,
            inputs: InputLog::default(),
            keyframes: Vec::new(),
            spacing: CLOSEST_SPACING,
            keyframe_bytes: 0,
            max_keyframe_bytes,
            marks: Vec::new(),
            fight: None,
            crews: Vec::new(),
        }
    }

    /// Call it after each tick of `playback`. False if the index is full, and didn't take it.
    #[must_use]
    pub fn add_tick<R>(&mut self, playback: &Playback<R>) -> bool {
        if self.inputs.ticks() == MAX_TICKS {
            return false;
        }
        let world = &playback.world;
        self.inputs.push(&playback.input);
        self.note_marks(world, playback.stepper.events().as_slice());
        let is_new_crew = self.crews.last().is_none_or(|(_, crew)| *crew != playback.pilots);
        if is_new_crew && self.crews.len() < MAX_NOTES {
            self.crews.push((world.tick, playback.pilots.clone()));
        }
        if world.tick.0.is_multiple_of(self.spacing) {
            self.keep(world);
        }
        true
    }

    /// The last tick that can be reached so far.
    pub fn end(&self) -> Tick {
        Tick(self.inputs.ticks())
    }

    /// In order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn crew_at(&self, tick: Tick) -> Option<&Crew> {
        let later = self.crews.partition_point(|&(from, _)| from <= tick);
        self.crews.get(later.saturating_sub(1)).map(|(_, crew)| crew)
    }

    /// The inputs that lead from the start to `tick`.
    pub fn inputs_until(&self, tick: Tick) -> InputLog {
        self.inputs.excerpt(0..tick.0, usize::MAX)
    }

    pub fn keyframe_bytes(&self) -> usize {
        self.keyframe_bytes
    }

    fn keep(&mut self, world: &World) {
        let saved = world.save().into_boxed_slice();
        self.keyframe_bytes += saved.len();
        self.keyframes.push((world.tick, saved));
        while self.keyframe_bytes > self.max_keyframe_bytes {
            self.spacing *= 2;
            self.keyframes.retain(|(tick, _)| tick.0.is_multiple_of(self.spacing));
            self.keyframe_bytes = self.keyframes.iter().map(|(_, saved)| saved.len()).sum();
        }
    }

    fn note_marks(&mut self, world: &World, events: &[Event]) {
        let tick = world.tick;
        for event in events {
            if let Event::ShipDown { seat, .. } = *event {
                self.mark(tick, MarkKind::Death(seat));
            }
        }
        let boss = MarkKind::Boss { until: tick };
        match self.fight {
            _ if !world.has_boss(&self.rules) => self.fight = None,
            Some(index) => self.marks[index].kind = boss,
            None => self.fight = self.mark(tick, boss),
        }
    }

    fn mark(&mut self, tick: Tick, kind: MarkKind) -> Option<usize> {
        let index = Some(self.marks.len()).filter(|&index| index < MAX_NOTES)?;
        self.marks.push(Mark { tick, kind });
        Some(index)
    }
}

pub struct Playhead {
    pub world: World,
    /// Of the last `advance`.
    pub stepper: Stepper,
    /// All the steps that it has taken, which is what seeking costs.
    pub ticks_simulated: u64,
}

impl Playhead {
    /// At tick 0.
    pub fn new(index: &SeekIndex) -> Playhead {
        let world = World::new(&index.rules, index.setup);
        Playhead { world, stepper: Stepper::default(), ticks_simulated: 0 }
    }

    /// Plays one tick. False at the end of the index.
    pub fn advance(&mut self, index: &SeekIndex) -> bool {
        let has_next = self.world.tick < index.end();
        if has_next {
            let input = index.inputs.after(self.world.tick);
            self.stepper.step(&mut self.world, &index.rules, &input);
            self.ticks_simulated += 1;
        }
        has_next
    }

    /// Goes to `target`, or to the end of the index if that comes first.
    pub fn seek(&mut self, index: &SeekIndex, target: Tick) {
        let here = Some(self.world.tick).filter(|&here| here <= target);
        let earlier = &index.keyframes[..index.keyframes.partition_point(|&(at, _)| at <= target)];
        let nearer = earlier.iter().rev().take_while(|&&(at, _)| Some(at) > here);
        match nearer.filter_map(|(_, saved)| World::restore(saved, &index.rules).ok()).next() {
            Some(world) => self.world = world,
            None if here.is_none() => self.world = World::new(&index.rules, index.setup),
            None => {}
        }
        while self.world.tick < target && self.advance(index) {}
    }
}
