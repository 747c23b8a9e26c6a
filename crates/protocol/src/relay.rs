//! The relay through which a host at home is reached, and the key that the host has there.

use crate::address::is_host;
use crate::site::after_web_scheme;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In an invite it follows a relay that has no TLS. A URL there would be taken for a link of its own.
const PLAIN_MARK: &str = "+http";
const MAX_NAME_BYTES: usize = 260;
const HOW_TO_NAME: &str = "give a relay's URL with no path, such as https://relay.example.org";

/// An `iroh-relay` server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay {
    /// `HOST` or `HOST:PORT`, in lower case.
    name: String,
    has_tls: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayRoute {
    pub relay: Relay,
    /// The host's Ed25519 key for this sitting, which the relay knows it by and which it must prove.
    pub key: [u8; 32],
}

/// Which relay a host is to use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum RelayChoice {
    /// The nearest of those that iroh's makers, n0, run for anyone.
    #[default]
    Public,
    Own(Relay),
}

impl Relay {
    fn new(name: &str, has_tls: bool) -> Option<Relay> {
        let (host, port) = match name.rsplit_once(':').filter(|_| !name.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok()?),
            None => (name, 443_u16),
        };
        let has_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(address) => address.parse::<std::net::Ipv6Addr>().is_ok(),
            None => !host.contains(':') && is_host(host),
        };
        let is_plain = has_host && port != 0 && name.len() <= MAX_NAME_BYTES && !name.contains('+');
        is_plain.then(|| Relay { name: name.to_ascii_lowercase(), has_tls })
    }

    pub fn url(&self) -> String {
        format!("{}://{}/", if self.has_tls { "https" } else { "http" }, self.name)
    }

    pub(crate) fn in_invite(&self) -> String {
        format!("{}{}", self.name, if self.has_tls { "" } else { PLAIN_MARK })
    }

    pub(crate) fn from_invite(text: &str) -> Option<Relay> {
        let plain = text.strip_suffix(PLAIN_MARK);
        Relay::new(plain.unwrap_or(text), plain.is_none())
    }
}

/// Its name, as a player is told it.
impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name.trim_end_matches('.'))
    }
}

impl FromStr for Relay {
    type Err = &'static str;

    /// A bare name is taken to have HTTPS.
    fn from_str(text: &str) -> Result<Relay, &'static str> {
        let text = text.trim().to_ascii_lowercase();
        let name = after_web_scheme(&text).unwrap_or(&text).trim_end_matches('/');
        Relay::new(name, !text.starts_with("http://")).ok_or(HOW_TO_NAME)
    }
}

impl FromStr for RelayChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RelayChoice, &'static str> {
        if text.trim().is_empty() {
            Ok(RelayChoice::Public)
        } else {
            text.parse().map(RelayChoice::Own)
        }
    }
}

impl TryFrom<String> for RelayChoice {
    type Error = &'static str;

    fn try_from(text: String) -> Result<RelayChoice, &'static str> {
        text.parse()
    }
}

impl From<RelayChoice> for String {
    fn from(choice: RelayChoice) -> String {
        match choice {
            RelayChoice::Public => String::new(),
            RelayChoice::Own(relay) => relay.url(),
        }
    }
}

impl fmt::Display for RelayChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RelayChoice::Public => f.write_str("n0's public relay"),
            RelayChoice::Own(relay) => write!(f, "the relay {relay}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_named_as_people_type_it_and_by_nothing_but_a_host_and_a_port() {
        for (typed, url) in [
            (" HTTPS://Relay.Example.org/ ", "https://relay.example.org/"),
            ("relay.example.org.:8443", "https://relay.example.org.:8443/"),
            ("http://[::1]:3340", "http://[::1]:3340/"),
            ("https://[::1]", "https://[::1]/"),
        ] {
            let relay: Relay = typed.parse().unwrap();
            assert_eq!(relay.url(), url);
            assert_eq!(Relay::from_invite(&relay.in_invite()), Some(relay));
        }
        for typed in
            ["", "https://", "ftp://a", "a/b", "me@a", "a:0", "a:+80", "a?b", "::1", "a\x1b", "[a]"]
        {
            assert!(typed.parse::<Relay>().is_err(), "{typed}");
        }
    }
}
