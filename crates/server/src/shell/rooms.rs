//! A server's rooms: opening them, finding them, and closing them all.

use super::SharedConnection;
use super::address::is_on_our_network;
use super::blocking_task::BlockingTask;
use super::connection_limits::ConnectionLimiter;
use super::identities::Identities;
use super::limits::Limits;
use super::refusal::Refusal;
use super::room_inbox::{Queued, RoomInbox};
use super::room_services::RoomServices;
use super::room_task;
use super::stored_secret::StoredSecret;
use parking_lot::Mutex;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;
use tracing::Instrument;
use wingmate_content::RunOptions;
use wingmate_protocol::{
    JoinIntent, MAX_ROOM_NAME_CHARS, Origin, RoomId, RoomInfo, RoomList, Secret, Time, tidy_text,
};
use wingmate_room::{Credential, DaySecrets, Event, FinishedRun, NO_SUCH_ROOM, RoomConfig};

/// Rooms' clocks start on one of so many phases of a tick. Those that share one wake together, while
/// the caches are warm; all at once, the last would be late.
pub const PHASES: i64 = 4;
/// Whoever asks for a room has the secret read at once. This is for the list and the invite's file.
const SECRET_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct ServerStatus {
    pub rooms: usize,
    /// Since the start.
    pub rooms_opened: u64,
    /// Those that wait for the boards.
    pub unjudged_runs: usize,
    pub is_stopping: bool,
}

pub struct Rooms<C> {
    pub limits: Limits,
    pub limiter: Arc<ConnectionLimiter>,
    pub services: Arc<RoomServices>,
    pub identities: Identities,
    /// A server's, or that of the only room.
    secret: watch::Receiver<Secret>,
    stored_secret: Option<StoredSecret>,
    takes_knocks: Arc<AtomicBool>,
    /// The main room's. Other rooms are made from it.
    config: RoomConfig,
    games: Vec<String>,
    opened: Instant,
    /// Oldest first.
    entries: Mutex<Vec<Entry<C>>>,
    /// What it says of rooms and of stopping changes only while `entries` is locked.
    status: watch::Sender<ServerStatus>,
}

struct Entry<C> {
    inbox: Arc<RoomInbox<C>>,
    /// The first that it had, unless that has been revoked.
    secret: Option<Secret>,
    is_public: bool,
    info: RoomInfo,
}

impl<C: SharedConnection> Rooms<C> {
    pub fn new(
        server: &super::Server,
        config: RoomConfig,
        runs: mpsc::UnboundedSender<FinishedRun>,
    ) -> Arc<Rooms<C>> {
        let (limits, metrics, secret) =
            (server.limits.clone(), server.metrics.clone(), server.invite.secret);
        let game = server.packs.insert(config.game);
        let site = server.invite.site.clone();
        let boards = server.boards.clone();
        let boards = boards.map(|it| Arc::new(move |day| it.boards.day_secret(day)) as DaySecrets);
        let mut config = RoomConfig { game, keeps_inputs: false, site, boards, ..config };
        if secret.is_for_a_server() {
            (config.name, config.limits) = ("Main room".into(), limits.for_a_room());
            config.closes_when_empty = config.last_tick.is_none();
        }
        // A room that is the server's whole purpose waits for as long as it takes.
        config.limits.idle = config.limits.idle.filter(|_| config.closes_when_empty);
        let rooms = Arc::new(Rooms {
            limiter: ConnectionLimiter::new(limits.clone(), metrics.connections.clone()),
            limits,
            services: Arc::new(RoomServices {
                metrics,
                packs: server.packs.clone(),
                key: server.key(),
                boards: server.boards.clone(),
                replays: server.replay_folder(),
                recording_failure: server.recording_failure.clone(),
                runs,
            }),
            identities: server.identities(),
            secret: server.secret.subscribe(),
            stored_secret: secret
                .is_for_a_server()
                .then(|| StoredSecret::new(server.data.server_key(), server.secret.clone())),
            takes_knocks: server.takes_knocks.clone(),
            games: server.packs.names(),
            config,
            opened: server.opened,
            entries: Mutex::default(),
            status: server.status.clone(),
        });
        if rooms.has_one_room() {
            drop(rooms.open(&mut rooms.entries.lock(), rooms.config.clone(), rooms.main_secret()));
        }
        rooms
    }

