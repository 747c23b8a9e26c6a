//! The screens in a browser: on a phone either way up, with fingers and the page's own text box.

use crate::arcade::{Arcade, named};
use glam::{Vec2, vec2};
use wingmate_protocol::{BrowserKey, Invite, Site};
use wingmate_sim::{Buttons, Controls, Player};
use wingmate_view::input::TouchPhase::{Down, Moved, Up};
use wingmate_view::input::{Button, InputEvent, Key, PadId};
use wingmate_view::settings::Settings;

const UPRIGHT: [u32; 2] = [360, 600];
const ON_ITS_SIDE: [u32; 2] = [667, 340];
const CORNER: Vec2 = vec2(24.0, 24.0);

fn flying(game: &str, size: [u32; 2]) -> Arcade {
    let mut arcade = Arcade::on_a_phone(game, size);
    arcade.touch("Play");
    arcade.wait(200);
    arcade.touch(&format!("{}{}", game[..1].to_uppercase(), &game[1..]));
    arcade.wait(200);
    let row = arcade.draw().texts.iter().rfind(|it| it.text == "Play").unwrap().area;
    arcade.drag(row.at(0.5, 0.5) / 2.0, Vec2::ZERO);
    arcade.wait(500);
    arcade.assert_shows("FIRE");
    arcade
}

/// Leaves, and returns the ship at each tick.
fn leave(arcade: &mut Arcade) -> Vec<Player> {
    assert!(arcade.drag(CORNER, Vec2::ZERO).ends_with("(Menu)"));
    arcade.touch("Leave");
    arcade.wait(100);
    let mut playback = wingmate_replay::Playback::open(&arcade.platform.replays[0][..]).unwrap();
    std::iter::from_fn(|| playback.advance().ok().map(|()| playback.world.players[0])).collect()
}

#[track_caller]
fn assert_fits(arcade: &mut Arcade) {
    let window = Vec2::from(arcade.phone.unwrap().map(|points| 2.0 * points as f32));
    let title = arcade.title();
    // Points that float up in the game behind may leave the window.
    for drawn in arcade.draw().texts.iter().filter(|it| it.text.parse::<u32>().is_err()) {
        let (low, high) = (drawn.area.corner, drawn.area.at(1.0, 1.0));
        assert!(low.min_element() >= 0.0 && high.cmple(window).all(), "{title}: {drawn:?}");
    }
}

#[test]
fn two_thumbs_steer_fire_focus_and_bomb_and_a_sliding_one_never_bombs() {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        let mut arcade = flying("barrage", size);
        let [fire, focus, bomb] = ["FIRE", "FOCUS", "BOMB"].map(|label| arcade.place_of(label));
        arcade.finger(1, Down, vec2(100.0, 200.0));
        arcade.finger(1, Moved, vec2(20.0, 200.0));
        arcade.finger(2, Down, fire);
        arcade.finger(2, Moved, focus);
        arcade.finger(2, Moved, bomb);
        // The stick has followed the thumb, so this is already to the right.
        arcade.finger(1, Moved, vec2(100.0, 200.0));
        arcade.finger(2, Up, bomb);
        arcade.finger(1, Up, Vec2::ZERO);
        arcade.drag(bomb, Vec2::ZERO);
        arcade.wait(100);

        let mut controls: Vec<Controls> =
            leave(&mut arcade).iter().map(|ship| ship.controls).collect();
        controls.dedup();
        let (fire, none) = (Buttons::FIRE, Buttons::default());
        let focus = fire | Buttons::FOCUS;
        let seen: Vec<_> = controls
            .iter()
            .map(|it| (it.stick.vector().x.to_f32().round() as i32, it.buttons))
            .collect();
        let wanted = [
            (0, none),
            (-1, none),
            (-1, fire),
            (-1, focus),
            (1, focus),
            (1, none),
            (0, none),
            (0, Buttons::BOMB),
            (0, none),
        ];
        assert_eq!(seen, wanted);
    }
}

#[test]
fn a_ship_that_turns_and_thrusts_goes_where_the_thumb_points() {
    let mut arcade = flying("asteroids", ON_ITS_SIDE);
    assert!(!arcade.text().contains("FOCUS"));
    arcade.finger(1, Down, vec2(100.0, 200.0));
    arcade.finger(1, Moved, vec2(100.0, 220.0));
    arcade.wait(1200);
    arcade.finger(1, Moved, vec2(100.0, 260.0));
    arcade.wait(300);
    let ships = leave(&mut arcade);
    let speed = |ship: &Player| vec2(ship.momentum.x.to_f32(), ship.momentum.y.to_f32());
    assert_eq!(speed(&ships[ships.len() - 40]), Vec2::ZERO, "it only turns");
    assert!(speed(ships.last().unwrap()).normalize().y > 0.98);
}

