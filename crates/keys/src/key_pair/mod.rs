//! Signing, and checking signatures.

mod text;

pub use text::KeyTextError;

use crate::Fingerprint;
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What makes a bare Ed25519 key a `SubjectPublicKeyInfo`, as TLS shows a server's.
const PUBLIC_KEY_INFO: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";

/// It is signed too, so that no signature serves for another purpose, nor in a TLS handshake.
#[derive(Clone, Copy)]
pub enum Purpose {
    Joining,
    Run,
}

impl Purpose {
    fn before(self, message: &[u8]) -> Vec<u8> {
        let label: &[u8] = match self {
            Purpose::Joining => b"Wingmate join\0",
            Purpose::Run => b"Wingmate run\0",
        };
        [label, message].concat()
    }
}

/// Its private half never shows in debug output.
#[derive(Clone)]
pub struct KeyPair(SigningKey);

impl KeyPair {
    /// `secret` must be random.
    pub fn from_secret(secret: [u8; 32]) -> KeyPair {
        KeyPair(SigningKey::from_bytes(&secret))
    }

    #[cfg(feature = "pkcs8")]
    pub fn from_pkcs8(bytes: &[u8]) -> Option<KeyPair> {
        ed25519_dalek::pkcs8::DecodePrivateKey::from_pkcs8_der(bytes).ok().map(KeyPair)
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.public().fingerprint()
    }

    pub fn sign(&self, purpose: Purpose, message: &[u8]) -> Signature {
        let signature = self.0.sign(&purpose.before(message));
        Signature(*signature.r_bytes(), *signature.s_bytes())
    }
}

impl fmt::Debug for KeyPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeyPair({})", self.fingerprint().tag())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey([u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature([u8; 32], [u8; 32]);

impl PublicKey {
    /// For a server's key, this is the one in its invite.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&[PUBLIC_KEY_INFO, &self.0].concat())
    }

    /// It is false for a weak key, for which anyone could sign.
    pub fn has_signed(&self, purpose: Purpose, message: &[u8], signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_components(signature.0, signature.1);
        let key = VerifyingKey::from_bytes(&self.0);
        key.and_then(|key| key.verify_strict(&purpose.before(message), &signature)).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_holds_for_one_key_purpose_and_message() {
        let [ana, ben] = [1, 2].map(|byte| KeyPair::from_secret([byte; 32]));
        let signature = ana.sign(Purpose::Run, b"won");
        assert!(ana.public().has_signed(Purpose::Run, b"won", &signature));
        assert!(!ben.public().has_signed(Purpose::Run, b"won", &signature));
        assert!(!ana.public().has_signed(Purpose::Joining, b"won", &signature));
        assert!(!ana.public().has_signed(Purpose::Run, b"lost", &signature));
    }

    #[test]
    fn the_key_for_which_every_message_has_one_signature_signs_nothing() {
        let identity = std::array::from_fn(|index| u8::from(index == 0));
        assert!(!PublicKey(identity).has_signed(
            Purpose::Run,
            b"won",
            &Signature(identity, [0; 32])
        ));
    }
}
