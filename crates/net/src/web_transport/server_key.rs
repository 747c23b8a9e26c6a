//! The P-256 key that a server proves to browsers. It follows from the server's own key, so it
//! needs no file, and lasts as long.

use super::Certificates;
use jiff::Timestamp;
use p256::elliptic_curve::sec1::ToSec1Point;
use p256::pkcs8::EncodePrivateKey;
use rustls::Error;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::{CertifiedKey, SigningKey};
use sha2::{Digest, Sha256};
use std::sync::Arc;
use wingmate_protocol::{BrowserKey, Fingerprint};

#[derive(Debug)]
pub struct BrowserKeyPair {
    pub public: BrowserKey,
    private: Arc<dyn SigningKey>,
    certificates: Certificates,
}

impl BrowserKeyPair {
    /// `server_key` is the private one.
    pub fn derive(server_key: &[u8], fingerprint: Fingerprint) -> Result<BrowserKeyPair, Error> {
        let failed = || Error::General("the key for browsers can't be made".into());
        // One digest in four billion is past the curve's order.
        let mut digests = (0..=u8::MAX)
            .map(|attempt| Sha256::digest([b"browser key", &[attempt][..], server_key].concat()));
        let secret =
            digests.find_map(|it| p256::SecretKey::from_slice(&it).ok()).ok_or_else(failed)?;
        let point = secret.public_key().to_sec1_point(true);
        let public = BrowserKey::from_bytes(point.as_bytes().try_into().map_err(|_| failed())?);
        let pkcs8 = secret.to_pkcs8_der().map_err(|_| failed())?;
        let pkcs8 = PrivatePkcs8KeyDer::from(pkcs8.as_bytes()).into();
        Ok(BrowserKeyPair {
            public,
            private: rustls::crypto::ring::sign::any_ecdsa_type(&pkcs8)?,
            certificates: Certificates::of(public, fingerprint).ok_or_else(failed)?,
        })
    }
}

impl ResolvesServerCert for BrowserKeyPair {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        let certificate = self.certificates.at(Timestamp::now());
        Some(Arc::new(CertifiedKey::new(vec![certificate.into()], self.private.clone())))
    }
}
