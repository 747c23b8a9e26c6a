//! What a scene puts in its draw list.

use super::test_game::TestGame;
use crate::paint::{Backend, Command, Painter, TextureChange, WindowSize};
use crate::ui::{Layout, text_format};
use wingmate_content::builtin_game;

#[test]
fn the_sidebar_shows_each_players_score() {
    let mut game = TestGame::of(builtin_game("swarm").unwrap());
    let (mut painter, mut layout) = (Painter::new(Backend::Gpu).recording_text(), None::<Layout>);
    let list = painter.frame(WindowSize::new(1280, 720), |painter| {
        layout = Some(game.play(900).draw(painter));
    });
    for player in game.world.present() {
        let score = text_format::grouped(player.score);
        let shown = list.texts.iter().rfind(|drawn| drawn.text == score);
        let area = shown.unwrap_or_else(|| panic!("no {score} in {:?}", list.texts)).area;
        assert!(score != "0" && area.within(layout.unwrap().panel).is_some(), "{score} {area:?}");
    }
}

#[test]
fn resizing_the_window_again_and_again_leaks_no_textures() {
    let mut game = TestGame::of(builtin_game("barrage").unwrap());
    game.play(600);
    let (mut painter, mut held) = (Painter::new(Backend::Software), 0);
    let counts = [640, 650, 640, 650, 640].map(|width| {
        let list = painter.frame(WindowSize::new(width, 360), |painter| _ = game.draw(painter));
        for command in &list.commands {
            let Command::Texture(change) = command else { continue };
            held += i32::from(matches!(**change, TextureChange::Create(..)));
            held -= i32::from(matches!(**change, TextureChange::Free(_)));
        }
        held
    });
    assert!(counts[0] > 4 && counts[0] == counts[4], "{counts:?}");
}
