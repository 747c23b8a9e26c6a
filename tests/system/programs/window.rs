//! A real window, worked by key presses. It has no audio device, which must not matter.

use crate::support::display::{Display, Window};
use crate::support::*;
use std::time::Duration;

/// It is won by shooting one target, and never ends otherwise.
const GALLERY: &str = r#"
format = 1
name = "gallery"
title = "Gallery"
play = "range"
arena = { size = [320, 240] }
ship = { size = 16, speed = 3, weapon = { every = 4, speed = 8 } }
actors.target = { radius = 60, health = 3, points = 100, motion = { type = "hold" } }
stages.range.steps = [{ spawn = "target", x = 0.5, y = 0.2 }, { wait = "clear" }]
"#;

fn with_gallery(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gallery/pack.toml", GALLERY);
    sandbox.run("wingmate-pack install gallery").exits(0);
    sandbox.write("data/settings.toml", format!("bind = '127.0.0.1:0'\n{settings}"));
    sandbox
}

fn win(window: &Window, fire: &str) {
    window.shows("Gallery").act(&format!("keydown {fire}")).shows_results("Gallery");
    window.act(&format!("keyup {fire}"));
}

fn best_team(sandbox: &Sandbox) -> Vec<String> {
    eventually("a high score", || sandbox.high_scores("gallery").pop()).names
}

#[test]
fn keys_lead_from_the_title_through_a_game_to_its_replay_in_the_theatre() {
    let (sandbox, display) = (with_gallery("name = 'Žofie'"), Display::start());
    let window = display.open(&sandbox, "wingmate", "Title");
    window.press("Return").shows("Choose a game");
    window.press("Down Down Down Down Return").shows("Get ready for Gallery");
    window.press("Return").shows("Gallery").press("p").shows("Gallery (Menu)").press("Return");
    win(&window, "space");
    window.press("Down Return").shows("Theatre").press("F12");
    let screenshot = sandbox.path("data/screenshots/wingmate-0001.png");
    assert_eq!(eventually("a screenshot", || image::open(&screenshot).ok()).width(), 640);

    window.press("Escape Escape Escape Escape").shows("Title");
    window.press("Down Down Down Down Return").shows("High scores");
    window.press("Down Down Down Return").shows("Theatre").press("Escape Escape").shows("Title");
    window.press("Down Return").shows("Replays").press("Escape Escape Return");
    window.program.wait().exits(0);
    assert_eq!(best_team(&sandbox), ["Žofie"]);
    let verdict = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();
    assert_eq!(verdict["score"], 100);
}

#[test]
fn a_run_that_was_taken_over_stays_off_the_high_scores() {
    let (sandbox, display) = (with_gallery(""), Display::start());
    let window = display.open(&sandbox, "wingmate play gallery", "Gallery");
    win(&window, "space");
    let earned = eventually("a high score", || sandbox.high_scores("gallery").pop());
    window.press("Down Return").shows("Theatre").press("Home g Return");
    win(&window, "space");
    sandbox.run("wingmate-replay verify data/replays").exits(0);
    assert_eq!(sandbox.high_scores("gallery"), [earned]);
}

#[test]
fn a_key_rebound_on_a_french_keyboard_is_saved_by_its_place_and_fires() {
    let (sandbox, display) = (with_gallery("game = 'gallery'"), Display::start());
    display.run("setxkbmap", &["fr"]);
    let window = display.open(&sandbox, "wingmate", "Title");
    // Z is where an American keyboard has W, which means up.
    window.press("z z Return").shows("Settings").press("z z z z z z z Return").shows("Controls");
    window.press("Down Down Down Down Down Return a Escape Escape").shows("Title");
    assert_has(&sandbox.read("data/settings.toml"), r#"fire = ["Q", "Space""#);
    window.press("Down Down Return Return Return");
    win(&window, "a");
}

#[test]
fn the_mouse_chooses_what_it_points_at() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let window = display.open(&sandbox, "wingmate", "Title");
    // Nothing can be pointed at until the first frame is drawn.
    let next = eventually("the click to count", || {
        Some(window.click([320, 240]).screen()).filter(|screen| screen != "Title")
    });
    assert_eq!(next, "Replays");
}

