//! What any back end relies on.

use super::{Picture, TestWindow};
use glam::{Vec2, uvec2, vec2};
use wingmate_content::{builtin_game, builtin_names};
use wingmate_view::paint::{
    Area, Backend, Colour, Command, DrawList, Mesh, Painter, Primitive, Shape,
};
use wingmate_view::scene::test_game::TestGame;

on_both_renderers!(
    [1280, 720],
    each_games_primitives_make_the_same_picture_as_their_triangles,
    the_picture_comes_back_after_the_device_loses_its_textures,
);

/// As a back end that has only triangles sees it. It is drawn after `list`, which makes the textures.
fn expanded(list: &DrawList) -> DrawList {
    let mut plain = DrawList::default();
    plain.mesh = list.mesh.clone();
    for command in &list.commands {
        plain.commands.push(match *command {
            Command::Texture(_) => continue,
            Command::Target(target) => Command::Target(target),
            Command::Clip(clip) => Command::Clip(clip),
            Command::Clear(colour) => Command::Clear(colour),
            Command::Triangles { texture, blend, ref vertices, ref indices } => {
                let (vertices, indices) = (vertices.clone(), indices.clone());
                Command::Triangles { texture, blend, vertices, indices }
            }
            Command::Primitive(ref primitive, blend) => {
                let mut mesh = Mesh::default();
                let texture = primitive.to_triangles(list, &mut mesh);
                let vertices = append(&mut plain.mesh.vertices, mesh.vertices);
                let indices = append(&mut plain.mesh.indices, mesh.indices);
                Command::Triangles { texture, blend, vertices, indices }
            }
        });
    }
    plain
}

fn append<T>(all: &mut Vec<T>, more: Vec<T>) -> std::ops::Range<u32> {
    let first = all.len() as u32;
    all.extend(more);
    first..all.len() as u32
}

/// The frame as it is, and as triangles. `look` is shown each primitive.
fn both_ways(
    window: &mut TestWindow,
    mut draw: impl FnMut(&mut Painter),
    mut look: impl FnMut(&Primitive),
) -> [Picture; 2] {
    window.picture(&mut draw);
    let TestWindow { painter, renderer } = window;
    let list = painter.frame(renderer.size().unwrap(), draw);
    for command in &list.commands {
        if let Command::Primitive(primitive, _) = command {
            look(primitive);
        }
    }
    [list, &expanded(list)].map(|list| {
        renderer.draw(list).unwrap();
        Picture::of(renderer)
    })
}

fn each_games_primitives_make_the_same_picture_as_their_triangles(window: &mut TestWindow) {
    let mut kinds = std::collections::HashSet::new();
    // The software renderer moves a triangle's corners to whole pixels, so it can't judge the small
    // fills and lines that are made for it. OpenGL can.
    let (backends, kind_count) = match window.renderer.backend() {
        Backend::Software => (&[Backend::Gpu][..], 2),
        Backend::Gpu => (&[Backend::Gpu, Backend::Software][..], 4),
    };
    for &backend in backends {
        window.painter = Painter::new(backend);
        for name in builtin_names() {
            let mut game = TestGame::of(builtin_game(name).unwrap());
            game.play(700);
            let mut lines = 0.0;
            let look = |primitive: &Primitive| {
                kinds.insert(std::mem::discriminant(primitive));
                if let Primitive::Line([from, to], _) = primitive {
                    lines += from.distance(*to) + 1.0;
                }
            };
            let [direct, triangles] = both_ways(window, |painter| _ = game.draw(painter), look);
            // A line that slopes may step aside a pixel sooner or later.
            let differences = direct.differences(&triangles, 0);
            assert!(differences <= lines as usize / 10, "{name} for {backend:?}: {differences}");
        }
    }
    assert_eq!(kinds.len(), kind_count, "a kind of primitive was never drawn");
}

#[test]
#[ignore = "needs a display"]
fn a_line_makes_the_same_picture_as_its_triangles_with_opengl() {
    TestWindow::open(Backend::Gpu, [320, 240], check_lines);
}

fn check_lines(window: &mut TestWindow) {
    window.painter = Painter::new(Backend::Software);
    let draw = |painter: &mut Painter| {
        let dot = painter.shape(Shape::Dot, 4.0, Colour::WHITE);
        let spans = [(20.0, 0.0), (0.0, -20.0), (-20.0, 0.0), (20.0, 20.0), (20.0, -20.0)];
        for (place, span) in (1..).zip(spans.map(Vec2::from)) {
            let (centre, size) = (vec2(50.0 * place as f32, 50.0), vec2(1.0, span.length() / 0.8));
            painter.streak(dot, centre + 0.7, size, span.normalize(), Colour::WHITE);
        }
    };
    let [direct, triangles] = both_ways(window, draw, |_| {});
    assert_eq!(direct.pixels.iter().filter(|&&pixel| pixel == [255; 3]).count(), 5 * 21);
    assert_eq!(direct.differences(&triangles, 0), 0);
}

fn the_picture_comes_back_after_the_device_loses_its_textures(window: &mut TestWindow) {
    let mut game = TestGame::of(builtin_game("barrage").unwrap());
    game.play(600);
    let mut draw = |painter: &mut Painter| {
        game.draw(painter);
        let target = painter.offscreen(uvec2(8, 8), Colour::WHITE, |_| {});
        painter.draw_target(
            target,
            Area { corner: Vec2::ZERO, size: vec2(8.0, 8.0) },
            Colour::WHITE,
        );
    };
    let before = window.picture(&mut draw);
    window.renderer.executor.textures.lose_all();
    assert!(window.picture(&mut draw).differences(&before, 0) > 1000);
    window.painter.renew_textures();
    assert_eq!(window.picture(&mut draw).differences(&before, 0), 0);
}
