//! Whether two programs can play together.

use crate::message::{Hello, ToClient, ToServer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::sync::LazyLock;
use wingmate_sim::codec::{self, Layout};
use wingmate_sim::{STATE_REVISION, World, printable};

/// Raised with each release whose wire differs from the last's, in layout or in meaning.
const PROTOCOL: u32 = 2;

/// The first thing a client sends. Its layout never changes, so any two versions can tell each
/// other which is older.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub protocol: u32,
    pub state_revision: u32,
    /// The version's number, a `+`, and a digest of how its snapshots and messages are laid out.
    /// A new optional field changes a snapshot, though it leaves the state revision alone.
    pub build: String,
}

impl Version {
    pub fn ours() -> Version {
        static OURS: LazyLock<Version> = LazyLock::new(Version::with_snapshots_of::<World>);
        OURS.clone()
    }

    fn with_snapshots_of<W: DeserializeOwned>() -> Version {
        let layouts =
            [Layout::of::<W>(), Layout::of::<(Hello, ToServer)>(), Layout::of::<ToClient>()];
        Version {
            protocol: PROTOCOL,
            state_revision: STATE_REVISION,
            build: format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), codec::digest(&layouts) as u32),
        }
    }

    fn layout(&self) -> Option<&str> {
        self.build.split_once('+').map(|(_, layout)| layout)
    }

    /// Why a server of this version can't play with `client`, if it can't.
    pub fn refusal(&self, client: &Version) -> Option<String> {
        let age = |version: &Version| (version.protocol, version.state_revision);
        let show = |version: &Version| {
            let build: String = printable(&version.build).chars().take(32).collect();
            format!("Wingmate {build} (protocol {}.{})", version.protocol, version.state_revision)
        };
        let advice = match age(client).cmp(&age(self)) {
            Ordering::Less => "yours is older, so update it",
            Ordering::Greater => "the server's is older, so ask its host to update",
            Ordering::Equal if client.layout() == self.layout() => return None,
            Ordering::Equal => "they lay out the game differently, so both need the same build",
        };
        Some(format!("the server runs {} and you run {}: {advice}", show(self), show(client)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_who_should_update() {
        let version =
            |protocol, build: &str| Version { protocol, state_revision: 1, build: build.into() };
        let (old, new) = (version(1, "0.1.0"), version(2, "0.2.0+ab"));
        assert_eq!(new.refusal(&version(2, "0.2.5+ab")), None);
        assert_eq!(
            new.refusal(&old).unwrap(),
            "the server runs Wingmate 0.2.0+ab (protocol 2.1) and you run Wingmate 0.1.0 (protocol 1.1): yours is older, so update it"
        );
        assert!(old.refusal(&new).unwrap().contains("the server's is older"));
    }

    #[test]
    fn a_peer_whose_world_has_one_more_optional_field_is_refused() {
        let (ours, theirs) = (Version::ours(), Version::with_snapshots_of::<(World, Option<u8>)>());
        assert_eq!((ours.protocol, ours.state_revision), (theirs.protocol, theirs.state_revision));
        assert!(ours.refusal(&theirs).unwrap().contains("lay out the game differently"));
        assert_eq!(ours.refusal(&Version::with_snapshots_of::<World>()), None);
    }
}