#[test]
fn a_game_goes_on_when_its_audio_device_is_lost() {
    let (sandbox, display) = (with_gallery(""), Display::start());
    let window = display.open_with_audio("disk", &sandbox, "wingmate play gallery", "Gallery");
    assert_has(&window.program.log(), "the audio device is gone");
    win(&window, "space");
}

#[test]
fn a_second_player_joins_at_the_same_keyboard_and_has_a_ship_of_their_own() {
    let (sandbox, display) = (with_gallery("game = 'gallery'"), Display::start());
    let window = display.open(&sandbox, "wingmate", "Title");
    window.press("Down Return").shows("Couch co-op").press("slash Down Down Return");
    std::thread::sleep(Duration::from_secs(1)); // SDL sends no text until the field has opened.
    window.act("type Ben").press("Return Escape").shows("Title").press("Up Return Return Return");
    win(&window, "slash");
    assert_eq!(best_team(&sandbox), ["Player 1", "Ben"]);
}

#[test]
fn a_friend_pastes_the_invite_and_stays_from_one_game_to_the_next() {
    let (anas, bens) = (with_gallery("name = 'Ana'\ngame = 'gallery'"), Sandbox::new());
    let display = Display::start();
    let ana = display.open(&anas, "wingmate", "Title");
    ana.press("Down Down Return").shows("Gallery (Lobby)");
    let ben = display.open(&bens, "wingmate", "Title");
    ben.press("Down Down Down Return").shows("Join online").press("Return");
    ben.shows("Your name").press("B e n Return").shows("Gallery (Lobby)").press("Return");
    ana.focus().press("Return");
    ben.focus();
    win(&ben, "space");
    assert_eq!(best_team(&bens), ["Ana", "Ben"]);

    ana.focus().shows_results("Gallery").press("Escape").shows("Gallery (Lobby)");
    ana.press("Down Left").shows("Swarm (Lobby)");
    ben.shows("Swarm (Lobby)");
    ana.press("Escape Escape").shows("Title").press("Escape Return");
    ben.shows("Disconnected");
    let output = ana.program.wait().exits(0);
    assert!(!(output.stdout + &output.stderr).contains("wingmate://"), "the invite was printed");
}

#[test]
fn a_host_who_leaves_in_a_run_is_asked_first() {
    let (sandbox, display) = (with_gallery(""), Display::start());
    let line = "wingmate host gallery --name Ana --players 2 --invite-file invite";
    let host = display.open(&sandbox, line, "Gallery (Lobby)");
    sandbox.invite();
    let guest = sandbox.start("wingmate join @invite --name Ben");
    host.shows("Gallery")
        .press("p q")
        .shows("End the game?")
        .press("Return")
        .shows("Gallery (Menu)");
    host.press("Up Return").shows("End the game?").press("Down Return");
    host.program.wait().exits(0);
    guest.wait().exits(0);
}

#[test]
fn a_port_that_is_taken_and_a_damaged_settings_file_are_explained_and_the_game_goes_on() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    sandbox.write("data/settings.toml", "name = ");
    let window = display.open(&sandbox, "wingmate", "Title");
    window.program.wait_for_log("line 1 is not TOML");

    let taken = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    sandbox.write("data/settings.toml", format!("bind = '{}'", taken.local_addr().unwrap()));
    let window = display.open(&sandbox, "wingmate", "Title");
    window.press("Down Down Return").shows("Can't host").press("Return").shows("Title");
}

#[test]
fn a_solo_game_pauses_when_it_loses_focus_and_a_minimised_window_idles() {
    let (sandbox, display) = (with_gallery(""), Display::start());
    let game = display.open(&sandbox, "wingmate play gallery", "Gallery");
    let title = display.open(&sandbox, "wingmate", "Title");
    game.shows("Gallery (Menu)");

    let work_in_a_second = || {
        let nanos = || -> u64 {
            let figures =
                std::fs::read_to_string(format!("/proc/{}/schedstat", title.program.id()));
            figures.unwrap().split(' ').next().unwrap().parse().unwrap()
        };
        let before = nanos();
        std::thread::sleep(Duration::from_secs(1));
        Duration::from_nanos(nanos() - before)
    };
    let shown = work_in_a_second();
    title.hide();
    eventually("it to idle", || (work_in_a_second() < shown / 10).then_some(()));
}