    fn latest_phase(&self) -> Instant {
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
            let mut rooms = self.entries.lock();
            for room in rooms.iter_mut().filter(|room| room.secret == Some(old.for_main_room())) {
                room.secret = self.has_one_room().then(|| new.for_main_room());
                room.is_public &= self.has_one_room();
            }
        };
        stored.refresh(revoke).await;
    }

    pub fn check_server_secret(&self, secret: Secret) -> Result<(), Refusal> {
        match secret.is_for_a_server() {
            true => (secret == *self.secret.borrow()).then_some(()).ok_or(Refusal::WrongSecret),
            false => Err(Refusal::NotTheServers),
        }
    }

    pub async fn find_room(
        self: &Arc<Rooms<C>>,
        secret: Secret,
        intent: JoinIntent,
    ) -> Result<(Arc<RoomInbox<C>>, Credential), Refusal> {
        self.refresh_secret().await;
        if intent == JoinIntent::Join && !secret.is_for_a_server() {
            return Ok((self.room_of(secret)?, Credential::Room(secret)));
        }
        self.check_server_secret(secret)?;
        match intent {
            JoinIntent::Enter(id) => {
                let found = self
                    .entries
                    .lock()
                    .iter()
                    .find(|room| room.info.id == id)
                    .map(|room| room.inbox.clone());
                Ok((found.ok_or(Refusal::ByRoom(NO_SUCH_ROOM.into()))?, Credential::Server))
            }
            JoinIntent::Open { name, is_public, game } => {
                let config = self.config_for(&name, is_public, game).await?;
                let secret =
                    Secret::generate().map_err(|error| Refusal::ByRoom(error.to_string()))?;
                Ok((self.open(&mut self.entries.lock(), config, secret)?, Credential::Owner))
            }
            _ => Ok((self.room_of(self.main_secret())?, Credential::Server)),
        }
    }

    /// Only a player's own room, which still takes back those whom it knows when it is no longer announced.
    pub fn room_to_knock_at(
        &self,
        connection: &C,
    ) -> Result<(Arc<RoomInbox<C>>, Credential), Refusal> {
        let may_ask = self.takes_knocks.load(Ordering::Relaxed)
            && matches!(connection.origin(), Origin::Address(_))
            && is_on_our_network(connection.remote_address().ip());
        let room = self.entries.lock().first().map(|room| room.inbox.clone());
        let room = room.filter(|_| !self.secret.borrow().is_for_a_server());
        Ok((room.ok_or(Refusal::WrongSecret)?, Credential::Knock { may_ask }))
    }

    /// The main room opens whenever someone comes for it.
    fn room_of(self: &Arc<Rooms<C>>, secret: Secret) -> Result<Arc<RoomInbox<C>>, Refusal> {
        let mut rooms = self.entries.lock();
        match rooms.iter().find(|room| room.secret.is_some_and(|own| own.is_for_same_room(&secret)))
        {
            Some(room) => Ok(room.inbox.clone()),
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
        if game.is_empty() || game == config.game.info.name {
            return Ok(config);
        }
        let packs = self.services.packs.clone();
        let choose = move || {
            let game = packs.load(&game)?;
            let (seed, difficulty) = (config.setup.seed, config.setup.difficulty);
            let run = RunOptions { seed, difficulty, ..RunOptions::default() };
            let setup = run.setup(&game.pack.rules)?;
            anyhow::Ok(RoomConfig { game, setup, from: None, ..config })
        };
        let chosen = BlockingTask::start(choose).finish().await;
        chosen.map_err(|error| Refusal::ByRoom(tidy_text(&format!("{error:#}"), 400)))
    }

    fn open(
        self: &Arc<Rooms<C>>,
        rooms: &mut Vec<Entry<C>>,
        mut config: RoomConfig,
        secret: Secret,
    ) -> Result<Arc<RoomInbox<C>>, Refusal> {
        if self.status.borrow().is_stopping {
            return Err(Refusal::Stopping);
        } else if rooms.len() >= self.limits.max_rooms as usize {
            // One that is only waiting for someone to come back gives way. One with no game is new.
            let is_deserted = |Entry { info, .. }: &Entry<C>| {
                (info.players, info.spectators) == (0, 0) && !info.game.is_empty()
            };
            let oldest =
                rooms.iter().position(is_deserted).ok_or(Refusal::Rooms(self.limits.max_rooms))?;
            rooms.remove(oldest).inbox.post(Queued::Event(Event::Shutdown));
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
        let (inbox, id) = (Arc::new(RoomInbox::new()), config.id);
        let info = RoomInfo { id, ..RoomInfo::default() };
        rooms.push(Entry {
            inbox: inbox.clone(),
            secret: Some(secret),
            is_public: config.is_public,
            info,
        });
        self.status.send_modify(|status| status.rooms_opened += 1);
        self.count(rooms);
        let span = tracing::info_span!("room", room = %id);
        tokio::spawn(self.clone().run_room(config, inbox.clone()).instrument(span));
        Ok(inbox)
    }

    async fn run_room(self: Arc<Rooms<C>>, config: RoomConfig, inbox: Arc<RoomInbox<C>>) {
        let (id, rooms, services) = (config.id, self.clone(), self.services.clone());
        let on_change = move |info| rooms.update(info);
        room_task::run(config, inbox.clone(), services, self.latest_phase(), on_change).await;
        self.remove(id);
        inbox.close();
        tracing::info!("the room has closed");
    }

    fn update(&self, info: RoomInfo) {
        if let Some(room) = self.entries.lock().iter_mut().find(|room| room.info.id == info.id) {
            self.services
                .metrics
                .players
                .add(i64::from(info.players) - i64::from(room.info.players));
            self.services
                .metrics
                .spectators
                .add(i64::from(info.spectators) - i64::from(room.info.spectators));
            room.info = info;
        }
    }

    fn remove(&self, id: RoomId) {
        self.update(RoomInfo { id, ..RoomInfo::default() });
        let mut rooms = self.entries.lock();
        rooms.retain(|room| room.info.id != id);
        self.status.send_modify(|status| status.is_stopping |= self.has_one_room());
        self.count(&rooms);
    }

    fn count(&self, rooms: &[Entry<C>]) {
        self.services.metrics.rooms.set(rooms.len() as i64);
        self.status.send_modify(|status| status.rooms = rooms.len());
    }

    pub fn list(&self) -> RoomList {
        let rooms = self.entries.lock();
        // One with no game yet has not said how it stands.
        let listed = rooms.iter().filter(|room| room.is_public && !room.info.game.is_empty());
        RoomList {
            rooms: listed.map(|room| room.info.clone()).collect(),
            games: self.games.clone(),
            has_boards: self.services.boards.is_some(),
        }
    }

    /// No room opens after this. With no `grace` runs end at once.
    pub fn close_all(&self, grace: Option<Time>) {
        let rooms = self.entries.lock();
        self.status.send_modify(|status| status.is_stopping = true);
        for room in rooms.iter() {
            room.inbox.post(Queued::Event(grace.map_or(Event::Shutdown, Event::Drain)));
        }
    }
}
