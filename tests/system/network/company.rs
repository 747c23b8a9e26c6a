//! What a room does for people who play together: countdowns, pauses, signals and names.

use crate::support::*;
use wingmate_protocol::{Party, Phase, Signal, ToServer};
use wingmate_replay::Playback;

const ANAS: usize = 0;
const BENS: usize = 1;
const WATCHER: usize = 2;

/// Ana and Ben have just got ready, and someone watches.
fn two_people() -> Scenario {
    let pack = pack_with("play = 'a'\nstages.a.steps = { wait = '600s' }");
    let mut room = Scenario::new(room_config(pack), 20);
    for names in [&["Ana"][..], &["Ben"], &[]] {
        room.join_as(Party { bot: false, ..party(names) });
    }
    room
}

fn ticks_in(room: &mut Scenario, seconds: f64) -> u32 {
    let before = room.server_tick();
    room.run_for(seconds).server_tick() - before
}

#[test]
fn a_run_for_two_screens_counts_down_from_three_with_its_ships_in_view() {
    let mut room = two_people();
    let counted = [0.5, 1.0, 1.0, 1.0].map(|seconds| {
        let session = &room.run_for(seconds).clients[BENS].session;
        assert_eq!(session.view().unwrap().0.present().count(), 2);
        session.status().countdown
    });
    assert_eq!(counted, [3, 2, 1, 0]);
    assert!(room.server_tick() < 40);
}

#[test]
fn a_pause_takes_every_players_word_and_so_does_going_on() {
    let mut room = two_people();
    room.run_for(4.0).clients[ANAS].session.pause(true);
    room.clients[WATCHER].session.pause(true);
    assert!(ticks_in(&mut room, 2.0) > 110);
    assert!(room.clients[BENS].session.status().pilots[0].asks_for_pause);

    room.clients[BENS].session.pause(true);
    room.run_for(0.2).clients[ANAS].session.pause(false);
    assert_eq!(ticks_in(&mut room, 90.0), 0);

    room.clients[BENS].session.pause(false);
    assert_eq!(ticks_in(&mut room, 2.5), 0);
    assert_eq!(room.clients[ANAS].session.status().countdown, 1);
    assert!(ticks_in(&mut room, 2.5) > 110);
    assert_eq!(room.confirmed(ANAS).present().count(), 2);
}

#[test]
fn someone_who_goes_during_a_pause_does_not_hold_it() {
    let mut room = two_people();
    room.run_for(4.0).clients.iter_mut().for_each(|client| client.session.pause(true));
    room.run_for(1.0).clients[ANAS].session.pause(false);
    room.disconnect(BENS, false);
    assert!(ticks_in(&mut room, 2.0) > 100);
}

#[test]
fn signals_reach_everyone_but_not_from_anothers_seat_and_not_in_a_flood() {
    let mut room = two_people();
    room.run_for(1.0).forge(BENS, ToServer::Signal(ANA, Signal::Thanks));
    room.forge(WATCHER, ToServer::Signal(ANA, Signal::Thanks));
    (0..50).for_each(|_| room.clients[ANAS].session.signal(ANA, Signal::Help));
    assert_eq!(room.run_for(0.5).clients[WATCHER].session.take_signals(), [(ANA, Signal::Help); 5]);
}

#[test]
fn a_new_name_shows_at_once_outlasts_a_cut_and_is_in_the_replay() {
    let mut room = two_people();
    room.run_for(4.0).clients[BENS].session.rename(0, " Bea\x1b ");
    room.clients[WATCHER].session.rename(0, "Server");
    room.clients[WATCHER].session.say("hello");
    room.run_for(0.5).disconnect(WATCHER, true);
    room.connect(WATCHER);
    let session = &mut room.run_for(0.5).clients[ANAS].session;
    assert_eq!(session.status().pilots[1].name, "Bea\u{FFFD}");
    assert_eq!(session.status().spectator_names, ["Server"]);
    assert_eq!(session.take_chat()[0].name, "Server", "the server's own lines have no name");

    room.finish();
    let mut playback = Playback::open(&room.replay[..]).unwrap();
    while playback.advance().is_ok() {}
    assert_eq!(playback.pilots[1].as_ref().unwrap().name, "Bea\u{FFFD}");
}

#[test]
fn no_run_starts_because_the_owner_has_left_guests_who_were_ready() {
    let mut room = two_people();
    room.clients[ANAS].session.set_ready(false);
    room.run_for(1.0).disconnect(ANAS, true);
    assert_eq!(room.run_for(1.0).clients[BENS].session.status().phase, Phase::Lobby);
}
