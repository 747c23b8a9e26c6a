//! A server's rooms: opening them, finding them, and closing them all.

use super::SharedConnection;
use super::aside::Aside;
use super::gate::Gate;
use super::keeper;
use super::limits::Limits;
use super::mailbox::{Letter, Mailbox};
use super::metrics::Metrics;
use super::refusal::Refusal;
use super::stored_secret::StoredSecret;
use crate::recording::{FinishedRun, ReplayFolder};
use crate::room::{Event, NO_SUCH_ROOM, Pass, RoomConfig};
use parking_lot::Mutex;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;
use tracing::Instrument;
use wingmate_content::store::RunArgs;
use wingmate_protocol::{
    JoinIntent, MAX_ROOM_NAME_CHARS, RoomId, RoomInfo, RoomList, Secret, Time, tidy_text,
};

/// Rooms' clocks start on one of so many phases of a tick. Those that share one wake together, while
/// the caches are warm; all at once, the last would be late.
const PHASES: i64 = 4;
/// Whoever asks for a room has the secret read at once. This is for the list and the invite's file.
const SECRET_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub rooms: usize,
    /// Since the start.
    pub rooms_opened: u64,
    pub is_stopping: bool,
}

pub struct Hall<C> {
    pub limits: Limits,
    pub gate: Arc<Gate>,
    pub metrics: Arc<Metrics>,
    pub replays: ReplayFolder,
    pub recording_failure: watch::Sender<String>,
    pub runs: mpsc::UnboundedSender<FinishedRun>,
    /// A server's, or that of the only room.
    secret: watch::Receiver<Secret>,
    stored_secret: Option<StoredSecret>,
    /// The main room's. Other rooms are made from it.
    config: RoomConfig,
    games: Vec<String>,
    opened: Instant,
    /// Oldest first.
    rooms: Mutex<Vec<Entry<C>>>,
    /// It changes only while `rooms` is locked.
    standing: watch::Sender<Standing>,
}

struct Entry<C> {
    mailbox: Arc<Mailbox<C>>,
    /// The first that it had, unless that has been revoked.
    secret: Option<Secret>,
    is_public: bool,
    info: RoomInfo,
}

impl<C: SharedConnection> Hall<C> {
    pub fn new(
        server: &super::Server,
        config: RoomConfig,
        runs: mpsc::UnboundedSender<FinishedRun>,
    ) -> Arc<Hall<C>> {
        let (limits, metrics, secret) =
            (server.limits.clone(), server.metrics.clone(), server.invite.secret);
        config.shelf.put(&config.pack);
        let mut config = RoomConfig { keeps_inputs: false, ..config };
        if secret.is_for_a_server() {
            (config.name, config.limits) = ("Main room".into(), limits.for_a_room());
            config.closes_when_empty = config.last_tick.is_none();
        }
        // A room that is the server's whole purpose waits for as long as it takes.
        config.limits.idle = config.limits.idle.filter(|_| config.closes_when_empty);
        let hall = Arc::new(Hall {
            gate: Gate::new(limits.clone(), metrics.connections.clone()),
            limits,
            metrics,
            replays: server.replay_folder(),
            recording_failure: server.recording_failure.clone(),
            runs,
            secret: server.secret.subscribe(),
            stored_secret: secret
                .is_for_a_server()
                .then(|| StoredSecret::new(server.data.server_key(), server.secret.clone())),
            games: config.shelf.names(config.library.as_ref()),
            config,
            opened: Instant::now(),
            rooms: Mutex::default(),
            standing: server.standing.clone(),
        });
        if hall.has_one_room() {
            drop(hall.open(&mut hall.rooms.lock(), hall.config.clone(), hall.main_secret()));
        }
        hall
    }

    pub fn latest_phase(&self) -> Instant {
        let phases = (Time::from(self.opened.elapsed()).as_ticks() * PHASES as f64) as i64;
        self.opened + Time(Time::ticks(phases).0 / PHASES).as_duration()
    }

    /// Such a server ends with its room.
    fn has_one_room(&self) -> bool {
        !self.config.closes_when_empty
    }

    fn main_secret(&self) -> Secret {
        let secret = *self.secret.borrow();
        if secret.is_for_a_server() { secret.for_main_room() } else { secret }
    }

    /// It never returns.
    pub async fn follow_secret(&self) {
        while self.stored_secret.is_some() {
            tokio::time::sleep(SECRET_INTERVAL).await;
            self.refresh_secret().await;
        }
        std::future::pending().await
    }

    /// The main room's invite is made from the server's, and goes with it. Those in that room play
    /// on, and newcomers get another, unless it is the only one that there can be.
    async fn refresh_secret(&self) {
        let Some(stored) = &self.stored_secret else { return };
        let revoke = |old: Secret, new: Secret| {
            let mut rooms = self.rooms.lock();
            for room in rooms.iter_mut().filter(|room| room.secret == Some(old.for_main_room())) {
                room.secret = self.has_one_room().then(|| new.for_main_room());
                room.is_public &= self.has_one_room();
            }
        };
        stored.refresh(revoke).await;
    }

    pub fn check_servers(&self, secret: Secret) -> Result<(), Refusal> {
        match secret.is_for_a_server() {
            true => (secret == *self.secret.borrow()).then_some(()).ok_or(Refusal::WrongSecret),
            false => Err(Refusal::NotTheServers),
        }
    }

