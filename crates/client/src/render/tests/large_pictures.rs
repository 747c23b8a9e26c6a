//! What is too large or too costly to be drawn as it is.

use super::{Picture, TestWindow};
use glam::{Vec2, vec2};
use wingmate_content::PackFiles;
use wingmate_content::art::MILLISECOND;
use wingmate_view::paint::{Area, Backend, Colour, Painter};
use wingmate_view::scene::test_game::{RED, TestGame, one_actor_pack};

const WINDOW: [u32; 2] = [1280, 720];

fn with_game(files: PackFiles, test: impl FnOnce(&mut TestWindow, &mut TestGame)) {
    let mut game = TestGame::of(files);
    TestWindow::open(Backend::Software, WINDOW, |window| test(window, &mut game));
}

/// Also gives the field's place.
fn draw(window: &mut TestWindow, game: &mut TestGame) -> (Picture, Area) {
    window.draw(|painter| game.draw(painter).field)
}

#[test]
fn bullets_past_the_budget_are_outlined() {
    TestWindow::open(Backend::Software, WINDOW, |window| {
        let area = Area { corner: Vec2::splat(100.0), size: Vec2::splat(50.0) };
        let mut colours = |work| {
            let draw = |painter: &mut Painter| painter.fill(area, Colour::rgb([200, 0, 0]));
            let picture = window.picture(|painter| painter.budgeted(work, draw));
            [area.at(0.0, 0.5), area.at(0.5, 0.5)].map(|at| picture.at(at)[0] > 100)
        };
        assert_eq!([colours(1), colours(0)], [[true, true], [true, false]]);
    });
}

#[test]
fn a_look_far_larger_than_the_window_costs_only_what_shows_and_shows_the_right_part() {
    let halves = format!("{RED}<rect width='50%' height='100%' fill='blue'/>");
    let rules =
        "arena.size = [32, 32]\nship.size = 2\nactors.foe = { look = 'big', health = 'none' }";
    // One that turns and stands still has its top downward.
    for (turns, left, right) in [(false, 2, 0), (true, 0, 2)] {
        let looks = format!("looks.big = {{ scale = 32, turns = {turns} }}");
        with_game(one_actor_pack(rules, 64, &halves, &looks), |window, game| {
            let (picture, field) = draw(window, game.play(2));
            let [at_left, at_right] = [0.2, 0.8].map(|x| picture.at(field.at(x, 0.05)));
            assert_eq!((at_left[left], at_right[right]), (255, 255));
            assert!(window.painter.budget.spent < 60.0 * MILLISECOND as f32);
        });
    }
}

#[test]
fn a_large_look_that_is_turned_is_drawn_without_gaps() {
    let rules = "actors.foe = { look = 'big', health = 'none' }";
    with_game(one_actor_pack(rules, 1300, RED, "looks.big.spin = 7"), |window, game| {
        for _ in 0..8 {
            let (picture, field) = draw(window, game.play(5));
            let row = picture.patch(field.corner + vec2(0.0, 9.0), [field.size.x as usize, 1]);
            assert!(row.iter().all(|pixel| pixel[0] == 255));
        }
    });
}

#[test]
fn a_costly_picture_shows_in_the_first_frame_and_is_refined_later() {
    let nested = format!("{}{RED}{}", "<g opacity='.9999'>".repeat(40), "</g>".repeat(40));
    let rules = "actors.foe = { look = 'big', health = 'none' }";
    with_game(one_actor_pack(rules, 1024, &nested, ""), |window, game| {
        for is_fine in [false, true] {
            let (picture, field) = draw(window, game.play(2));
            let [red, green, _] = picture.at(field.at(0.1, 0.1));
            assert_eq!((red > 200, green < 50, game.is_fully_rasterised()), (true, true, is_fine));
        }
    });
}
