//! Runs one room: wakes it, hands it its letters, and carries out what it decides. Nothing that
//! goes wrong here reaches another room.

use super::SharedConnection;
use super::aside::Aside;
use super::hall::Hall;
use super::mailbox::{Letter, Mailbox};
use super::peer::Peer;
use super::refusal::Refusal;
use super::scribe::{self, Task};
use super::workload::Workload;
use crate::room::{ClientId, Effect, Event, Farewell, Room, RoomConfig};
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;
use wingmate_protocol::{Route, Time};

pub async fn keep<C: SharedConnection>(
    config: RoomConfig,
    mailbox: Arc<Mailbox<C>>,
    hall: Arc<Hall<C>>,
) {
    let id = config.id;
    tracing::info!(name = ?config.name, public = config.is_public, "the room has opened");
    let (scribe, tasks) = mpsc::unbounded_channel();
    let keeper =
        Keeper { peers: BTreeMap::new(), scribe, origin: hall.latest_phase(), hall: hall.clone() };
    let played = tokio::spawn(keeper.run(config, mailbox.clone()).in_current_span());
    scribe::write_replays(tasks, &mailbox, &hall).await;
    if played.await.is_err() {
        hall.metrics.room_failures.inc();
        tracing::error!("the room has failed; its replay plays up to the last second before that");
    }
    hall.remove(id);
    mailbox.close();
    tracing::info!("the room has closed");
}

struct Keeper<C: SharedConnection> {
    peers: BTreeMap<ClientId, Peer<C>>,
    scribe: mpsc::UnboundedSender<Task>,
    origin: Instant,
    hall: Arc<Hall<C>>,
}

/// A room and what it is to be told, which can go to another thread together.
struct Turn {
    room: Room,
    events: Vec<(Time, Event)>,
    effects: Vec<Effect>,
}

impl Turn {
    fn take(mut self: Box<Turn>) -> Box<Turn> {
        for (time, event) in self.events.drain(..) {
            self.effects.extend(self.room.handle(time, event));
        }
        self
    }
}

impl<C: SharedConnection> Keeper<C> {
    async fn run(mut self, config: RoomConfig, mailbox: Arc<Mailbox<C>>) {
        let mut turn =
            Box::new(Turn { room: Room::new(config), events: Vec::new(), effects: Vec::new() });
        let (mut letters, mut workload) = (Vec::new(), Workload::new(self.hall.metrics.clone()));
        let mut alarm = std::pin::pin!(sleep_until(self.origin));
        while turn.room.is_open() {
            let (deadline, is_in_a_run) = (turn.room.deadline(), turn.room.is_in_a_run());
            mailbox.expect_a_look(is_in_a_run);
            alarm.as_mut().reset(self.origin + deadline.unwrap_or_default().as_duration());
            tokio::select! {
                biased;
                () = &mut alarm, if deadline.is_some() => {}
                () = mailbox.bell.notified() => {}
            }
            mailbox.collect(&mut letters);
            turn.events.extend(
                letters
                    .drain(..)
                    .map(|(came, letter)| ((came - self.origin).into(), self.open(letter))),
            );
            let now = Time::from(self.origin.elapsed());
            if let Some(due) = deadline.filter(|&due| due <= now) {
                turn.events.push((now, Event::Wake));
                if is_in_a_run {
                    self.hall.metrics.lateness.observe((now - due).as_duration().as_secs_f64());
                }
            }
            // Between runs a turn may compile a game, or start a recording.
            turn = if is_in_a_run && !workload.is_heavy() {
                turn.take()
            } else {
                Aside::start(|| turn.take()).finish().await
            };
            let done = Time::from(self.origin.elapsed());
            // Streams are written by other tasks. Woken first, they are done in time to share the datagrams' packets.
            let is_datagram =
                |effect: &Effect| matches!(effect, Effect::Send(_, Route::Datagram, _));
            turn.effects
                .extract_if(.., |effect| !is_datagram(effect))
                .for_each(|effect| self.perform(effect));
            turn.effects.drain(..).for_each(|effect| self.perform(effect));
            if is_in_a_run && workload.is_too_much_after(now..done) {
                self.hall.metrics.room_failures.inc();
                tracing::warn!("the room's game is too heavy to keep time");
                mailbox.post(Letter::Event(Event::Overloaded));
            }
            // A room that is behind never has to wait, and would keep its thread.
            if turn.room.deadline().is_some_and(|due| due <= done) {
                tokio::task::yield_now().await;
            }
        }
    }

    fn open(&mut self, letter: Letter<C>) -> Event {
        match letter {
            Letter::Arrived(newcomer) => {
                let (client, arrival, peer) = *newcomer;
                self.peers.insert(client, peer);
                Event::Arrived(client, arrival.into())
            }
            Letter::Event(event) => {
                if let Event::Left { client, .. } = event {
                    self.peers.remove(&client);
                }
                event
            }
        }
    }

    fn perform(&mut self, effect: Effect) {
        let ask = |task| drop(self.scribe.send(task));
        match effect {
            Effect::Send(client, route, message) => {
                if let Some(peer) = self.peers.get(&client) {
                    peer.send(route, message);
                }
            }
            Effect::Close(client, farewell) => match (self.peers.remove(&client), farewell) {
                (Some(peer), Farewell::Done(why)) => peer.dismiss(why),
                (Some(peer), Farewell::Refused(why)) => peer.refuse(Refusal::ByRoom(why)),
                (None, _) => {}
            },
            Effect::Changed(info) => self.hall.update(info),
            Effect::RunBegan { run, game } => ask(Task::Begin { run, game }),
            Effect::Record(bytes) => ask(Task::Append(bytes)),
            Effect::RunEnded(summary) => ask(Task::Finish(summary)),
            Effect::Recall(recall) => ask(Task::Recall(recall)),
        }
    }
}

impl<C: SharedConnection> Drop for Keeper<C> {
    /// After a panic this tells everyone. Otherwise there is only whoever came as the room closed.
    fn drop(&mut self) {
        for peer in self.peers.values() {
            match std::thread::panicking() {
                true => peer.dismiss("the room has failed, through a fault in the server"),
                false => peer.send_round_again(),
            }
        }
    }
}