#[test]
fn a_menu_is_swiped_and_slid_without_pressing_anything_and_a_name_is_written_in_the_pages_box() {
    let mut arcade = Arcade::on_a_phone("swarm", ON_ITS_SIDE);
    assert!(!arcade.text().contains("Quit") && !arcade.text().contains("Host"));
    assert_eq!(arcade.touch("Settings"), "Settings");
    let (flashes, music) = (arcade.place_of("Flashes"), arcade.place_of("100%") - Vec2::X * 40.0);
    arcade.drag(flashes, vec2(60.0, 0.0));
    assert!(arcade.platform.settings.is_none() && !arcade.text().contains("Back"));
    arcade.drag(music, vec2(-400.0, 0.0));
    arcade.drag(flashes, vec2(0.0, -120.0));
    arcade.assert_shows("Back");
    arcade.drag(flashes, vec2(0.0, 120.0));

    arcade.touch("Name");
    assert_eq!(arcade.draw().text_box.as_ref().map(|it| &*it.label), Some("Name"));
    assert!(!arcade.text().contains("Shift"));
    arcade.send_at_once(["Sofa", "Žofie"].map(|text| InputEvent::Edited(text.into())).into());
    arcade.tap(Key::Return);
    let saved = arcade.platform.settings.clone().unwrap();
    assert_eq!((&*saved.name, saved.music_volume.share(), saved.flashes), ("Žofie", 0.0, true));
    assert!(arcade.draw().text_box.is_none());
    assert_eq!(arcade.drag(CORNER, Vec2::ZERO), "");
}

#[test]
fn every_screen_fits_a_small_phone_and_a_replay_is_judged_and_downloaded() {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        let mut arcade = flying("sortie", size);
        assert_fits(&mut arcade);
        leave(&mut arcade);
        for _ in 0..2 {
            assert_fits(&mut arcade);
            arcade.drag(CORNER, Vec2::ZERO);
        }
        for item in ["Couch co-op", "Join online", "High scores", "Settings", "Replays"] {
            assert_fits(&mut arcade);
            arcade.touch(item);
            arcade.wait(200);
            assert_eq!(arcade.title(), item);
            assert_fits(&mut arcade);
            arcade.drag(CORNER, Vec2::ZERO);
        }
        arcade.touch("Replays");
        arcade.wait(100);
        assert_eq!(arcade.touch("Today"), "Theatre (verified)");
        assert_fits(&mut arcade);
        arcade.touch("Download");
        assert_eq!(arcade.platform.downloads, [std::path::Path::new("0")]);
    }
}

#[test]
fn a_guest_who_came_by_the_invite_is_offered_the_link_too_and_a_phone_joins_by_that() {
    let mut arcade = Arcade::open("sortie");
    let site =
        Site { url: "https://example.org/".into(), key: Some(BrowserKey::from_bytes([2; 33])) };
    arcade.platform.site = Some(site.clone());
    arcade.click("Host");
    arcade.wait(200);
    arcade.platform.clipboard = arcade.platform.clipboard.parse::<Invite>().unwrap().reveal();
    arcade.open_window(named("Ben"));
    arcade.click("Join");
    arcade.tap(Key::Return);
    arcade.wait(200);
    arcade.assert_shows("wingmate://127.0.0.1");
    arcade.assert_shows("https://example.org/#127.0.0.1");
    arcade.click("Copy the link");
    assert_eq!(arcade.platform.clipboard.parse::<Invite>().unwrap().site, Some(site));

    for size in [UPRIGHT, ON_ITS_SIDE] {
        arcade.phone = Some(size);
        arcade.open_window(named("Cy"));
        arcade.touch("Join online");
        arcade.touch("Paste a link");
        arcade.touch("Watch without playing");
        arcade.wait(200);
        assert_eq!(arcade.title(), "Sortie (Lobby)");
        assert_fits(&mut arcade);
    }
}

#[test]
fn a_guests_pad_leaves_the_text_box_alone_and_leaving_full_screen_pauses() {
    let mut arcade = Arcade::on_a_phone("swarm", UPRIGHT);
    let pad = arcade.plug_in();
    arcade.touch("Settings");
    arcade.touch("Full screen");
    arcade.touch("Name");
    arcade.press(pad, &[Button::DPadUp]);
    assert!(arcade.draw().text_box.is_some());
    arcade.tap(Key::Escape);
    arcade.tap(Key::Escape);
    arcade.tap(Key::Home);
    for _ in 0..3 {
        arcade.tap(Key::Return);
        arcade.wait(300);
    }
    assert_eq!(arcade.title(), "Swarm");
    arcade.app().note_full_screen(false);
    arcade.wait(100);
    assert_eq!(arcade.title(), "Swarm (Menu)");
}

#[test]
fn after_a_reload_a_guests_pad_is_theirs_even_if_it_wakes_first() {
    let connected = |id: u32| InputEvent::PadConnected {
        id: PadId(id),
        model: id.to_string(),
        name: id.to_string(),
    };
    let mut arcade = Arcade::on_a_phone("swarm", UPRIGHT);
    arcade.send_at_once(vec![connected(7), connected(8)]);
    arcade.touch("Couch co-op");
    arcade.press(PadId(8), &[Button::A]);
    let seating = arcade.app().seating();

    arcade.open_window(Settings::default());
    arcade.app().restore_seating(seating);
    arcade.send_at_once(vec![connected(8), connected(7)]);
    arcade.wait(10_000);
    arcade.touch("Couch co-op: 2 players");
    arcade.assert_shows("Pad 2 (8)");
}

#[test]
fn a_thumb_sends_a_signal() {
    let mut arcade = crate::online::hosting();
    arcade.phone = Some(ON_ITS_SIDE);
    arcade.open_window(named("Ben"));
    arcade.touch("Join online");
    arcade.touch("Paste a link");
    arcade.tap(Key::Return);
    crate::online::start_run(&mut arcade, 2);
    arcade.focus = 1;
    arcade.drag(glam::Vec2::splat(200.0), glam::Vec2::ZERO);
    arcade.touch("Thanks");
    arcade.wait(200);
    arcade.focus = 0;
    arcade.assert_shows("Thanks!");
}
