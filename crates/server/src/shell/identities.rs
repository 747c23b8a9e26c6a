//! The fingerprints by which clients know this server: one for each way in.

use parking_lot::Mutex;
use std::sync::Arc;
use wingmate_protocol::{Fingerprint, Party};

/// Its clones are the same list.
#[derive(Clone, Default)]
pub struct Identities(Arc<Mutex<Vec<Fingerprint>>>);

impl Identities {
    pub fn add(&self, identity: Fingerprint) {
        let mut all = self.0.lock();
        if !all.contains(&identity) {
            all.push(identity);
        }
    }

    /// A party needn't have a key, but one that it shows must be proved to this very server.
    pub(super) fn accept(&self, party: &Party) -> bool {
        let all = self.0.lock().clone();
        party.proof.is_none_or(|proof| all.iter().rev().any(|&ours| proof.holds(ours, party.token)))
    }
}
