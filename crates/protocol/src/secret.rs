//! The secret in an invite, and the token that reclaims seats.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;
use std::str::FromStr;
use subtle::ConstantTimeEq;
use wingmate_keys::Fingerprint;

/// In a secret's first byte. It is set in a server's, and clear in a room's.
const SERVER_MARK: u8 = 0x80;
/// A room's secrets all begin alike, so that a server knows which room a replaced one was for.
const ROOM_MARK_BYTES: usize = 8;

/// 127 random bits and a mark. It compares in constant time, and never shows in debug output.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    /// The token of the only party that a room can have, which guards nothing.
    pub const NONE: Secret = Secret([0; 16]);

    /// For a room, or as a party's token.
    pub fn generate() -> std::io::Result<Secret> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
        Ok(Secret(bytes).marked(0))
    }

    pub fn generate_for_a_server() -> std::io::Result<Secret> {
        Ok(Secret::generate()?.marked(SERVER_MARK))
    }

    fn marked(mut self, mark: u8) -> Secret {
        self.0[0] = self.0[0] & !SERVER_MARK | mark;
        self
    }

    pub fn is_for_a_server(&self) -> bool {
        self.0[0] & SERVER_MARK != 0
    }

    /// That of a server's main room. It lasts as long as the server's, and doesn't give that away.
    pub fn for_main_room(&self) -> Secret {
        Secret(half_sha256(&[b"main room", &self.0[..]].concat())).marked(0)
    }

    /// A party's token for one server. No other server learns anything from its own.
    pub fn token_for(&self, server: Fingerprint) -> Secret {
        Secret(half_sha256(&[b"token", &self.0[..], &server.to_bytes()].concat())).marked(0)
    }

    /// One that gives away neither this, nor any that is derived for another `purpose`.
    pub fn derive(&self, purpose: &str) -> Secret {
        Secret(half_sha256(&[b"derived", &self.0[..], purpose.as_bytes()].concat()))
    }

    /// Of 32 bits, which every reader of JSON keeps exactly.
    pub fn as_seed(&self) -> u64 {
        u32::from_le_bytes(std::array::from_fn(|index| self.0[12 + index])).into()
    }

    /// Another for the same room.
    pub fn replaced(&self) -> std::io::Result<Secret> {
        let mut next = Secret::generate()?;
        next.0[..ROOM_MARK_BYTES].copy_from_slice(&self.0[..ROOM_MARK_BYTES]);
        Ok(next)
    }

    pub fn is_for_same_room(&self, other: &Secret) -> bool {
        self.0[..ROOM_MARK_BYTES].ct_eq(&other.0[..ROOM_MARK_BYTES]).into()
    }

    /// This is not `Display`, so that it can't slip into a log.
    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }
}

impl FromStr for Secret {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Secret, Self::Err> {
        hex::FromHex::from_hex(digits).map(Secret)
    }
}

fn half_sha256(bytes: &[u8]) -> [u8; 16] {
    let digest = Sha256::digest(bytes);
    std::array::from_fn(|index| digest[index])
}

impl PartialEq for Secret {
    fn eq(&self, other: &Secret) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_tell_a_server_from_a_room_and_one_room_from_another() {
        for _ in 0..50 {
            let server = Secret::generate_for_a_server().unwrap();
            let (main, other) = (server.for_main_room(), Secret::generate().unwrap());
            let next = main.replaced().unwrap();
            assert!(
                server.is_for_a_server()
                    && ![main, other, next].iter().any(Secret::is_for_a_server)
            );
            assert!(main == server.for_main_room() && next != main);
            assert!(next.is_for_same_room(&main) && !other.is_for_same_room(&main));
        }
    }
}
