//! Everything that is sent.

use crate::boards::{BoardAnswer, BoardRequest, Ranking};
use crate::key_proof::KeyProof;
use crate::rooms::{JoinIntent, Kick, Knock, RoomId, RoomList};
use crate::secret::Secret;
use crate::site::Site;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wingmate_keys::Fingerprint;
use wingmate_sim::{Change, Difficulty, HazardId, InputLog, Seat, Seats, StateHash, Tick};

pub const MAX_SPECTATOR_NAMES: usize = 8;
/// How much of a replay may be on its way at once. It bounds how long that can hold up chat.
pub const REPLAY_WINDOW_BYTES: u32 = 32 << 10;
pub const PACK_PART_BYTES: usize = 32 << 10;
/// A client that is further behind than this gets a full snapshot instead.
pub const MAX_DELTA_TICKS: u32 = 3600;
/// How far a client may run ahead of its confirmed world: a second's round trip, and as much again.
pub const MAX_LEAD_TICKS: u32 = 120;
/// A hazard that a rollback drops near a ship passes it by for this long.
pub const REACTION_TICKS: u32 = 12;

/// What a client sends after its [`Version`](crate::Version).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// The invite's.
    pub secret: Secret,
    pub intent: JoinIntent,
    pub party: Party,
}

/// The people at one screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    /// Chosen by the client. Showing it again reclaims the seats.
    pub token: Secret,
    /// One for each seat wanted; none for a spectator.
    pub names: Vec<String>,
    /// The name of each one's ship. One that is missing, or that the game lacks, is its first.
    pub ships: Vec<String>,
    pub bot: bool,
    /// Everyone at the screen flies under this key. A server refuses a proof that doesn't hold.
    pub proof: Option<KeyProof>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToServer {
    Inputs(Inputs),
    /// Asks for the part of the pack with this hash that begins at this byte.
    WantPackPart([u8; 32], u32),
    /// The client has the rules of the game with this hash, and can be sent snapshots.
    Loaded([u8; 32]),
    Ready(bool),
    WantFull,
    /// Asks for a run's replay, from this byte and for a window's length.
    WantReplay {
        run: u32,
        from: u32,
    },
    Chat(String),
    /// Heeded from the room's owner: how many empty seats to fill with bots, and what to play next.
    Bots(u8),
    Choose(Choice),
    /// A run pauses when all its players have asked, and goes on when none is asking.
    Pause(bool),
    /// The client has seen the run to its last tick.
    Finished,
    /// Only there to be acknowledged.
    Nothing,
    /// Heeded from the room's owner.
    Kick(Kick),
    /// Likewise. A locked room admits only those who have been in it.
    Lock(bool),
    /// Likewise. Everyone goes back to the lobby, and no run starts again by itself.
    EndRun,
    /// From a player who is using the results: no run starts by itself.
    CancelRestart,
    /// Heeded from the room's owner, about the [`Knock`] with this id.
    Answer {
        knock: u64,
        admits: bool,
    },
    /// By name, for one of the client's own seats. A ship that is in a run already stays as it is.
    Ship(Seat, String),
    /// For the player at this place in the party, or with 0 for a spectator.
    Name(u8, String),
    /// From one of the client's own seats.
    Signal(Seat, Signal),
    /// Heard from a client that came for [`JoinIntent::Boards`], and answered in turn.
    Boards(BoardRequest),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub run: u32,
    /// The tick of the client's confirmed world.
    pub confirmed: Tick,
    /// The client's clock, in milliseconds from whenever it likes.
    pub sent_at: u32,
    /// All its inputs for ticks before this are here, or were acknowledged.
    pub through: Tick,
    /// Oldest first, each with how many ticks before `through` it is meant for.
    pub changes: Vec<(u8, Change)>,
    /// The hits that its screen has shown, likewise. The server checks them, and those left out.
    pub hits: Vec<(u8, Seat, HazardId)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToClient {
    Delta(Delta),
    Full(Full),
    Welcome(Box<Welcome>),
    Status(Box<Status>),
    /// With the byte at which it begins.
    PackPart(u32, ByteBuf),
    /// The room has changed to another game.
    Game(Game),
    ReplayPart(ReplayPart),
    Chat(ChatLine),
    /// The room's own secret, for those who have seats, on arrival and whenever it changes.
    Secret(Secret),
    Rooms(RoomList),
    /// For a browser, which can't measure its connection. Its losses are those on the way to it.
    Traffic(Traffic),
    Signal(Seat, Signal),
    Boards(BoardAnswer),
}

/// What a player can say with one press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Help,
    Here,
    Thanks,
}

/// Of the present connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traffic {
    pub round_trip_millis: u32,
    /// With IP and UDP headers.
    pub bytes_sent: u64,
    pub bytes_received: u64,
    pub packets_sent: u64,
    /// Of those sent.
    pub packets_lost: u64,
    pub is_relayed: bool,
}

