//! WebTransport: a browser's half, a server's half, and the certificate that both can work out.

#[cfg(target_arch = "wasm32")]
mod browser;
mod certificate;
#[cfg(any(feature = "quinn", target_arch = "wasm32"))]
mod closing;
#[cfg(feature = "quinn")]
mod server_key;
#[cfg(feature = "quinn")]
mod session;

#[cfg(target_arch = "wasm32")]
pub use browser::{BrowserConnection, BrowserDialer};
pub use certificate::Certificates;
#[cfg(feature = "quinn")]
pub(crate) use server_key::BrowserKeyPair;
#[cfg(feature = "quinn")]
pub use session::{AnyConnection, WebSession};
