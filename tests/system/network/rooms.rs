//! Many rooms on one server, over QUIC in virtual time.

use crate::support::*;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::{JoinIntent, Kick, Phase, RoomId, RoomInfo, Secret};
use wingmate_replay::verify;
use wingmate_room::{Dismissal, OfferedGame};
use wingmate_server::{Limits, PackCache};
use wingmate_sim::rules::Rules;
use wingmate_tests::{Conditions, Pilot, Rig, bullet_field, metric, room};

pub fn server(limits: Limits) -> Rig {
    Rig::serving(room(bullet_field(20)), limits)
}

/// A player, who has got in or been refused by the time that this returns.
pub fn come(rig: &mut Rig, secret: Secret, intent: JoinIntent) -> usize {
    let client = rig.come_with(secret, intent, Some(Pilot::Keys), Conditions::default());
    rig.run_for(0.3);
    client
}

pub fn open(rig: &mut Rig, name: &str, is_public: bool) -> usize {
    come(
        rig,
        rig.invite.secret,
        JoinIntent::Open { name: name.into(), is_public, game: String::new() },
    )
}

#[track_caller]
pub fn dismissal(rig: &Rig, client: usize) -> String {
    rig.clients[client].dismissal.as_ref().expect("it is still connected").to_string()
}

pub fn secret_of(rig: &Rig, client: usize) -> Secret {
    rig.clients[client].session.room_secret().unwrap()
}

fn list(rig: &mut Rig) -> Vec<RoomInfo> {
    let looker = come(rig, rig.invite.secret, JoinIntent::List);
    let rooms = rig.clients[looker].rooms.take().unwrap().rooms;
    rig.leave(looker);
    rooms
}

fn company(rig: &Rig, client: usize) -> usize {
    rig.clients[client].session.status().pilots.len()
}

fn heard(rig: &mut Rig, client: usize) -> String {
    rig.clients[client].session.take_chat().into_iter().map(|line| line.text).collect()
}

#[test]
fn the_servers_invite_lists_and_opens_rooms_and_a_rooms_admits_to_that_room_only() {
    let mut rig = server(Limits::default());
    let servers = rig.invite.secret;
    let [ana, ben] = [(" Ana's\x1b[2J ", true), ("Hidden", false)]
        .map(|(name, is_public)| open(&mut rig, name, is_public));
    let main = come(&mut rig, servers, JoinIntent::Join);
    let rooms = list(&mut rig);
    let listed: Vec<_> =
        rooms.iter().map(|room| (room.name.as_str(), room.players, room.is_playing)).collect();
    assert_eq!(listed, [("Ana's\u{FFFD}[2J", 1, true), ("Main room", 1, true)]);

    let bens = secret_of(&rig, ben);
    come(&mut rig, servers, JoinIntent::Enter(rooms[0].id));
    (0..2).for_each(|_| _ = come(&mut rig, bens, JoinIntent::Join));
    assert_eq!([ana, ben, main].map(|client| company(&rig, client)), [2, 3, 1]);

    let another = JoinIntent::Open { name: "Mine".into(), is_public: true, game: String::new() };
    for intent in [JoinIntent::List, JoinIntent::Enter(rooms[0].id), another] {
        let nosy = come(&mut rig, bens, intent);
        assert_has(&dismissal(&rig, nosy), "admits to one room only");
    }
    let lost = come(&mut rig, servers, JoinIntent::Enter(RoomId(rooms[0].id.0 ^ 1)));
    assert_has(&dismissal(&rig, lost), "that room has closed");
    let picky = come(
        &mut rig,
        servers,
        JoinIntent::Open { name: String::new(), is_public: true, game: "../x".into() },
    );
    assert_has(&dismissal(&rig, picky), "plays only the one game");
    assert_eq!(["rooms", "players"].map(|name| metric(&rig.metrics.render(), name)), [3.0, 6.0]);
}

