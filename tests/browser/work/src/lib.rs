//! The work that `tests/browser/speed.js` times, built both as the site is and as the desktop game is.

use std::hint::black_box;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;
use wingmate_bot::Team;
use wingmate_content::{Pack, builtin_game};
use wingmate_sim::{Change, Seat, Setup, Stepper, TICKS_PER_SECOND, TickInput, World};
use wingmate_view::paint::{Backend, Painter, WindowSize};
use wingmate_view::scene::test_game::bullet_storm;
use wingmate_view::scene::{Scene, Sidebar, WorldView};

const GAME_TICKS: u32 = 180 * TICKS_PER_SECOND;
const STORM_TICKS: usize = 600;
const BULLETS: u32 = 10_000;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Work(Box<dyn FnMut() -> u32>);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Work {
    /// A built-in game's name, `bullets` or `frame`.
    pub fn named(name: &str) -> Work {
        match name {
            "bullets" => {
                let (pack, world) = storm();
                stepping(pack, world, vec![TickInput::default(); STORM_TICKS])
            }
            "frame" => drawing(),
            game => playing(game),
        }
    }

    /// Returns how many ticks or frames that was.
    pub fn run(&mut self) -> u32 {
        (self.0)()
    }
}

fn stepping(pack: Pack, start: World, inputs: Vec<TickInput>) -> Work {
    let mut stepper = Stepper::default();
    Work(Box::new(move || {
        let mut world = start.clone();
        inputs.iter().for_each(|input| stepper.step(&mut world, &pack.rules, input));
        black_box(&world).tick.since(start.tick)
    }))
}

/// What four bots did, without their thinking.
fn playing(game: &str) -> Work {
    let pack = Pack::compile(builtin_game(game).expect("a built-in game")).expect("it compiles");
    let start = World::new(&pack.rules, Setup { harmless: true, ..Setup::seeded(1) });
    let (mut world, mut team, mut stepper) = (start.clone(), Team::of(4), Stepper::default());
    let play_tick = |_| {
        let input = team.input(&world, &pack.rules);
        stepper.step(&mut world, &pack.rules, &input);
        input
    };
    let inputs = (0..GAME_TICKS).map(play_tick).collect();
    stepping(pack, start, inputs)
}

/// Four ships among the bullets.
fn storm() -> (Pack, World) {
    let (pack, setup) = bullet_storm("rose_orb", 50);
    let (mut world, mut stepper) = (World::new(&pack.rules, setup), Stepper::default());
    let mut input: TickInput = Seat::all().map(Change::Join).collect();
    while world.bullets.count() < BULLETS {
        stepper.step(&mut world, &pack.rules, &std::mem::take(&mut input));
    }
    (pack, world)
}

fn drawing() -> Work {
    let (pack, world) = storm();
    let (mut scene, mut painter) = (Scene::of(&pack), Painter::new(Backend::Gpu));
    Work(Box::new(move || {
        let view = WorldView { world: &world, share: 0.5, ours: &[] };
        let draw = |painter: &mut Painter| _ = scene.draw(painter, view, &Sidebar::default());
        let list = painter.frame(WindowSize::new(1280, 720), draw);
        assert!(black_box(list).mesh.vertices.len() >= 4 * BULLETS as usize);
        1
    }))
}
