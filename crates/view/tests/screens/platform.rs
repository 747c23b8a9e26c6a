//! A platform that lives in memory, and answers a few frames late, as a browser would.

use std::collections::VecDeque;
use std::path::PathBuf;
use wingmate_content::{Pack, PackFiles, builtin_game, builtin_names};
use wingmate_protocol::{
    Invite, JoinIntent, KeyPair, KeyProof, LinkError, LinkEvent, Party, RelayChoice, Site, Time,
    ToServer,
};
use wingmate_room::{
    Arrival, ClientId, Credential, Effect, Event, FinishedRun, OfferedGame, Room, RoomConfig,
    Signer,
};
use wingmate_view::input::Rumble;
use wingmate_view::platform::*;
use wingmate_view::replay::LoadedReplay;
use wingmate_view::settings::Settings;

const DELAY: Time = Time::millis(20);

#[derive(Default)]
pub struct MemoryPlatform {
    waiting: VecDeque<(Time, Request)>,
    pub settings: Option<Settings>,
    pub clipboard: String,
    pub key: Option<KeyPair>,
    pub rumbles: Vec<Rumble>,
    pub scores: Vec<NewScore>,
    pub attacks: wingmate_store::AttackHistory,
    /// Each one's path is its index.
    pub replays: Vec<Vec<u8>>,
    recorders: Vec<(Channel<RecorderNews, RecorderCommand>, Vec<u8>)>,
    room: Option<(Room, Channel<HostNews, HostCommand>)>,
    game_to_load: Option<String>,
    /// By `ClientId`. `None` once it has closed.
    links: Vec<Option<Channel<LinkNews, ToServer>>>,
    /// Nothing that these clients send arrives.
    pub silenced: Vec<usize>,
    /// Of the next room that is hosted, as if it were a server's.
    pub site: Option<Site>,
    pub downloads: Vec<PathBuf>,
    /// That the host has asked for. The test answers for it.
    pub relay: Option<RelayChoice>,
    pub announced: Option<Announcement>,
    searches: Vec<Channel<Vec<NearbyGame>, ()>>,
}

/// These two are installed beside the built-in games.
const FLEET: &str = "
    format = 2
    name = 'fleet'
    title = 'Fleet'
    ship.weapon = { every = 10 }
    ships.dart = { title = 'Dart', about = 'Quick and frail.', health = 10 }
    ships.turret = { title = 'Turret', about = 'It fires all round.', health = 20, aims = true }
    modes.story = { title = 'Story', about = 'From the top.', play = ['road', 'gate'] }
    modes.trial = { title = 'Trial', about = 'Only the hard parts.', play = ['lair', 'gate'] }
    stages.road = { title = 'The road', steps = { wait = '60s' } }
    stages.gate = { title = 'The gate', steps = { wait = '60s' } }
    [stages.lair]
    title = 'The lair'
    steps = [{ wait = '3s' }, { ask = 'Go on?', options = [
        { text = 'Yes' }, { text = 'Maybe' }, { text = 'For a fee', steps = { reward = { points = 70 } } },
    ] }, { wait = '60s' }]";

const FALL: &str = "
    format = 2
    name = 'fall'
    play = 'a'
    ship = { safe_on_arrival = 0, revive_reach = 20, weapon = {} }
    stages.a.steps = [
        { hint = 'Shoot', control = 'fire' }, { wait = '1s' },
        { each_player = { if = 'seat == 2', hurt = 999 } }, { until = 'total(revives) == 1' },
        { each_player = { reward = { points = 'revives' } } }, { banner = 'All is well' },
    ]";

pub fn files_of(manifest: &str) -> PackFiles {
    let mut files = PackFiles::default();
    files.insert("pack.toml", manifest.into()).unwrap();
    files
}

fn game_named(name: &str) -> Option<PackFiles> {
    match name {
        "fleet" => Some(files_of(FLEET)),
        "fall" => Some(files_of(FALL)),
        _ => builtin_game(name),
    }
}

