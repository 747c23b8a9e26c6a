use crate::arcade::{Arcade, named};
use wingmate_view::input::{InputEvent, Key, KeyPress};

pub fn hosting() -> Arcade {
    let mut arcade = Arcade::open("sortie");
    arcade.click("Host");
    arcade.wait(200);
    assert_eq!(arcade.title(), "Sortie (Lobby)");
    arcade
}

/// Ben joins with the invite that Ana's window has copied. The focus is left with Ana.
pub fn with_a_guest() -> Arcade {
    let mut arcade = hosting();
    arcade.open_window(named("Ben"));
    arcade.click("Join");
    arcade.tap(Key::Return);
    arcade.wait(200);
    assert_eq!(arcade.title(), "Sortie (Lobby)");
    arcade.focus = 0;
    arcade.assert_shows("Ben");
    arcade
}

pub fn start_run(arcade: &mut Arcade, players: usize) {
    for window in (0..players).rev() {
        arcade.focus = window;
        arcade.tap(Key::Return);
    }
    arcade.wait(5000);
    assert_eq!(arcade.title(), "Sortie");
}

#[test]
fn a_host_ends_a_run_and_returns_to_the_lobby() {
    let mut arcade = hosting();
    start_run(&mut arcade, 1);
    arcade.tap(Key::Escape);
    assert_eq!(arcade.click("End the run"), "Sortie (Results)");
    arcade.wait(1000);
    assert_eq!(arcade.tap(Key::Escape), "Sortie (Lobby)");
}

#[test]
fn a_player_who_is_not_heard_is_told_so_until_they_are() {
    let mut arcade = hosting();
    start_run(&mut arcade, 1);
    arcade.platform.silenced = vec![0];
    arcade.wait(2000);
    arcade.assert_shows("RECONNECTING");
    arcade.platform.silenced.clear();
    arcade.wait(5000);
    assert!(!arcade.text().contains("RECONNECTING"));
}

#[test]
fn the_close_button_asks_a_host_who_has_guests_and_nobody_else() {
    let mut alone = hosting();
    alone.send(InputEvent::CloseAsked);
    assert!(alone.has_closed());

    let mut arcade = with_a_guest();
    start_run(&mut arcade, 2);
    arcade.send(InputEvent::CloseAsked);
    arcade.assert_shows("it ends for Ben");
    arcade.click("Stay");
    arcade.send(InputEvent::CloseAsked);
    assert!(!arcade.has_closed());
    arcade.send(InputEvent::CloseAsked);
    assert!(arcade.has_closed());

    arcade.focus = 1;
    arcade.send(InputEvent::CloseAsked);
    assert!(arcade.has_closed());
}

#[test]
fn a_key_that_follows_a_paste_waits_for_the_clipboard() {
    let mut arcade = hosting();
    let invite = std::mem::take(&mut arcade.platform.clipboard);
    arcade.open_window(named("Ben"));
    arcade.click("Join");
    arcade.platform.clipboard = invite;
    let paste = KeyPress { has_control: true, ..Key::V.into() };
    arcade.send_at_once([paste, Key::Return.into()].map(InputEvent::KeyDown).into());
    assert_eq!(arcade.title(), "Sortie (Lobby)");
}

#[test]
fn the_lobbys_cursor_stays_on_the_game_while_that_is_changed() {
    let mut arcade = hosting();
    arcade.click("Game");
    arcade.wait(200);
    let second = arcade.title();
    arcade.tap(Key::Right);
    arcade.wait(200);
    let third = arcade.title();
    assert!(second != "Sortie (Lobby)" && third != second && third.ends_with("(Lobby)"), "{third}");
}

#[test]
fn a_host_whose_own_link_has_ended_can_leave_at_once() {
    let mut arcade = with_a_guest();
    start_run(&mut arcade, 2);
    arcade.platform.end_link(0);
    arcade.wait(100);
    assert_eq!((arcade.title(), arcade.click("Leave")), ("Disconnected".into(), String::new()));
}
