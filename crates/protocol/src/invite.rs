//! `wingmate://HOST:PORT/SECRET#FINGERPRINT`: where a server is, proof of being asked, and which
//! key the server must have. Its link for browsers is `SITE#HOST:PORT/SECRET/FINGERPRINT/KEY`.
//!
//! That of a host with a relay has `/RELAY/KEY` after the secret, and its link ends at the
//! fingerprint. Each ends in a part of fixed length, so that one that is cut short is noticed.

use crate::address::is_host;
use crate::pasted;
use crate::relay::{Relay, RelayRoute};
use crate::secret::Secret;
use crate::site::{BrowserKey, Site, after_web_scheme};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use wingmate_keys::Fingerprint;

const SCHEME: &str = "wingmate://";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A name or an address, without brackets.
    pub host: String,
    pub port: u16,
    pub secret: Secret,
    pub fingerprint: Fingerprint,
    /// If the server is known to take browsers.
    pub site: Option<Site>,
    /// For those who can't reach `host`.
    pub relay: Option<RelayRoute>,
}

/// It never quotes the invite, which holds the secret.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("the invite {0}; a whole one looks like {SCHEME}HOST:PORT/SECRET#FINGERPRINT")]
    Invite(&'static str),
    #[error("the link {0}; it may have been cut short, so ask for it again")]
    Link(&'static str),
}

impl Invite {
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

    /// Stands for every key that the server may prove, so that no other server can pass for it.
    pub fn identity(&self) -> Fingerprint {
        let both = |route: &RelayRoute| [&self.fingerprint.to_bytes()[..], &route.key].concat();
        self.relay.as_ref().map_or(self.fingerprint, |route| Fingerprint::of(&both(route)))
    }

    /// The invite in full. This is not `Display`, so that it can't slip into a log.
    pub fn reveal(&self) -> String {
        format!("{SCHEME}{}#{}", self.up_to_fingerprint(), self.fingerprint)
    }

    /// The same as a link for browsers. All that is secret is after its `#`, which no browser sends.
    pub fn reveal_link(&self) -> Option<String> {
        let Site { url, key } = self.site.as_ref()?;
        let key = match self.relay {
            Some(_) => String::new(),
            None => format!("/{}", hex::encode(key.as_ref()?.to_bytes())),
        };
        Some(format!("{url}#{}/{}{key}", self.up_to_fingerprint(), self.fingerprint))
    }

    fn up_to_fingerprint(&self) -> String {
        let route = |it: &RelayRoute| format!("/{}/{}", it.relay.in_invite(), hex::encode(it.key));
        let route = self.relay.as_ref().map(route).unwrap_or_default();
        format!("{}/{}{route}", self.address(), self.secret.reveal())
    }

    /// Whether `text` is meant as an invite or a link, and so may hold a secret.
    pub fn is_meant_by(text: &str) -> bool {
        text.to_lowercase().starts_with("wingmate:") || after_web_scheme(text).is_some()
    }

    fn from_invite(text: &str) -> Result<Invite, &'static str> {
        let rest = text.strip_prefix(SCHEME).ok_or("doesn't begin with wingmate://")?;
        let (address, rest) = rest.split_once('/').ok_or("has no secret")?;
        let (rest, fingerprint) = rest.split_once('#').ok_or("has no fingerprint")?;
        // Browsers and chats add a slash to what they take for a path.
        let rest = rest.trim_end_matches('/');
        match rest.split('/').collect::<Vec<_>>()[..] {
            [secret, relay, key] => {
                Invite::from_parts(address, secret, fingerprint)?.through(relay, key)
            }
            _ => Invite::from_parts(address, rest, fingerprint),
        }
    }

    fn from_link(text: &str) -> Result<Invite, &'static str> {
        let (page, fragment) = text.split_once('#').ok_or("has no invite after a #")?;
        let url = page.split_once('?').map_or(page, |(url, _)| url);
        let fragment = fragment.to_lowercase();
        let (invite, key) = match fragment.split('/').collect::<Vec<_>>()[..] {
            _ if fragment.starts_with(SCHEME) => (Invite::from_invite(&fragment)?, None),
            [address, secret, relay, key, fingerprint] => {
                (Invite::from_parts(address, secret, fingerprint)?.through(relay, key)?, None)
            }
            [address, secret, fingerprint, key] => {
                let key =
                    hex::FromHex::from_hex(key).or(Err("has a key that isn't 66 hex digits"))?;
                (
                    Invite::from_parts(address, secret, fingerprint)?,
                    Some(BrowserKey::from_bytes(key)),
                )
            }
            _ => return Err("doesn't have four or five parts after its #"),
        };
        if !Site::can_be_at(url) || page.matches("://").count() > 1 {
            return Err("doesn't begin with a plain web address");
        }
        Ok(Invite { site: Some(Site { url: url.into(), key }), ..invite })
    }

    fn through(self, relay: &str, key: &str) -> Result<Invite, &'static str> {
        let relay = Relay::from_invite(relay).ok_or("names no relay that can be reached")?;
        let key = hex::FromHex::from_hex(key).or(Err("has a key that isn't 64 hex digits"))?;
        Ok(Invite { relay: Some(RelayRoute { relay, key }), ..self })
    }

    fn from_parts(address: &str, secret: &str, fingerprint: &str) -> Result<Invite, &'static str> {
        let (host, port) = address.rsplit_once(':').ok_or("has no port")?;
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if !is_host(host) {
            return Err("names no host that can be reached");
        }
        Ok(Invite {
            host: host.into(),
            port: port.parse().ok().filter(|&port| port != 0).ok_or("has a bad port")?,
            secret: secret.parse().or(Err("has a secret that isn't 32 hex digits"))?,
            fingerprint: fingerprint
                .parse()
                .or(Err("has a fingerprint that isn't 32 hex digits"))?,
            site: None,
            relay: None,
        })
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    /// Takes the first invite or link in `text`, which may be a whole message or mail.
    fn from_str(text: &str) -> Result<Invite, InviteError> {
        let exactly = |text: &str| match after_web_scheme(text) {
            Some(_) => Invite::from_link(text).map_err(InviteError::Link),
            None => Invite::from_invite(&text.to_lowercase()).map_err(InviteError::Invite),
        };
        let plain = pasted::unwrapped(text);
        let found =
            pasted::beginnings(&plain).flat_map(pasted::endings).find_map(|it| exactly(it).ok());
        found.map_or_else(|| exactly(pasted::beginnings(&plain).last().unwrap_or(&plain)), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(host: &str) -> Invite {
        Invite {
            host: host.into(),
            port: 7460,
            secret: "ab".repeat(16).parse().unwrap(),
            fingerprint: Fingerprint::of(b"key"),
            site: None,
            relay: None,
        }
    }

    fn with_site(host: &str) -> Invite {
        let (url, key) =
            ("https://example.org/Games/".into(), Some(BrowserKey::from_bytes([2; 33])));
        Invite { site: Some(Site { url, key }), ..invite(host) }
    }

    fn through_relay(url: &str) -> Invite {
        let relay = Some(RelayRoute { relay: url.parse().unwrap(), key: [7; 32] });
        let site = Some(Site { url: "https://example.org/".into(), key: None });
        Invite { relay, site, ..invite("192.168.1.9") }
    }

    #[test]
    fn a_relay_is_in_the_invite_and_in_the_link_and_gives_the_host_another_identity() {
        for url in ["https://relay.example.org./", "http://[::1]:3340"] {
            let whole = through_relay(url);
            assert_eq!(whole.reveal().parse(), Ok(Invite { site: None, ..whole.clone() }));
            for link in
                [whole.reveal_link().unwrap(), format!("https://example.org/#{}", whole.reveal())]
            {
                assert_eq!(link.parse().as_ref(), Ok(&whole), "{link}");
            }
            let without = Invite { relay: None, ..whole.clone() };
            assert!(without.reveal_link().is_none() && without.identity() != whole.identity());
        }
    }

    #[test]
    fn a_link_survives_being_pasted_and_has_its_secret_only_after_the_hash_sign() {
        for host in ["127.0.0.1", "::1", "localhost"] {
            let link = with_site(host).reveal_link().unwrap();
            assert!(link.starts_with("https://example.org/Games/#"), "{link}");
            for pasted in [
                format!("\u{FEFF}<{link}>.\r\n"),
                format!("{}\r\n  {}", &link[..60], &link[60..]),
                link.replace('#', "?bot#"),
                link.replace('[', "%5B").replace(']', "%5D"),
            ] {
                assert_eq!(pasted.parse(), Ok(with_site(host)), "{pasted:?}");
            }
            assert_eq!(
                link.to_uppercase().parse::<Invite>().unwrap().reveal(),
                invite(host).reveal()
            );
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
    fn an_invite_or_a_link_is_found_in_whatever_a_chat_has_put_round_it() {
        let relayed = through_relay("relay.example.org");
        let plain =
            [invite("::1"), Invite { site: None, ..relayed.clone() }].map(|it| (it.reveal(), it));
        let links = [with_site("my_host"), relayed].map(|it| (it.reveal_link().unwrap(), it));
        for (text, expected) in plain.into_iter().chain(links) {
            let lines: Vec<_> = text.as_bytes().chunks(30).map(String::from_utf8_lossy).collect();
            for pasted in [
                format!("here: {text}, add a friend"),
                format!("{text} and be back at 8"),
                format!("({text})!"),
                format!("“{text}”。"),
                format!("**[join me]({text})**"),
                format!("||`{}`||", text.replace('_', "\\_")),
                format!("<a href=\"{text}\">{}…</a>", &text[..30]),
                format!("see https://example.org/rules then {text}?"),
                format!(
                    "https://safe.example/?url={}&x=1",
                    text.replace(':', "%3A").replace('/', "%2F").replace('#', "%23")
                ),
                text.replace('#', "%23"),
                text.replace("//", "&#x2F;&#47;"),
                text.replace("ab#", "ab/#"),
                format!("\u{2068}{}\u{200E}\u{2069}", lines.join("\u{200B}")),
                format!("Ana wrote:\r\n> > {}\r\n> bye", lines.join("\r\n> > ")),
                lines.join("=\r\n"),
            ] {
                assert_eq!(pasted.parse().as_ref(), Ok(&expected), "{pasted:?}");
            }
        }
    }

    #[test]
    fn a_cut_invite_is_refused_without_being_quoted() {
        let (plain, relayed) = (with_site("localhost"), through_relay("relay.example.org"));
        for text in [plain, relayed].iter().flat_map(|it| [it.reveal(), it.reveal_link().unwrap()])
        {
            for length in 0..text.len() {
                let error = text[..length].parse::<Invite>().unwrap_err();
                assert!(!error.to_string().contains("abab"));
            }
        }
        assert!(invite("0.0.0.0").reveal().parse::<Invite>().is_err());
        assert!(!format!("{:?}", invite("localhost")).contains("171"));
    }
}
