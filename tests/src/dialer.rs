//! Dials as the desktop game does, or as a browser would.

use quinn::crypto::rustls::QuicClientConfig;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};
use sha2::{Digest, Sha256};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use web_transport_quinn::{ALPN, Session};
use wingmate_net::quic::{self, Network, QuicDialer, provider};
use wingmate_net::web_transport::Certificates;
use wingmate_net::{AnyConnection, Dialer};
use wingmate_protocol::{Invite, LinkError};

pub enum AnyDialer {
    Desktop(QuicDialer),
    Browser(Arc<dyn Network>),
}

impl AnyDialer {
    pub fn new(network: Arc<dyn Network>, is_browser: bool) -> AnyDialer {
        if is_browser {
            AnyDialer::Browser(network)
        } else {
            AnyDialer::Desktop(QuicDialer::new(network))
        }
    }
}

impl Dialer for AnyDialer {
    type Connection = AnyConnection;

    async fn dial(&mut self, invite: &Invite) -> Result<AnyConnection, LinkError> {
        match self {
            AnyDialer::Desktop(dialer) => dialer.dial(invite).await.map(AnyConnection::Left),
            AnyDialer::Browser(network) => {
                let session = open_session(&**network, invite).await;
                let session = session.ok_or(LinkError::FailedInBrowser(invite.address()))?;
                Ok(AnyConnection::Right(session.into()))
            }
        }
    }

    async fn flush(&mut self) {
        if let AnyDialer::Desktop(dialer) = self {
            dialer.flush().await;
        }
    }
}

async fn open_session(network: &dyn Network, invite: &Invite) -> Option<Session> {
    let certificates = Certificates::of(invite.site.as_ref()?.key?, invite.fingerprint)?;
    let mut tls = rustls::ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .ok()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Hashes(
            certificates.hashes_around(jiff::Timestamp::now()),
        )))
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.into()];
    let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).ok()?));
    let endpoint = quic::bind(network, (Ipv4Addr::LOCALHOST, 0).into(), None).ok()?;
    let server: SocketAddr = invite.address().parse().ok()?;
    let connection = endpoint.connect_with(config, server, "wingmate").ok()?.await.ok()?;
    Session::connect(connection, url::Url::parse(&format!("https://{server}/")).ok()?).await.ok()
}

#[derive(Debug)]
struct Hashes(Vec<Vec<u8>>);

impl ServerCertVerifier for Hashes {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let is_known = self.0.contains(&Sha256::digest(certificate).to_vec());
        is_known.then(ServerCertVerified::assertion).ok_or(CertificateError::UnknownIssuer.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(
            message,
            certificate,
            signature,
            &provider().signature_verification_algorithms,
        )
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(
            message,
            certificate,
            signature,
            &provider().signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ECDSA_NISTP256_SHA256]
    }
}
