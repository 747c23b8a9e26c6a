//! What a whole frame costs, beside SDL alone. The environment chooses the renderer:
//!
//! ```sh
//! SDL_VIDEODRIVER=dummy cargo test --release -p wingmate frame_cost -- --ignored --nocapture
//! SDL_RENDER_DRIVER=opengl xvfb-run -a cargo test --release -p wingmate frame_cost -- --ignored --nocapture
//! ```

use super::Renderer;
use super::tests::TestWindow;
use cpu_time::ThreadTime;
use glam::Vec2;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, TextureCreator};
use sdl2::video::WindowContext;
use std::process::ExitCode;
use std::time::Instant;
use wingmate_content::{Pack, builtin_game, find_start, preview};
use wingmate_sim::{Change, Event, Player, Seat, Setup, Stepper, TickInput, World};
use wingmate_tests::{Goal, Verdicts};
use wingmate_view::paint::{Backend, Bitmap, Painter, Quality};
use wingmate_view::scene::test_game::{TestGame, bullet_storm};
use wingmate_view::scene::{Scene, Sidebar, WorldView, point};

const GOAL: Goal = Goal::AtMost(1.5);
const BULLETS: u32 = 10_000;
/// Barrage's smallest bullet, its commonest, one that points the way it flies, and one that spins.
const LOOKS: [&str; 4] = ["rose_pellet", "rose_orb", "red_needle", "amber_star"];
const MAP_ACTORS: usize = 24;
const WARM_UP_FRAMES: usize = 10;
const FRAMES: usize = 50;
/// Of a boss's entrance, its card, and the thick of its attack.
const FIGHT_FRAMES: usize = 300;
const EXPLOSION_FRAMES: usize = 40;

/// Four players in a run that is drawn as the game draws it, with its effects and its panel.
struct Subject {
    pack: Pack,
    scene: Scene,
    world: World,
}

impl Subject {
    fn played_until(
        window: &mut TestWindow,
        (pack, setup): (Pack, Setup),
        is_ready: impl Fn(&World) -> bool,
    ) -> Subject {
        let (world, scene) = (World::new(&pack.rules, setup), Scene::of(&pack));
        let mut subject = Subject { pack, scene, world };
        subject.draw(window); // Effects are made at the quality of the last frame.
        let Subject { pack, scene, world } = &mut subject;
        let (mut stepper, mut input): (Stepper, TickInput) =
            (Stepper::default(), Seat::all().map(Change::Join).collect());
        while !is_ready(world) {
            assert!(world.tick.0 < 2000, "the scene never came about");
            // Standing still in such a storm, all four would be exploding in every frame.
            world.players.iter_mut().for_each(|player| player.safe_until = world.clock.plus(2));
            stepper.step(world, &pack.rules, &std::mem::take(&mut input));
            scene.animate(stepper.events().as_slice(), world, 1.0);
        }
        subject
    }

    fn of_bullets(window: &mut TestWindow, look: &str) -> Subject {
        Subject::played_until(window, bullet_storm(look, 50), |world| {
            world.bullets.count() >= BULLETS
        })
    }

    /// The same tiles and actors lie round the middle, whatever its size.
    fn of_map(window: &mut TestWindow, side: usize) -> Subject {
        let cell = |index: usize| ["284", "285"][(index % side + index / side) % 2];
        let cells = (0..side * side).map(cell).collect::<Vec<_>>().join(",");
        let middle = side / 2 * 16;
        let actors = (0..MAP_ACTORS).map(|index| {
            let (x, y) = (middle - 96 + index % 6 * 32, middle - 72 + index / 6 * 40);
            format!("<object type='bench' x='{x}' y='{y}' width='16' height='16'/>")
        });
        let map = format!(
            "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>
            <tileset firstgid='1' source='tiles.tsx'/>
            <layer width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer>
            <objectgroup><object name='start' x='{middle}' y='{middle}'/>{}</objectgroup></map>",
            actors.collect::<String>()
        );
        let mut files = builtin_game("outpost").unwrap();
        files.set("maps/bench.tmx", map).unwrap();
        files.set("bench.toml", "actors.bench = { look = 'hen', touch_damage = 0 }").unwrap();
        let game = preview::walk(files, "maps/bench.tmx").unwrap();
        let subject = Subject::played_until(window, game, |world| world.tick.0 == 90);
        assert_eq!(subject.world.actors.iter().filter(|actor| actor.on_screen).count(), MAP_ACTORS);
        subject
    }

