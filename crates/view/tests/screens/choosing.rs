//! Ships and modes, in the picker and in the lobby.

use crate::arcade::Arcade;
use wingmate_view::input::Button::{A, DPadDown, DPadRight, DPadUp};
use wingmate_view::input::Key;
use wingmate_view::settings::Settings;

fn picking() -> Arcade {
    let mut arcade = Arcade::open("fleet");
    assert_eq!([Key::Return; 2].map(|key| arcade.tap(key))[1], "Get ready for Fleet");
    arcade
}

/// Leaves the run. Each of the game's ships has a health of its own.
fn healths(arcade: &mut Arcade) -> Vec<u32> {
    arcade.tap(Key::Escape);
    arcade.click("Leave");
    arcade.wait(200);
    arcade.replay().world.players.iter().map(|player| player.health).collect()
}

#[test]
fn the_picker_tells_of_each_ship_and_mode_and_the_run_and_the_settings_have_the_chosen() {
    let mut arcade = picking();
    for (before, after) in
        [("Quick and frail.", "It fires all round."), ("From the top.", "Only the hard parts.")]
    {
        arcade.tap(Key::Down);
        arcade.assert_shows(before);
        arcade.tap(Key::Right);
        arcade.assert_shows(after);
    }
    arcade.assert_shows("I J K L");
    assert_eq!([Key::Up, Key::Up, Key::Return].map(|key| arcade.tap(key))[2], "Fleet");
    assert_eq!(healths(&mut arcade), [20]);
    let (replay, saved) = (arcade.replay(), arcade.platform.settings.as_ref().unwrap());
    assert_eq!(replay.rules.stages[replay.world.stage].name, "lair");
    assert_eq!((&*saved.mode, saved.ship_of(0)), ("trial", "turret"));
}

#[test]
fn practice_lists_only_the_stages_of_the_mode() {
    let mut arcade = picking();
    arcade.click("Mode");
    arcade.click("Practice");
    let text = arcade.text();
    assert!(
        text.contains("The lair\nthe whole game\nThe gate") && !text.contains("road"),
        "{text}"
    );
    arcade.click("The gate");
    healths(&mut arcade);
    let replay = arcade.replay();
    assert_eq!(replay.rules.stages[replay.world.stage].name, "gate");
    assert!(replay.world.setup.is_practice() && replay.world.setup.mode.is_some());
}

#[test]
fn each_player_on_a_couch_chooses_their_own_ship() {
    let mut arcade = Arcade::open("fleet");
    let [ana, ben] = [(); 2].map(|()| arcade.plug_in());
    arcade.press(ana, &[DPadDown, A]);
    arcade.press(ben, &[A]);
    assert_eq!(arcade.press(ana, &[A, DPadUp, A, A]), "Get ready for Fleet");
    arcade.assert_shows("Ana's ship\nDart");
    assert_eq!(arcade.press(ben, &[DPadDown, DPadDown, DPadRight, DPadUp, DPadUp, A]), "Fleet");
    assert_eq!(healths(&mut arcade), [10, 20]);
}

#[test]
fn a_guest_chooses_their_ship_and_the_host_the_mode_and_each_sees_the_others_choice() {
    let mut arcade = Arcade::open("fleet");
    arcade.click("Host");
    arcade.wait(200);
    arcade.open_window(Settings { name: "Ben".into(), ..Settings::default() });
    arcade.click("Join");
    arcade.tap(Key::Return);
    arcade.wait(200);
    for row in ["Mode", "Ship"] {
        arcade.click(row);
        arcade.wait(200);
    }
    arcade.assert_shows("It fires all round.");
    arcade.assert_shows("Mode\nStory");

    arcade.focus = 0;
    arcade.assert_shows("Turret  ·");
    arcade.click("Mode");
    arcade.wait(300);
    arcade.focus = 1;
    arcade.assert_shows("Mode\nTrial");
}
