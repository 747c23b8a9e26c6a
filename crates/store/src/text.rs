//! Bytes as text, for code that a browser downloads. `encoding_rs` would bring the tables of every
//! encoding with it.

use std::borrow::Cow;

/// UTF-8, or whatever a byte-order mark says. What is malformed becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (u16::from_le_bytes, rest),
        [0xFE, 0xFF, rest @ ..] => (u16::from_be_bytes, rest),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => return String::from_utf8_lossy(rest),
    };
    let (pairs, odd_byte) = rest.as_chunks();
    let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // A character that is cut short is one fault, wherever it is cut.
    if !odd_byte.is_empty() && !matches!(units.last(), Some(0xD800..0xDC00)) {
        units.push(char::REPLACEMENT_CHARACTER as u16);
    }
    String::from_utf16_lossy(&units).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_encoding_rs_on_every_short_run_of_awkward_bytes() {
        const BYTES: [u8; 9] = [0, b'a', 0x90, 0xBF, 0xD8, 0xDC, 0xED, 0xF0, 0xFF];
        for mark in [&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"] {
            for length in 0..=5 {
                for number in 0..BYTES.len().pow(length) {
                    let byte = |place| BYTES[number / BYTES.len().pow(place) % BYTES.len()];
                    let bytes: Vec<u8> =
                        mark.iter().copied().chain((0..length).map(byte)).collect();
                    assert_eq!(
                        decode_text(&bytes),
                        encoding_rs::UTF_8.decode(&bytes).0,
                        "{bytes:x?}"
                    );
                }
            }
        }
    }
}