    /// Returns the field's corner and zoom.
    fn draw(&mut self, TestWindow { painter, renderer }: &mut TestWindow) -> (Vec2, f32) {
        let (view, mut field) = (WorldView { world: &self.world, share: 1.0, ours: &[] }, None);
        let sidebar = Sidebar::default();
        let draw = |painter: &mut Painter| field = Some(self.scene.draw(painter, view, &sidebar));
        renderer.draw(painter.frame(renderer.size().unwrap(), draw)).unwrap();
        renderer.present();
        field.map(|layout| (layout.field.corner, layout.zoom)).unwrap()
    }
}

fn milliseconds(backend: Backend, work: impl FnOnce()) -> f64 {
    let (wall, thread) = (Instant::now(), ThreadTime::now());
    work();
    // The software renderer works on this thread alone, so other programs can be left out.
    let is_software = backend == Backend::Software;
    (if is_software { thread.elapsed() } else { wall.elapsed() }).as_secs_f64() * 1000.0
}

/// Takes turns between two, so that both meet the same load. Gives each one's median milliseconds.
fn side_by_side(
    window: &mut TestWindow,
    mut frame: impl FnMut(&mut TestWindow, usize),
) -> [f64; 2] {
    let mut time = |which| milliseconds(window.renderer.backend(), || frame(window, which));
    let rounds: Vec<[f64; 2]> =
        (0..WARM_UP_FRAMES + FRAMES).map(|_| [0, 1].map(&mut time)).collect();
    [0, 1].map(|which| {
        let mut times: Vec<f64> = rounds[WARM_UP_FRAMES..].iter().map(|it| it[which]).collect();
        times.sort_by(f64::total_cmp);
        times[FRAMES / 2]
    })
}

/// Ours, and the same picture copied upright to the same places with nothing else in the frame.
fn bullets(
    look: &str,
    window: &mut TestWindow,
    textures: &TextureCreator<WindowContext>,
) -> [f64; 2] {
    let mut subject = Subject::of_bullets(window, look);
    let (corner, zoom) = subject.draw(window);
    let style = subject.pack.art.look(look).unwrap();
    let size = (Vec2::from(style.size()) * zoom).round();
    let bitmap = Bitmap::of(&style.image, size).unwrap();
    let (width, height) = (bitmap.width, bitmap.height);
    let mut sprite =
        textures.create_texture_static(PixelFormatEnum::ARGB8888, width, height).unwrap();
    sprite.update(None, bitmap.pixels.as_flattened(), 4 * width as usize).unwrap();
    sprite.set_blend_mode(BlendMode::Blend);
    let places: Vec<Rect> = (subject.world.bullets.iter())
        .map(|bullet| (corner + point(bullet.position) * zoom - size / 2.0).as_ivec2())
        .map(|at| Rect::new(at.x, at.y, width, height))
        .collect();
    side_by_side(window, |window, which| {
        if which == 0 {
            subject.draw(window);
        } else {
            window.renderer.canvas.clear();
            places
                .iter()
                .for_each(|&place| window.renderer.canvas.copy(&sprite, None, place).unwrap());
            window.renderer.canvas.present();
        }
    })
}

fn maps(window: &mut TestWindow) -> [f64; 2] {
    let mut subjects = [1000, 50].map(|side| Subject::of_map(window, side));
    // The atlas holds one scene's art at a time, so they take turns in longer runs.
    let mut runs = [(); 5].map(|()| {
        subjects
            .each_mut()
            .map(|subject| side_by_side(window, |window, _| _ = subject.draw(window))[0])
    });
    runs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    runs[2]
}

/// The median and the dearest of Barrage's scenes, in a frame with no enemy.
fn scenes(window: &mut TestWindow) -> [f64; 2] {
    let mut files = builtin_game("barrage").unwrap();
    let art = Pack::compile(files.clone()).unwrap().art;
    let stage =
        |name| format!("stages.bench_{name} = {{ backdrop = '{name}', steps.wait = '60s' }}\n");
    files.set("bench.toml", art.scenes.names().map(stage).collect::<String>()).unwrap();
    let time = |name| {
        let pack = Pack::compile(files.clone()).unwrap();
        let start = find_start(&pack.rules, &format!("bench_{name}")).unwrap();
        let setup = Setup { start, ..Setup::seeded(1) };
        let mut subject = Subject::played_until(window, (pack, setup), |world| world.tick.0 == 900);
        side_by_side(window, |window, _| _ = subject.draw(window))[0]
    };
    let mut times: Vec<f64> = art.scenes.names().map(time).collect();
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() - 1]]
}

