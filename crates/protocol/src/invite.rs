//! `wingmate://HOST:PORT/SECRET#FINGERPRINT`: where a server is, proof of being asked, and which
//! key the server must have.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use subtle::ConstantTimeEq;

const SCHEME: &str = "wingmate://";
/// The UDP port that a server listens on unless it is given another.
pub const DEFAULT_PORT: u16 = 7460;

/// In a secret's first byte. It is set in a server's, and clear in a room's.
const SERVER_MARK: u8 = 0x80;
/// A room's secrets all begin alike, so that a server knows which room a replaced one was for.
const ROOM_MARK_BYTES: usize = 8;

/// 127 random bits and a mark. It compares in constant time, and never shows in debug output.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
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
        Secret(half_sha256(&[b"token", &self.0[..], &server.0].concat())).marked(0)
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
    type Err = InviteError;

    fn from_str(digits: &str) -> Result<Secret, InviteError> {
        let bytes = hex::FromHex::from_hex(digits);
        bytes.map(Secret).or(Err(InviteError("has a secret that isn't 32 hex digits")))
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

/// The first half of the SHA-256 of a server's public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn of(public_key: &[u8]) -> Fingerprint {
        Fingerprint(half_sha256(public_key))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A name or an address, without brackets.
    pub host: String,
    pub port: u16,
    pub secret: Secret,
    pub fingerprint: Fingerprint,
}

/// It never quotes the invite, which holds the secret.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the invite {0}; a whole one looks like {SCHEME}HOST:PORT/SECRET#FINGERPRINT")]
pub struct InviteError(&'static str);

impl Invite {
    /// Whether `host` is a name, or an address that isn't a wildcard.
    pub fn can_name(host: &str) -> bool {
        let is_name = !host.is_empty()
            && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        host.parse::<IpAddr>().map_or(is_name, |ip| !ip.is_unspecified())
    }

    /// Such an invite lists and opens rooms. Any other admits to one room only.
    pub fn is_for_a_server(&self) -> bool {
        self.secret.is_for_a_server()
    }

    /// `HOST:PORT`, which is safe to show.
    pub fn address(&self) -> String {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => SocketAddr::new(ip, self.port).to_string(),
            Err(_) => format!("{}:{}", self.host, self.port),
        }
    }

    /// The invite in full. This is not `Display`, so that it can't slip into a log.
    pub fn reveal(&self) -> String {
        format!(
            "{SCHEME}{}/{}#{}",
            self.address(),
            self.secret.reveal(),
            hex::encode(self.fingerprint.0)
        )
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    /// Takes an invite as it comes out of a chat or a mail: quoted, wrapped, or in other letter case.
    fn from_str(text: &str) -> Result<Invite, InviteError> {
        let text: String = text.split_whitespace().collect::<String>().to_lowercase();
        let text = text.trim_matches(['\u{FEFF}', '"', '\'', '`', '<', '>', '.']);
        let rest =
            text.strip_prefix(SCHEME).ok_or(InviteError("doesn't begin with wingmate://"))?;
        let (address, rest) = rest.split_once('/').ok_or(InviteError("has no secret"))?;
        let (secret, fingerprint) =
            rest.split_once('#').ok_or(InviteError("has no fingerprint"))?;
        let (host, port) = address.rsplit_once(':').ok_or(InviteError("has no port"))?;
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if !Invite::can_name(host) {
            return Err(InviteError("names no host that can be reached"));
        }

        Ok(Invite {
            host: host.into(),
            port: port
                .parse()
                .ok()
                .filter(|&port| port != 0)
                .ok_or(InviteError("has a bad port"))?,
            secret: secret.parse()?,
            fingerprint: hex::FromHex::from_hex(fingerprint)
                .map(Fingerprint)
                .or(Err(InviteError("has a fingerprint that isn't 32 hex digits")))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(host: &str) -> Invite {
        Invite {
            host: host.into(),
            port: 7460,
            secret: Secret([0xAB; 16]),
            fingerprint: Fingerprint([1; 16]),
        }
    }

    #[test]
    fn an_invite_survives_being_pasted() {
        for host in ["127.0.0.1", "::1", "localhost"] {
            let text = invite(host).reveal();
            let wrapped = format!("{}\r\n  {}", &text[..40], &text[40..]);
            for pasted in [
                text.clone(),
                format!("\u{FEFF}{text}\r\n"),
                format!(" <{text}> "),
                text.to_uppercase(),
                wrapped,
            ] {
                assert_eq!(pasted.parse(), Ok(invite(host)), "{pasted:?}");
            }
        }
    }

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

    #[test]
    fn a_cut_invite_is_refused_without_being_quoted() {
        let text = invite("localhost").reveal();
        for length in 0..text.len() {
            let error = text[..length].parse::<Invite>().unwrap_err();
            assert!(!error.to_string().contains("abab"));
        }
        assert!(invite("0.0.0.0").reveal().parse::<Invite>().is_err());
        assert!(!format!("{:?}", invite("localhost")).contains("171"));
    }
}
