//! How the field shows lasers, beams, terrain, and actors that are tied to others.

use super::point;
use super::test_screen::{TestScreen, files};
use crate::paint::{Area, Backend, Colour, Painter, Vertex};
use crate::ui::theme;
use glam::{Vec2, vec2};
use wingmate_content::Pack;
use wingmate_content::art::MILLISECOND;
use wingmate_sim::{Buttons, Seat, Stick, math};

const PINK: Colour = Colour::rgb([255, 0, 128]);
const LOOKS: (&str, &str) = ("art/looks.toml", "looks.ray = { color = '#ff0080' }");

/// A foe at 320, 120 fires straight down, once.
fn laser(laser: &str, gun: &str) -> TestScreen {
    let rules = format!(
        "bullets.ray.laser = {{ {laser} }}
        guns.g = {{ form = 'ring', bullet = 'ray', speed = 4, delay = 0, {gun} }}
        actors.foe = {{ guns = 'g', health = 'none' }}
        stages.test.steps = [{{ spawn = 'foe', x = 0.5, y = 0.25 }}, {{ wait = '60s' }}]"
    );
    TestScreen::of(1, &rules, &[LOOKS])
}

const ONCE: &str = "count = 1, every = 1000";

#[test]
fn a_laser_is_solid_only_once_it_hurts_and_then_just_where_it_does() {
    let mut screen = laser("length = 100, width = 20, warn = 60, time = 60", ONCE);
    let warning = PINK.toward(Colour::WHITE, 0.35).faded(0.9);
    let early = screen.wait(10).look();
    assert_eq!(early.tinted(PINK), None);
    let thin = early.tinted(warning).unwrap().size.min_element();
    let swollen = screen.wait(48).look().tinted(warning).unwrap().size.min_element();
    assert!(thin < 4.0 && swollen > 2.0 * thin, "{thin} {swollen}");

    let is_in_body = |colour: Colour, at: Vec2, body: Area| {
        colour == PINK && body.grown(0.5).within(Area::around(at, Vec2::ZERO)).is_some()
    };
    let shown = screen.wait(20).look();
    let hit = Area::bounding(screen.world.lasers()[0].points().map(point)).grown(10.0);
    let arena = |at: Vec2| (at - shown.layout.field.corner) / shown.layout.zoom;
    // The last that are so tinted are its body, over its glow. Past its rim it fades for under 2 pixels.
    let body = shown
        .vertices
        .iter()
        .filter(|it| is_in_body(it.colour, arena(it.position), hit.grown(2.0)));
    let body = Area::bounding(body.map(|it| arena(it.position)));
    assert!(body.size.abs_diff_eq(hit.size + 2.0, 2.0), "{body:?} {hit:?}");
}

#[test]
fn a_sweeping_laser_and_both_ends_of_a_curved_one_move_evenly_between_ticks() {
    let kinds = [
        "length = 150, width = 8, warn = 0, time = 200, turn = 1",
        "curved = true, length = 60, width = 8",
    ];
    for kind in kinds {
        let mut screen = laser(kind, ONCE);
        screen.wait(19);
        let mut places = Vec::new();
        for frame in 0..8 {
            screen.wait(u32::from(frame % 2 == 0)).share = [0.5, 1.0][frame % 2];
            let area = screen.look().tinted(PINK).unwrap();
            places.push(area.corner + area.at(1.0, 1.0));
        }
        let moves: Vec<f32> = places.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        assert!(
            moves.iter().all(|it| *it > 0.5 && (it / moves[0] - 1.0).abs() < 0.2),
            "{kind} {moves:?}"
        );
    }
}

#[test]
fn a_crowd_of_huge_lasers_costs_a_frame_no_more_than_its_budget() {
    let mut screen =
        laser("length = 2000, width = 200, warn = 0, time = 600", "count = 100, every = 2");
    (screen.painter, screen.scene.shows_hit_shapes) = (Painter::new(Backend::Software), true);
    screen.wait(10).look();
    let budget = &screen.painter.budget;
    assert!(screen.world.lasers().len() == 200 && budget.ran_out);
    assert!(budget.spent < 400.0 * MILLISECOND as f32, "{}", budget.spent);
}