/// Milliseconds for each frame of four bots' fight with Barrage's last boss, dearest last: the whole
/// frame, and SDL's part of it. At the end all four ships explode.
fn fight(window: &mut TestWindow, quality: Quality) -> Vec<[f64; 2]> {
    let mut game = TestGame::of(builtin_game("barrage").unwrap());
    let start = find_start(&game.scene.rules, "cinder:Eclipse").unwrap();
    game.world = World::new(&game.scene.rules, Setup { start, ..game.world.setup });
    window.painter.quality = quality;
    let mut times = Vec::from_iter((0..FIGHT_FRAMES + EXPLOSION_FRAMES).map(|frame| {
        if frame == FIGHT_FRAMES {
            let down = |it: &Player| Event::ShipDown { seat: it.seat, at: it.position };
            let events = Vec::from_iter(game.world.players.iter().map(down));
            game.scene.animate(&events, &game.world, 0.0);
        }
        game.play(if frame < FIGHT_FRAMES { 5 } else { 1 });
        let TestWindow { painter, renderer } = &mut *window;
        let (size, backend, mut list) = (renderer.size().unwrap(), renderer.backend(), None);
        let building = milliseconds(backend, || {
            list = Some(painter.frame(size, |painter| _ = game.draw(painter)));
        });
        let drawing = milliseconds(backend, || {
            renderer.draw(list.unwrap()).unwrap();
            renderer.present();
        });
        [building + drawing, drawing]
    }));
    times.remove(0); // It makes the game's pictures, which is a part of starting.
    times.sort_by(|a, b| a[0].total_cmp(&b[0]));
    times
}

#[test]
#[ignore = "a benchmark, to be run alone and in release"]
fn frame_cost() -> ExitCode {
    sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "linear");
    sdl2::hint::set("SDL_RENDER_BATCHING", "1");
    let video = sdl2::init().unwrap().video().unwrap();
    let canvas = video.window("", 1280, 720).build().unwrap().into_canvas().build().unwrap();
    println!("\nMilliseconds a frame at 1280x720, on the {} renderer.", canvas.info().name);
    let textures = canvas.texture_creator();
    let renderer = Renderer::new(canvas, &textures);
    let window = &mut TestWindow { painter: Painter::new(renderer.backend()), renderer };

    let mut verdicts = Verdicts::default();
    // The last is the quality that the rest are drawn at.
    for quality in [Quality::High, Quality::Medium, Quality::Low] {
        let times = fight(window, quality);
        let busiest = &times[times.len() * 95 / 100..];
        let [whole, sdl] = [0, 1]
            .map(|part| busiest.iter().map(|it| it[part]).sum::<f64>() / busiest.len() as f64);
        let mut line = format!(
            "a boss, {quality:?}: {:.2} at the median; the busiest twentieth {whole:.2}, SDL's part {sdl:.2}: {:.2} times (goal {})",
            times[times.len() / 2][0],
            whole / sdl,
            verdicts.judge(whole / sdl, Goal::AtMost(1.25)),
        );
        if quality == Quality::Low {
            line +=
                &format!("; at 60 a second (goal {})", verdicts.judge(whole, Goal::AtMost(16.6)));
        }
        println!("{line}");
    }
    let mut report = |ours: &str, theirs: &str, [our_time, their_time]: [f64; 2]| {
        let ratio = our_time / their_time;
        let verdict = format!("{ratio:.2} times (goal {})", verdicts.judge(ratio, GOAL));
        println!("{ours:<20}{our_time:>7.2}    {theirs:<14}{their_time:>7.2}    {verdict}");
    };
    for look in LOOKS {
        report(&format!("{BULLETS} {look}"), "bare sprites", bullets(look, window, &textures));
    }
    report("a 1000x1000 map", "a 50x50 map", maps(window));
    for quality in [Quality::High, Quality::Medium, Quality::Low] {
        window.painter.quality = quality;
        let [median, dearest] = scenes(window);
        println!(
            "a scene, {:<11}{median:>7.2}    {:<14}{dearest:>7.2}",
            format!("{quality:?}"),
            "the dearest"
        );
    }
    verdicts.exit_code()
}
