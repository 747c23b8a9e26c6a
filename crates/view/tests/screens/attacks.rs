//! A player's history against a boss's named attacks.

use crate::arcade::Arcade;
use crate::platform::files_of;
use wingmate_content::{Pack, RunOptions};
use wingmate_room::RoomConfig;
use wingmate_store::Tally;
use wingmate_view::input::Key;
use wingmate_view::screens::{Pilots, Play};

const ATTACK: &str = "normal/kite/Gale";

/// The attack is beaten after four seconds, whatever the player does.
fn start(arcade: &mut Arcade, is_bot: bool) {
    let mut files = files_of(
        "format = 2\nname = 'test'\nplay = 'a'\nship.bomb = { count = 1, damage = 0 }
        actors.kite.phases = [{ name = 'Gale', health = 900, time = '9s', steps = [{ wait = '4s' }, { hurt = 9999 }] }]
        stages.a.steps = [{ spawn = 'kite', x = 0.1, y = 0.1 }, { wait = '99s' }]",
    );
    files.set("art/looks.toml", "bosses.kite.title = 'The Kite'").unwrap();
    let config =
        RoomConfig::new(Pack::compile(files).unwrap().into(), RunOptions::default()).unwrap();
    let pilots = Pilots {
        names: vec!["Ana".into()],
        bot: is_bot.then(Default::default),
        ..Pilots::default()
    };
    arcade.app().open(|context| Box::new(Play::alone(config, None, &pilots, context)));
    arcade.wait(3000);
}

#[test]
fn each_try_is_counted_and_only_one_with_no_bomb_is_clean_and_a_bots_is_neither() {
    let mut arcade = Arcade::open("barrage");
    start(&mut arcade, false);
    arcade.assert_shows("CLEAN 0 OF 1");
    arcade.wait(3000);
    assert_eq!(arcade.platform.attacks.of(ATTACK), Tally { tries: 1, clean: 1 });

    start(&mut arcade, false);
    arcade.assert_shows("CLEAN 1 OF 2");
    arcade.tap(Key::X);
    arcade.wait(3000);
    start(&mut arcade, true);
    arcade.wait(3000);
    assert_eq!(arcade.platform.attacks.of(ATTACK), Tally { tries: 2, clean: 1 });
}
