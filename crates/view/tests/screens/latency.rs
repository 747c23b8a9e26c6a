//! How many frames it takes for a key to show.

use crate::arcade::Arcade;
use wingmate_protocol::Time;
use wingmate_view::input::{InputEvent, Key};
use wingmate_view::paint::Vertex;

/// The most that any of 24 presses takes, each begun at another point of a tick. A second window,
/// where nothing is pressed, has the frames that the key's are compared with.
fn slowest_press(frames_a_second: i64) -> usize {
    let frame = Time(1_000_000 / frames_a_second);
    let next_frame = |arcade: &mut Arcade| -> Vec<Vertex> {
        arcade.run(1, frame);
        arcade.draw().mesh.vertices.clone()
    };
    let press = |offset: i64| {
        let [mut pressed, mut idle] = [(); 2].map(|()| {
            let mut arcade = Arcade::open("fleet");
            assert_eq!([Key::Return; 3].map(|key| arcade.tap(key))[2], "Fleet");
            arcade.run(1, Time(700 * offset));
            arcade.run(2 * frames_a_second as u32, frame);
            (0..5).for_each(|_| _ = next_frame(&mut arcade));
            arcade
        });
        assert!(next_frame(&mut pressed) == next_frame(&mut idle), "they differ with no key");
        pressed.app().push_event(InputEvent::KeyDown(Key::Left.into()));
        (1..10).find(|_| next_frame(&mut pressed) != next_frame(&mut idle)).expect("it shows")
    };
    (0..24).map(press).max().unwrap()
}

#[test]
fn a_key_shows_in_the_next_frame_or_on_a_faster_display_with_the_next_tick() {
    assert_eq!([30, 60, 120, 144].map(slowest_press), [1, 1, 2, 3]);
}
