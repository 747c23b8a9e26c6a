//! What a server vouches for in a run that it timed, and its signature over that and the replay.

use crate::Day;
use serde::{Deserialize, Serialize, Serializer};
use wingmate_keys::{Fingerprint, KeyPair, PublicKey, Purpose, Signature};
use wingmate_sim::{Seat, TICKS_PER_SECOND, Tick, codec, printable};

pub const BROKEN_SIGNATURE: &str = "it has been changed since it was signed";
/// Far more than a statement of the most pilots takes.
const MAX_BYTES: usize = 16 << 10;
/// A run may stand still this often, and once more for each minute of play.
const FREE_PAUSES: u32 = 5;
/// A run may fall behind the clock by this much, and by a hundredth of its length besides.
const FREE_LAG_MILLIS: u64 = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// In milliseconds since 1970.
    pub began: i64,
    pub timing: Timing,
    pub seed_source: SeedSource,
    /// In order of arrival. A seat has one for each key that flew it.
    pub pilots: Vec<KnownPilot>,
}

/// By the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// From the run's start to its end.
    pub millis: u64,
    /// How much of that it stood still for: in pauses, in waits for a player, and in countdowns.
    pub stopped_millis: u64,
    /// How many pauses and waits there were.
    pub pauses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeedSource {
    /// Someone chose it, or could have worked it out.
    Given,
    /// At random, as the run began.
    Drawn,
    Daily(Day),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownPilot {
    pub seat: Seat,
    /// The last that they had in the run.
    pub name: String,
    /// Of the key that they proved on joining.
    pub key: Option<Fingerprint>,
}

impl KnownPilot {
    /// Such as `Ana #3fa9c1d2`.
    pub fn label(&self) -> String {
        let tag = self.key.map(|key| format!(" {}", key.tag())).unwrap_or_default();
        printable(&self.name) + &tag
    }
}

impl Statement {
    /// A run with more lists only so many, and isn't ranked.
    pub const MAX_PILOTS: usize = 16;

    /// The body of a replay's `s` chunk. `replay_hash` is of all the bytes before it.
    pub(crate) fn signed(&self, replay_hash: [u8; 32], key: &KeyPair) -> Vec<u8> {
        let signature = key.sign(Purpose::Run, &codec::encode(&(replay_hash, self)));
        codec::encode(&(self, key.public(), signature))
    }

    /// Each way in which a run of so many ticks was given more time than it should have had.
    pub(crate) fn slowings(&self, ticks: Tick) -> Vec<String> {
        let Timing { millis, stopped_millis, pauses } = self.timing;
        let played = u64::from(ticks.0) * 1000 / u64::from(TICKS_PER_SECOND);
        let lag = millis.saturating_sub(stopped_millis).saturating_sub(played);
        let most_pauses = FREE_PAUSES + (played / 60_000) as u32;
        let mut reasons = Vec::new();
        if pauses > most_pauses {
            reasons.push(format!("it stood still {pauses} times, where {most_pauses} are allowed"));
        }
        if lag > FREE_LAG_MILLIS + played / 100 {
            reasons.push(format!("it ran {} s slower than the clock", lag / 1000));
        }
        reasons
    }
}

/// A statement whose signature holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignedRun {
    /// As in its invite.
    pub server: Fingerprint,
    pub statement: Statement,
    /// SHA-256 of the replay up to its signature.
    pub replay_hash: [u8; 32],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Signing {
    #[default]
    Unsigned,
    /// It has a signature, but not of what it now holds.
    Broken,
    Signed(SignedRun),
}

impl Signing {
    pub(crate) fn check(body: &[u8], replay_hash: [u8; 32]) -> Signing {
        match codec::decode::<(Statement, PublicKey, Signature), MAX_BYTES>(body) {
            Ok((statement, key, signature))
                if key.has_signed(
                    Purpose::Run,
                    &codec::encode(&(replay_hash, &statement)),
                    &signature,
                ) =>
            {
                Signing::Signed(SignedRun { server: key.fingerprint(), statement, replay_hash })
            }
            _ => Signing::Broken,
        }
    }

    pub fn run(&self) -> Option<&SignedRun> {
        if let Signing::Signed(run) = self { Some(run) } else { None }
    }
}

/// For reports: `null`, `{"holds": false}`, or all that was signed.
impl Serialize for Signing {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let SignedRun { server, statement, .. } = match self {
            Signing::Unsigned => return to.serialize_none(),
            Signing::Broken => return serde_json::json!({ "holds": false }).serialize(to),
            Signing::Signed(run) => run,
        };
        let Statement { began, timing, seed_source, pilots } = statement;
        let players = pilots.iter().map(|KnownPilot { seat, name, key }| {
            let (seat, key) = (seat.index() + 1, key.map(|key| key.to_string()));
            serde_json::json!({ "seat": seat, "name": printable(name), "key": key })
        });
        let (seed, day) = match seed_source {
            SeedSource::Given => ("given", None),
            SeedSource::Drawn => ("drawn", None),
            SeedSource::Daily(day) => ("daily", Some(day.to_string())),
        };
        serde_json::json!({
            "holds": true, "server": server.to_string(), "began": Day::and_time_at(*began),
            "millis": timing.millis, "stopped_millis": timing.stopped_millis, "pauses": timing.pauses,
            "seed": seed, "day": day, "players": players.collect::<Vec<_>>(),
        })
        .serialize(to)
    }
}