fn pack_of(game: &str) -> Pack {
    Pack::compile(game_named(game).unwrap()).unwrap_or_else(|problems| panic!("{problems}"))
}

fn invite() -> Invite {
    format!("wingmate://127.0.0.1:7460/{}#{}", "00".repeat(16), "cd".repeat(16)).parse().unwrap()
}

impl MemoryPlatform {
    pub fn update(&mut self, now: Time, requests: impl Iterator<Item = Request>) {
        self.waiting.extend(requests.map(|request| (now + DELAY, request)));
        while let Some((_, request)) = self.waiting.pop_front_if(|(due, _)| *due <= now) {
            self.serve(now, request);
        }
        self.record();
        self.follow_host();
        for index in 0..self.links.len() {
            let client = ClientId(index as _);
            while let Some(link) = &self.links[index] {
                match link.try_receive() {
                    Ok(None) => break,
                    Ok(Some(_)) if self.silenced.contains(&index) => {}
                    Ok(Some(message)) => self.tell_room(now, Event::Message(client, message)),
                    Err(Closed) => {
                        self.links[index] = None;
                        self.tell_room(now, Event::Left { client, on_purpose: true });
                    }
                }
            }
        }
        if let Some(name) = self.game_to_load.take() {
            self.tell_room(now, Event::GameLoaded(Ok(OfferedGame::new(pack_of(&name).into()))));
        }
        self.tell_room(now, Event::Wake);
    }

    fn follow_host(&mut self) {
        for command in self.room.iter().flat_map(|(_, host)| host.received()) {
            match command {
                HostCommand::UseRelay(choice) => self.relay = choice,
                HostCommand::Announce(announcement) => self.announced = announcement,
                _ => {}
            }
        }
        let games = Vec::from_iter(
            self.announced
                .clone()
                .map(|announcement| NearbyGame { announcement, invite: invite() }),
        );
        self.searches.retain(|search| search.try_receive().is_ok());
        self.searches.iter().for_each(|search| search.send(games.clone()));
    }

    pub fn tell_host(&self, news: HostNews) {
        self.room.as_ref().unwrap().1.send(news);
    }

    pub fn end_link(&mut self, client: usize) {
        let ended = LinkEvent::Ended(LinkError::Lost("the test cut it".into()));
        self.links[client].take().unwrap().send(LinkNews::Event(ended));
    }

