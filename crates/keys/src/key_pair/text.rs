//! A player's key as one line of text, to store, or to carry to another device.

use super::KeyPair;
use std::str::FromStr;

const NAME: &str = "wingmate-key-";
const FORMAT: &str = "1";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyTextError {
    #[error("it holds no player's key, which begins with `wingmate-key-`")]
    Missing,
    #[error("the key is from a newer Wingmate; update this one")]
    Newer,
    #[error("the key is cut short or mistyped")]
    Damaged,
}

impl KeyPair {
    /// This is not `Display`, so that it can't slip into a log. Its last eight digits are its tag.
    pub fn reveal(&self) -> String {
        let (secret, tag) = (hex::encode(self.0.as_bytes()), self.fingerprint().tag());
        format!("{NAME}{FORMAT}-{secret}{}", &tag[1..])
    }
}

/// It finds the key in a whole message, even one whose lines have been wrapped.
impl FromStr for KeyPair {
    type Err = KeyTextError;

    fn from_str(text: &str) -> Result<KeyPair, KeyTextError> {
        let text = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let (_, rest) = text.split_once(NAME).ok_or(KeyTextError::Missing)?;
        let (format, digits) = rest.split_once('-').ok_or(KeyTextError::Damaged)?;
        if format.parse::<u32>().is_ok_and(|format| format > 1) {
            return Err(KeyTextError::Newer);
        }
        let secret = digits.get(..64).and_then(|digits| hex::FromHex::from_hex(digits).ok());
        let key = secret.map(KeyPair::from_secret).filter(|key| text.contains(&key.reveal()));
        key.ok_or(KeyTextError::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_found_as_people_pass_it_on_and_any_slip_is_caught() {
        let text = KeyPair::from_secret([7; 32]).reveal();
        let read = |text: &str| text.parse::<KeyPair>().map(|key| key.reveal());
        let wrapped =
            format!("\u{FEFF}Mine: {}\r\n {}. Bye", &text[..40], text[40..].to_uppercase());
        assert_eq!(read(&wrapped).as_ref(), Ok(&text));
        assert_eq!(read(&text[..text.len() - 1]), Err(KeyTextError::Damaged));
        assert_eq!(read(&text.replacen("07", "08", 1)), Err(KeyTextError::Damaged));
        assert_eq!(read(&text.replacen("-1-", "-2-", 1)), Err(KeyTextError::Newer));
        assert_eq!(read("hello"), Err(KeyTextError::Missing));
    }
}
