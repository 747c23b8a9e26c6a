//! What the view asks of the program that it runs in, since it has no thread, file or socket.
//!
//! A [`Request`] is a value. One that has an answer carries a [`Reply`], and one that starts
//! something lasting carries an end of a [`Channel`]. Dropping the view's end stops that thing.
//! A platform may answer at once or many frames later, and screens never wait for it.

mod channel;
mod hosting;
mod replays;
mod scores;

pub use channel::{Channel, Closed, Pending, Reply};
pub use hosting::{
    Announcement, HostCommand, HostNews, HostRequest, Hosted, NearbyGame, Port, RelayState,
};
pub use replays::{
    ExportFormat, ExportNews, ExportRequest, RecorderCommand, RecorderNews, ReplayDescription,
    ReplayEntry,
};
pub use scores::{HighScore, NewScore, ScoreTable};

use crate::input::Rumble;
use crate::replay::LoadedReplay;
use crate::settings::Settings;
use anyhow::Result;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use wingmate_content::{Pack, PackFiles, PackHash};
use wingmate_protocol::{Desync, Invite, JoinIntent, KeyPair, LinkEvent, ToServer, Traffic};
use wingmate_sim::Difficulty;
use wingmate_store::AttackHistory;

/// The platform itself warns the player of a failure that has no answer.
pub enum Request {
    SaveSettings(Box<Settings>),
    Window(WindowRequest),

    /// The player's key, which is made if there is none.
    ReadKey(Reply<Result<KeyPair>>),
    /// The platform keeps the one that it replaces.
    ReplaceKey(Box<KeyPair>, Reply<Result<()>>),

    /// The built-in games, then the installed ones.
    ListGames(Reply<Vec<String>>),
    LoadGame(String, Reply<Result<Pack>>),
    /// A game's name and its hash.
    FindPack(String, PackHash, Reply<Option<PackFiles>>),
    /// For a pack that a server has sent.
    CachePack(PackFiles),

    ListGamesWithScores(Reply<Vec<String>>),
    ReadScores(String, Difficulty, Reply<Vec<ScoreTable>>),
    /// The answer is its place in its table, from 1, if it has one.
    SubmitScore(Box<NewScore>, Reply<Option<usize>>),
    /// These two are of the game of this name.
    ReadAttacks(String, Reply<AttackHistory>),
    AddAttacks(String, AttackHistory),

    Connect(ConnectRequest, Channel<LinkNews, ToServer>),
    Host(Box<HostRequest>, Reply<Result<Hosted>>),
    /// On the networks of this address. Each list that is sent takes the place of the last.
    FindNearbyGames(IpAddr, Channel<Vec<NearbyGame>, ()>),
    /// The invite of the last server whose rooms were listed.
    RecallServer(Reply<Option<Invite>>),
    RememberServer(Invite),
    /// With the game's name.
    ReportDesync(Box<Desync>, String),

    Record(Channel<RecorderNews, RecorderCommand>),
    /// The newest first.
    ListReplays(Reply<Vec<ReplayEntry>>),
    /// Each list that is sent takes the place of the last. A replay is answered for twice: first
    /// with what it says of itself, and again once it has been played through.
    DescribeReplays(Channel<(PathBuf, ReplayDescription), Vec<PathBuf>>),
    OpenReplay(PathBuf, Reply<Result<LoadedReplay>>),
    /// One that a server has sent.
    OpenReceivedReplay(Vec<u8>, Reply<Result<LoadedReplay>>),
    Export(ExportRequest, Channel<ExportNews, ()>),
    /// These two are asked only of a browser, whose replays are in no folder that a player can open.
    ChooseReplayFile,
    DownloadReplay(PathBuf),
}

pub enum WindowRequest {
    SetFullScreen(bool),
    /// Of the next frame to be drawn.
    SaveScreenshot,
    Rumble(Rumble),
    Copy(String, Reply<Result<(), String>>),
    /// The clipboard's text, which may be empty.
    Paste(Reply<String>),
}

/// The platform adds the token that reclaims seats, and the proof of the player's key.
pub struct ConnectRequest {
    pub invite: Invite,
    pub intent: JoinIntent,
    /// One for each seat wanted.
    pub names: Vec<String>,
    pub ships: Vec<String>,
    pub is_bot: bool,
    /// The server would outlive a crash of this program, so the token must too.
    pub keeps_token: bool,
}

impl ConnectRequest {
    /// For one that enters no room.
    pub fn without_a_party(invite: Invite, intent: JoinIntent) -> ConnectRequest {
        let (names, ships) = Default::default();
        ConnectRequest { invite, intent, names, ships, is_bot: false, keeps_token: false }
    }
}

pub enum LinkNews {
    Event(LinkEvent),
    Traffic(Traffic),
}

/// What an author's files have become, after each save.
pub type Reloads<T> = Channel<(), Result<T>>;

/// Where the view puts its requests.
#[derive(Clone)]
pub struct Platform(Sender<Request>);

impl Platform {
    /// With the end at which the platform takes them.
    pub fn new() -> (Platform, Receiver<Request>) {
        let (sender, requests) = mpsc::channel();
        (Platform(sender), requests)
    }

    pub fn send(&self, request: Request) {
        let _ = self.0.send(request); // The platform has gone only if the program is ending.
    }

    pub fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request) -> Pending<T> {
        let (pending, reply) = Pending::new();
        self.send(request(reply));
        pending
    }

    pub fn open<Out, In>(
        &self,
        request: impl FnOnce(Channel<In, Out>) -> Request,
    ) -> Channel<Out, In> {
        let (ours, theirs) = Channel::pair();
        self.send(request(theirs));
        ours
    }

    pub fn to_window(&self, request: WindowRequest) {
        self.send(Request::Window(request));
    }

    pub fn copy(&self, text: String) -> Pending<Result<(), String>> {
        self.ask(|reply| Request::Window(WindowRequest::Copy(text, reply)))
    }

    pub fn paste(&self) -> Pending<String> {
        self.ask(|reply| Request::Window(WindowRequest::Paste(reply)))
    }

    pub fn load_game(&self, name: &str) -> Pending<Result<Pack>> {
        self.ask(|reply| Request::LoadGame(name.into(), reply))
    }

    pub fn open_replay(&self, path: PathBuf) -> Pending<Result<LoadedReplay>> {
        self.ask(|reply| Request::OpenReplay(path, reply))
    }

    pub fn read_scores(&self, game: &str, difficulty: Difficulty) -> Pending<Vec<ScoreTable>> {
        self.ask(|reply| Request::ReadScores(game.into(), difficulty, reply))
    }
}
