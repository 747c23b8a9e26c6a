//! Aiming apart from movement, by mouse and by thumb.

use crate::arcade::Arcade;
use glam::{Vec2, vec2};
use wingmate_replay::Playback;
use wingmate_sim::{Buttons, Controls, Stick};
use wingmate_view::input::{InputEvent, Key, TouchPhase};
use wingmate_view::scene::point;
use wingmate_view::settings::Settings;
use wingmate_view::ui::Layout;

/// In the mode that asks a question after three seconds.
fn flying(ship: &str, phone: Option<[u32; 2]>) -> Arcade {
    let mut arcade = Arcade::default();
    arcade.phone = phone;
    let (game, mode, ships) = ("fleet".into(), "trial".into(), vec![ship.into()]);
    arcade.open_window(Settings { game, mode, ships, ..Settings::default() });
    assert_eq!([Key::Return; 3].map(|key| arcade.tap(key))[2], "Fleet");
    arcade.wait(700);
    arcade.draw();
    arcade
}

/// Leaves the run, and returns each change that it had: the aim in 128ths, and whether it fired.
fn aims_flown(arcade: &mut Arcade) -> Vec<(Option<u32>, bool)> {
    arcade.wait(200);
    arcade.tap(Key::Escape);
    arcade.click("Leave");
    arcade.wait(200);
    let (mut playback, mut aims) =
        (Playback::open(&arcade.platform.replays[0][..]).unwrap(), vec![]);
    while playback.advance().is_ok() {
        let Controls { stick, buttons } = playback.world.players[0].controls;
        assert_eq!(stick.aiming(None), Stick::CENTRED);
        aims.push((stick.aim().map(|aim| aim.0 >> 25), buttons.has(Buttons::FIRE)));
    }
    aims.dedup();
    aims.retain(|&it| it != (None, false));
    aims
}

#[test]
fn the_mouse_aims_from_where_the_ship_is_drawn_and_only_a_ship_that_aims() {
    let mut dart = flying("dart", None);
    for x in [100.0, 900.0] {
        dart.send(InputEvent::MouseMoved(vec2(x, 100.0)));
    }
    dart.tap(Key::J);
    assert_eq!(aims_flown(&mut dart), []);

    let replay = dart.replay();
    let layout = Layout::beside_panel(vec2(1280.0, 720.0), point(replay.rules.arena.size), false);
    let ship = layout.to_window(point(replay.world.players[0].position));
    let mut turret = flying("turret", None);
    for offset in [Vec2::ZERO, vec2(80.0, 0.0), vec2(81.0, 2.0), vec2(-60.0, -60.0)] {
        turret.send(InputEvent::MouseMoved(ship + offset));
    }
    assert_eq!(aims_flown(&mut turret), [(Some(32), false), (Some(112), false)]);
}

#[test]
fn a_second_stick_takes_the_place_of_the_fire_button_except_at_a_prompt() {
    let mut arcade = flying("turret", Some([844, 390]));
    let stick = vec2(760.0, 300.0);
    arcade.finger(1, TouchPhase::Down, stick);
    assert!(!arcade.text().contains("FIRE"));
    arcade.finger(1, TouchPhase::Moved, stick - Vec2::X * 30.0);
    arcade.wait(4000);
    arcade.finger(1, TouchPhase::Up, stick);
    arcade.touch("FIRE");
    arcade.wait(300);
    arcade.assert_shows("AIM");
    let (aiming, at_the_prompt) =
        ([(None, true), (Some(96), true)], [(Some(96), false), (None, true)]);
    assert_eq!(aims_flown(&mut arcade), [aiming, at_the_prompt].concat());
}

#[test]
fn a_click_chooses_the_offer_that_it_is_on_and_one_elsewhere_chooses_nothing() {
    let mut arcade = flying("turret", None);
    arcade.wait(3500);
    arcade.click("Go on?");
    arcade.wait(500);
    arcade.click("For a fee");
    arcade.wait(500);
    arcade.tap(Key::Escape);
    arcade.click("Leave");
    arcade.wait(200);
    assert_eq!(arcade.replay().world.team_score(), 70);
}
