//! An author who leaves the window alone, to edit.

use crate::arcade::Arcade;
use crate::platform::files_of;
use wingmate_content::{Pack, RunOptions};
use wingmate_room::RoomConfig;
use wingmate_view::input::{InputEvent, Key};
use wingmate_view::platform::Channel;
use wingmate_view::screens::{Pilots, Play};

const BLAST: &str = "{ spawn = 'blast', y = 0.5 }";

/// After eight seconds comes `harm`.
fn playing(harm: &str, is_edited: bool) -> Arcade {
    let manifest = format!(
        "format = 2\nname = 'test'\ntitle = 'Test'\nplay = 'a'\nship.health = 1
        actors.blast = {{ radius = 900, touch_damage = 9 }}
        stages.a.steps = [{{ reward = {{ points = 5 }} }}, {{ wait = '8s' }}, {harm}, {{ wait = '99s' }}]"
    );
    let pack = Pack::compile(files_of(&manifest)).unwrap_or_else(|problems| panic!("{problems}"));
    let config = RoomConfig::new(pack.into(), RunOptions::default()).unwrap();
    let (reloads, mut arcade) = (is_edited.then(|| Channel::pair().0), Arcade::open("barrage"));
    let pilots = Pilots { names: vec!["Ana".into()], ..Pilots::default() };
    arcade.app().open(|context| Box::new(Play::alone(config, reloads, &pilots, context)));
    arcade
}

#[test]
fn an_idle_run_waits_short_of_its_harm_and_then_stays_off_the_high_scores() {
    for harm in [BLAST, "{ lose = 'Too slow' }"] {
        let mut arcade = playing(harm, true);
        arcade.wait(60_000);
        assert_eq!(arcade.title(), "Test (Menu)");
        arcade.assert_shows("Nobody was flying");
        arcade.tap(Key::Return);
        arcade.send(InputEvent::KeyDown(Key::Left.into()));
        arcade.wait(500);
        assert_eq!(arcade.title(), "Test");
        arcade.wait(20_000);
        assert_eq!((&*arcade.title(), arcade.platform.scores.len()), ("Test (Results)", 0));
    }
}

#[test]
fn a_ship_that_is_flown_and_one_in_a_game_that_is_not_being_edited_lose_as_ever() {
    for is_edited in [true, false] {
        let mut arcade = playing(BLAST, is_edited);
        arcade.wait(6000);
        if is_edited {
            arcade.tap(Key::Left);
        }
        arcade.wait(20_000);
        assert_eq!((&*arcade.title(), arcade.platform.scores.len()), ("Test (Results)", 1));
    }
}
