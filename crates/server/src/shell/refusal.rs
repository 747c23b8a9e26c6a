//! Why a connection is turned away or cut, as its player is told and as it is counted.

use wingmate_net::{CloseCode, Connection};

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
    #[error("the proof of your key doesn't hold")]
    KeyProof,
    #[error("it has no leaderboards")]
    NoBoards,
    #[error("that is not the fleet's invite to these boards, or it has been replaced")]
    NotOfTheFleet,
    #[error("its boards have failed: {0}")]
    Boards(String),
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
    fn kind(&self) -> (&'static str, CloseCode) {
        match self {
            Refusal::Connections(_) => ("connections", CloseCode::Busy),
            Refusal::ConnectionsFromAddress(_) => ("connections_per_address", CloseCode::Busy),
            Refusal::Handshakes => ("handshakes", CloseCode::Busy),
            Refusal::HandshakesFromAddress => ("handshakes_per_address", CloseCode::Busy),
            Refusal::Version(_) => ("version", CloseCode::Refused),
            Refusal::Greeting => ("greeting", CloseCode::Refused),
            Refusal::WrongSecret => ("wrong_secret", CloseCode::Refused),
            Refusal::WrongSecrets => ("wrong_secrets", CloseCode::Busy),
            Refusal::NotTheServers => ("room_invite", CloseCode::Refused),
            Refusal::KeyProof => ("key_proof", CloseCode::Refused),
            Refusal::NoBoards => ("no_boards", CloseCode::Refused),
            Refusal::NotOfTheFleet => ("fleet_secret", CloseCode::Refused),
            Refusal::Boards(_) => ("boards", CloseCode::Busy),
            Refusal::Rooms(_) => ("rooms", CloseCode::Busy),
            Refusal::Stopping => ("stopping", CloseCode::Busy),
            Refusal::ByRoom(_) => ("by_room", CloseCode::Refused),
            Refusal::Unreadable(_) => ("unreadable", CloseCode::Refused),
            Refusal::TooFast => ("too_fast", CloseCode::Refused),
            Refusal::TooSlow => ("too_slow", CloseCode::TooSlow),
        }
    }

    pub fn label(&self) -> &'static str {
        self.kind().0
    }

    pub fn tell(&self, connection: &impl Connection) {
        connection.close(self.kind().1, &self.to_string());
    }
}
