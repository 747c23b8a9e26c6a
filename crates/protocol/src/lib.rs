//! How clients and servers talk, and the whole client apart from its window.
//!
//! A [`Session`] joins, predicts and rolls back. It has no socket and no clock: it is handed
//! messages and the time. A [`quic::Link`] carries those messages to a server and back.

mod invite;
mod message;
pub mod quic;
mod rooms;
mod session;
mod time;
mod version;

pub use invite::{Fingerprint, Invite, InviteError, Secret};
pub use message::*;
pub use rooms::*;
pub use session::{Corrections, Desync, Footage, Session, SessionError, Stats};
pub use time::Time;
pub use version::Version;
