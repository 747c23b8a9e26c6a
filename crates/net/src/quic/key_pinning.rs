//! A server proves that it holds one Ed25519 key, and a client accepts only the invite's.
//! The key goes over TLS bare (RFC 7250): a certificate would add nothing to a pinned key.

use crate::web_transport::BrowserKeyPair;
use ring::signature::Ed25519KeyPair;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::{AlwaysResolvesServerRawPublicKeys, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::version::TLS13;
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wingmate_protocol::{BrowserKey, Fingerprint};

const ALPN: &[u8] = b"wingmate";

#[allow(
    deprecated,
    reason = "rustls wants a post-quantum exchange; ours guards game inputs and \
    invites that can be revoked, and the other provider is a large C build"
)]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

pub struct ServerKey {
    own: Arc<CertifiedKey>,
    for_browsers: Arc<BrowserKeyPair>,
}

impl ServerKey {
    /// A new private key, as PKCS #8.
    pub fn generate() -> Result<Vec<u8>, Error> {
        let generated = Ed25519KeyPair::generate_pkcs8(&ring::rand::SystemRandom::new());
        Ok(generated.map_err(|_| Error::FailedToGetRandomBytes)?.as_ref().to_vec())
    }

    pub fn from_pkcs8(bytes: &[u8]) -> Result<ServerKey, Error> {
        let key = rustls::crypto::ring::sign::any_eddsa_type(&PrivatePkcs8KeyDer::from(bytes))?;
        let public =
            key.public_key().ok_or(Error::General("the key has no public half".into()))?.to_vec();
        let for_browsers = BrowserKeyPair::derive(bytes, Fingerprint::of(&public))?.into();
        Ok(ServerKey { own: CertifiedKey::new(vec![public.into()], key).into(), for_browsers })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.own.cert[0])
    }

    pub fn browser_key(&self) -> BrowserKey {
        self.for_browsers.public
    }

    pub(super) fn tls(&self) -> Result<rustls::ServerConfig, Error> {
        server_tls(Arc::new(AlwaysResolvesServerRawPublicKeys::new(self.own.clone())), ALPN)
    }

    pub(super) fn tls_for_browsers(&self) -> Result<rustls::ServerConfig, Error> {
        server_tls(self.for_browsers.clone(), web_transport_quinn::ALPN.as_bytes())
    }
}

fn server_tls(
    key: Arc<dyn ResolvesServerCert>,
    protocol: &[u8],
) -> Result<rustls::ServerConfig, Error> {
    let mut config = rustls::ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_cert_resolver(key);
    config.alpn_protocols = vec![protocol.into()];
    config.send_tls13_tickets = 0;
    Ok(config)
}

#[derive(Debug)]
pub(super) struct Pin {
    expected: Fingerprint,
    provider: Arc<CryptoProvider>,
    /// quinn reports only that the handshake failed.
    saw_other_key: AtomicBool,
}

impl Pin {
    pub fn new(expected: Fingerprint) -> Arc<Pin> {
        Arc::new(Pin { expected, provider: provider(), saw_other_key: false.into() })
    }

    pub fn saw_other_key(&self) -> bool {
        self.saw_other_key.load(Ordering::Relaxed)
    }

    pub fn tls(self: &Arc<Pin>) -> Result<rustls::ClientConfig, Error> {
        let mut config = rustls::ClientConfig::builder_with_provider(self.provider.clone())
            .with_protocol_versions(&[&TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(self.clone())
            .with_no_client_auth();
        config.alpn_protocols = vec![ALPN.into()];
        Ok(config)
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        key: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if Fingerprint::of(key) == self.expected {
            return Ok(ServerCertVerified::assertion());
        }
        self.saw_other_key.store(true, Ordering::Relaxed);
        Err(CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
