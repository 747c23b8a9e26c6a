//! Does what the view asks of storage and of the network.

mod attacks;
mod link;
mod packs;
mod player_key;
mod recorder;
mod relay_link;
mod replays;
mod scores;
mod settings;
mod site_games;
mod storage;
mod tab_state;
mod token;

pub use tab_state::TabState;

use crate::page::{EventSender, PageEvent, ReplayUse, files};
use anyhow::anyhow;
use js_sys::Function;
use link::ServerLink;
use recorder::Recorder;
use settings::StoredSettings;
use std::sync::mpsc::Receiver;
use storage::Storage;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use wingmate_protocol::{Invite, Secret};
use wingmate_view::input::Seating;
use wingmate_view::platform::{ExportNews, Reply, Request, WindowRequest};
use wingmate_view::settings::Settings;

const LAST_SERVER: &str = "last-server";

pub struct Services {
    requests: Receiver<Request>,
    events: EventSender,
    storage: Storage,
    settings: StoredSettings,
    token: Option<Secret>,
    relay_opener: Function,
    links: Vec<ServerLink>,
    recorders: Vec<Recorder>,
}

impl Services {
    pub async fn open(
        requests: Receiver<Request>,
        events: EventSender,
        relay_opener: Function,
    ) -> (Services, Settings) {
        let storage = Storage::open(events.clone()).await;
        let (stored, settings) = StoredSettings::open(&storage).await;
        let _ = player_key::load_or_create(); // A failure is told when the key is needed.
        let token = token::claim(&storage).await;
        let (links, recorders) = Default::default();
        (
            Services {
                requests,
                events,
                storage,
                settings: stored,
                token,
                relay_opener,
                links,
                recorders,
            },
            settings,
        )
    }

    pub fn next_request(&self) -> Option<Request> {
        self.requests.try_recv().ok()
    }

    pub fn poll(&mut self, seating: impl Fn() -> Seating) {
        self.links.retain_mut(|link| link.poll(&seating));
        self.recorders.retain_mut(Recorder::poll);
    }

    pub fn is_online(&self) -> bool {
        self.links.iter().any(ServerLink::is_for_a_room)
    }

    /// Leaves any room.
    pub fn close(&mut self) {
        self.links.clear();
    }

    pub fn open_replay_file(&self, file: File) {
        self.open_replay(
            file.name(),
            async move { files::read(&file).await },
            ReplayUse::Watch(None),
        );
    }

    pub fn open_linked_replay(&self, path: String, purpose: ReplayUse) {
        self.open_replay(path.clone(), async move { files::fetch(&path).await }, purpose);
    }

    fn open_replay(
        &self,
        name: String,
        bytes: impl Future<Output = anyhow::Result<Vec<u8>>> + 'static,
        purpose: ReplayUse,
    ) {
        let events = self.events.clone();
        self.run(async move |storage| {
            let replay = replays::open_from_outside(&storage, &name, bytes.await).await;
            let replay = replay.inspect_err(|error| tracing::warn!("{error:#}"));
            events.send(PageEvent::Replay(replay.into(), purpose));
        });
    }

    /// A request for the window is handed back.
    pub fn serve(&mut self, request: Request) -> Option<WindowRequest> {
        use Request::*;
        if matches!(request, SubmitScore(..) | ReplaceKey(..)) {
            self.storage.ask_to_persist();
        }
        match request {
            Window(request) => return Some(request),
            SaveSettings(settings) => self.settings.save(*settings),

            ReadKey(reply) => reply.send(player_key::load_or_create()),
            ReplaceKey(key, reply) => reply.send(player_key::replace(&key)),

            ListGames(reply) => reply.send(site_games::names()),
            LoadGame(name, reply) => self.answer(reply, async move |_| packs::load(&name).await),
            FindPack(name, hash, reply) => {
                self.answer(reply, async move |it| packs::find(&it, &name, hash).await)
            }
            CachePack(files) => self.run(async move |it| packs::cache(&it, files).await),

            ListGamesWithScores(reply) => self.answer(reply, async |it| scores::games(&it).await),
            ReadScores(game, level, reply) => {
                self.answer(reply, async move |it| scores::read(&it, game, level).await)
            }
            SubmitScore(score, reply) => {
                self.answer(reply, async |it| scores::submit(&it, *score).await)
            }
            ReadAttacks(game, reply) => {
                self.answer(reply, async move |it| attacks::read(&it, &game).await)
            }
            AddAttacks(game, new) => spawn_local(attacks::add(self.storage.clone(), game, new)),

            Connect(request, channel) => self.links.extend(ServerLink::open(
                request,
                channel,
                self.token,
                &self.relay_opener,
            )),
            FindNearbyGames(..) => {} // A page can't look.
            Host(_, reply) => {
                reply.send(Err(anyhow!("a browser can't host; open a room on a server")))
            }
            RecallServer(reply) => self.answer(reply, async |it| {
                String::from_utf8_lossy(&it.get(LAST_SERVER).await?)
                    .parse()
                    .ok()
                    .filter(Invite::is_for_a_server)
            }),
            RememberServer(invite) => self.storage.put(LAST_SERVER, invite.reveal_link()?.into()),
            ReportDesync(desync, game) => {
                tracing::warn!(
                    "recovered from a desync in {game} at tick {}:\n{}",
                    desync.noticed_at,
                    desync.differences()
                );
            }

            Record(channel) => self.recorders.push(Recorder::new(channel, self.storage.clone())),
            ListReplays(reply) => self.answer(reply, async |it| replays::list(&it).await),
            DescribeReplays(channel) => self.run(async |it| replays::describe(&it, channel).await),
            OpenReplay(path, reply) => {
                self.answer(reply, async |it| replays::open(&it, path).await)
            }
            OpenReceivedReplay(bytes, reply) => self.answer(reply, async |it| {
                replays::open_from_outside(&it, "ranked.wmr", Ok(bytes)).await
            }),
            Export(_, channel) => {
                channel.send(ExportNews::Ended(Err(anyhow!("a browser can't export"))))
            }
            ChooseReplayFile => {
                files::choose().unwrap_or_else(|error| self.events.warn(error.to_string()))
            }
            DownloadReplay(path) => {
                let events = self.events.clone();
                self.run(async move |it| {
                    if let Err(error) = replays::download(&it, &path).await {
                        events.warn(format!("the replay can't be downloaded: {error:#}"));
                    }
                });
            }
        }
        None
    }

    fn run(&self, work: impl AsyncFnOnce(Storage) + 'static) {
        let storage = self.storage.clone();
        spawn_local(async move { work(storage).await });
    }

    fn answer<T: 'static>(&self, reply: Reply<T>, work: impl AsyncFnOnce(Storage) -> T + 'static) {
        self.run(async move |storage| reply.send(work(storage).await));
    }
}