    fn serve(&mut self, now: Time, request: Request) {
        match request {
            Request::SaveSettings(settings) => self.settings = Some(*settings),
            Request::Window(WindowRequest::Rumble(rumble)) => self.rumbles.push(rumble),
            Request::Window(WindowRequest::Paste(reply)) => reply.send(self.clipboard.clone()),
            Request::Window(WindowRequest::Copy(text, reply)) => {
                self.clipboard = text;
                reply.send(Ok(()));
            }
            Request::ReadKey(reply) => reply.send(Ok(self.key.clone().unwrap())),
            Request::ReplaceKey(key, reply) => {
                self.key = Some(*key);
                reply.send(Ok(()));
            }
            Request::ListGames(reply) => {
                reply.send(builtin_names().chain(["fleet", "fall"]).map(String::from).collect())
            }
            Request::LoadGame(name, reply) => reply.send(Ok(pack_of(&name))),
            Request::FindPack(name, _, reply) => reply.send(game_named(&name)),
            Request::ListGamesWithScores(reply) => reply.send(Vec::new()),
            Request::ReadScores(game, _, reply) => {
                let scores = self.scores.iter().filter(|score| score.category.game == game);
                reply.send(scores.map(table_of).collect());
            }
            Request::SubmitScore(score, reply) => {
                self.scores.push(*score);
                reply.send(Some(1));
            }
            Request::ReadAttacks(_, reply) => reply.send(self.attacks.clone()),
            Request::AddAttacks(_, new) => self.attacks.add(&new),
            Request::Record(channel) => self.recorders.push((channel, Vec::new())),
            Request::OpenReplay(path, reply) => {
                let bytes = &self.replays[path.to_str().unwrap().parse::<usize>().unwrap()][..];
                let (replay, mut loader) = LoadedReplay::open(path, bytes, |_, _| None).unwrap();
                while loader.load_tick() {}
                reply.send(Ok(replay));
            }
            Request::Host(request, reply) => {
                let (ours, channel) = Channel::pair();
                let (secret, games) =
                    (Some(invite().secret), builtin_names().map(String::from).collect());
                let signer = self.key.clone().map(|key| Signer { key: key.into(), opened: 0 });
                let config =
                    RoomConfig { secret, games, signer, site: self.site.clone(), ..request.config };
                self.room = Some((Room::new(config), ours));
                let (local_invite, own_invite) = (invite(), invite());
                reply.send(Ok(Hosted {
                    local_invite,
                    own_invite,
                    named_invite: None,
                    is_loopback: false,
                    channel,
                }));
            }
            Request::Connect(request, channel) => {
                let token = format!("{:032x}", self.links.len()).parse().unwrap();
                let party = Party {
                    token,
                    names: request.names,
                    ships: request.ships,
                    bot: request.is_bot,
                    proof: self
                        .key
                        .as_ref()
                        .map(|key| KeyProof::new(key, invite().fingerprint, token)),
                };
                let client = ClientId(self.links.len() as _);
                self.links.push(Some(channel));
                let mut arrival = Arrival::local(party);
                if request.intent == JoinIntent::Knock {
                    arrival.credential = Credential::Knock { may_ask: true };
                }
                self.tell_room(now, Event::Arrived(client, arrival.into()));
                let is_relayed = request.invite.relay.is_some();
                self.tell_room(now, Event::Ping { client, round_trip: DELAY, is_relayed });
            }
            Request::DownloadReplay(path) => self.downloads.push(path),
            Request::ListReplays(reply) => {
                let entry = |index: usize| ReplayEntry {
                    path: index.to_string().into(),
                    date: "Today".into(),
                };
                reply.send((0..self.replays.len()).map(entry).collect());
            }
            Request::FindNearbyGames(_, search) => self.searches.push(search),
            Request::RecallServer(reply) => reply.send(None),
            _ => {}
        }
    }

    fn record(&mut self) {
        for (channel, bytes) in &mut self.recorders {
            for command in channel.received() {
                match command {
                    RecorderCommand::Append(more) => bytes.extend(more),
                    RecorderCommand::Close(_) => {
                        channel.send(RecorderNews::Closed(Some(self.replays.len().to_string())));
                        self.replays.push(std::mem::take(bytes));
                    }
                    RecorderCommand::SetGame(_) | RecorderCommand::Discard => {}
                }
            }
        }
    }

    pub fn tell_room(&mut self, now: Time, event: Event) {
        let Some((room, host)) = &mut self.room else { return };
        for effect in room.handle(now, event) {
            match effect {
                Effect::Send(client, _, message) => {
                    if let Some(link) = &self.links[client.0 as usize] {
                        link.send(LinkNews::Event(LinkEvent::Message(message)));
                    }
                }
                Effect::LoadGame(name) => self.game_to_load = Some(name),
                Effect::RunEnded(summary) => {
                    host.send(HostNews::RunFinished(FinishedRun { summary, replay: None }))
                }
                _ => {}
            }
        }
    }
}

fn table_of(new: &NewScore) -> ScoreTable {
    let (names, replay) = (new.names.clone(), new.replay.clone());
    let score = HighScore { score: new.world.team_score(), names, length: new.world.tick, replay };
    let (rules_hash, players) = (new.category.rules_hash.clone(), new.category.players);
    ScoreTable { rules_hash, mode: new.category.mode.clone(), players, scores: vec![score] }
}
