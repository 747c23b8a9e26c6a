//! The name or address that an invite gives, where players can't reach the bound one.

use std::net::IpAddr;
use std::str::FromStr;
use wingmate_protocol::{Invite, is_host};

#[derive(Clone, Debug, PartialEq)]
pub struct PublicAddress {
    pub host: String,
    /// With none, it is the port that is bound.
    pub port: Option<u16>,
}

impl PublicAddress {
    pub fn in_invite(&self, invite: &Invite) -> Invite {
        Invite { host: self.host.clone(), port: self.port.unwrap_or(invite.port), ..invite.clone() }
    }
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicAddress, Self::Err> {
        const ADVICE: &str =
            "give a name or an address that players can reach, with or without a port";
        let bare = |host: &str| host.trim_matches(['[', ']']).to_lowercase();
        let (host, port) = match text.trim().rsplit_once(':') {
            Some((host, port)) if bare(text.trim()).parse::<IpAddr>().is_err() => {
                (bare(host), Some(port.parse().ok().filter(|&port| port != 0).ok_or(ADVICE)?))
            }
            _ => (bare(text.trim()), None),
        };
        is_host(&host).then_some(PublicAddress { host, port }).ok_or(ADVICE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_is_a_name_or_either_kind_of_address_with_or_without_a_port() {
        for (text, host, port) in [
            (" Games.Example.org ", "games.example.org", None),
            ("192.0.2.1:9", "192.0.2.1", Some(9)),
            ("2001:db8::9", "2001:db8::9", None),
            ("[2001:db8::9]", "2001:db8::9", None),
            ("[2001:db8::9]:9", "2001:db8::9", Some(9)),
        ] {
            assert_eq!(text.parse(), Ok(PublicAddress { host: host.into(), port }));
        }
        for text in ["", "0.0.0.0", "[::]:9", "a:0", "a:b", "a b", "https://example.org", "a:1:2"] {
            assert!(text.parse::<PublicAddress>().is_err(), "{text}");
        }
    }
}
