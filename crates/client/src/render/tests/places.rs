//! Scenes as a player sees them: their fog, their brightness, their fades and their lightning.

use super::TestWindow;
use glam::vec2;
use wingmate_content::{Pack, PackFiles, find_start};
use wingmate_sim::{Change, Events, Seat, Setup, TickInput, World, step};
use wingmate_view::scene::test_game::RED;
use wingmate_view::scene::{Scene, WorldView};
use wingmate_view::ui::Accessibility;

on_both_renderers!(
    [160, 120],
    no_scene_is_as_bright_as_a_bullet,
    what_is_in_the_fog_takes_its_colour_and_still_hides_what_is_behind,
    a_step_fades_to_another_scene_and_the_next_stage_has_its_own,
    a_script_cannot_make_the_backdrop_flicker,
    whoever_comes_in_mid_stage_sees_the_same_scene,
    lightning_is_rare_and_goes_when_flashes_are_turned_off,
);

/// What each plain scene comes to, once it is dimmed.
const BRIGHT: u8 = 204;
const SCENES: &str = "
    scenes.red = { layers = [], fog.color = '#ff0000' }
    scenes.blue = { layers = [], fog.color = '#0000ff' }
    scenes.glare = { layers = ['glare', 'glare'], fog.color = '#ffffff' }
    layers.glare = { shape = 'flat', look = 'red', size = 9000, blend = 'add' }
    [scenes.misty]
    speed = 0
    camera = { height = 0, pitch = 0 }
    fog = { color = '#0000ff', from = 0, to = 2000 }
    layers = [{ shape = 'sprite', look = 'red', size = 300, at = [0, 0, 877], color = '#000000' },
        { shape = 'sprite', look = 'red', size = 900, at = [0, 0, 1500], distant = true }]
    [scenes.stormy]
    speed = 0
    light = '#000000'
    lightning = { color = '#ffffff', every = '2s' }
    layers = [{ shape = 'flat', look = 'red', size = 2000 }]";

struct Run {
    scene: Scene,
    world: World,
    input: TickInput,
}

impl Run {
    /// After the stage that has these keys comes one whose scene is `red`.
    fn of(stage: &str, start: &str) -> Run {
        let manifest = format!(
            "format = 2\nname = 'test'\nplay = ['first', 'last']
            actors.chief = {{ phases = [{{ name = 'one', health = 9, time = 999 }}] }}
            stages.last = {{ backdrop = 'red', steps = [{{ wait = '60s' }}] }}
            [stages.first]\n{stage}"
        );
        let red = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>{RED}</svg>");
        let mut files = PackFiles::default();
        for (path, text) in
            [("pack.toml", &*manifest), ("art/red.svg", &red), ("art/scenes.toml", SCENES)]
        {
            files.set(path, text).unwrap();
        }
        let pack = Pack::compile(files).unwrap_or_else(|problems| panic!("{problems}"));
        let setup = Setup { start: find_start(&pack.rules, start).unwrap(), ..Setup::seeded(1) };
        let input = [Change::Join(Seat::FIRST)].into_iter().collect();
        Run { scene: Scene::of(&pack), world: World::new(&pack.rules, setup), input }
    }

    fn in_scene(name: &str) -> Run {
        Run::of(&format!("backdrop = '{name}'\nsteps = [{{ wait = '60s' }}]"), "first")
    }

    /// The middle of the field, after so many more ticks.
    fn after(&mut self, ticks: u32, window: &mut TestWindow) -> [u8; 3] {
        for _ in 0..ticks {
            let input = std::mem::take(&mut self.input);
            step(&mut self.world, &self.scene.rules, &input, &mut Events::default());
        }
        self.scene.animate(&[], &self.world, ticks as f32);
        let view = WorldView { world: &self.world, share: 1.0, ours: &[] };
        window.picture(|painter| self.scene.draw_backdrop(painter, view)).at(vec2(80.0, 60.0))
    }

    /// The red of each of so many frames, five ticks apart.
    fn reds(&mut self, frames: usize, window: &mut TestWindow) -> Vec<u8> {
        (0..frames).map(|_| self.after(5, window)[0]).collect()
    }
}

#[track_caller]
fn assert_close(found: [u8; 3], expected: [u8; 3]) {
    assert!(super::is_close(found, expected, 8), "{found:?} is not {expected:?}");
}

fn largest_step(reds: &[u8]) -> u8 {
    reds.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap()
}

fn no_scene_is_as_bright_as_a_bullet(window: &mut TestWindow) {
    assert_close(Run::in_scene("glare").after(1, window), [BRIGHT; 3]);
}

fn what_is_in_the_fog_takes_its_colour_and_still_hides_what_is_behind(window: &mut TestWindow) {
    assert_close(Run::in_scene("misty").after(1, window), [0, 0, 117]);
}

fn a_step_fades_to_another_scene_and_the_next_stage_has_its_own(window: &mut TestWindow) {
    let steps = "steps = [{ wait = 20 }, { backdrop = 'blue' }, { wait = 180 }]";
    let mut run = Run::of(&format!("backdrop = 'red'\n{steps}"), "first");
    assert_close(run.after(1, window), [BRIGHT, 0, 0]);
    assert!(largest_step(&run.reds(30, window)) < 16);
    assert_close(run.after(1, window), [0, 0, BRIGHT]);
    assert!(largest_step(&run.reds(40, window)) < 16);
    assert_close(run.after(1, window), [BRIGHT, 0, 0]);
}

fn a_script_cannot_make_the_backdrop_flicker(window: &mut TestWindow) {
    let steps =
        "{ backdrop = 'blue' }, { wait = 5 }, { backdrop = 'red' }, { wait = 5 },".repeat(30);
    let reds = Run::of(&format!("backdrop = 'red'\nsteps = [{steps}]"), "first").reds(50, window);
    assert!(largest_step(&reds) < 16 && reds.iter().any(|&red| red < 10), "{reds:?}");
}

fn whoever_comes_in_mid_stage_sees_the_same_scene(window: &mut TestWindow) {
    let stage = "backdrop = 'red'
        steps = [{ backdrop = 'blue' }, { wait = 200 }, { spawn = 'chief' }, { wait = '60s' }]";
    assert_close(Run::of(stage, "first").after(61, window), [BRIGHT / 2, 0, BRIGHT / 2]);
    assert_close(Run::of(stage, "first:1").after(5, window), [0, 0, BRIGHT]);
}

fn lightning_is_rare_and_goes_when_flashes_are_turned_off(window: &mut TestWindow) {
    let usual = Accessibility::current();
    let strikes = [true, false].map(|flashes| {
        Accessibility { flashes, ..usual }.make_current();
        let reds = Run::in_scene("stormy").reds(72, window);
        reds.windows(2).filter(|pair| pair[0] < 60 && pair[1] >= 60).count()
    });
    usual.make_current();
    assert_eq!(strikes, [3, 0]);
}
