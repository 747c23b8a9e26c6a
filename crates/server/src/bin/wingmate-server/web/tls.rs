//! The site's HTTPS certificate, from files that are renewed while the server runs.

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::{ClientHello, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;
use wingmate_net::quic::provider;
use wingmate_store::read_file;

const READ_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct CertificateFiles {
    paths: [PathBuf; 2],
    last_good: Mutex<Arc<CertifiedKey>>,
}

impl CertificateFiles {
    pub fn load(chain: &Path, key: &Path) -> Result<CertificateFiles> {
        let paths = [chain.into(), key.into()];
        Ok(CertificateFiles { last_good: Mutex::new(read(&paths)?.into()), paths })
    }

    pub fn acceptor(self) -> Result<TlsAcceptor> {
        let files = Arc::new(self);
        let config = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(files.clone());
        std::thread::Builder::new().name("certificate".into()).spawn(move || files.follow())?;
        Ok(Arc::new(config).into())
    }

    /// A renewal writes one file before the other, so a bad pair is only reported, and once.
    fn follow(&self) -> ! {
        let mut was_good = true;
        loop {
            std::thread::sleep(READ_INTERVAL);
            let outcome = read(&self.paths).map(|new| *self.last_good.lock() = new.into());
            if let (true, Err(error)) = (std::mem::replace(&mut was_good, outcome.is_ok()), outcome)
            {
                tracing::warn!("{error:#}; the site keeps its last certificate");
            }
        }
    }
}

impl ResolvesServerCert for CertificateFiles {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.last_good.lock().clone())
    }
}

fn read([chain_path, key_path]: &[PathBuf; 2]) -> Result<CertifiedKey> {
    let text = |path| anyhow::Ok(encoding_rs::UTF_8.decode(&read_file(path)?).0.into_owned());
    let (chain_name, key_name) = (chain_path.display(), key_path.display());
    let chain: Result<Vec<_>, _> =
        CertificateDer::pem_slice_iter(text(chain_path)?.as_bytes()).collect();
    let chain = chain.with_context(|| format!("{chain_name} is not in PEM"))?;
    ensure!(!chain.is_empty(), "{chain_name} has no certificate in PEM");
    // The parser's error is left out, since it may quote the key.
    let key = PrivateKeyDer::from_pem_slice(text(key_path)?.as_bytes()).ok();
    let key =
        key.with_context(|| format!("{key_name} has no private key in PEM without a password"))?;
    CertifiedKey::from_der(chain, key, &provider())
        .with_context(|| format!("{key_name} can't be used as the key of {chain_name}"))
}
