//! What a client asks of its room.

use super::Session;
use crate::message::{Choice, Signal, ToServer};
use crate::rooms::Kick;
use crate::text::{MAX_CHAT_CHARS, MAX_NAME_CHARS, tidy_text};
use wingmate_sim::Seat;

impl Session {
    pub fn set_ready(&mut self, is_ready: bool) {
        self.outbox.push(ToServer::Ready(is_ready));
    }

    /// For one of our seats, from its next run on.
    pub fn choose_ship(&mut self, seat: Seat, name: &str) {
        let name = self.ships[seat.index()].insert(tidy_text(name, MAX_CHAT_CHARS));
        self.outbox.push(ToServer::Ship(seat, name.clone()));
    }

    pub fn say(&mut self, text: &str) {
        self.outbox.push(ToServer::Chat(tidy_text(text, MAX_CHAT_CHARS)));
    }

    /// Bots take up to this many seats, and give them up to people who join.
    pub fn set_bots(&mut self, count: u8) {
        self.outbox.push(ToServer::Bots(count));
    }

    /// Between runs only.
    pub fn choose(&mut self, choice: Choice) {
        self.outbox.push(ToServer::Choose(choice));
    }

    pub fn kick(&mut self, whom: Kick) {
        self.outbox.push(ToServer::Kick(whom));
    }

    pub fn answer(&mut self, knock: u64, admits: bool) {
        self.outbox.push(ToServer::Answer { knock, admits });
    }

    pub fn lock(&mut self, is_locked: bool) {
        self.outbox.push(ToServer::Lock(is_locked));
    }

    pub fn end_run(&mut self) {
        self.outbox.push(ToServer::EndRun);
    }

    pub fn cancel_restart(&mut self) {
        self.outbox.push(ToServer::CancelRestart);
    }

    pub fn pause(&mut self, paused: bool) {
        self.outbox.push(ToServer::Pause(paused));
    }

    /// Of a player at this screen, counting from 0, or of whoever watches here. It applies at once.
    pub fn rename(&mut self, player: usize, name: &str) {
        let name = self.names[player].insert(tidy_text(name, MAX_NAME_CHARS));
        self.outbox.push(ToServer::Name(player as u8, name.clone()));
    }

    /// For a spectator, whose party has no names.
    pub fn name_on_arrival(&mut self, name: &str) {
        self.names[0] = Some(tidy_text(name, MAX_NAME_CHARS));
    }

    pub fn signal(&mut self, seat: Seat, signal: Signal) {
        self.outbox.push(ToServer::Signal(seat, signal));
    }
}
