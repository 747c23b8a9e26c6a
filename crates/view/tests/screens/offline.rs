use crate::arcade::Arcade;
use wingmate_protocol::Time;
use wingmate_view::input::Button::{A, B, DPadDown, DPadLeft, DPadRight, DPadUp, Start};
use wingmate_view::input::{Command, InputEvent, Key, Scheme, Source};

#[test]
fn four_pads_take_four_seats_and_each_flies_its_own_ship() {
    let mut arcade = Arcade::open("barrage");
    let pads = [(); 5].map(|()| arcade.plug_in());
    assert_eq!(arcade.press(pads[0], &[DPadDown, A]), "Couch co-op");
    arcade.press(pads[4], &[A, B]);
    for &pad in &pads[1..4] {
        assert_eq!(arcade.press(pad, &[A]), "Couch co-op");
    }
    assert_eq!(arcade.press(pads[0], &[A, DPadUp, A, A, A]), "Barrage");

    for (pad, button) in pads.into_iter().zip([DPadUp, DPadRight, DPadDown, DPadLeft]) {
        arcade.send(InputEvent::PadDown(pad, button));
    }
    arcade.send(InputEvent::PadDown(pads[2], B));
    arcade.wait(850);
    let has_rumbled = |pad| arcade.platform.rumbles.iter().any(|rumble| rumble.pad == pad);
    assert_eq!(pads.map(has_rumbled), [false, false, true, false, false]);
    let [ana, .., spare] = pads;
    assert_eq!(arcade.press(ana, &[Start]), "Barrage (Menu)");
    assert_eq!(arcade.press(spare, &[DPadUp, A]), "Get ready for Barrage");

    let players = arcade.replay().world.players;
    let at: Vec<_> =
        players.iter().map(|player| wingmate_view::scene::point(player.position)).collect();
    assert!(
        at[0].y < at[1].y && at[1].y < at[2].y && at[3].x < at[0].x && at[0].x < at[1].x,
        "{at:?}"
    );
    assert_eq!(players.iter().map(|player| player.bombs).collect::<Vec<_>>(), [3, 3, 2, 3]);
}

#[test]
fn a_game_waits_while_its_pad_is_away() {
    let mut arcade = Arcade::open("barrage");
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(pad, &[A, A, A]), "Barrage");
    arcade.wait(1500);
    arcade.send(InputEvent::PadDisconnected(pad));
    arcade.wait(10_000);
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(pad, &[DPadUp, A]), "Get ready for Barrage");
    assert!((50..100).contains(&arcade.replay().world.tick.0));
}

#[test]
fn ten_seconds_of_play_are_as_many_ticks_at_any_refresh_rate() {
    let ticks = [50.0, 59.94, 144.0_f64].map(|rate| {
        let mut arcade = Arcade::open("barrage");
        let pad = arcade.plug_in();
        arcade.press(pad, &[A, A, A]);
        arcade.run((10.0 * rate).round() as u32, Time((1e6 / rate) as i64));
        arcade.press(pad, &[Start, DPadUp, A]);
        arcade.replay().world.tick.0
    });
    // The run's first half second is a countdown.
    assert!(
        ticks.iter().all(|count| count.abs_diff(ticks[0]) <= 1 && count.abs_diff(570) < 10),
        "{ticks:?}"
    );
}

#[test]
fn a_pad_alone_writes_a_name_and_rebinds_a_button_and_both_are_saved() {
    let mut arcade = Arcade::open("barrage");
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(pad, &[DPadUp, DPadUp, A]), "Settings");
    let shift = [DPadUp, A];
    arcade.press(pad, &[&[A][..], &shift, &[DPadDown, DPadDown, A, DPadRight, A, Start]].concat());
    assert_eq!(arcade.press(pad, &[&[DPadUp; 7][..], &[A]].concat()), "Controls");
    arcade.press(pad, &[DPadDown; 7]);
    arcade.press(pad, &[A, B]);

    let saved = arcade.platform.settings.unwrap();
    let bound = |command| saved.controls.sources(Scheme::Pad, command).first();
    assert_eq!(saved.name, "AnaAB");
    assert_eq!([Command::Fire, Command::Bomb].map(bound), [Some(&Source::Button(B)), None]);
}

#[test]
fn a_lost_run_leads_to_its_high_score_and_from_there_to_its_replay() {
    let mut arcade = Arcade::open("swarm");
    assert_eq!([Key::Return; 3].map(|key| arcade.tap(key))[2], "Swarm");
    arcade.send(InputEvent::KeyDown(Key::Space.into()));
    assert!((0..600).any(|_| {
        arcade.wait(1000);
        arcade.title() == "Swarm (Results)"
    }));
    arcade.send(InputEvent::KeyUp(Key::Space));
    arcade.wait(2000);
    let score = arcade.replay().world.team_score();
    assert_eq!(
        (arcade.platform.scores.len(), arcade.platform.scores[0].world.team_score()),
        (1, score)
    );

    arcade.tap(Key::Escape);
    arcade.click("High scores");
    arcade.wait(200);
    assert_eq!(arcade.click("Ana"), "Theatre");
    arcade.assert_shows("Take over");
}

#[test]
fn keys_that_are_pressed_while_a_screen_loads_are_kept_for_it() {
    let mut arcade = Arcade::open("barrage");
    let tap = [InputEvent::KeyDown(Key::Return.into()), InputEvent::KeyUp(Key::Return)];
    arcade.send_at_once([tap.clone(), tap.clone(), tap].concat());
    assert_eq!(arcade.title(), "Barrage");
}

#[test]
fn a_game_stays_picked_while_it_loads() {
    let mut arcade = Arcade::open("barrage");
    arcade.tap(Key::Return);
    let keys = [Key::Down, Key::Return, Key::Return];
    arcade.send_at_once(
        keys.map(|key| [InputEvent::KeyDown(key.into()), InputEvent::KeyUp(key)]).concat(),
    );
    let game = arcade.platform.settings.take().unwrap().game;
    assert!(game != "barrage" && arcade.title().eq_ignore_ascii_case(&game), "{}", arcade.title());
}