/// A crowd at the left spends the budget, and then one more is fired at the right.
fn one_after_a_crowd(crowd: &str, every: u32, one: &str) -> TestScreen {
    let rules = format!(
        "bullets = {{ crowd = {{ {crowd} }}, ray = {{ {one} }} }}
        guns.many = {{ form = 'ring', bullet = 'crowd', speed = 0.1, delay = 0, count = 100, every = {every} }}
        guns.one = {{ form = 'ring', bullet = 'ray', speed = 0.1, delay = 0, {ONCE} }}
        actors.left = {{ guns = 'many', health = 'none' }}
        actors.right = {{ guns = 'one', health = 'none' }}
        stages.test.steps = [
            {{ spawn = 'left', x = 0.2, y = 0.25 }}, {{ wait = 100 }},
            {{ spawn = 'right', x = 0.9, y = 0.25 }}, {{ wait = '60s' }},
        ]"
    );
    let mut screen = TestScreen::of(1, &rules, &[]);
    screen.painter = Painter::new(Backend::Software);
    screen.wait(110);
    screen
}

#[test]
fn a_bullet_or_a_laser_that_is_past_the_budget_still_shows_where_it_hurts() {
    let bullets = one_after_a_crowd("radius = 100", 1, "radius = 4");
    let bullet = bullets.world.bullets.iter().map(|it| it.position).max_by_key(|at| at.x);
    let laser =
        |width| format!("laser = {{ length = 100, width = {width}, warn = 0, time = 600 }}");
    let lasers = one_after_a_crowd(&laser(200), 1000, &laser(20));
    let head = lasers.world.lasers().iter().map(|it| it.position).max_by_key(|at| at.x);
    let places = [point(bullet.unwrap()), point(head.unwrap()) + vec2(7.0, 3.0)];
    for (mut screen, place) in [bullets, lasers].into_iter().zip(places) {
        let shown = screen.look();
        assert!(place.x > 500.0 && screen.painter.budget.ran_out, "{place}");
        let at = shown.layout.to_window(place);
        let marks = |fill: &Area| fill.holds(at) && fill.size.max_element() < 200.0;
        assert!(shown.fills.iter().any(marks), "nothing shows at {place}");
    }
}

#[test]
fn only_a_lasers_look_may_be_just_a_colour() {
    let rules = "bullets.ray = {}\nstages.test.steps = [{ wait = 1 }]";
    let problems = Pack::compile(files(rules, &[LOOKS])).unwrap_err().to_string();
    assert!(
        problems.starts_with("art/looks.toml:1: there is no picture for the look `ray`"),
        "{problems}"
    );
}

#[test]
fn a_held_beam_never_flickers_and_stays_on_its_corrected_ship() {
    let rules = "ship.weapon = { beam = 100, every = 6 }\nstages.test.steps = [{ wait = '60s' }]";
    let mut screen = TestScreen::of(1, rules, &[]);
    let colour = theme::seat_colour(Seat::FIRST).faded(0.55);
    let beam = |screen: &mut TestScreen| {
        let shown = screen.wait(1).look();
        (
            shown.tinted(colour).unwrap(),
            shown.vertices.iter().filter(|it| it.colour == colour).count(),
        )
    };
    let first = beam(screen.hold(Seat::FIRST, Stick::CENTRED, Buttons::FIRE));
    assert!(first.0.size.y > 100.0);
    (0..20).for_each(|_| assert_eq!(beam(&mut screen), first));
    screen.scene.corrections.ships[0] = math::Vec2::whole(30, 0);
    assert!((beam(&mut screen).0.corner - first.0.corner).abs_diff_eq(vec2(30.0, 0.0), 0.1));
}

#[test]
fn a_stage_brings_its_own_arena_whose_terrain_and_stars_go_by_sideways() {
    let cells = format!("{}1{}", "0,".repeat(30), ",0".repeat(369));
    let map = format!(
        "<map orientation='orthogonal' width='40' height='10' tilewidth='20' tileheight='20'>
        <tileset firstgid='1' tilewidth='20' tileheight='20' tilecount='1' columns='1'>
        <image source='rock.png' width='20' height='20'/></tileset>
        <layer width='40' height='10' tintcolor='#ff0080'><data encoding='csv'>{cells}</data></layer></map>"
    );
    let mut rock = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(20, 20).write_to(&mut rock, image::ImageFormat::Png).unwrap();
    let rules = "stages.test.steps = [{ wait = '60s' }]
        stages.test.arena = { size = [400, 200], heading = 'east', scroll = 4, terrain = 'canyon' }";
    let mut files = files(rules, &[("maps/canyon.tmx", &map)]);
    files.set("maps/rock.png", rock.into_inner()).unwrap();
    assert!(Pack::used_files(files.clone()).get("maps/rock.png").is_some());

    let mut screen = TestScreen::of_files(1, files);
    let after = screen.wait(99).look();
    screen.share = 0.0;
    let before = screen.look();
    let field = after.layout.field.size;
    assert!((field.x / field.y - 2.0).abs() < 0.01);
    let flown = point(screen.world.terrain(&screen.scene.rules).unwrap().origin).x;
    let rocks = [&before, &after].map(|shown| shown.tinted(PINK).unwrap().corner.x + flown);
    assert!(Vec2::from(rocks).abs_diff_eq(vec2(604.0, 600.0), 0.5), "{rocks:?}");

    let moved =
        before.vertices.iter().zip(&after.vertices).map(|(from, to)| to.position - from.position);
    let star = moved.into_iter().find(|&moved| moved != Vec2::ZERO).unwrap();
    assert!(star.x < 0.0 && star.y == 0.0, "{star}");
}

