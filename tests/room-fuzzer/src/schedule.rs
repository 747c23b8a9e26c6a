//! What is to happen to a room, and when. Any step can be left out, and the rest still make sense.

use crate::games::Game;
use std::fmt;
use wingmate_protocol::Kick;

/// How many screens a schedule can name.
pub const SCREENS: usize = 6;

#[derive(Clone, Debug)]
pub struct Schedule {
    /// It also decides the run's seed, how people fly, and which datagrams are lost.
    pub seed: u64,
    pub settings: Settings,
    /// In order of time.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub game: Game,
    pub start_with: Option<u8>,
    pub signs: bool,
    pub fair_hits: bool,
    pub snapshot_bytes_a_second: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub at_millis: u32,
    pub screen: usize,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// With no players, to watch. It does nothing at a screen that is in use.
    Join {
        players: u8,
        frame_millis: u32,
        has_pack: bool,
    },
    Leave,
    /// The connection breaks, and the same session dials again. A room that isn't told times it out.
    Drop {
        millis: u32,
        is_room_told: bool,
    },
    /// A fresh session comes back with the same token, and perhaps another number of players.
    Crash {
        millis: u32,
        players: Option<u8>,
    },
    /// The same people come back at once, with another token and other names.
    ChangeIdentity {
        leaves_first: bool,
    },
    Outage {
        way: Way,
        millis: u32,
    },
    SetLink(Conditions),
    Pause(bool),
    /// These three are asked for by whichever screen takes itself for the owner.
    Kick(Kick),
    EndRun,
    Bots(u8),
    FillDisk {
        millis: u32,
    },
    LoseFiles,
    SetDiskDelay {
        millis: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    ToRoom,
    ToClient,
    Both,
}

/// Of each way of a link. Jitter reorders datagrams, and a loss holds a stream up.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub delay_millis: u32,
    pub jitter_millis: u32,
    pub loss_percent: u32,
}

impl Conditions {
    pub const GOOD: Conditions = Conditions { delay_millis: 15, jitter_millis: 0, loss_percent: 0 };
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?}", self.settings)?;
        self.steps.iter().try_for_each(|Step { at_millis, screen, action }| {
            writeln!(f, "{at_millis:>7} ms  screen {screen}  {action:?}")
        })
    }
}
