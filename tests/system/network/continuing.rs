//! Spare lives, and a party that votes to go back to its checkpoint.

use super::assert_all_agree;
use crate::support::*;
use wingmate_room::RoomConfig;
use wingmate_sim::*;

/// Four seconds after the checkpoint, a blast downs everyone who is in play.
fn doomed(defeat: &str, names: &[&str]) -> Scenario {
    let pack = pack_with(&format!(
        "play = 'a'\ndefeat = {{ {defeat} }}\nship = {{ health = 1, safe_on_arrival = 0 }}
        actors.blast = {{ radius = 900, touch_damage = 9, steps = [{{ wait = 30 }}, {{ end = 'vanish' }}] }}
        stages.a.steps = [{{ wait = '1s' }}, {{ checkpoint = true }}, {{ wait = '4s' }},
            {{ spawn = 'blast', y = 0.5 }}, {{ wait = '99s' }}]"
    ));
    let start_with = Some(names.len() as u8);
    let mut game = Scenario::new(RoomConfig { start_with, ..room_config(pack) }, 150);
    names.iter().for_each(|name| _ = game.join(&[name]));
    game.clients.iter_mut().for_each(|client| client.controls = Some(Controls::default()));
    game.run_for(1.0);
    game
}

#[track_caller]
fn run_until(game: &mut Scenario, is_done: impl Fn(&World) -> bool) {
    assert!((0..200).any(|_| is_done(game.run_for(0.1).confirmed(0))), "it never happened");
}

#[test]
fn a_party_votes_continues_and_ends_on_the_hash_of_its_replay() {
    let mut game = doomed("continues = 1", &["ana", "ben"]);
    game.loss_percent = 5;
    run_until(&mut game, |world| !world.choices().is_empty());
    let fell_at = game.run_for(1.0).confirmed(0).clock;
    game.clients[0].controls = Some(FIRE);
    let world = game.run_for(1.0).confirmed(1);
    assert_eq!((world.lost_in, world.ending, world.choices().len()), (Some(0), None, 1));

    game.clients[1].controls = Some(FIRE);
    let world = game.run_for(1.0).confirmed(0);
    assert!(world.clock < fell_at && world.players.iter().all(Player::is_alive));
    for client in &mut game.clients {
        let events = client.session.take_events();
        let count = |event| events.iter().filter(|&&it| it == event).count();
        let news = [Event::Chose { seat: ANA }, Event::Chose { seat: BEN }, Event::Continued];
        assert_eq!(news.map(count), [1; 3]);
    }

    run_until(&mut game, |world| world.ending == Some(Ending::Lost));
    assert_all_agree(&mut game, &[0, 1]);
}

#[test]
fn a_vote_waits_for_someone_alone_who_is_cut_off() {
    let mut game = doomed("continues = 1", &["ana"]);
    run_until(&mut game, |world| !world.choices().is_empty());
    game.clients[0].is_unplugged = true;
    let tick = game.run_for(3.0).server_tick();
    assert_eq!(game.run_for(30.0).server_tick(), tick);
    game.clients[0].is_unplugged = false;
    game.run_for(4.0).clients[0].controls = Some(FIRE);
    assert!(game.run_for(1.0).confirmed(0).players[0].is_alive());
}

#[test]
fn a_wreck_with_a_life_to_spare_waits_for_no_teammate() {
    let mut game = doomed("lives = 2, respawn = '4s', continues = 1", &["ana", "ben"]);
    game.clients[1].is_unplugged = true;
    run_until(&mut game, |world| world.players[0].is_down());
    let world = game.run_for(5.0).confirmed(0);
    assert!(world.players[0].is_alive() && world.players[1].is_held());
}
