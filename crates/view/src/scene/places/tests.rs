//! What scenes put in the draw list. The client's tests read the picture back.

use super::faces::MAX_STEPS;
use super::{Moment, Pictures, Strike, picture_of, resolution};
use crate::paint::{Backend, Command, Painter, Quality, Vertex, WindowSize};
use crate::scene::test_screen::files;
use glam::{Vec2, uvec2, vec2};
use wingmate_content::{Pack, builtin_game};

const SIZE: Vec2 = vec2(640.0, 480.0);
/// Looks along the ground from 100 up, with 240 pixels to a unit at a depth of 1.
const LEVEL: &str = "camera = { height = 100, pitch = 0, view = 90 }";

struct Rig {
    pack: Pack,
    painter: Painter,
    pictures: Pictures,
}

impl Rig {
    fn with(pack: Pack) -> Rig {
        Rig { pack, painter: Painter::new(Backend::Gpu), pictures: Pictures::default() }
    }

    /// Its one scene is `bay`.
    fn of(scene: &str) -> Rig {
        let scenes = [("art/scenes.toml", &*format!("[scenes.bay]\n{scene}"))];
        let pack = Pack::compile(files("stages.test.steps = [{ wait = 60 }]", &scenes));
        Rig::with(pack.unwrap_or_else(|problems| panic!("{problems}")))
    }

    /// The corners of its triangles, in threes, and how many commands draw them.
    fn frame(&mut self, name: &str, age: f64) -> (Vec<Vertex>, usize) {
        let scenes = &self.pack.art.scenes;
        let place = scenes.get(name).unwrap();
        let moment = Moment { place, age, strike: Strike::at(place, age) };
        self.painter.wait_for_pictures();
        let list = self.painter.frame(WindowSize::new(SIZE.x as u32, SIZE.y as u32), |painter| {
            self.pictures.refine(painter, scenes, [place].into_iter());
            picture_of(painter, moment, SIZE.as_uvec2(), &self.pictures);
        });
        let batches = list.commands.iter().filter(|it| matches!(it, Command::Triangles { .. }));
        (list.mesh.vertices.clone(), batches.count())
    }

    fn corners(&mut self, age: f64) -> Vec<Vertex> {
        self.frame("bay", age).0
    }
}

fn span(corners: &[Vertex]) -> [Vec2; 2] {
    let area = crate::paint::Area::bounding(corners.iter().map(|it| it.position));
    [area.corner.round(), area.at(1.0, 1.0).round()]
}

#[test]
fn a_prop_grows_as_the_camera_flies_up_to_it_and_is_gone_once_it_has_passed() {
    let mut rig = Rig::of(&format!(
        "{LEVEL}\nspeed = 2
        layers = [{{ shape = 'upright', look = 'red', size = 100, at = [50, 0, 480] }}]"
    ));
    assert_eq!(span(&rig.corners(0.0)), [vec2(320.0, 240.0), vec2(370.0, 290.0)]);
    assert_eq!(span(&rig.corners(120.0)), [vec2(320.0, 240.0), vec2(420.0, 340.0)]);
    assert!(rig.corners(300.0).is_empty());
}

#[test]
fn no_triangle_of_a_floor_warps_its_picture_by_more_than_two_pixels() {
    let mut rig = Rig::of(&format!(
        "{LEVEL}\nfog.to = 4000
        layers = [{{ shape = 'surface', look = 'red', profile = [[-900, 0], [900, 0]] }}]"
    ));
    let corners = rig.corners(7.0);
    assert!(span(&corners)[1].cmpge(SIZE).all(), "it doesn't reach the bottom corners");
    let depth = |at: Vec2| 240.0 * 100.0 / (at.y - 240.0);
    for &[a, b, c] in corners.as_chunks().0 {
        for [from, to] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|it| it.position)) {
            let true_middle = from.lerp(to, depth(to) / (depth(from) + depth(to)));
            assert!(true_middle.distance(from.midpoint(to)) < 2.0, "{from} to {to}");
        }
    }
}

#[test]
fn a_scene_is_as_exact_after_ten_hours_as_at_its_start() {
    let mut rig = Rig::of(&format!(
        "{LEVEL}\nspeed = 32
        layers = [{{ shape = 'upright', look = 'red', size = 50, at = [90, 0, 0], every = 320 }}]"
    ));
    assert_eq!(span(&rig.corners(2_160_000.3)), span(&rig.corners(0.3)));
}

