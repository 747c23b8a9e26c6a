//! The short name of a public key.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;
use std::str::FromStr;

/// The first half of the SHA-256 of a public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn of(public_key: &[u8]) -> Fingerprint {
        let digest = Sha256::digest(public_key);
        Fingerprint(std::array::from_fn(|index| digest[index]))
    }

    /// With or without the `#` that is before it in an invite.
    pub fn as_typed(text: &str) -> Result<Fingerprint, &'static str> {
        text.trim().trim_start_matches('#').parse()
    }

    pub fn to_bytes(self) -> [u8; 16] {
        self.0
    }

    /// Enough to tell two people of one name apart, though not against a forger with days to spend.
    pub fn tag(self) -> String {
        format!("#{}", hex::encode(&self.0[..4]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(digits: &str) -> Result<Fingerprint, Self::Err> {
        hex::FromHex::from_hex(digits)
            .map(Fingerprint)
            .or(Err("a fingerprint is 32 hexadecimal digits"))
    }
}
