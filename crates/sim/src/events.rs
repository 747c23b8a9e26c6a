//! What a step reports, for effects and statistics. Nothing here is state.

use crate::hit::Hit;
use crate::input::Seat;
use crate::math::Vec2;
use crate::rules::{ActorKindId, BulletKindId, Id, Rules, Text};
use crate::world::ActorId;
use alloc::vec::Vec;

/// Past this many in a tick, events that come once for each bullet are dropped.
const MAX_MINOR_EVENTS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    ShipFired {
        seat: Seat,
    },
    /// `hits` counts this seat's hits so far, so it names the event across rollbacks.
    ShipHit {
        seat: Seat,
        at: Vec2,
        hits: u32,
    },
    ShipDown {
        seat: Seat,
        at: Vec2,
    },
    /// A hit took a power instead.
    ShieldLost {
        seat: Seat,
        at: Vec2,
    },
    /// The ship struck an enemy hard enough to hurt it.
    Rammed {
        seat: Seat,
        at: Vec2,
    },
    SidearmLost {
        seat: Seat,
        at: Vec2,
    },
    Collected {
        actor: ActorId,
        kind: ActorKindId,
        seat: Seat,
        at: Vec2,
    },
    Juggled {
        at: Vec2,
    },
    /// A switch has gone on or off.
    Switched {
        actor: ActorId,
        at: Vec2,
    },
    Opened {
        actor: ActorId,
        at: Vec2,
    },
    WaveBegan(u32),
    /// A speech has appeared.
    Spoke,
    ItemGiven,
    /// The party has been taken to another place.
    Travelled,
    Sound(Id<Text>),
    Revived {
        seat: Seat,
        at: Vec2,
    },
    Grazed {
        seat: Seat,
        at: Vec2,
    },
    Bombed {
        seat: Seat,
        at: Vec2,
    },
    ActorFired {
        actor: ActorId,
        at: Vec2,
        bullets: u32,
    },
    ActorHit {
        actor: ActorId,
        at: Vec2,
    },
    Killed {
        actor: ActorId,
        kind: ActorKindId,
        at: Vec2,
        by: Option<Seat>,
        points: u32,
    },
    /// A bullet's own script fired others.
    BulletFired {
        bullets: u32,
    },
    BulletCleared {
        kind: BulletKindId,
        at: Vec2,
        scored: bool,
    },
    PhaseEnded {
        actor: ActorId,
        at: Vec2,
        beaten: bool,
    },
    Bonus {
        seat: Seat,
        points: u32,
    },
    /// A straight laser's warning is over.
    LaserLit {
        at: Vec2,
    },
    /// A shot has met an actor that its parts shield.
    Deflected {
        at: Vec2,
    },
    /// A player has gone to another option of a prompt.
    CursorMoved {
        seat: Seat,
    },
    Chose {
        seat: Seat,
    },
    /// A ship has gained a wingmate.
    Linked {
        seat: Seat,
        at: Vec2,
    },
    CheckpointSaved,
    /// The party is back at its checkpoint.
    Continued,
    /// Once a tick for each cap that refused something.
    CapReached(Cap),
}

/// Each has its number in [`crate::rules::Limits`], or is a fixed depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cap {
    Bullets,
    ScriptedBullets,
    Actors,
    Shots,
    Guns,
    Scripts,
    ScriptSteps,
    ScriptDepth,
    PatternSteps,
    PatternDepth,
    Lasers,
    Searches,
}

/// What happened in the last step.
#[derive(Debug, Default)]
pub struct Events {
    events: Vec<Event>,
    pub(crate) hits: Vec<Hit>,
    /// A bit for each [`Cap`] that `events` has.
    caps_reported: u16,
    /// Toward the cap on searches.
    pub(crate) searched: u32,
}

impl Events {
    pub fn as_slice(&self) -> &[Event] {
        &self.events
    }

    /// The hits on ships in the last step, in order.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// How many bullets were fired in the last step.
    #[inline]
    pub fn bullets_fired(&self) -> u32 {
        let fired = self.as_slice().iter().map(|event| match *event {
            Event::ActorFired { bullets, .. } | Event::BulletFired { bullets } => bullets,
            _ => 0,
        });
        fired.sum()
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.hits.clear();
        (self.caps_reported, self.searched) = (0, 0);
    }

    pub(crate) fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn push_minor(&mut self, event: Event) {
        if self.events.len() < MAX_MINOR_EVENTS {
            self.push(event);
        }
    }

    /// Counts a search through so many things. False if it is past the cap, and mustn't be made.
    pub(crate) fn may_search(&mut self, things: usize, rules: &Rules) -> bool {
        self.searched = self.searched.saturating_add(things as u32);
        self.searched <= rules.limits.searches
    }

    #[cold]
    pub(crate) fn cap_reached(&mut self, cap: Cap) {
        if self.caps_reported & (1 << cap as u16) == 0 {
            self.caps_reported |= 1 << cap as u16;
            self.push(Event::CapReached(cap));
        }
    }
}
