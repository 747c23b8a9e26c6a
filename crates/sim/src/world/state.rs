//! Hashing, saving and restoring a world.

use super::{Actor, Player, World};
use crate::codec::{self, CodecError};
use crate::rules::Rules;
use alloc::vec::Vec;
use core::fmt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Raised, as a last resort, when the same play comes to be laid out or hashed differently. Replays
/// of any other revision can then be checked only by their outcomes.
pub const STATE_REVISION: u32 = 1;
/// Above the largest world that a pack's limits allow.
const MAX_STATE_BYTES: usize = 96 << 20;

/// Written as 16 hex digits in text, and as 8 bytes elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for StateHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.to_le_bytes().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StateHash, D::Error> {
        Deserialize::deserialize(deserializer).map(u64::from_le_bytes).map(StateHash)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the saved world can't be read: {0}")]
    Unreadable(#[from] CodecError),
    #[error("the saved world's {0} don't fit the game's rules")]
    Invalid(&'static str),
}

impl World {
    #[inline(never)] // `scripts/count-instructions` finds it by name.
    pub fn hash(&self) -> StateHash {
        StateHash(codec::digest(self))
    }

    /// The whole world, compressed.
    pub fn save(&self) -> Vec<u8> {
        codec::compress_quickly(&codec::encode(self))
    }

    /// Reads what `save` wrote. Whatever it accepts can be stepped and drawn under `rules`.
    pub fn restore(bytes: &[u8], rules: &Rules) -> Result<World, RestoreError> {
        let world: World =
            codec::decode::<_, MAX_STATE_BYTES>(&codec::decompress(bytes, MAX_STATE_BYTES)?)?;
        let invalid = world.checks(rules).into_iter().find(|(_, holds)| !holds);
        invalid.map_or(Ok(world), |(part, _)| Err(RestoreError::Invalid(part)))
    }

    /// Covers every id that is used as an index. Places in scripts are looked up with care instead.
    fn checks(&self, rules: &Rules) -> [(&'static str, bool); 11] {
        let limits = &rules.limits;
        let banner_holds = self.banner.is_none_or(|banner| {
            rules.texts.has(banner.title) && banner.subtitle.is_none_or(|id| rules.texts.has(id))
        });
        let shots_hold = self.shots.len() <= limits.shots as usize
            && self.shots.iter().all(|shot| rules.weapons.has(shot.weapon));
        let actors_hold = |actors: &[Actor]| {
            actors.len() <= limits.actors as usize
                && actors.is_sorted_by(|a, b| a.id < b.id)
                && actors.iter().all(|actor| {
                    actor.id < self.next_actor
                        && rules.actors.has(actor.kind)
                        && actor.route.path.is_none_or(|path| rules.paths.has(path))
                        && actor.look.is_none_or(|look| rules.looks.has(look))
                        && actor.fight.is_none_or(|fight| rules.phases.has(fight.phase))
                })
        };
        let players_hold = |players: &[Player]| {
            players.is_sorted_by(|a, b| a.seat < b.seat)
                && players.iter().all(|it| it.loadout.is_none_or(|it| rules.ships.has(it.ship)))
        };
        let saved = self.extras.as_ref().and_then(|extras| extras.checkpoints.saved.as_ref());
        let checkpoint_holds = saved.is_none_or(|saved| {
            saved.is_valid()
                && actors_hold(&saved.actors)
                && players_hold(&saved.players)
                && saved.emitters.is_valid(rules)
                && saved.runners.len() <= limits.scripts as usize
                && saved.music.is_none_or(|music| rules.texts.has(music))
                && saved.backdrop.is_none_or(|look| rules.looks.has(look))
                && saved.map.is_none_or(|map| rules.maps.has(map))
                && saved.variables.is_valid(rules)
                && rules.arenas.has(saved.course.arena)
        });
        [
            ("texts", banner_holds && self.music.is_none_or(|music| rules.texts.has(music))),
            (
                "speeches",
                self.cutscene
                    .and_then(|scene| scene.speech)
                    .is_none_or(|id| rules.speeches.has(id)),
            ),
            ("maps", self.map.is_none_or(|map| rules.maps.has(map))),
            ("players", players_hold(&self.players)),
            ("checkpoints", checkpoint_holds),
            (
                "variables, lasers or choices",
                self.extras.as_ref().is_none_or(|it| it.is_valid(rules)),
            ),
            ("shots", shots_hold),
            ("actors", actors_hold(&self.actors)),
            (
                "bullets",
                self.bullets.is_valid(rules) && self.scripted.is_valid(&self.bullets, rules),
            ),
            ("guns", self.emitters.is_valid(rules)),
            ("scripts", self.runners.len() <= limits.scripts as usize),
        ]
    }
}
