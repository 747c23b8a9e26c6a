//! How the screens look after people who play together.

use crate::arcade::{Arcade, named};
use crate::online::{hosting, start_run, with_a_guest};
use wingmate_sim::Difficulty;
use wingmate_view::input::{InputEvent, Key};
use wingmate_view::settings::Settings;

const ANAS: usize = 0;
const BENS: usize = 1;

fn at(arcade: &mut Arcade, window: usize) -> &mut Arcade {
    arcade.wait(200);
    arcade.focus = window;
    arcade
}

fn write(arcade: &mut Arcade, text: &str) -> String {
    arcade.send(InputEvent::Text(text.into()));
    arcade.tap(Key::Return)
}

fn join(arcade: &mut Arcade, settings: Settings) -> String {
    arcade.open_window(settings);
    arcade.click("Join");
    arcade.tap(Key::Return);
    arcade.wait(200);
    arcade.title()
}

#[test]
fn a_lobby_asks_for_a_name_once_and_everyone_sees_it_at_once() {
    let mut arcade = hosting();
    assert_eq!(join(&mut arcade, Settings::default()), "Your name");
    assert_eq!(write(&mut arcade, "Ben"), "Sortie (Lobby)");
    at(&mut arcade, ANAS).assert_shows("Player 2 has joined.");
    arcade.assert_shows("Player 2 is now Ben.");
    assert_eq!(arcade.platform.settings.as_ref().unwrap().name, "Ben");

    assert_eq!(join(&mut arcade, Settings::default()), "Your name");
    assert_eq!(arcade.tap(Key::Escape), "Sortie (Lobby)");
    let declined = arcade.platform.settings.clone().unwrap();
    arcade.tap(Key::Escape);
    arcade.tap(Key::Escape);
    at(&mut arcade, ANAS).assert_shows("Player 3 has left.");
    assert_eq!(join(&mut arcade, declined), "Sortie (Lobby)");
}

#[test]
fn a_name_that_is_changed_in_a_run_applies_in_it() {
    let mut arcade = with_a_guest();
    start_run(&mut arcade, 2);
    arcade.tap(Key::Escape);
    arcade.click("Settings");
    arcade.tap(Key::Return);
    write(&mut arcade, "bel");
    at(&mut arcade, BENS).assert_shows("Ana is now Anabel.");
}

#[test]
fn a_guest_is_told_what_the_chosen_game_is_and_the_hosts_choices_are_remembered() {
    let mut arcade = with_a_guest();
    arcade.click("Game");
    at(&mut arcade, ANAS).click("Difficulty");
    at(&mut arcade, ANAS).click("Bots");
    let Settings { game, difficulty, bots, .. } = arcade.platform.settings.clone().unwrap();
    assert_eq!((&*game, difficulty, bots), ("swarm", Difficulty::Hard, 1));
    let swarm = wingmate_content::Pack::compile(wingmate_content::builtin_game("swarm").unwrap());
    at(&mut arcade, BENS).assert_shows(&swarm.unwrap().art.scenery.caption[..20]);
    arcade.assert_shows("slide");
}

#[test]
fn a_countdown_says_whose_each_ship_is() {
    let mut arcade = with_a_guest();
    arcade.tap(Key::Return);
    at(&mut arcade, BENS).tap(Key::Return);
    at(&mut arcade, BENS).assert_shows("You\n");
    arcade.assert_shows("\n3\n");
}

#[test]
fn the_game_pauses_when_everyone_has_opened_the_menu_until_nobody_has() {
    let mut arcade = with_a_guest();
    start_run(&mut arcade, 2);
    arcade.tap(Key::P);
    arcade.assert_shows("The game goes on.");
    at(&mut arcade, BENS).assert_shows("Ana asks for a pause");
    arcade.tap(Key::P);
    at(&mut arcade, ANAS).assert_shows("PAUSED");
    arcade.tap(Key::P);
    at(&mut arcade, ANAS).assert_shows("Waiting for Ben.");
    at(&mut arcade, BENS).tap(Key::P);
    at(&mut arcade, ANAS).assert_shows("\n3\n");
}

