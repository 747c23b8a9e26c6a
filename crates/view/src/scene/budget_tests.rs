//! A frame's work is bounded whatever a pack holds, and the built-in games never meet the bound.

use super::test_game::{RED, TestGame, one_actor_pack};
use crate::paint::{Backend, Painter, WindowSize};
use wingmate_content::art::{Drawing, MILLISECOND, Picture, Work};
use wingmate_content::{Pack, builtin_game, builtin_names};

/// The software renderer is the dearest to draw for.
fn painter() -> Painter {
    Painter::new(Backend::Software)
}

fn draw(game: &mut TestGame, painter: &mut Painter, [width, height]: [u32; 2]) {
    _ = painter.frame(WindowSize::new(width, height), |painter| _ = game.draw(painter));
}

#[test]
fn the_built_in_games_are_drawn_in_full_from_their_first_frame() {
    for name in builtin_names() {
        let (mut game, mut painter) = (TestGame::of(builtin_game(name).unwrap()), painter());
        for _ in 0..30 {
            draw(game.play(100), &mut painter, [1920, 1080]);
            assert!(game.is_fully_rasterised() && !painter.budget.ran_out, "{name}");
        }
    }
}

#[test]
fn the_built_in_games_pictures_keep_all_their_pixels_at_eight_times_their_size() {
    for name in builtin_names() {
        let art = Pack::compile(builtin_game(name).unwrap()).unwrap().art;
        for image in art.names().filter_map(|name| Some(&art.look(name)?.image)) {
            let Picture::Svg { text, .. } = &image.picture else { continue };
            // A scene's pictures are never enlarged.
            let of_scene = art.scenes.pictures.iter().find(|it| it.image.path == image.path);
            let enlarged = image.size.map(|side| (side * 8).min(2046));
            let size = of_scene.map_or(enlarged, |it| it.resolution);
            let fit = Drawing::resolve(text, [0; 3]).unwrap().fit(size, Work::MAX, Work::MAX);
            assert_eq!(fit.size, Some(size), "{name} {}", image.path);
        }
    }
}

#[test]
fn a_crowd_of_huge_bullets_costs_a_frame_no_more_than_its_budget() {
    let storm = "guns.g = { form = 'ring', bullet = 'b', count = 100, speed = 1, every = 1 }
        actors.foe = { guns = 'g', health = 'none' }";
    let looks = [
        ("radius = 256", ""),
        ("look = 'big'", "looks.big = { scale = 8 }"),
        ("look = 'big'", "looks.big = { scale = 8, turns = true }"),
        ("look = 'w'", "looks.w = { wire = { corners = 64, radii = [0.1, 8] }, scale = 64 }"),
    ];
    for (bullet, looks) in looks {
        let rules = format!("bullets.b = {{ {bullet}, damage = 0 }}\n{storm}");
        let mut game = TestGame::of(one_actor_pack(&rules, 64, RED, looks));
        game.scene.shows_hit_shapes = true;
        let mut painter = painter();
        draw(game.play(20), &mut painter, [1280, 720]);
        let (bullets, budget) = (game.world.bullets.count(), &painter.budget);
        assert!(bullets > 1500 && budget.ran_out, "{bullet} {looks}: {bullets}");
        assert!(budget.spent < 300.0 * MILLISECOND as f32, "{looks}: {}", budget.spent);
    }
}

#[test]
fn looks_that_would_overfill_the_atlas_all_get_fewer_pixels() {
    let looks: String = (0..24).map(|n| format!("looks.l{n} = {{ image = 'big' }}\n")).collect();
    let actors: String = (0..24).map(|n| format!("actors.l{n} = {{}}\n")).collect();
    let rules = format!("arena.size = [32, 32]\nactors.foe = {{}}\n{actors}");
    let mut game = TestGame::of(one_actor_pack(&rules, 64, "<circle r='1'/>", &looks));
    let mut painter = painter();
    for _ in 0..500 {
        draw(&mut game, &mut painter, [1280, 720]);
        if game.is_fully_rasterised() {
            break;
        }
    }
    let (sprites, looks) = (game.scene.sprites.as_ref().unwrap(), &game.scene.rules.looks);
    assert_eq!(looks.iter().filter(|&(id, _)| sprites.look(id, 0).is_some()).count(), 24);
}