#[test]
fn nearer_props_are_drawn_later_unless_their_level_is_lower() {
    let last_red = |level: i32| {
        let mut rig = Rig::of(&format!(
            "{LEVEL}\nfog.from = 1900\nlayers = [
            {{ shape = 'sprite', look = 'red', color = '#110000', at = [0, 0, 300], level = {level} }},
            {{ shape = 'sprite', look = 'red', color = '#220000', at = [0, 0, 600] }}]"
        ));
        rig.corners(0.0).last().unwrap().colour.channels()[0]
    };
    assert_eq!([last_red(0), last_red(-1)], [0x11, 0x22]);
}

#[test]
fn a_box_shows_only_the_faces_that_are_toward_the_camera_on_either_side() {
    let mut rig = Rig::of(&format!(
        "{LEVEL}\nfog.from = 1900\nlight = '#000000'\nsun = {{ color = '#ffffff', from = [0, 0, -1] }}
        layers = [{{ shape = 'solid', look = 'red', size = 200, at = [300, 0, 580], mirror = true }}]"
    ));
    let (front, side): (Vec<_>, Vec<_>) =
        rig.corners(0.0).into_iter().partition(|it| it.colour.channels()[0] > 250);
    assert_eq!(span(&front), [vec2(120.0, 190.0), vec2(520.0, 290.0)]);
    assert_eq!(span(&side), [vec2(220.0, 190.0), vec2(420.0, 290.0)]);
}

#[test]
fn a_lamp_lights_only_what_is_within_its_reach() {
    let mut rig = Rig::of(&format!(
        "{LEVEL}\nfog.from = 1900\nlight = '#000000'\nlayers = [
        {{ shape = 'sprite', look = 'red', at = [-200, 100, 500], lamp = {{ color = '#00ff00', reach = 300 }} }},
        {{ shape = 'sprite', look = 'red', at = [200, 100, 500] }}]"
    ));
    let corners = rig.corners(0.0);
    assert_eq!(corners.len(), 12);
    assert!(corners.iter().all(|it| (it.colour.channels()[1] > 200) == (it.position.x < 320.0)));
}

#[test]
fn a_lower_quality_draws_less() {
    let mut rig = Rig::of(
        "layers = [{ shape = 'flat', look = 'red', at = [0, 0, 300] },
        { shape = 'flat', look = 'red', at = [0, 0, 300], detail = true }]",
    );
    let triangles = [Quality::High, Quality::Medium, Quality::Low].map(|quality| {
        rig.painter.quality = quality;
        rig.corners(0.0).len() / 3
    });
    assert_eq!(triangles, [8, 4, 2]);
}

#[test]
fn a_frame_has_a_bound_whatever_a_scene_holds() {
    let balls =
        "shape = 'solid', sides = 24, outline = 'ball', size = 60, count = 256, every = 130";
    let sheets = "shape = 'flat', slices = 8, size = [30000, 30000, 50], count = 256";
    for crowd in [balls, sheets] {
        let mut rig = Rig::of(&format!(
            "layers = [{{ {crowd}, look = 'red', scatter = [400, 100, 100] }}]\nfog.from = 1999"
        ));
        let triangles = rig.corners(0.0).len() / 3;
        assert!((100..MAX_STEPS as usize).contains(&triangles), "{crowd}: {triangles}");
    }
}

#[test]
fn barrages_scenes_are_full_at_any_time_and_far_within_the_bounds() {
    let mut rig = Rig::with(Pack::compile(builtin_game("barrage").unwrap()).unwrap());
    for stage in ["harbour", "reef", "storm", "orrery", "comet", "cinder"] {
        for name in ["", "_set_piece", "_boss"].map(|part| format!("{stage}{part}")) {
            for age in [0.0, 900.0, 20_000.0] {
                let (corners, batches) = rig.frame(&name, age);
                let triangles = corners.len() / 3;
                assert!((300..16_000).contains(&triangles), "{name} at {age}: {triangles}");
                assert!(batches < 250, "{name} at {age}: {batches}");
            }
        }
    }
}

#[test]
fn without_a_gpu_a_scene_has_few_pixels_unless_it_is_being_saved() {
    let (mut painter, field) = (Painter::new(Backend::Software), vec2(1200.0, 900.0));
    assert_eq!(resolution(&painter, field), uvec2(400, 300));
    painter.wait_for_pictures();
    assert_eq!(resolution(&painter, field), uvec2(1200, 900));
}
