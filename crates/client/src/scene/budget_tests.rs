//! A frame's work is bounded whatever a pack holds, and the built-in games never meet the bound.

use super::*;
use crate::window::Window;
use wingmate_bot::Team;
use wingmate_content::art::{Drawing, MILLISECOND, Picture};
use wingmate_content::{PackFiles, builtin_game, builtin_names};
use wingmate_sim::{Events, step};

const WINDOW: [u32; 2] = [1280, 720];
const RED: &str = "<rect width='100%' height='100%' fill='red'/>";

/// Bots' play, on a window that nobody sees.
struct Show<'a, 't> {
    painter: &'a mut Painter<'t>,
    scene: Scene,
    world: World,
    team: Team,
}

impl Show<'_, '_> {
    fn of(files: PackFiles, size: [u32; 2], test: impl FnOnce(&mut Show)) {
        let pack = Pack::compile(files).unwrap();
        sdl2::hint::set("SDL_VIDEODRIVER", "dummy");
        let _turn = wingmate_virtual_pad::take_turn();
        let window = Window::open(size, true).unwrap();
        let textures = window.canvas.texture_creator();
        let painter = &mut Painter::new(window.canvas, &textures).unwrap();
        let world = World::new(&pack.rules, Setup { harmless: true, ..Setup::seeded(1) });
        test(&mut Show { painter, scene: Scene::of(&pack), world, team: Team::of(4) });
    }

    fn play(&mut self, ticks: u32) -> &mut Self {
        let (rules, mut events) = (self.scene.rules.clone(), Events::default());
        for _ in 0..ticks {
            let input = self.team.input(&self.world, &rules);
            step(&mut self.world, &rules, &input, &mut events);
            self.scene.animate(events.as_slice(), &self.world, 1.0);
        }
        self
    }

    fn draw(&mut self) -> Layout {
        let (view, mut layout) = (View { world: &self.world, share: 1.0, ours: &[] }, None);
        let draw = |painter: &mut Painter| {
            layout = Some(self.scene.draw(painter, view, &Sidebar::default()));
        };
        self.painter.frame(draw).unwrap();
        layout.unwrap()
    }

    fn colour_at(&self, at: Vec2) -> [u8; 3] {
        let index = 4 * (at.y as usize * self.painter.size().x as usize + at.x as usize);
        self.painter.pixels().unwrap()[index..][..3].try_into().unwrap()
    }

    fn is_refined(&self) -> bool {
        self.scene.wardrobe.as_ref().unwrap().is_refined()
    }
}

/// A game in which one still actor, `foe`, is in the middle of the field.
fn game(rules: &str, side: u32, picture: &str, looks: &str) -> PackFiles {
    let manifest = format!(
        "format = 1\nname = 'test'\nplay = 'test'\n{rules}
        stages.test.steps = [{{ spawn = 'foe', x = 0.5, y = 0.5 }}, {{ wait = '60s' }}]"
    );
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}'>{picture}</svg>"
    );
    let mut files = PackFiles::default();
    for (path, text) in
        [("pack.toml", &*manifest), ("art/big.svg", &svg), ("art/looks.toml", looks)]
    {
        files.set(path, text).unwrap();
    }
    files
}

#[test]
fn the_built_in_games_are_drawn_in_full_from_their_first_frame() {
    for name in builtin_names() {
        Show::of(builtin_game(name).unwrap(), [1920, 1080], |show| {
            for _ in 0..30 {
                show.play(100).draw();
                assert!(show.is_refined() && !show.painter.budget.ran_out, "{name}");
            }
        });
    }
}

#[test]
fn the_built_in_games_pictures_keep_all_their_pixels_at_eight_times_their_size() {
    for name in builtin_names() {
        let art = Pack::compile(builtin_game(name).unwrap()).unwrap().art;
        for image in art.names().filter_map(|name| Some(&art.look(name)?.image)) {
            let Picture::Svg { text, .. } = &image.picture else { continue };
            let size = image.size.map(|side| (side * 8).min(2046));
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
        Show::of(game(&rules, 64, RED, looks), WINDOW, |show| {
            show.scene.shows_hit_shapes = true;
            show.play(20).draw();
            let (bullets, budget) = (show.world.bullets.count(), &show.painter.budget);
            assert!(bullets > 1500 && budget.ran_out, "{bullet} {looks}: {bullets}");
            assert!(budget.spent < 300.0 * MILLISECOND as f32, "{looks}: {}", budget.spent);
        });
    }
}

#[test]
fn bullets_past_the_budget_are_outlined() {
    Show::of(game("actors.foe = {}", 8, RED, ""), WINDOW, |show| {
        let area = Area { corner: Vec2::splat(100.0), size: Vec2::splat(50.0) };
        let mut colours = |work| {
            let draw = |painter: &mut Painter| painter.fill(area, Colour::rgb([200, 0, 0]));
            show.painter.frame(|painter| painter.budgeted(work, draw)).unwrap();
            [area.at(0.0, 0.5), area.at(0.5, 0.5)].map(|at| show.colour_at(at)[0] > 100)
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
        Show::of(game(rules, 64, &halves, &looks), WINDOW, |show| {
            let field = show.play(2).draw().field;
            let [at_left, at_right] = [0.2, 0.8].map(|x| show.colour_at(field.at(x, 0.05)));
            assert_eq!((at_left[left], at_right[right]), (255, 255));
            assert!(show.painter.budget.spent < 60.0 * MILLISECOND as f32);
        });
    }
}

#[test]
fn a_large_look_that_is_turned_is_drawn_without_gaps() {
    let rules = "actors.foe = { look = 'big', health = 'none' }";
    Show::of(game(rules, 1300, RED, "looks.big.spin = 7"), WINDOW, |show| {
        for _ in 0..8 {
            let field = show.play(5).draw().field;
            let (pixels, corner) = (show.painter.pixels().unwrap(), field.corner.as_uvec2());
            let row =
                &pixels.as_chunks::<4>().0[((corner.y + 9) * WINDOW[0] + corner.x) as usize..];
            assert!(row[..field.size.x as usize].iter().all(|pixel| pixel[0] == 255));
        }
    });
}

#[test]
fn a_costly_picture_shows_in_the_first_frame_and_is_refined_later() {
    let nested = format!("{}{RED}{}", "<g opacity='.9999'>".repeat(40), "</g>".repeat(40));
    let rules = "actors.foe = { look = 'big', health = 'none' }";
    Show::of(game(rules, 1024, &nested, ""), WINDOW, |show| {
        for is_refined in [false, true] {
            let field = show.play(2).draw().field;
            let [red, green, _] = show.colour_at(field.at(0.1, 0.1));
            assert_eq!((red > 200, green < 50, show.is_refined()), (true, true, is_refined));
        }
    });
}

#[test]
fn looks_that_would_overfill_the_atlas_all_get_fewer_pixels() {
    let looks: String = (0..24).map(|n| format!("looks.l{n} = {{ image = 'big' }}\n")).collect();
    let actors: String = (0..24).map(|n| format!("actors.l{n} = {{}}\n")).collect();
    let rules = format!("arena.size = [32, 32]\nactors.foe = {{}}\n{actors}");
    Show::of(game(&rules, 64, "<circle r='1'/>", &looks), WINDOW, |show| {
        for _ in 0..500 {
            show.draw();
            if show.is_refined() {
                break;
            }
        }
        let (wardrobe, looks) = (show.scene.wardrobe.as_ref().unwrap(), &show.scene.rules.looks);
        assert_eq!(looks.iter().filter(|&(id, _)| wardrobe.look(id, 0).is_some()).count(), 24);
    });
}