#[test]
fn a_teammates_item_is_faint_and_small_and_ones_own_is_marked() {
    let rules = "actors.gem = { look = 'red', belongs_to = 'each', pickup = { points = 1 } }
        stages.test.steps = [{ spawn = 'gem', x = 0.5, y = 0.25 }, { wait = '60s' }]";
    let mut screen = TestScreen::of(2, rules, &[]);
    let shown = screen.wait(1).look();
    let theirs = shown.tinted(Colour::WHITE.faded(0.35)).unwrap();
    assert!((theirs.size.x - 12.0).abs() < 1.0, "{theirs:?}");
    let is_marked =
        |seat| shown.tinted(theme::seat_colour(seat)).unwrap().corner.y < theirs.corner.y;
    assert_eq!([Seat::ALL[0], Seat::ALL[1]].map(is_marked), [true, false]);
}

#[test]
fn an_allys_bar_shows_its_health_and_a_boss_is_shown_shielded_until_its_part_is_gone() {
    let rules = "actors.cart = { look = 'red', ally = true, health = 10 }
        actors.part = { steps = [{ wait = 20 }, { end = 'vanish' }] }
        [actors.boss]
        parts = [{ spawn = 'part', offset = [40, 0], shields_master = true }]
        phases = [{ name = 'One', health = 50, time = '10s + players * 5s' }]
        [stages.test]
        steps = [{ spawn = 'cart', x = 0.25, y = 0.5 }, { spawn = 'boss', x = 0.5, y = 0.25 }, { wait = '60s' }]";
    let mut screen = TestScreen::of(1, rules, &[]);
    let bar = |screen: &mut TestScreen| {
        screen.look().tinted(Colour::rgb([130, 255, 190])).unwrap().size.x
    };
    let full = bar(screen.wait(5));
    screen.world.actors[0].health /= 2;
    assert!((bar(&mut screen) / full - 0.5).abs() < 0.1);

    let shown = screen.look();
    assert!(shown.find("SHIELDED").corner.x < shown.find("15").corner.x);
    assert_eq!(screen.wait(30).look().all("SHIELDED"), []);
}

#[test]
fn a_ship_that_is_drawn_from_the_side_stays_upright() {
    let rules =
        "ship = { look = 'plane', facing = 'east' }\nstages.test.steps = [{ wait = '60s' }]";
    let plane = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 90 10'><circle r='9'/></svg>";
    let sizes = ["", "looks.plane.flips = true"].map(|looks| {
        let others = [("art/plane.svg", plane), ("art/looks.toml", looks)];
        TestScreen::of(1, rules, &others).look().tinted(Colour::WHITE).unwrap().size.round()
    });
    assert_eq!(sizes, [vec2(10.0, 90.0), vec2(90.0, 10.0)]);
}

#[test]
fn bullets_hide_no_word_over_a_wreck_and_its_plate_hides_no_bullet() {
    let rules = "bullets.red = {}
        actors.foe.guns = [{ form = 'ring', bullet = 'red', count = 9, speed = 2, every = 5, delay = 0 }]
        stages.test.steps = [{ spawn = 'foe', x = 0.5, y = 0.25 }, { wait = '60s' }]";
    let mut screen = TestScreen::of(2, rules, &[]);
    screen.wait(30).world.players[1].health = 0;
    let shown = screen.look();
    shown.find("revive Ben");
    let last_in = |colour: Colour| {
        let is_it = |it: &Vertex| it.colour == colour && shown.layout.field.holds(it.position);
        shown.vertices.iter().rposition(is_it).unwrap()
    };
    let words = theme::seat_colour(Seat::ALL[1]).toward(Colour::WHITE, 0.5);
    let [plate, bullet, words] = [theme::PANEL.faded(0.7), Colour::WHITE, words].map(last_in);
    assert!(plate < bullet && bullet < words, "{plate} {bullet} {words}");
}
