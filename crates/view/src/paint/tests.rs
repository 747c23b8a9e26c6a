use super::*;
use glam::{uvec2, vec2};
use std::collections::BTreeSet;

const WINDOW: WindowSize = WindowSize { pixels: uvec2(400, 200), points: uvec2(200, 100) };

fn changes(list: &DrawList) -> impl Iterator<Item = &TextureChange> {
    list.commands.iter().filter_map(|command| match command {
        Command::Texture(change) => Some(&**change),
        _ => None,
    })
}

/// The slots that a back end holds.
#[derive(Default)]
struct Device(BTreeSet<usize>);

impl Device {
    /// Returns how many textures the list made.
    fn take(&mut self, list: &DrawList) -> usize {
        let mut made = 0;
        for change in changes(list) {
            match change {
                TextureChange::Create(texture, ..) => {
                    assert!(self.0.insert(texture.slot()), "{texture:?} is there already");
                    made += 1;
                }
                TextureChange::Free(texture) => assert!(self.0.remove(&texture.slot())),
                _ => {}
            }
        }
        made
    }
}

fn write(painter: &mut Painter, text: &str, at: Vec2) {
    painter.text(text, at, TextStyle::new(Face::Plain, 20.0, Colour::WHITE).centred());
}

#[test]
fn a_frame_tells_the_text_that_can_be_seen_and_where_but_only_if_asked() {
    let draw = |painter: &mut Painter| {
        write(painter, "Shown", vec2(100.0, 50.0));
        write(painter, "Below the window", vec2(100.0, 300.0));
        let corner = Area { corner: Vec2::ZERO, size: Vec2::splat(20.0) };
        painter.clipped(corner, |painter| write(painter, "Clipped", vec2(200.0, 100.0)));
        painter.text("Faded", Vec2::ONE, TextStyle::new(Face::Bold, 9.0, Colour::WHITE.faded(0.0)));
    };
    let mut painter = Painter::new(Backend::Gpu);
    assert_eq!(painter.frame(WINDOW, draw).texts, []);
    let mut painter = painter.recording_text();
    for _ in 0..2 {
        let list = painter.frame(WINDOW, draw);
        assert_eq!(Vec::from_iter(list.texts.iter().map(|drawn| &drawn.text)), ["Shown"]);
        let area = list.find_text("Show").unwrap();
        assert!(area.at(0.5, 0.5).abs_diff_eq(vec2(100.0, 50.0), 0.01), "{area:?}");
    }
}

#[test]
fn on_a_dense_display_a_pixel_is_less_than_a_point() {
    let mut painter = Painter::new(Backend::Gpu);
    _ = painter.frame(WINDOW, |_| {});
    assert_eq!((painter.size(), painter.points_per_pixel()), (vec2(400.0, 200.0), vec2(0.5, 0.5)));
}

#[test]
fn a_frame_like_the_last_uploads_nothing_and_takes_no_more_memory() {
    let mut painter = Painter::new(Backend::Gpu);
    let draw = |painter: &mut Painter| write(painter, "Again", vec2(100.0, 50.0));
    let long = painter.frame(WINDOW, |painter| (0..100).for_each(|_| draw(painter)));
    let room = long.mesh.vertices.capacity();
    assert!(changes(long).count() > 0);
    let short = painter.frame(WINDOW, draw);
    assert_eq!((changes(short).count(), short.mesh.vertices.len()), (0, 4 * "Again".len()));
    assert_eq!(short.mesh.vertices.capacity(), room);
}

#[test]
fn a_sprite_that_is_made_between_frames_is_in_the_next_list() {
    let mut painter = Painter::new(Backend::Gpu);
    _ = painter.frame(WINDOW, |_| {});
    painter.shape(Shape::Dot, 8.0, Colour::WHITE);
    let list = painter.frame(WINDOW, |_| {});
    assert!(changes(list).any(|change| matches!(change, TextureChange::Update { .. })));
}

#[test]
fn targets_are_kept_while_each_frame_uses_them_and_then_freed() {
    let (mut painter, mut device) = (Painter::new(Backend::Gpu), Device::default());
    let mut made_and_held = |sides: &[u32]| {
        let made = device.take(painter.frame(WINDOW, |painter| {
            for &side in sides {
                painter.offscreen(UVec2::splat(side), Colour::BLACK, |_| {});
            }
        }));
        (made, device.0.len())
    };
    assert_eq!(made_and_held(&[64, 64, 32]), (3, 3));
    assert_eq!(made_and_held(&[32, 64, 64]), (0, 3));
    assert_eq!(made_and_held(&[64, 16]), (1, 2));
    assert_eq!(made_and_held(&[]), (0, 0));
}

#[test]
#[should_panic(expected = "kept past its frame")]
fn a_target_from_an_earlier_frame_is_refused() {
    let (mut painter, mut kept) = (Painter::new(Backend::Gpu), None);
    _ = painter.frame(WINDOW, |it| kept = Some(it.offscreen(UVec2::ONE, Colour::BLACK, |_| {})));
    _ = painter.frame(WINDOW, |painter| painter.draw_mesh(&Mesh::default(), kept.unwrap().into()));
}

#[test]
fn a_mesh_is_paid_for_and_one_that_is_vast_or_not_numbers_stays_small() {
    let mut painter = Painter::new(Backend::Software);
    for (side, is_drawn) in [(3e6, true), (1e30, false), (f32::NAN, false)] {
        let (mut mesh, area) = (Mesh::default(), Area::around(Vec2::ZERO, Vec2::splat(side)));
        mesh.add_rectangle(area, [Vec2::NAN, Vec2::splat(9.0)], Colour::WHITE);
        let list = painter.frame(WINDOW, |painter| painter.draw_mesh(&mesh, MeshTexture::None));
        let vertices = &list.mesh.vertices;
        assert!(vertices.len() < 100 && vertices.is_empty() != is_drawn, "{}", vertices.len());
        assert!(vertices.iter().all(|it| it.uv == it.uv.clamp(Vec2::ZERO, Vec2::ONE)));
        assert_eq!(painter.budget.spent > 400.0 * 200.0, is_drawn);
    }
}
