//! Coming to a game on one's own network with no invite.

use super::rooms::dismissal;
use crate::support::*;
use std::sync::atomic::Ordering;
use wingmate_protocol::{JoinIntent, Kick, Secret};
use wingmate_tests::{Conditions, Pilot, Rig};

const HOST: usize = 0;

fn announced() -> Rig {
    let mut rig = Rig::new(room_config(builtin("swarm")), 1);
    rig.join(Some(Pilot::Keys), Conditions::default());
    rig.run_for(1.0).takes_knocks.store(true, Ordering::Relaxed);
    rig
}

fn knock(rig: &mut Rig) -> usize {
    let guest =
        rig.come_with(Secret::NONE, JoinIntent::Knock, Some(Pilot::Keys), Conditions::default());
    rig.run_for(1.0);
    guest
}

fn answer(rig: &mut Rig, by: usize, admits: bool) {
    let session = &mut rig.clients[by].session;
    session.answer(session.status().knocks[0].id, admits);
    rig.run_for(1.0);
}

#[test]
fn a_guest_learns_nothing_until_the_host_lets_them_in_and_then_can_come_back_by_themselves() {
    let mut rig = announced();
    let friend = rig.join(Some(Pilot::Keys), Conditions::default());
    let guest = knock(&mut rig);
    assert_eq!(rig.clients[HOST].session.status().knocks[0].names, ["Pilot 2"]);
    answer(&mut rig, friend, true);
    let waiting = &rig.clients[guest].session;
    assert!(waiting.room_secret().is_none() && waiting.status().pilots.is_empty());

    answer(&mut rig, HOST, true);
    rig.time_until_in_play(guest);
    rig.takes_knocks.store(false, Ordering::Relaxed);
    rig.set_outage(guest, true).run_for(10.0).set_outage(guest, false).time_until_in_play(guest);
    assert_eq!(rig.finish().reconnects, 1);
}

#[test]
fn someone_who_is_turned_away_or_removed_cant_knock_again_but_can_use_an_invite() {
    for is_removed in [false, true] {
        let mut rig = announced();
        rig.share_one_address();
        let guest = knock(&mut rig);
        answer(&mut rig, HOST, is_removed);
        rig.clients[HOST].session.kick(Kick::Seat(BEN));
        assert_has(
            &dismissal(rig.run_for(1.0), guest),
            if is_removed { "removed you" } else { "said no" },
        );
        let again = knock(&mut rig);
        assert_has(&dismissal(&rig, again), "now needs an invite");
        let secret = rig.clients[HOST].session.room_secret().unwrap();
        let invited =
            rig.come_with(secret, JoinIntent::Join, Some(Pilot::Keys), Conditions::default());
        rig.time_until_in_play(invited);
    }
}

#[test]
fn knocks_are_few_and_brief_and_reach_only_a_room_that_is_announced_and_unlocked() {
    let mut rig = announced();
    rig.share_one_address();
    let [first, _, third] = [(); 3].map(|()| knock(&mut rig));
    assert_has(&dismissal(&rig, third), "too many are waiting");
    assert_has(&dismissal(rig.run_for(60.0), first), "didn't answer");
    assert!(rig.clients[HOST].session.status().knocks.is_empty());

    rig.clients[HOST].session.lock(true);
    let locked_out = knock(rig.run_for(1.0));
    assert_has(&dismissal(&rig, locked_out), "locked");
    rig.takes_knocks.store(false, Ordering::Relaxed);
    let unasked = knock(&mut rig);
    assert_has(&dismissal(&rig, unasked), "takes an invite");
}
