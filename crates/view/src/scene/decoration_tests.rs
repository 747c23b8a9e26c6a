//! Layers, tints, trails, tethers and the panel's art, and what each quality leaves of them.

use super::particles::{Kind, Particle};
use super::test_game::TestGame;
use super::test_screen::{Shown, TestScreen};
use crate::paint::{Area, Backend, Colour, Painter, Quality, WindowSize};
use crate::ui::{Accessibility, theme};
use glam::{Vec2, vec2};
use wingmate_sim::{Buttons, Seat, Stick, math};

/// A foe is at 320, 120.
fn with_foe(rules: &str, looks: &str) -> TestScreen {
    let rules = format!(
        "{rules}\nstages.test.steps = [{{ spawn = 'foe', x = 0.5, y = 0.25 }}, {{ wait = '60s' }}]"
    );
    let bar = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 4'><circle r='9'/></svg>";
    TestScreen::of(1, &rules, &[("art/looks.toml", looks), ("art/bar.svg", bar)]).animated()
}

/// The box of each untinted picture in the upper half of the field, from the foe, in its pixels.
fn pictures(shown: &Shown) -> Vec<Area> {
    let (field, zoom) = (shown.layout.field, shown.layout.zoom);
    let quads = shown.vertices.chunks(4).filter(|it| it[0].colour == Colour::WHITE);
    let from_foe = |at: Vec2| ((at - field.corner) / zoom - vec2(320.0, 120.0)).round();
    let boxes = quads.map(|quad| Area::bounding(quad.iter().map(|it| from_foe(it.position))));
    boxes.filter(|it| it.corner.length() < 100.0).collect()
}

#[test]
fn a_layer_swings_about_its_pivot_and_its_mirror_image_swings_with_it() {
    let looks = "looks.red.layers = [
        { look = 'bar', under = true, mirror = true, offset = [10, 0], pivot = [-20, 0], sway = 90, period = 40 },
    ]";
    let mut screen = with_foe("actors.foe.look = 'red'", looks);
    let poses: Vec<Vec<Area>> = (0..40).map(|_| pictures(&screen.wait(1).look())).collect();
    let area = |x, y, width, height| Area { corner: vec2(x, y), size: vec2(width, height) };
    let body = area(-10.0, -10.0, 20.0, 20.0);
    let level = vec![area(10.0, -2.0, 40.0, 4.0), area(-50.0, -2.0, 40.0, 4.0), body];
    let down = vec![area(8.0, 0.0, 4.0, 40.0), area(-12.0, 0.0, 4.0, 40.0), body];
    assert!(poses.contains(&level) && poses.contains(&down), "{poses:?}");
}

#[test]
fn a_layer_of_light_is_left_out_at_the_lowest_quality() {
    let looks = "looks.red.layers = [{ look = 'bar', light = true }, { look = 'bar' }]";
    let mut screen = with_foe("actors.foe.look = 'red'", looks);
    let counts = [Quality::Low, Quality::Medium].map(|quality| {
        screen.painter.quality = quality;
        pictures(&screen.wait(1).look()).len()
    });
    assert_eq!(counts, [2, 3]);
}

const STORM: &str = "bullets = { sea_red = {}, sea_ray.laser = { warn = 0, time = 900 } }
    actors.foe.look = 'red'
    actors.foe.guns = [
      { form = 'ring', bullet = 'sea_red', count = 9, speed = 2, every = 5 },
      { form = 'ring', bullet = 'sea_ray', count = 1, direction = 90, every = 900, delay = 0 },
    ]";
const LAVISH: &str = "visuals = { bloom = 1, bend = 1, fire = '#ff8000', flourish = true }
    palette = { sea = '#0080ff', moss = '#008000' }
    looks = { red = { tints = true, trail = 9 }, ray.tints = true }";
const SEA: Colour = Colour::rgb([0, 128, 255]);

