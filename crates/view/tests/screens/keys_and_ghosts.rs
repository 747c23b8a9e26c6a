//! The player's key, what a server says of a run, and racing one.

use crate::arcade::{Arcade, named};
use crate::online::start_run;
use wingmate_protocol::{KeyPair, Ranking, Time};
use wingmate_room::Event;
use wingmate_view::input::{InputEvent, Key};

fn key(number: u8) -> KeyPair {
    KeyPair::from_secret([number; 32])
}

fn hosting() -> Arcade {
    let mut arcade = Arcade::open("sortie");
    arcade.platform.key = Some(key(1));
    arcade.click("Host");
    arcade.wait(200);
    arcade
}

fn join(arcade: &mut Arcade, name: &str) {
    arcade.open_window(named(name));
    arcade.click("Join");
    arcade.tap(Key::Return);
    arcade.wait(200);
}

#[test]
fn a_key_is_copied_and_another_takes_its_place_only_when_the_player_agrees() {
    let mut arcade = Arcade::open("sortie");
    arcade.platform.key = Some(key(1));
    arcade.click("Settings");
    [Key::End, Key::Up, Key::Return].into_iter().for_each(|key| drop(arcade.tap(key)));
    arcade.assert_shows(&key(1).fingerprint().tag());
    arcade.click("Copy it");
    assert_eq!(arcade.platform.clipboard, key(1).reveal());

    arcade.platform.clipboard = "nonsense".into();
    assert_eq!(arcade.click("Paste one"), "Your key");
    arcade.assert_shows("no player's key");
    arcade.platform.clipboard = key(2).reveal();
    for (answer, number) in [("Cancel", 1), ("Use it", 2)] {
        assert_eq!(arcade.click("Paste one"), "Use this key?");
        assert_eq!(arcade.click(answer), "Your key");
        assert_eq!(arcade.platform.key.as_ref().unwrap().public(), key(number).public());
    }
}

#[test]
fn two_people_of_one_name_are_told_apart_in_a_lobby() {
    let mut arcade = hosting();
    assert!(!arcade.text().contains(&key(1).fingerprint().tag()));
    arcade.platform.key = Some(key(2));
    join(&mut arcade, "Ana");
    for (number, name) in [(1, "Ana"), (2, "Ana 2")] {
        arcade.assert_shows(&format!("{name} {}", key(number).fingerprint().tag()));
    }
}

#[test]
fn the_results_give_a_runs_place_and_the_theatre_its_signature() {
    let mut arcade = hosting();
    join(&mut arcade, "Ben");
    start_run(&mut arcade, 2);
    arcade.tap(Key::Escape);
    arcade.click("End the run");
    let ranking = Ranking::Placed { place: 3, teams: 40, is_best: true, is_daily: false };
    arcade.platform.tell_room(Time::millis(9000), Event::Ranked { run: 1, ranking });
    arcade.wait(5000);
    arcade.assert_shows("Ranked: number 3 of 40");

    arcade.open_window(named("Ben"));
    arcade.click("Replays");
    arcade.wait(200);
    assert_eq!(arcade.tap(Key::Return), "Theatre");
    arcade.assert_shows("SIGNED BY");
    arcade.assert_shows(&format!("Server {} timed this on 1970-01-01", key(1).fingerprint().tag()));
    arcade.tap(Key::Escape);
    assert!(!arcade.text().contains("timed this"), "it goes with its replay");

    arcade.phone = Some([360, 600]);
    arcade.open_window(named("Ben"));
    arcade.touch("Replays");
    arcade.wait(200);
    arcade.tap(Key::Return);
    let [toast, heading] = ["Server ", "verified"].map(|words| arcade.place_of(words));
    assert!(toast.y > heading.y + 30.0, "{toast} covers {heading}");
}

#[test]
fn ones_best_is_raced_on_its_seed_beside_its_ship() {
    let mut arcade = Arcade::open("swarm");
    arcade.click("Play");
    arcade.wait(200);
    arcade.tap(Key::Return);
    assert_eq!(arcade.tap(Key::Return), "Swarm");
    arcade.send(InputEvent::KeyDown(Key::Space.into()));
    arcade.wait(20_000);
    arcade.send(InputEvent::KeyUp(Key::Space));
    arcade.tap(Key::Escape);
    arcade.click("Leave");
    arcade.wait(500);
    let best = arcade.platform.scores[0].world.clone();
    assert!(best.team_score() > 0);

    arcade.open_window(wingmate_view::settings::Settings { game: "swarm".into(), ..named("Ana") });
    arcade.click("High scores");
    arcade.wait(300);
    assert_eq!(arcade.click("Race the best"), "Swarm");
    arcade.wait(21_000);
    arcade.assert_shows(&format!("−{}", wingmate_sim::rules::grouped(best.team_score())));
    arcade.tap(Key::Escape);
    arcade.click("Leave");
    arcade.wait(500);
    let raced = wingmate_replay::Playback::open(&arcade.platform.replays[1][..]).unwrap();
    assert_eq!(raced.header.setup, best.setup);
}
