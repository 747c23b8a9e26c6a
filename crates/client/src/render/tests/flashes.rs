//! The limit on flashes, measured in the pixels.

use super::TestWindow;
use wingmate_content::{Pack, PackFiles};
use wingmate_sim::{Events, Setup, TickInput, World, step};
use wingmate_view::paint::{Area, Backend};
use wingmate_view::scene::{Scene, WorldView};
use wingmate_view::ui::Accessibility;

const TICKS: u32 = 200;
/// A change in the field's mean brightness that counts as half of a flash, as a share of white's.
const SWING: f32 = 0.1;

/// Bosses die six times a second, among lesser kills, with every effect at its strongest.
fn carnage() -> Pack {
    let manifest = "format = 2\nname = 'test'\nplay = 'test'
        actors.boss = { look = 'dot', radius = 70, steps = { end = 'explode' } }
        actors.tank = { look = 'dot', radius = 40, steps = { end = 'explode' } }
        stages.test.steps = [
          { spawn = 'boss', x = 0.5, y = 0.5, count = 12, every = 10 },
          { spawn = 'tank', x = [0.2, 0.8], y = [0.2, 0.8], count = 8, every = 13 },
          { wait = '60s' },
        ]";
    let looks = "visuals = { bloom = 2, bend = 2, fire = '#ffffff' }
        bosses.boss = { title = 'Boss', color = '#ffffff', entrance = 0, death = 20 }";
    let dot = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9'/></svg>";
    let mut files = PackFiles::default();
    for (path, text) in [("pack.toml", manifest), ("art/looks.toml", looks), ("art/dot.svg", dot)] {
        files.set(path, text).unwrap();
    }
    Pack::compile(files).unwrap()
}

/// The field's mean relative luminance at each tick.
fn brightnesses() -> Vec<f32> {
    let pack = carnage();
    let (mut world, mut scene) = (World::new(&pack.rules, Setup::seeded(1)), Scene::of(&pack));
    let linear: [f32; 256] = std::array::from_fn(|level| (level as f32 / 255.0).powf(2.2));
    let (mut all, mut events) = (Vec::new(), Events::default());
    TestWindow::open(Backend::Software, [128, 96], |window| {
        for tick in 0..TICKS {
            let join = [wingmate_sim::Change::Join(wingmate_sim::Seat::FIRST)];
            let input: TickInput = join.into_iter().filter(|_| tick == 0).collect();
            step(&mut world, &pack.rules, &input, &mut events);
            scene.animate(events.as_slice(), &world, 1.0);
            let view = WorldView { world: &world, share: 1.0, ours: &[] };
            let picture = window.picture(|painter| {
                scene.draw_picture(painter, Area { size: painter.size(), ..Area::default() }, view);
            });
            let lit = |pixel: &[u8; 3]| {
                pixel
                    .iter()
                    .zip([0.2126, 0.7152, 0.0722])
                    .map(|(&it, weight)| weight * linear[usize::from(it)])
                    .sum::<f32>()
            };
            all.push(picture.pixels.iter().map(lit).sum::<f32>() / picture.pixels.len() as f32);
        }
    });
    all
}

/// The ticks at which it has risen by a [`SWING`], each after a fall of as much.
fn flashes(brightnesses: &[f32]) -> Vec<usize> {
    let (mut ticks, mut extreme, mut is_lit) = (Vec::new(), 0.0_f32, false);
    for (tick, &now) in brightnesses.iter().enumerate() {
        extreme = if is_lit { extreme.max(now) } else { extreme.min(now) };
        if (now - extreme).abs() > SWING {
            (is_lit, extreme) = (!is_lit, now);
            ticks.extend(is_lit.then_some(tick));
        }
    }
    ticks
}

#[test]
fn bosses_that_die_in_a_row_flash_the_field_at_most_three_times_a_second_or_not_at_all() {
    let lit = brightnesses();
    let ticks = flashes(&lit);
    assert!(!ticks.is_empty() && ticks.windows(4).all(|four| four[3] - four[0] > 60), "{ticks:?}");

    Accessibility { flashes: false, shake: false, colour_blind: false }.make_current();
    let sharpest = |all: &[f32]| all.windows(2).map(|it| it[1] - it[0]).fold(0.0, f32::max);
    let [on, off] = [sharpest(&lit), sharpest(&brightnesses())];
    assert!(off < SWING / 2.0 && on > SWING, "{on} {off}");
}
