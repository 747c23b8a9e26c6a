use crate::arcade::Arcade;
use crate::online::{hosting, start_run};
use wingmate_protocol::{RelayChoice, RelayRoute};
use wingmate_view::input::{InputEvent, Key};
use wingmate_view::platform::{HostNews, RelayState};
use wingmate_view::settings::Settings;

fn relay_says(arcade: &mut Arcade, state: RelayState) {
    arcade.platform.tell_host(HostNews::Relay(state));
    arcade.wait(100);
}

/// The lobby's advice has its name too, so it can't be clicked by that.
fn open_invites(arcade: &mut Arcade) -> String {
    arcade.tap(Key::Escape);
    [Key::Up, Key::Up, Key::Return].map(|key| arcade.tap(key))[2].clone()
}

fn open_join_as_ben(arcade: &mut Arcade) {
    arcade.open_window(Settings { name: "Ben".into(), ..Settings::default() });
    arcade.click("Join");
    arcade.wait(200);
}

#[test]
fn host_and_guest_are_told_what_a_relay_sees_before_it_is_used_and_the_lobby_shows_the_path() {
    let mut arcade = hosting();
    open_invites(&mut arcade);
    assert_eq!(arcade.click("Invite from anywhere"), "Use a relay?");
    arcade.assert_shows("third party");
    assert_eq!(arcade.tap(Key::Return), "Invite friends");
    assert_eq!(arcade.platform.relay, None);

    arcade.click("Invite from anywhere");
    arcade.click("Use the relay");
    assert_eq!(arcade.platform.relay, Some(RelayChoice::Public));
    let route = RelayRoute { relay: "relay.example.org".parse().unwrap(), key: [7; 32] };
    relay_says(&mut arcade, RelayState::Up(route));
    arcade.tap(Key::Return);
    assert!(arcade.platform.clipboard.contains("/relay.example.org/0707"));
    arcade.tap(Key::Escape);

    open_join_as_ben(&mut arcade);
    arcade.assert_shows("third party");
    arcade.tap(Key::Return);
    arcade.focus = 0;
    arcade.wait(200);
    arcade.assert_shows("20 ms relayed");

    open_invites(&mut arcade);
    assert_eq!(arcade.click("Invite from anywhere"), "Stop using the relay?");
    arcade.click("Stop");
    assert_eq!(arcade.platform.relay, None);
    assert_eq!(arcade.click("Invite from anywhere"), "Invite friends", "they are told only once");
}

#[test]
fn a_host_is_told_when_the_copied_invite_is_for_their_own_network_only() {
    let mut arcade = hosting();
    arcade.wait(200);
    arcade.assert_shows("The invite for this network is copied.");

    let route = RelayRoute { relay: "relay.example.org".parse().unwrap(), key: [7; 32] };
    relay_says(&mut arcade, RelayState::Up(route));
    open_invites(&mut arcade);
    arcade.click("Copy for the internet");
    arcade.wait(100);
    arcade.assert_shows("The invite is copied.");
}

#[test]
fn a_host_who_names_a_page_is_told_that_the_open_room_goes_without() {
    let mut arcade = hosting();
    for key in [Key::Escape, Key::Up, Key::Return, Key::End, Key::Up, Key::Up, Key::Return] {
        arcade.tap(key);
    }
    arcade.send(InputEvent::Text("https://example.org/".into()));
    arcade.tap(Key::Return);
    arcade.assert_shows("from the next time that you host");
}

#[test]
fn a_relay_that_is_down_is_explained_and_the_local_invite_goes_on() {
    let mut arcade = hosting();
    relay_says(&mut arcade, RelayState::Down("the relay r.example refuses us".into()));
    arcade.assert_shows("r.example refuses us");
    assert_eq!(open_invites(&mut arcade), "The relay is down");
    arcade.platform.clipboard.clear();
    arcade.click("Copy for this network");
    assert!(arcade.platform.clipboard.starts_with("wingmate://127.0.0.1:7460/"));
}

#[test]
fn a_game_is_listed_only_if_its_host_allows_that_and_a_host_in_flight_is_asked_later() {
    let mut arcade = hosting();
    arcade.platform.clipboard.clear();
    open_join_as_ben(&mut arcade);
    assert!(!arcade.text().contains("Join Ana"));
    arcade.focus = 0;
    open_invites(&mut arcade);
    arcade.click("Show on this network");
    arcade.tap(Key::Escape);
    arcade.click("Ready");
    start_run(&mut arcade, 0);

    arcade.focus = 1;
    assert_eq!(arcade.click("Join Ana"), "Connecting");
    arcade.assert_shows("Waiting for the host");
    arcade.focus = 0;
    arcade.wait(200);
    arcade.assert_shows("Ben asks to join");
    assert_eq!([arcade.title(), arcade.tap(Key::Escape)], ["Sortie", "Let them in?"]);
    assert_eq!(arcade.tap(Key::Return), "Sortie (Menu)", "a stray press decides nothing");
    arcade.click("Asking to join");
    arcade.click("Let them in");
    arcade.focus = 1;
    arcade.wait(500);
    assert_eq!(arcade.title(), "Sortie");
}

#[test]
fn join_takes_up_a_newer_invite_when_the_window_comes_back() {
    let mut arcade = Arcade::open("barrage");
    let invite =
        |host| format!("try wingmate://{host}:7460/{}#{}, ok?", "ab".repeat(16), "cd".repeat(16));
    arcade.platform.clipboard = invite("old.example");
    arcade.click("Join");
    for (copied, held) in
        [("milk".into(), "old.example:7460"), (invite("new.example"), "new.example:7460")]
    {
        arcade.platform.clipboard = copied;
        arcade.send(InputEvent::FocusGained);
        arcade.wait(100);
        arcade.assert_shows(held);
    }
    assert!(!arcade.text().contains("old.example"));
}