#[test]
fn each_lower_quality_draws_less_and_hazards_are_drawn_last_and_alike_at_all() {
    let shown = [Quality::Low, Quality::Medium, Quality::High].map(|quality| {
        let mut screen = with_foe(&format!("ship.bomb.within = 40\n{STORM}"), LAVISH);
        screen.painter.quality = quality;
        screen.look();
        screen.wait(80).hold(Seat::FIRST, Stick::CENTRED, Buttons::BOMB);
        (screen.wait(9).look(), screen.world.bullets.count() as usize)
    });
    let counts = shown.each_ref().map(|(it, _)| it.vertices.len());
    assert!(counts.is_sorted_by(|less, more| less + 500 < *more), "{counts:?}");
    assert_eq!(shown.each_ref().map(|(it, _)| it.has_targets), [false, false, true]);
    let hazards = shown.each_ref().map(|(it, bullets)| {
        let panel = it.layout.panel.corner.x;
        let last = it.vertices.iter().rposition(|it| it.position.x < panel - 1.0).unwrap();
        let bullets = &it.vertices[last + 1 - 4 * bullets..=last];
        assert!(bullets.len() > 200 && bullets.iter().all(|it| it.colour == Colour::WHITE));
        (
            bullets.iter().map(|it| it.position).collect::<Vec<_>>(),
            it.tinted(SEA).unwrap().size.x > 200.0,
        )
    });
    assert!(
        hazards.iter().all(|it| *it == hazards[0] && it.1),
        "{:?}",
        hazards.each_ref().map(|it| (it.0.len(), it.0[0], it.1))
    );
}

#[test]
fn a_frugal_frame_sheds_glows_and_large_flashes_but_keeps_every_hazard() {
    const MOSS: Colour = Colour::rgb([0, 128, 0]);
    let rules = "bullets = { red = {}, ray.laser = { warn = 0, time = 900 } }
        actors.foe.look = 'red'
        actors.foe.guns = [
            { form = 'ring', bullet = 'red', count = 9, speed = 2, every = 5, delay = 0 },
            { form = 'ring', bullet = 'ray', count = 1, direction = 90, every = 900, delay = 0 },
        ]";
    let [full, frugal] = [Quality::Medium, Quality::Low].map(|quality| {
        let mut screen = with_foe(rules, "looks.ray.color = '#0080ff'");
        screen.painter = Painter::new(Backend::Software);
        screen.painter.quality = quality;
        let flash = Particle::still(Kind::Flash, vec2(320.0, 240.0), 500.0, MOSS, 9.0);
        screen.wait(30).scene.effects.particles.add(flash);
        let shown = screen.look();
        assert_eq!(shown.bullet_corners.len(), screen.world.bullets.count() as usize);
        shown
    });
    let glow_and_flash =
        |it: &Shown| [it.tinted(SEA.faded(0.65)).is_some(), it.copy_tints.contains(&MOSS)];
    assert_eq!([&full, &frugal].map(glow_and_flash), [[true; 2], [false; 2]]);

    assert!(full.bullet_corners.len() > 40 && frugal.bullet_corners == full.bullet_corners);
    let [full_laser, frugal_laser] = [full, frugal].map(|it| it.tinted(SEA).unwrap());
    assert!(full_laser.size.x > 200.0 && frugal_laser == full_laser, "{frugal_laser:?}");
}

#[test]
fn a_ghost_adds_its_ship_to_the_picture() {
    let mut game = TestGame::of(wingmate_content::builtin_game("swarm").unwrap());
    let mut painter = Painter::new(Backend::Gpu);
    game.play(10);
    let mut vertices = |game: &mut TestGame| {
        painter
            .frame(WindowSize::new(640, 480), |painter| _ = game.draw(painter))
            .mesh
            .vertices
            .len()
    };
    let alone = vertices(&mut game);
    game.scene.ghosts = game.world.present().take(1).cloned().collect();
    assert!(vertices(&mut game) > alone);
}

