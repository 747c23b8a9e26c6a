//! Runs one room: wakes it, hands it its events, and carries out what it decides. Nothing that
//! goes wrong here reaches another room.

use super::SharedConnection;
use super::blocking_task::BlockingTask;
use super::peer::Peer;
use super::refusal::Refusal;
use super::replay_writer::{self, Task};
use super::room_inbox::{Queued, RoomInbox};
use super::room_services::RoomServices;
use super::workload::Workload;
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;
use wingmate_protocol::{RoomInfo, Route, Time};
use wingmate_room::{ClientId, Dismissal, Effect, Event, Room, RoomConfig, Signer};

/// Until the room has closed, and its replays are written. Its clock starts at `origin`.
pub async fn run<C: SharedConnection>(
    config: RoomConfig,
    inbox: Arc<RoomInbox<C>>,
    services: Arc<RoomServices>,
    origin: Instant,
    on_change: impl Fn(RoomInfo) + Send + 'static,
) {
    tracing::info!(name = ?config.name, public = config.is_public, "the room has opened");
    let (writer, tasks) = mpsc::unbounded_channel();
    let task = RoomTask {
        peers: BTreeMap::new(),
        writer,
        game_to_load: None,
        origin,
        services: services.clone(),
        on_change: Box::new(on_change),
    };
    let played = tokio::spawn(task.run(config, inbox.clone()).in_current_span());
    replay_writer::write_replays(tasks, &inbox, &services).await;
    if played.await.is_err() {
        services.metrics.room_failures.inc();
        tracing::error!("the room has failed; its replay plays up to the last second before that");
    }
}

struct RoomTask<C: SharedConnection> {
    peers: BTreeMap<ClientId, Peer<C>>,
    writer: mpsc::UnboundedSender<Task>,
    game_to_load: Option<String>,
    origin: Instant,
    services: Arc<RoomServices>,
    on_change: Box<dyn Fn(RoomInfo) + Send>,
}

fn handle_all(room: &mut Room, events: &mut Vec<(Time, Event)>, effects: &mut Vec<Effect>) {
    for (time, event) in events.drain(..) {
        effects.extend(room.handle(time, event));
    }
}

impl<C: SharedConnection> RoomTask<C> {
    async fn run(mut self, config: RoomConfig, inbox: Arc<RoomInbox<C>>) {
        let opened =
            jiff::Timestamp::now().as_millisecond() - Time::from(self.origin.elapsed()).as_millis();
        let (signer, games) =
            (Some(Signer { key: self.services.key.clone(), opened }), self.services.packs.names());
        let mut room = Box::new(Room::new(RoomConfig { games, signer, ..config }));
        let (mut events, mut effects) = (Vec::new(), Vec::new());
        let (mut items, mut workload) = (Vec::new(), Workload::new(self.services.metrics.clone()));
        let mut alarm = std::pin::pin!(sleep_until(self.origin));
        while room.is_open() {
            let (deadline, is_in_a_run) = (room.deadline(), room.is_in_a_run());
            inbox.set_polled_soon(is_in_a_run);
            alarm.as_mut().reset(self.origin + deadline.unwrap_or_default().as_duration());
            tokio::select! {
                biased;
                () = &mut alarm, if deadline.is_some() => {}
                () = inbox.wake.notified() => {}
            }
            inbox.collect(&mut items);
            events.extend(
                items
                    .drain(..)
                    .map(|(came, item)| ((came - self.origin).into(), self.event_of(item))),
            );
            let now = Time::from(self.origin.elapsed());
            if let Some(due) = deadline.filter(|&due| due <= now) {
                events.push((now, Event::Wake));
                if is_in_a_run {
                    self.services.metrics.lateness.observe((now - due).as_duration().as_secs_f64());
                }
            }
            // Between runs it may start a recording, which bundles the game's rules.
            if is_in_a_run && !workload.is_heavy() {
                handle_all(&mut room, &mut events, &mut effects);
            } else {
                let work = move || {
                    handle_all(&mut room, &mut events, &mut effects);
                    (room, events, effects)
                };
                (room, events, effects) = BlockingTask::start(work).finish().await;
            }
            let done = Time::from(self.origin.elapsed());
            // Streams are written by other tasks. Woken first, they are done in time to share the datagrams' packets.
            let is_datagram =
                |effect: &Effect| matches!(effect, Effect::Send(_, Route::Datagram, _));
            effects
                .extract_if(.., |effect| !is_datagram(effect))
                .for_each(|effect| self.perform(effect));
            effects.drain(..).for_each(|effect| self.perform(effect));
            // Only between runs. It is waited for here so that a panic in it fails this room.
            if let Some(name) = self.game_to_load.take() {
                let packs = self.services.packs.clone();
                let loaded = BlockingTask::start(move || packs.load(&name)).finish().await;
                let loaded = loaded.map_err(|error| format!("{error:#}"));
                inbox.post(Queued::Event(Event::GameLoaded(loaded)));
            }
            if is_in_a_run && workload.is_too_much_after(now..done) {
                self.services.metrics.room_failures.inc();
                tracing::warn!("the room's game is too heavy to keep time");
                inbox.post(Queued::Event(Event::Overloaded));
            }
            // A room that is behind never has to wait, and would keep its thread.
            if room.deadline().is_some_and(|due| due <= done) {
                tokio::task::yield_now().await;
            }
        }
    }

    fn event_of(&mut self, item: Queued<C>) -> Event {
        match item {
            Queued::Arrived(newcomer) => {
                let (client, arrival, peer) = *newcomer;
                self.peers.insert(client, peer);
                Event::Arrived(client, arrival.into())
            }
            Queued::Event(event) => {
                if let Event::Left { client, .. } = event {
                    self.peers.remove(&client);
                }
                event
            }
        }
    }

    fn perform(&mut self, effect: Effect) {
        let ask = |task| drop(self.writer.send(task));
        match effect {
            Effect::Send(client, route, message) => {
                if let Some(peer) = self.peers.get(&client) {
                    peer.send(route, message);
                }
            }
            Effect::Close(client, dismissal) => match (self.peers.remove(&client), dismissal) {
                (Some(peer), Dismissal::Done(why)) => peer.dismiss(why),
                (Some(peer), Dismissal::Refused(why)) => peer.refuse(Refusal::ByRoom(why)),
                (None, _) => {}
            },
            Effect::LoadGame(name) => self.game_to_load = Some(name),
            Effect::Changed(info) => (self.on_change)(info),
            Effect::RunBegan { run, game } => ask(Task::Begin { run, game }),
            Effect::Record(bytes) => ask(Task::Append(bytes)),
            Effect::RunEnded(summary) => ask(Task::Finish(summary)),
            Effect::ReadReplay(read) => ask(Task::ReplayRead(read)),
        }
    }
}

impl<C: SharedConnection> Drop for RoomTask<C> {
    /// After a panic this tells everyone. Otherwise there is only whoever came as the room closed.
    fn drop(&mut self) {
        for peer in self.peers.values() {
            match std::thread::panicking() {
                true => peer.dismiss("the room has failed, through a fault in the server"),
                false => peer.ask_to_redial(),
            }
        }
    }
}