/// The next bytes of a replay, just as the server records them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayPart {
    pub run: u32,
    pub bytes: ByteBuf,
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for a spectator, or for the server itself.
    pub seat: Option<Seat>,
    /// Empty for the server, which so can't be imitated.
    pub name: String,
    pub text: String,
}

/// What a room plays next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub game: String,
    pub difficulty: Difficulty,
    /// By name; `None` is the first. A room names it whenever its game has modes.
    pub mode: Option<String>,
    /// `STAGE[:PHASE]`.
    pub from: Option<String>,
    /// Today's seed, from the start of the first mode, on normal.
    pub is_daily: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    pub run: u32,
    /// The tick of the world that the inputs start from.
    pub base: Tick,
    pub inputs: InputLog,
    /// Of the world that they lead to.
    pub hash: ShortHash,
    pub feedback: Feedback,
}

/// The low half of a state hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortHash([u8; 4]);

impl From<StateHash> for ShortHash {
    fn from(hash: StateHash) -> ShortHash {
        ShortHash((hash.0 as u32).to_le_bytes())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Full {
    pub run: u32,
    pub tick: Tick,
    /// From `World::save`.
    pub world: ByteBuf,
    pub feedback: Feedback,
}

/// How a client's inputs are arriving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    /// The `through` of the newest inputs.
    pub through: Tick,
    /// How many of its changes have missed their tick in this run.
    pub late: u32,
    /// The run's clock when the newest inputs arrived, less their `sent_at`, in milliseconds.
    /// There is none while the clock stands still, which makes earlier ones wrong.
    pub clock_offset: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub room: RoomId,
    pub seats: Vec<Seat>,
    pub game: Game,
    /// So that a guest who came by an invite can pass on the link too.
    pub site: Option<Site>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub name: String,
    /// SHA-256 of the pack.
    pub hash: [u8; 32],
    /// The size of its bundle.
    pub bytes: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub pilots: Vec<SeatStatus>,
    /// Who last flew each seat of the latest run that nobody has now.
    pub departed: Vec<(Seat, String)>,
    /// The next run needs at least this many players.
    pub players_wanted: u8,
    pub phase: Phase,
    /// Its runs go on from a replay, and so stay off the high scores.
    pub is_taken_over: bool,
    /// A bot has flown in the latest run, which so stays off them too.
    pub has_had_bot: bool,
    /// Whole seconds until the run moves, if it is counting down; otherwise 0.
    pub countdown: u8,
    pub wait: Option<Wait>,
    /// The next run is about to start by itself.
    pub restarts: bool,
    pub choice: Choice,
    /// What the owner can choose from.
    pub games: Vec<String>,
    /// Empty for a room that is the only one.
    pub room_name: String,
    pub is_locked: bool,
    pub spectators: u16,
    /// Of the first few of those, once they have given them.
    pub spectator_names: Vec<String>,
    /// Oldest first.
    pub knocks: Vec<Knock>,
    /// Its server ranks runs, and has daily ones.
    pub has_boards: bool,
    /// Of the latest run, once it has ended and been judged.
    pub ranking: Option<Ranking>,
}

/// A run stands still for players who are cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub seats: Seats,
    pub seconds_left: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    pub seat: Seat,
    pub name: String,
    /// Of the key that its player has proved.
    pub key: Option<Fingerprint>,
    /// The name of the ship that it would join in, if the game has any to choose from.
    pub ship: Option<String>,
    pub ready: bool,
    pub asks_for_pause: bool,
    /// False while the seat is held for someone who has dropped out.
    pub connected: bool,
    /// The room itself flies it.
    pub bot: bool,
    /// Of the players who are here, the one who came first.
    pub owner: bool,
    /// As of the last time between runs.
    pub ping_millis: u16,
    pub is_relayed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Before the first run.
    #[default]
    Lobby,
    Playing {
        paused: bool,
    },
    /// A lobby too, for the next run.
    Ended {
        run: u32,
        tick: Tick,
    },
}

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// May be lost, and is never repeated.
    Datagram,
    /// Arrives, and in order.
    Ordered,
    /// Large, and one at a time. A newer one takes the place of one that is still waiting.
    Bulk,
}

impl ToServer {
    pub fn route(&self) -> Route {
        if matches!(self, ToServer::Inputs(_)) { Route::Datagram } else { Route::Ordered }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::codec;

    #[test]
    fn a_quiet_delta_has_these_bytes() {
        let mut inputs = InputLog::default();
        inputs.push(&Default::default());
        let feedback = Feedback { through: Tick(9), late: 0, clock_offset: Some(-2) };
        let delta =
            Delta { run: 1, base: Tick(5), inputs, hash: StateHash(0x0403_0201).into(), feedback };
        assert_eq!(codec::encode(&ToClient::Delta(delta)), [0, 1, 5, 1, 0, 1, 2, 3, 4, 9, 0, 1, 3]);
    }
}
