//! WebTransport: a browser's half, a server's half, and the certificate that both can work out.

#[cfg(target_arch = "wasm32")]
mod browser;
mod certificate;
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
pub use session::WebSession;

use crate::connection::{CloseCode, Closed};

/// A browser closes with 0 by itself when its page goes, as in a reload. That is not leaving, so
/// our codes are one higher here.
pub fn close_number(code: CloseCode) -> u32 {
    code as u32 + 1
}

pub fn closed_with(number: u32, reason: String) -> Closed {
    match number.checked_sub(1) {
        Some(code) => Closed::ByPeer(CloseCode::from_number(code.into()), reason),
        None => Closed::Lost("the other end has gone".into()),
    }
}
