//! How clients and servers talk, and the whole client apart from its window.
//!
//! A [`Session`] joins, predicts and rolls back. It has no socket and no clock: it is handed
//! messages and the time. A `wingmate_net::Link` carries those messages to a server and back.

mod invite;
mod link_event;
mod message;
mod rooms;
mod session;
mod time;
mod version;

pub use invite::{DEFAULT_PORT, Fingerprint, Invite, InviteError, Secret};
pub use link_event::{LinkError, LinkEvent, Traffic};
pub use message::*;
pub use rooms::*;
pub use session::{Corrections, Desync, ReplayBytes, Session, SessionError, Stats};
pub use time::Time;
pub use version::Version;
