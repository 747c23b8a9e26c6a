//! Finding, opening and running a room.

use serde::{Deserialize, Serialize};
use std::fmt;
use wingmate_sim::Seat;

pub const MAX_ROOM_NAME_CHARS: usize = 24;
pub const MAX_KNOCKS: usize = 8;

/// It names a room in lists and logs, and admits nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomId(pub u32);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// What a client has come for. All but `Join` and `Knock` need the server's own invite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JoinIntent {
    /// The invite's room; for a server's invite, its main room.
    Join,
    /// To be sent `ToClient::Rooms` every two seconds.
    List,
    /// A room from that list.
    Enter(RoomId),
    /// A new room, of which the party is the owner. With an empty `game` it has the server's first.
    Open { name: String, is_public: bool, game: String },
    /// The room that its host shows on the local network. It takes no secret, but the host's word.
    Knock,
    /// To ask about the leaderboards.
    Boards,
    /// Another server of a fleet, for the one that keeps its boards. It takes the fleet's secret.
    HandOver,
}

/// A party with no invite, who wait for the room's owner to let them in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    pub id: u64,
    /// As they give them. A spectator has none.
    pub names: Vec<String>,
}

/// Its texts are strangers': show them through `tidy_text`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    /// The public ones, oldest first.
    pub rooms: Vec<RoomInfo>,
    /// What a new room can play.
    pub games: Vec<String>,
    pub has_boards: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub id: RoomId,
    pub name: String,
    pub game: String,
    /// Seats that are taken or held, not counting the room's own bots.
    pub players: u8,
    pub spectators: u16,
    pub is_playing: bool,
    pub is_locked: bool,
}

/// Whom the owner removes for good. The room's invite changes, so that the old one is no way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kick {
    /// Everyone at the screen that holds this seat, if they came after the owner.
    Seat(Seat),
    Spectators,
}

impl JoinIntent {
    /// For coming back to the `room` that it has led to, which mustn't open another.
    pub fn to_return_to(&self, room: RoomId) -> JoinIntent {
        if matches!(self, JoinIntent::Open { .. }) { JoinIntent::Enter(room) } else { self.clone() }
    }
}