#[test]
fn someone_who_is_kicked_stays_out_by_the_old_invite_and_by_the_list() {
    let mut rig = server(Limits::default());
    let (servers, ana) = (rig.invite.secret, open(&mut rig, "Ana's", true));
    let (old, id) = (secret_of(&rig, ana), list(&mut rig)[0].id);
    let ben = come(&mut rig, old, JoinIntent::Join);
    rig.share_one_address();
    let troll = come(&mut rig, old, JoinIntent::Join);
    let puppet = rig.come_with(old, JoinIntent::Join, None, Conditions::default());
    let kick = Kick::Seat(rig.clients[troll].session.seats()[0]);

    rig.clients[troll].session.kick(Kick::Seat(ANA));
    rig.clients[ben].session.kick(kick);
    assert_eq!(company(rig.run_for(0.5), ana), 3, "only the owner kicks");
    rig.clients[ana].session.kick(kick);
    assert_has(&dismissal(rig.run_for(0.5), troll), "the room's owner has removed you");
    assert_eq!(rig.clients[ana].confirmed().present().count(), 2);
    assert_eq!(rig.clients[puppet].session.room_secret(), None);

    let [by_invite, by_list] =
        [come(&mut rig, old, JoinIntent::Join), come(&mut rig, servers, JoinIntent::Enter(id))];
    assert_has(&dismissal(&rig, by_invite), "ask for the new one");
    assert_has(&dismissal(&rig, by_list), "someone at your address was removed");
    let new = secret_of(&rig, ben);
    let housemate = come(&mut rig, new, JoinIntent::Join);
    assert_eq!((company(&rig, housemate), secret_of(&rig, ana)), (3, new));

    rig.clients[ana].session.kick(Kick::Spectators);
    assert_has(&dismissal(rig.run_for(0.5), puppet), "removed you");
    // Ben came with the first invite, and has his seat back after an outage all the same.
    rig.set_outage(ben, true).run_for(12.0).set_outage(ben, false).time_until_in_play(ben);
    assert_eq!(rig.clients[ben].session.stats().reconnects, 1);
}

#[test]
fn someone_who_is_kicked_stays_out_under_the_tokens_of_their_other_visits() {
    let mut game = Scenario::new(room_config(builtin("swarm")), 20);
    let [ana, earlier, watcher] = [&["ana"][..], &["ben"], &[]].map(|names| game.join(names));
    game.run_for(0.5).disconnect(earlier, true);
    let troll = game.join(&["troll"]);
    let seat = game.run_for(0.5).clients[troll].session.seats()[0];
    game.clients[ana].session.kick(Kick::Seat(seat));
    game.run_for(0.5).clients[watcher].party.names.push("bob".into());

    let is_refused = [earlier, watcher, ana].map(|client| {
        game.connect(client);
        let dismissal = &game.clients[client].dismissal;
        matches!(dismissal, Some(Dismissal::Refused(why)) if why.contains("at your address"))
    });
    assert_eq!(is_refused, [true, true, false], "only a place that is held is given back");
}

#[test]
fn a_locked_room_admits_only_its_own_and_a_stand_in_cannot_kick_its_owner() {
    let mut rig = server(Limits::default());
    let ana = open(&mut rig, "Ana's", false);
    let secret = secret_of(&rig, ana);
    let ben = come(&mut rig, secret, JoinIntent::Join);
    rig.clients[ana].session.lock(true);
    let late = come(rig.run_for(0.2), secret, JoinIntent::Join);
    assert_has(&dismissal(&rig, late), "has locked it");

    assert!(rig.set_outage(ana, true).run_for(12.0).clients[ben].session.is_owner());
    rig.clients[ben].session.kick(Kick::Seat(ANA));
    rig.run_for(0.5).set_outage(ana, false).run_for(10.0);
    assert!(rig.clients[ana].session.is_owner() && company(&rig, ana) == 2);
    assert_eq!(metric(&rig.metrics.render(), "rooms"), 1.0, "dialling again opened no second room");
    rig.clients[ana].session.lock(false);
    let late = come(rig.run_for(0.2), secret, JoinIntent::Join);
    assert_eq!(company(&rig, late), 3);
}

