//! How someone who joins shows that a key is theirs.

use crate::secret::Secret;
use serde::{Deserialize, Serialize};
use wingmate_keys::{Fingerprint, KeyPair, PublicKey, Purpose, Signature};
use wingmate_sim::codec;

pub fn generate_key() -> std::io::Result<KeyPair> {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(std::io::Error::other)?;
    Ok(KeyPair::from_secret(secret))
}

/// It names the server, which alone ever sees it, and so is of no use at any other. That spares
/// the round trip of a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyProof {
    pub key: PublicKey,
    signature: Signature,
}

impl KeyProof {
    /// `server` must stand for the key that the connection pins, as it does for the `token`.
    pub fn new(key: &KeyPair, server: Fingerprint, token: Secret) -> KeyProof {
        let signature = key.sign(Purpose::Joining, &codec::encode(&(server, token)));
        KeyProof { key: key.public(), signature }
    }

    pub fn holds(&self, server: Fingerprint, token: Secret) -> bool {
        self.key.has_signed(Purpose::Joining, &codec::encode(&(server, token)), &self.signature)
    }
}
