//! Finds an invite's secret in any text by its shape, so that a mistyped invite is found too.

use std::io::{self, Write};
use std::ops::{Range, RangeInclusive};

const HIDDEN: &str = "SECRET";
/// A secret has 32 digits. This allows for slips, and leaves out hashes of 16 and of 64.
const WHOLE_SECRET: RangeInclusive<usize> = 24..=40;
/// Between a port and a fingerprint, even the start of one is told from other words.
const FEWEST_DIGITS: usize = 8;

/// Whether `text` has a secret beside another part of an invite.
pub(crate) fn holds_an_invite(text: &str) -> bool {
    hex_words(text).any(|word| is_in_an_invite(text, &word))
}

pub(crate) fn hide_secrets(text: &str) -> String {
    let (mut shown, mut from) = (String::new(), 0);
    for word in hex_words(text) {
        if is_in_an_invite(text, &word) || is_a_bare_secret(text, &word) {
            shown.extend([&text[from..word.start], HIDDEN]);
            from = word.end;
        }
    }
    shown + &text[from..]
}

/// For a log, which writes each line in one piece.
pub struct SecretsHidden<W>(pub W);

impl<W: Write> Write for SecretsHidden<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write_all(hide_secrets(&String::from_utf8_lossy(line)).as_bytes())?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Words that are mostly hex digits, from their first such digit to their last.
fn hex_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(|word| {
        let word = word.trim_matches(|c: char| !c.is_ascii_hexdigit());
        let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (digits >= FEWEST_DIGITS && 8 * digits >= 7 * word.len())
            .then_some(start..start + word.len())
    })
}

fn is_in_an_invite(text: &str, word: &Range<usize>) -> bool {
    let follows_a_port = text[..word.start].strip_suffix(['/', '\\']).is_some_and(|address| {
        let host = address.trim_end_matches(|c: char| c.is_ascii_digit());
        host.len() < address.len() && host.ends_with(':')
    });
    let fingerprint = text[word.end..].strip_prefix('#').unwrap_or_default();
    follows_a_port || fingerprint.bytes().take_while(u8::is_ascii_hexdigit).count() >= FEWEST_DIGITS
}

/// A fingerprint is public, and a file or a folder may be named for a hash.
fn is_a_bare_secret(text: &str, word: &Range<usize>) -> bool {
    let after = &text[word.end..];
    let has_an_ending =
        after.strip_prefix('.').is_some_and(|on| on.starts_with(char::is_alphabetic));
    WHOLE_SECRET.contains(&word.len())
        && !text[..word.start].ends_with('#')
        && !has_an_ending
        && !after.starts_with('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIGITS: &str = "9f3a61c07be24d58a1c6e0f2d47b8e35";

    #[test]
    fn a_secret_is_hidden_however_its_invite_is_mistyped() {
        let key = "0123456789abcdef0123456789abcdef";
        for secret in [DIGITS, &DIGITS.to_uppercase(), &DIGITS.replacen('0', "O", 1), &DIGITS[1..]]
        {
            for form in [
                "é 'wingmate://[::1]:7460/$#KEY'.",
                "wingmat:/host:7460/$",
                "host/$#KEY",
                "host:7460\\$%23KEY",
                "\"a line\\n$\"",
                "$",
            ] {
                let text = form.replace("KEY", key);
                let hidden = hide_secrets(&text.replace('$', secret));
                assert!(hidden.contains(HIDDEN) && !hidden.contains(&secret[8..16]), "{hidden}");
                assert!(!form.contains("#KEY") || hidden == text.replace('$', HIDDEN), "{hidden}");
            }
        }
        assert_eq!(hide_secrets(&format!("host:7460/{}", &DIGITS[..9])), "host:7460/SECRET");
    }

    #[test]
    fn hashes_and_paths_are_left_as_they_are() {
        for text in [
            format!("final hash {}", &DIGITS[..16]),
            format!("pack {DIGITS}{DIGITS}"),
            format!("can't read uploads/{DIGITS}.wmr"),
            format!("/tmp/{DIGITS}/replays/swarm-20270102-100000.wmr"),
            "http://127.0.0.1:7461/metrics".into(),
        ] {
            assert_eq!(hide_secrets(&text), text);
            assert!(!holds_an_invite(&text), "{text}");
        }
    }
}
