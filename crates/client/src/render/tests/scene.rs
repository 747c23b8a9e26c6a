//! What hides what, and where it shows.

use super::TestWindow;
use glam::{Vec2, vec2};
use wingmate_content::{Pack, builtin_game};
use wingmate_sim::math::{self, Fx};
use wingmate_sim::{Change, Events, Seat, Setup, TickInput, World, step};
use wingmate_view::paint::Backend;
use wingmate_view::scene::{Scene, Sidebar, WorldView, point};

/// A game with one ship, which has waited for the first moment that `is_wanted`.
fn moment(game: &str, is_wanted: impl Fn(&World) -> bool) -> (Pack, World) {
    let pack = Pack::compile(builtin_game(game).unwrap()).unwrap();
    let mut world = World::new(&pack.rules, Setup { harmless: true, ..Setup::seeded(1) });
    let mut input: TickInput = [Change::Join(Seat::FIRST)].into_iter().collect();
    while !is_wanted(&world) {
        assert!(world.tick.0 < 3000, "the moment never came");
        step(&mut world, &pack.rules, &std::mem::take(&mut input), &mut Events::default());
    }
    (pack, world)
}

/// The pixels around a point of the arena, `reach` each way, with the ship at each of two places.
fn patches(
    (pack, world): &mut (Pack, World),
    ships: [math::Vec2; 2],
    around: Vec2,
    reach: usize,
) -> [Vec<[u8; 3]>; 2] {
    let (mut scene, mut patches) = (Scene::of(pack), Default::default());
    TestWindow::open(Backend::Software, [1280, 720], |window| {
        patches = ships.map(|position| {
            world.players.iter_mut().for_each(|player| player.position = position);
            let view = WorldView { world, share: 1.0, ours: &[] };
            let (picture, layout) =
                window.draw(|painter| scene.draw(painter, view, &Sidebar::default()));
            picture.patch(layout.to_window(around) - reach as f32, [2 * reach + 1; 2])
        });
    });
    patches
}

#[test]
fn a_ship_on_the_edge_of_a_torus_shows_on_both_sides() {
    let mut moment = moment("asteroids", |world| world.tick.0 == 2);
    let size = moment.0.rules.arena.size;
    let middle = size * Fx::HALF;
    let ships = [math::Vec2 { x: Fx::ZERO, ..middle }, middle];
    for across in [4.0, point(size).x - 4.0] {
        let [on_edge, away] = patches(&mut moment, ships, vec2(across, point(middle).y), 8);
        assert!(on_edge != away, "nothing shows {across} across");
    }
}

#[test]
fn a_ship_never_hides_a_bullet() {
    let is_low = |position: math::Vec2| point(position).y > 200.0;
    let low_bullet =
        |world: &World| world.bullets.iter().map(|it| it.position).find(|&at| is_low(at));
    let mut moment = moment("barrage", |world| low_bullet(world).is_some());
    let bullet = low_bullet(&moment.1).unwrap();
    let ships = [bullet, bullet - math::Vec2::whole(0, 150)];
    let [under, away] = patches(&mut moment, ships, point(bullet), 0);
    assert_eq!(under, away);
    let [under, away] = patches(&mut moment, ships, point(bullet), 16);
    assert!(under != away, "the ship isn't there");
}