    pub async fn find_room(
        self: &Arc<Hall<C>>,
        secret: Secret,
        intent: JoinIntent,
    ) -> Result<(Arc<Mailbox<C>>, Pass), Refusal> {
        self.refresh_secret().await;
        if intent == JoinIntent::Join && !secret.is_for_a_server() {
            return Ok((self.room_of(secret)?, Pass::Room(secret)));
        }
        self.check_servers(secret)?;
        match intent {
            JoinIntent::Enter(id) => {
                let found = self
                    .rooms
                    .lock()
                    .iter()
                    .find(|room| room.info.id == id)
                    .map(|room| room.mailbox.clone());
                Ok((found.ok_or(Refusal::ByRoom(NO_SUCH_ROOM.into()))?, Pass::Server))
            }
            JoinIntent::Open { name, is_public, game } => {
                let config = self.config_for(&name, is_public, game).await?;
                let secret =
                    Secret::generate().map_err(|error| Refusal::ByRoom(error.to_string()))?;
                Ok((self.open(&mut self.rooms.lock(), config, secret)?, Pass::Opener))
            }
            JoinIntent::Join | JoinIntent::List => {
                Ok((self.room_of(self.main_secret())?, Pass::Server))
            }
        }
    }

    /// The main room opens whenever someone comes for it.
    fn room_of(self: &Arc<Hall<C>>, secret: Secret) -> Result<Arc<Mailbox<C>>, Refusal> {
        let mut rooms = self.rooms.lock();
        match rooms.iter().find(|room| room.secret.is_some_and(|own| own.is_for_same_room(&secret)))
        {
            Some(room) => Ok(room.mailbox.clone()),
            None if secret == self.main_secret() => {
                self.open(&mut rooms, self.config.clone(), secret)
            }
            None => Err(Refusal::WrongSecret),
        }
    }

    async fn config_for(
        &self,
        name: &str,
        is_public: bool,
        game: String,
    ) -> Result<RoomConfig, Refusal> {
        if self.has_one_room() {
            return Err(Refusal::ByRoom("it plays one run in one room, and opens no other".into()));
        }
        let name = Some(tidy_text(name, MAX_ROOM_NAME_CHARS)).filter(|name| !name.is_empty());
        let name = name.unwrap_or("A room".into());
        let config = RoomConfig { name, is_public, start_with: None, ..self.config.clone() };
        if game.is_empty() || game == config.pack.rules.name {
            return Ok(config);
        }
        let choose = move || {
            let pack = config.shelf.take(&game, config.library.as_ref())?.pack.clone();
            let (seed, difficulty) = (Some(config.setup.seed), config.setup.difficulty);
            let setup = RunArgs { seed, difficulty, from: None }.setup(&pack.rules)?;
            anyhow::Ok(RoomConfig { pack, setup, from: None, ..config })
        };
        let chosen = Aside::start(choose).finish().await;
        chosen.map_err(|error| Refusal::ByRoom(tidy_text(&format!("{error:#}"), 400)))
    }

    fn open(
        self: &Arc<Hall<C>>,
        rooms: &mut Vec<Entry<C>>,
        mut config: RoomConfig,
        secret: Secret,
    ) -> Result<Arc<Mailbox<C>>, Refusal> {
        if self.standing.borrow().is_stopping {
            return Err(Refusal::Stopping);
        } else if rooms.len() >= self.limits.max_rooms as usize {
            return Err(Refusal::Rooms(self.limits.max_rooms));
        }
        // At random, so that no id of before a restart means another room after it.
        let random = || RandomState::new().hash_one(0) as u32;
        config.id = RoomId(random());
        while rooms.iter().any(|room| room.info.id == config.id) {
            config.id = RoomId(random());
        }
        if !config.keeps_seed && !self.has_one_room() {
            config.setup.seed = random().into();
        }
        config.secret = Some(secret);
        let (mailbox, id) = (Arc::new(Mailbox::new()), config.id);
        let info = RoomInfo { id, ..RoomInfo::default() };
        rooms.push(Entry {
            mailbox: mailbox.clone(),
            secret: Some(secret),
            is_public: config.is_public,
            info,
        });
        self.standing.send_modify(|standing| standing.rooms_opened += 1);
        self.count(rooms);
        let span = tracing::info_span!("room", room = %id);
        tokio::spawn(keeper::keep(config, mailbox.clone(), self.clone()).instrument(span));
        Ok(mailbox)
    }

    pub fn update(&self, info: RoomInfo) {
        if let Some(room) = self.rooms.lock().iter_mut().find(|room| room.info.id == info.id) {
            self.metrics.players.add(i64::from(info.players) - i64::from(room.info.players));
            self.metrics
                .spectators
                .add(i64::from(info.spectators) - i64::from(room.info.spectators));
            room.info = info;
        }
    }

    pub fn remove(&self, id: RoomId) {
        self.update(RoomInfo { id, ..RoomInfo::default() });
        let mut rooms = self.rooms.lock();
        rooms.retain(|room| room.info.id != id);
        self.standing.send_modify(|standing| standing.is_stopping |= self.has_one_room());
        self.count(&rooms);
    }

    fn count(&self, rooms: &[Entry<C>]) {
        self.metrics.rooms.set(rooms.len() as i64);
        self.standing.send_modify(|standing| standing.rooms = rooms.len());
    }

    pub fn list(&self) -> RoomList {
        let rooms = self.rooms.lock();
        // One with no game yet has not said how it stands.
        let listed = rooms.iter().filter(|room| room.is_public && !room.info.game.is_empty());
        RoomList {
            rooms: listed.map(|room| room.info.clone()).collect(),
            games: self.games.clone(),
        }
    }

    /// No room opens after this. With no `grace` runs end at once.
    pub fn close_all(&self, grace: Option<Time>) {
        let rooms = self.rooms.lock();
        self.standing.send_modify(|standing| standing.is_stopping = true);
        for room in rooms.iter() {
            room.mailbox.post(Letter::Event(grace.map_or(Event::Shutdown, Event::Drain)));
        }
    }
}
