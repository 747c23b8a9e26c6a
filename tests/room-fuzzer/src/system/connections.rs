//! Opens, carries and ends connections. Each end finds out for itself that one has ended.

use super::{System, Task, millis};
use crate::outcome::Seen;
use crate::schedule::Way;
use std::net::Ipv4Addr;
use wingmate_protocol::{Origin, Route, Time};
use wingmate_room::{Arrival, ClientId, Credential, Dismissal, Event};

/// An end that has heard nothing for this long gives up.
const IDLE_TIME_OUT: Time = Time::millis(8000);

pub struct Connection {
    screen: usize,
    is_open_at_room: bool,
}

impl System {
    pub(super) fn screen_of(&self, id: ClientId) -> usize {
        self.connections[id.0 as usize].screen
    }

    fn connection_of(&self, screen: usize) -> Option<ClientId> {
        self.screens[screen].client.as_ref()?.connection
    }

    /// It dials until it gets through. The real game gives up after 50 s, and its player tries again.
    pub(super) fn dial_after(&mut self, screen: usize, delay: Time) {
        let (now, screen_now) = (self.now(), &mut self.screens[screen]);
        let handshake = millis(2 * screen_now.link.conditions.delay_millis);
        if let Some(client) = &mut screen_now.client {
            client.no_dial_before = now + delay + handshake;
            self.agenda.add(client.no_dial_before, Task::Dial(screen));
        }
    }

    pub(super) fn dial(&mut self, screen: usize) {
        let (now, whole_from) = (self.now(), self.screens[screen].link.whole_from());
        let client = self.screens[screen].client.as_mut();
        let Some(client) = client.filter(|it| it.connection.is_none() && it.no_dial_before <= now)
        else {
            return;
        };
        if now < whole_from {
            return self.dial_after(screen, whole_from - now);
        }
        let id = ClientId(self.connections.len() as u64);
        self.connections.push(Connection { screen, is_open_at_room: true });
        client.connection = Some(id);
        client.session.take_outbox(); // Meant for the last connection.
        let origin = Origin::Address(Ipv4Addr::new(192, 0, 2, screen as u8).into());
        let arrival =
            Arrival { party: client.party.clone(), origin, credential: Credential::Server };
        self.send_to_room(id, Route::Ordered, Event::Arrived(id, arrival.into()));
    }

    pub(super) fn send(&mut self, id: ClientId, way: Way, route: Route, task: Task) {
        let link = &mut self.screens[self.screen_of(id)].link;
        if let Some(at) = link.arrival(way, route, &mut self.outcome) {
            self.agenda.add(at, task);
        }
    }

    pub(super) fn send_to_room(&mut self, id: ClientId, route: Route, event: Event) {
        self.send(id, Way::ToRoom, route, Task::ToRoom(id, route, event));
    }

    /// What a stream has yet to deliver goes with its sender.
    pub(super) fn deliver_to_room(&mut self, id: ClientId, route: Route, event: Event) {
        let is_abandoned = self.connection_of(self.screen_of(id)) != Some(id);
        let is_open = &mut self.connections[id.0 as usize].is_open_at_room;
        if *is_open && !(is_abandoned && route == Route::Ordered) {
            *is_open = !matches!(event, Event::Left { .. });
            self.tell_room(event);
        }
    }

    pub(super) fn cut_link(&mut self, screen: usize, way: Way, duration: Time) {
        let (now, link) = (self.now(), &mut self.screens[screen].link);
        let gives_up = link.cut(now, way, now + duration) + IDLE_TIME_OUT;
        if gives_up < link.whole_from() {
            self.agenda.add(gives_up, Task::TimeOut(screen));
        }
    }

    /// When only one way is cut, the end that could hear gives up later. That may be the room's.
    pub(super) fn time_out(&mut self, screen: usize) {
        if self.connection_of(screen).is_some() {
            self.outcome.see(Seen::TimeOut);
            let is_room_first = self.screens[screen].random.below(2) == 0;
            self.abandon(screen, is_room_first);
            self.dial_after(screen, Time(0));
        }
    }

    /// The client's end closes, and doesn't say that it meant to.
    pub(super) fn abandon(&mut self, screen: usize, is_room_told: bool) {
        if let Some(id) = self.screens[screen].client.as_mut().and_then(|it| it.connection.take()) {
            let at = self.now() + if is_room_told { Time(0) } else { IDLE_TIME_OUT };
            let left = Event::Left { client: id, on_purpose: false };
            self.agenda.add(at, Task::ToRoom(id, Route::Datagram, left));
        }
    }

    /// The goodbye is one packet, which may be lost.
    pub(super) fn hang_up(&mut self, screen: usize) {
        if let Some(id) = self.connection_of(screen) {
            self.send_to_room(id, Route::Datagram, Event::Left { client: id, on_purpose: true });
        }
        self.abandon(screen, false);
    }

    pub(super) fn close_at_room(&mut self, id: ClientId, dismissal: Dismissal) {
        self.connections[id.0 as usize].is_open_at_room = false;
        self.send(id, Way::ToClient, Route::Ordered, Task::Dismiss(id, dismissal));
    }

    pub(super) fn dismiss(&mut self, id: ClientId, dismissal: &Dismissal) {
        let screen = &mut self.screens[self.screen_of(id)];
        if let Some(client) = screen.client.take_if(|it| it.connection == Some(id))
            && matches!(dismissal, Dismissal::Done(_))
        {
            client.copies.check_complete(&mut self.outcome);
        }
    }
}
