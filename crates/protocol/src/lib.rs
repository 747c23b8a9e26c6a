//! How clients and servers talk, and the whole client apart from its window.
//!
//! A [`Session`] joins, predicts and rolls back. It has no socket and no clock: it is handed
//! messages and the time. A `wingmate_net::Link` carries those messages to a server and back.

mod address;
mod boards;
mod invite;
mod key_proof;
mod link_event;
mod message;
mod origin;
mod pasted;
mod relay;
mod rooms;
mod secret;
mod session;
mod site;
mod text;
mod time;
mod version;

pub use address::{DEFAULT_PORT, is_host, parse_address, parse_address_or};
pub use boards::*;
pub use invite::{Invite, InviteError};
pub use key_proof::{KeyProof, generate_key};
pub use link_event::{LinkError, LinkEvent};
pub use message::*;
pub use origin::Origin;
pub use relay::{Relay, RelayChoice, RelayRoute};
pub use rooms::*;
pub use secret::Secret;
pub use session::{Corrections, Desync, ReplayBytes, Session, SessionError, Stats};
pub use site::{BrowserKey, Site};
pub use text::*;
pub use time::Time;
pub use version::Version;
pub use wingmate_keys::{Fingerprint, KeyPair};
