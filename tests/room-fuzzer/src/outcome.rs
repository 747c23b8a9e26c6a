//! What came of a schedule: the promises that were broken, and what happened on the way.

use std::collections::BTreeMap;
use std::fmt;
use wingmate_protocol::Time;

/// Declares an enum with a list of its variants, so that none can be left out of that.
macro_rules! listed_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$about])* $variant),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];
        }
    };
}

listed_enum! {
    /// A way to fail.
    Check {
        /// A client's confirmed world isn't the run's, or it can't follow what it is sent.
        Desync,
        /// The replay isn't of the run, doesn't verify, or isn't truly signed.
        BadReplay,
        /// A client's copy of a replay or a pack isn't the server's.
        BadCopy,
        /// A run was lost or ended while someone who could fly still had time to come back.
        LostRun,
        /// A tick was played when the run should have waited.
        NoWait,
        /// Someone who was in time didn't get their seats or their ship.
        LostShip,
        /// A ship left harm's way too soon, or stayed in it too long.
        BlindTime,
        /// A ship that came back had safety that it isn't promised.
        SafeReturn,
        /// A ship changed while it was away, or was swapped for a fresh one.
        FreshShip,
        /// Ranking accepts what it should refuse.
        Ranking,
        Hang,
        Panic,
    }
}

listed_enum! {
    /// Something that took effect, as opposed to being scheduled.
    Seen {
        Run, Tick, LaterRun, Win, Defeat, OwnersEnd, Desertion, Continue,
        CouchParty, Spectator, LateJoin, Refusal, Leave, Kick, Bot, Pause,
        Reconnection, Crash, NewIdentity, TimeOut, ExpiredHold,
        LostDatagram, ReorderedDatagram, OutageToRoom, OutageToClient, OutageBothWays,
        Wait, WaitForLastShip, Hold, ShieldedReturn, UnshieldedReturn, InheritedShip,
        Shot, Bomb, Pickup, Rescue, Ruling,
        FullDisk, DiskRead, FailedDiskRead, WholeCopy, ShortCopy, FetchedPack,
        Signature, TooManyReturns, ReplacedShip,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub check: Check,
    pub at: Time,
    pub detail: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {} ms: {}", self.check, self.at.as_millis(), self.detail)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally([u64; Seen::ALL.len()]);

impl Default for Tally {
    fn default() -> Tally {
        Tally([0; Seen::ALL.len()])
    }
}

impl Tally {
    pub fn of(&self, seen: Seen) -> u64 {
        self.0[seen as usize]
    }

    pub fn add(&mut self, other: &Tally) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, count)| *sum += count);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The first of each kind, so that one fault doesn't hide its consequences.
    pub failures: BTreeMap<Check, Failure>,
    pub tally: Tally,
    /// How far the virtual clock has got.
    pub now: Time,
}

impl Outcome {
    pub(crate) fn fail(&mut self, check: Check, detail: String) {
        self.failures.entry(check).or_insert(Failure { check, at: self.now, detail });
    }

    pub(crate) fn see(&mut self, seen: Seen) {
        self.see_if(true, seen);
    }

    pub(crate) fn see_if(&mut self, happened: bool, seen: Seen) {
        self.tally.0[seen as usize] += u64::from(happened);
    }
}