#[test]
fn a_signal_shows_over_its_ship_for_a_moment_and_in_a_lobby_as_a_line() {
    let mut arcade = with_a_guest();
    arcade.click("Signal");
    arcade.click("Thanks!");
    at(&mut arcade, BENS).assert_shows("Ana\nThanks!");
    at(&mut arcade, ANAS).tap(Key::Home);
    start_run(&mut arcade, 2);
    arcade.tap(Key::Num1);
    at(&mut arcade, BENS).assert_shows("Help!");
    arcade.wait(3000);
    assert!(!arcade.text().contains("Help!"));
}

#[test]
fn a_spectator_has_a_name_sees_that_they_are_watching_and_takes_a_free_seat() {
    let mut arcade = hosting();
    start_run(&mut arcade, 1);
    arcade.open_window(named("Cy"));
    arcade.click("Join");
    arcade.click("Watch");
    at(&mut arcade, ANAS).assert_shows("Cy is watching.");
    at(&mut arcade, 1).assert_shows("You are watching");
    arcade.tap(Key::P);
    arcade.click("Take a seat");
    arcade.wait(500);
    assert!(!arcade.text().contains("You are watching"));
    at(&mut arcade, ANAS).assert_shows("Cy has joined.");
}

fn get_ready(game: &str) -> Arcade {
    let mut arcade = Arcade::open(game);
    arcade.tap(Key::Return);
    arcade.tap(Key::Return);
    arcade
}

#[test]
fn bots_can_be_added_offline() {
    let mut arcade = get_ready("sortie");
    arcade.click("Bots");
    arcade.click("Bots");
    arcade.tap(Key::Home);
    arcade.tap(Key::Return);
    arcade.wait(1000);
    arcade.assert_shows("Bot 3");
    assert!(!arcade.text().contains("Bot 4"));
}

#[test]
fn an_offline_run_that_is_left_keeps_its_score() {
    let mut arcade = get_ready("barrage");
    arcade.tap(Key::Return);
    arcade.send(InputEvent::KeyDown(Key::Space.into()));
    arcade.wait(8000);
    arcade.send(InputEvent::CloseAsked);
    arcade.wait(200);
    assert!(arcade.has_closed());
    let [score] = &arcade.platform.scores[..] else { panic!("no one score") };
    assert!(score.world.team_score() > 0 && score.replay.is_some());
}

/// Ana and a second player at her keyboard, in a game in which he falls after a second.
fn couch_of_two() -> Arcade {
    let mut arcade = Arcade::open("fall");
    arcade.click("Couch");
    arcade.tap(Key::Slash);
    arcade.assert_shows("A W S D");
    arcade.click("Done");
    arcade.click("Play");
    arcade.tap(Key::Return);
    arcade.tap(Key::Return);
    arcade.wait(700);
    arcade
}

#[test]
fn each_player_on_a_couch_is_shown_their_own_keys() {
    let mut arcade = couch_of_two();
    arcade.assert_shows("A W S D\nmove\nSpace\nfire\n← ↑ ↓ →\nmove\nSlash\nfire");
    arcade.assert_shows("Space\nSlash\nShoot");
}

#[test]
fn a_teammate_is_shown_how_to_revive_and_the_results_say_who_did_and_the_last_words() {
    let mut arcade = couch_of_two();
    arcade.wait(1500);
    arcade.assert_shows("Fly here to revive Player 2");
    arcade.send(InputEvent::KeyDown(Key::D.into()));
    arcade.wait(1500);
    arcade.assert_shows("All is well\n1 point in");
    arcade.assert_shows("most revives");
    arcade.assert_shows("1 revive  ·  0 kills  ·  0 hits taken");
}
