//! `wingmate://HOST:PORT/SECRET#FINGERPRINT`: where a server is, proof of being asked, and which
//! key the server must have.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use subtle::ConstantTimeEq;

const SCHEME: &str = "wingmate://";

/// 128 random bits. It compares in constant time, and never shows in debug output.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn generate() -> std::io::Result<Secret> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
        Ok(Secret(bytes))
    }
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
    pub(crate) fn of(public_key: &[u8]) -> Fingerprint {
        let digest = ring::digest::digest(&ring::digest::SHA256, public_key);
        Fingerprint(std::array::from_fn(|index| digest.as_ref()[index]))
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
            hex::encode(self.secret.0),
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
        let is_wildcard = host.parse::<IpAddr>().is_ok_and(|ip| ip.is_unspecified());
        if host.is_empty()
            || is_wildcard
            || !host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:_".contains(c))
        {
            return Err(InviteError("names no host that can be reached"));
        }
        let bytes = |digits: &str| <[u8; 16] as hex::FromHex>::from_hex(digits).ok();
        Ok(Invite {
            host: host.into(),
            port: port
                .parse()
                .ok()
                .filter(|&port| port != 0)
                .ok_or(InviteError("has a bad port"))?,
            secret: Secret(
                bytes(secret).ok_or(InviteError("has a secret that isn't 32 hex digits"))?,
            ),
            fingerprint: Fingerprint(
                bytes(fingerprint)
                    .ok_or(InviteError("has a fingerprint that isn't 32 hex digits"))?,
            ),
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
