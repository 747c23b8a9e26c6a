//! Ed25519 keys, by which players and servers are known, and the signatures that they make.

mod fingerprint;
mod key_pair;

pub use fingerprint::Fingerprint;
pub use key_pair::{KeyPair, KeyTextError, PublicKey, Purpose, Signature};
