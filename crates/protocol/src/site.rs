//! What a server's link has beyond its invite: the page that plays, and a key that browsers can pin.

use serde::{Deserialize, Serialize};

const MAX_URL_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// Where the game's page is. It may be on another machine than the server.
    pub url: String,
    /// A host at home has none: browsers reach it through its relay.
    pub key: Option<BrowserKey>,
}

impl Site {
    pub const URL_ADVICE: &str =
        "give a web address with no ? or #, such as https://example.org/wingmate/";

    /// As people type it.
    pub fn parse_url(text: &str) -> Result<String, &'static str> {
        // The page finds its files beside it, so a folder must end in a slash.
        let url = text.trim();
        let end = if url.ends_with('/') || url.ends_with(".html") { "" } else { "/" };
        Some(format!("{url}{end}")).filter(|url| Site::can_be_at(url)).ok_or(Site::URL_ADVICE)
    }

    /// Whether `url` can be the part of a link before its `#`.
    pub fn can_be_at(url: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_graphic() && !"#?@\\\"'`<>".contains(c);
        let address = after_web_scheme(url).filter(|rest| !rest.starts_with('/'));
        url.len() <= MAX_URL_BYTES
            && address.is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
    }
}

/// What follows `http://` or `https://`, in any letter case.
pub(crate) fn after_web_scheme(text: &str) -> Option<&str> {
    let (scheme, rest) = text.split_once("://")?;
    ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)).then_some(rest)
}

/// A P-256 public key, compressed as in SEC 1. Browsers can't pin the server's Ed25519 key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BrowserKey {
    /// 2 if y is even, and 3 if it is odd.
    sign: u8,
    x: [u8; 32],
}

impl BrowserKey {
    pub fn from_bytes([sign, x @ ..]: [u8; 33]) -> BrowserKey {
        BrowserKey { sign, x }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [&[self.sign], &self.x[..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_only_at_a_plain_web_address() {
        for url in ["https://example.org/games/Wingmate/", "HTTP://[::1]:8080/"] {
            assert!(Site::can_be_at(url), "{url}");
        }
        let long = format!("https://example.org/{}", "a".repeat(MAX_URL_BYTES));
        for url in [
            "",
            "example.org",
            "https://",
            "https:///a",
            "javascript://a",
            "https://example.org/#",
            "https://example.org/?a",
            "https://example.org@example.net/",
            "https://example.org/a b",
            "https://example.org/\x1b[2J",
            &long,
        ] {
            assert!(!Site::can_be_at(url), "{url}");
        }
    }
}