#[test]
fn an_empty_room_closes_and_the_main_one_opens_again() {
    let mut rig = server(Limits::default());
    let servers = rig.invite.secret;
    let [main, ana] = [come(&mut rig, servers, JoinIntent::Join), open(&mut rig, "Ana's", true)];
    let [mains, anas] = [main, ana].map(|client| secret_of(&rig, client));
    rig.run_for(2.0).leave(ana);
    rig.leave(main);
    assert!(list(rig.run_for(0.5)).is_empty());
    let [gone, back] = [anas, mains].map(|secret| come(&mut rig, secret, JoinIntent::Join));
    assert_has(&dismissal(&rig, gone), "its room has closed");
    assert_eq!((company(&rig, back), rig.ended_runs().len()), (1, 2));

    // One whose last player is cut off waits five minutes.
    assert_eq!(list(rig.set_outage(back, true).run_for(60.0)).len(), 1);
    assert!(list(rig.run_for(250.0)).is_empty());
    assert_eq!(["players", "spectators"].map(|name| metric(&rig.metrics.render(), name)), [0.0; 2]);
}

#[test]
fn draining_lets_a_run_go_on_for_its_grace_and_ends_the_rest_at_once() {
    let mut rig = server(Limits::default());
    let [playing, absent] = ["Busy", "Away"].map(|name| open(&mut rig, name, true));
    let waiting = rig.come_with(rig.invite.secret, JoinIntent::Join, None, Conditions::default());
    rig.set_outage(absent, true).run_for(10.0).drain(20).run_for(0.5);
    assert_has(&dismissal(&rig, waiting), "the server has been stopped");
    assert_eq!(rig.ended_runs().len(), 1);
    assert_has(&heard(&mut rig, playing), "stops after this run, in 20 seconds at most");

    let secret = secret_of(&rig, playing);
    for late in [open(&mut rig, "Late", true), come(&mut rig, secret, JoinIntent::Join)] {
        assert_has(&dismissal(&rig, late), "is stopping");
    }
    assert_eq!(
        rig.run_for(18.0).clients[playing].session.status().phase,
        Phase::Playing { paused: false }
    );
    assert_has(&dismissal(rig.run_for(2.0), playing), "the server has been stopped");
    let run = &rig.ended_runs()[0];
    assert_eq!(
        verify(&rig.clients[playing].replays[0][..]).final_hash,
        Some(run.summary.final_hash)
    );
}

#[test]
fn a_late_joiner_is_sent_the_whole_replay_though_its_start_is_only_on_disk() {
    let mut rig = server(Limits::default());
    let ana = open(&mut rig, "Ana's", true);
    rig.clients[ana].hand_over_to(Pilot::Stick);
    let secret = secret_of(rig.run_for(400.0), ana);
    let ben = come(&mut rig, secret, JoinIntent::Join);
    let outcome = rig.run_for(3.0).finish();
    let stored = std::fs::read(outcome.runs[0].replay.as_ref().unwrap()).unwrap();
    assert!(stored.len() > 70_000 && rig.clients[ben].replays[0] == stored, "{}", stored.len());
}

#[test]
fn a_panic_in_one_room_is_explained_there_and_disturbs_no_other() {
    let config = room(bullet_field(20));
    // No compiler would let these rules through: they spawn an actor that they lack.
    let pack = Pack::compile(config.game.pack.files.clone()).unwrap();
    let rules = Rules {
        name: "faulty".into(),
        actors: Default::default(),
        ..Arc::into_inner(pack.rules).unwrap()
    };
    let packs = PackCache::default();
    packs.insert(OfferedGame::new(Arc::new(Pack { rules: Arc::new(rules), ..pack })));
    let mut rig = Rig::offering(config, packs, Limits::default());
    let (servers, ana) = (rig.invite.secret, open(&mut rig, "Ana's", true));
    let ben = come(
        &mut rig,
        servers,
        JoinIntent::Open { name: "Ben's".into(), is_public: true, game: "faulty".into() },
    );
    assert_has(&dismissal(rig.run_for(2.0), ben), "the room has failed");
    assert_eq!(
        (list(&mut rig).len(), metric(&rig.metrics.render(), "room_failures_total")),
        (1, 1.0)
    );
    rig.leave(ben);
    assert_eq!((rig.run_for(2.0).finish().desyncs, company(&rig, ana)), (0, 1));
}