#[test]
fn a_bullet_has_a_puff_as_it_appears_and_one_that_scores_flies_to_the_ship() {
    let rules = format!("ship.bomb.points_per_bullet = 5\n{STORM}");
    let has = |screen: &TestScreen, kind| screen.scene.effects.particles.has(kind);
    for (looks, is_lavish) in [(LAVISH, true), (&LAVISH.replace("true }\n", "false }\n"), false)] {
        let mut screen = with_foe(&rules, looks);
        assert_eq!(has(screen.wait(80), Kind::Birth), is_lavish);
        screen.hold(Seat::FIRST, Stick::CENTRED, Buttons::BOMB);
        assert_eq!(has(&screen, Kind::Gift(Seat::FIRST)), is_lavish);
    }
}

#[test]
fn with_shake_and_flashes_off_nothing_is_bent_and_no_gun_flickers() {
    for is_on in [true, false] {
        Accessibility { flashes: is_on, shake: is_on, colour_blind: false }.make_current();
        let looks = LAVISH.replace("bloom = 1", "bloom = 0");
        let mut screen = with_foe(&format!("ship.bomb.count = 1\n{STORM}"), &looks);
        assert!(!screen.wait(80).look().has_targets);
        assert_eq!(screen.scene.effects.particles.has(Kind::Birth), is_on);
        screen.hold(Seat::FIRST, Stick::CENTRED, Buttons::BOMB);
        assert_eq!(screen.wait(9).look().has_targets, is_on);
    }
}

#[test]
fn a_trail_reaches_as_far_back_as_its_maker_has_come_in_its_time() {
    let rules = "actors.foe = { look = 'red', motion = { type = 'fly', speed = 4, heading = 90 } }";
    let shown = with_foe(rules, "looks.red = { color = '#0080ff', trail = 20 }").wait(40).look();
    let trail =
        shown.vertices.iter().filter(|it| it.colour.without_opacity() == SEA.without_opacity());
    let size = Area::bounding(trail.map(|it| it.position)).size / shown.layout.zoom;
    assert!((80.0..100.0).contains(&size.x) && size.y < 20.0, "{size}");
}

#[test]
fn a_tether_joins_two_ships_for_as_long_as_they_are_linked() {
    let mut screen =
        TestScreen::of(2, "ship.link = 200\nstages.test.steps = [{ wait = '60s' }]", &[]);
    let mut has_light_midway = |apart: i32| {
        for (player, side) in screen.world.players.iter_mut().zip([-1, 1]) {
            player.position = math::Vec2::whole(320 + side * apart / 2, 240);
        }
        let shown = screen.wait(20).look();
        let midway = shown.layout.field.at(0.5, 0.5);
        let near = shown.vertices.iter().filter(|it| it.position.distance(midway) < 20.0);
        let colours: Vec<_> = near.map(|it| it.colour.without_opacity()).collect();
        [0, 1].map(|seat| colours.contains(&theme::seat_colour(Seat::ALL[seat]).without_opacity()))
    };
    assert_eq!([180, 240, 300].map(&mut has_light_midway), [[true; 2], [true; 2], [false; 2]]);
}

#[test]
fn a_packs_panel_has_its_own_background_logo_and_colours_and_a_speaker_a_portrait() {
    let rules = "stages.test.steps = [{ say = 'Hello', by = 'Control' }]";
    let looks =
        "skin = { background = 'red', logo = 'red', score = '#0080ff' }\nportraits.Control = 'red'";
    let [plain, own] =
        ["", looks].map(|it| TestScreen::of(1, rules, &[("art/looks.toml", it)]).wait(9).look());
    assert_eq!([&plain, &own].map(|it| it.all("TEST").len()), [1, 0]);
    assert_eq!(
        [&plain, &own].map(|it| it.vertices.iter().any(|it| it.colour == SEA)),
        [false, true]
    );
    let reaches_the_corner = |it: &Shown| it.vertices.iter().any(|it| it.position.x == 0.0);
    assert_eq!([&plain, &own].map(reaches_the_corner), [false, true]);
    assert!(own.find("Hello").corner.x > plain.find("Hello").corner.x + 50.0);
}
