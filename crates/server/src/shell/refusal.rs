//! Why a connection is turned away or cut, as its player is told and as it is counted.

use quinn::{Connection, VarInt};
use wingmate_protocol::quic::close;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it is full, at {0} connections")]
    Connections(u32),
    #[error("your address already has {0} connections, which is its limit")]
    ConnectionsFromAddress(u32),
    #[error("too many are connecting at once")]
    Handshakes,
    #[error("your address has connected too often")]
    HandshakesFromAddress,
    #[error("{0}")]
    Version(String),
    #[error("no greeting came that can be read")]
    Greeting,
    #[error("the invite's secret is wrong: its room has closed, or its host has replaced it")]
    WrongSecret,
    #[error("too many wrong secrets have come from your address")]
    WrongSecrets,
    #[error("that invite admits to one room only; listing and opening rooms takes the server's")]
    NotTheServers,
    #[error("it is at its limit of {0} rooms")]
    Rooms(u32),
    #[error("it is stopping")]
    Stopping,
    #[error("{0}")]
    ByRoom(String),
    #[error("a message can't be read: {0}")]
    Unreadable(wingmate_sim::codec::CodecError),
    #[error("your client sent messages far faster than a game needs")]
    TooFast,
    #[error("the connection couldn't keep up")]
    TooSlow,
}

impl Refusal {
    /// Its label in logs and metrics, and the code that tells a client whether to try again.
    fn kind(&self) -> (&'static str, VarInt) {
        match self {
            Refusal::Connections(_) => ("connections", close::BUSY),
            Refusal::ConnectionsFromAddress(_) => ("connections_per_address", close::BUSY),
            Refusal::Handshakes => ("handshakes", close::BUSY),
            Refusal::HandshakesFromAddress => ("handshakes_per_address", close::BUSY),
            Refusal::Version(_) => ("version", close::REFUSED),
            Refusal::Greeting => ("greeting", close::REFUSED),
            Refusal::WrongSecret => ("wrong_secret", close::REFUSED),
            Refusal::WrongSecrets => ("wrong_secrets", close::BUSY),
            Refusal::NotTheServers => ("room_invite", close::REFUSED),
            Refusal::Rooms(_) => ("rooms", close::BUSY),
            Refusal::Stopping => ("stopping", close::BUSY),
            Refusal::ByRoom(_) => ("by_room", close::REFUSED),
            Refusal::Unreadable(_) => ("unreadable", close::REFUSED),
            Refusal::TooFast => ("too_fast", close::REFUSED),
            Refusal::TooSlow => ("too_slow", close::TOO_SLOW),
        }
    }

    pub fn label(&self) -> &'static str {
        self.kind().0
    }

    pub fn tell(&self, connection: &Connection) {
        connection.close(self.kind().1, self.to_string().as_bytes());
    }
}
