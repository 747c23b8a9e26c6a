//! Bloom and ripples, and the targets and free meshes that they are made of.

use super::{Picture, TestWindow, is_close};
use glam::{UVec2, Vec2, uvec2, vec2};
use wingmate_view::paint::{
    Area, Colour, Mesh, MeshTexture, Painter, Ripple, Shape, Target, Vertex,
};

on_both_renderers!(
    [1920, 1080],
    bloom_spills_from_what_is_bright_and_not_from_what_is_dim,
    a_ripple_bends_only_what_lies_under_its_ring,
    a_target_leaves_the_clip_and_the_glow_round_it_as_they_were,
    a_grid_warps_a_target,
    a_mesh_as_large_as_the_window_shows_the_right_texels_without_cracks,
    a_strip_blends_its_vertices_colours_and_shows_its_sprite,
);

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

fn area(left: f32, top: f32, width: f32, height: f32) -> Area {
    Area { corner: vec2(left, top), size: vec2(width, height) }
}

fn whole(painter: &Painter) -> Area {
    Area { corner: Vec2::ZERO, size: painter.size() }
}

#[track_caller]
fn assert_shows(picture: &Picture, x: f32, y: f32, colour: [u8; 3]) {
    let shown = picture.at(vec2(x, y));
    assert!(is_close(shown, colour, 4), "{shown:?} at {x}, {y}, not {colour:?}");
}

/// Red at the top left, green to the right of it, and blue below them.
fn flag(painter: &mut Painter, size: UVec2) -> Target {
    painter.offscreen(size, Colour::rgb(BLUE), |painter| {
        let half = painter.size() / 2.0;
        painter.fill(area(0.0, 0.0, half.x, half.y), Colour::rgb(RED));
        painter.fill(area(half.x, 0.0, half.x, half.y), Colour::rgb(GREEN));
    })
}

fn bloom_spills_from_what_is_bright_and_not_from_what_is_dim(window: &mut TestWindow) {
    let draw = |painter: &mut Painter| {
        let field = painter.offscreen(uvec2(640, 320), Colour::BLACK, |painter| {
            painter.fill(area(96.0, 128.0, 64.0, 64.0), Colour::rgb(RED));
            painter.fill(area(480.0, 128.0, 64.0, 64.0), Colour::rgb([90, 0, 0]));
        });
        painter.draw_bent(field, Vec2::ZERO, &[]);
        painter.add_bloom(field, area(0.0, 0.0, 640.0, 320.0), 1.0);
    };
    // The second frame draws on the first's textures.
    for _ in 0..2 {
        let picture = window.picture(draw);
        let halo = [162.0, 168.0, 180.0, 240.0].map(|x| picture.at(vec2(x, 160.0))[0]);
        assert!(
            halo.is_sorted_by(|near, far| near > far) && halo[0] > 50 && halo[3] == 0,
            "{halo:?}"
        );
        assert_shows(&picture, 93.0, 160.0, [halo[0], 0, 0]);
        assert_shows(&picture, 546.0, 160.0, BLACK);
    }
}

fn a_ripple_bends_only_what_lies_under_its_ring(window: &mut TestWindow) {
    let ripple = Ripple { centre: vec2(130.0, 60.0), radius: 60.0, width: 30.0, push: 8.0 };
    let [flat, bent] = [&[][..], &[ripple]].map(|ripples| {
        window.picture(|painter| {
            let target = flag(painter, uvec2(400, 400));
            painter.draw_bent(target, vec2(100.0, 50.0), ripples);
        })
    });
    assert_shows(&flat, 303.0, 110.0, GREEN);
    assert_shows(&bent, 303.0, 110.0, RED);
    assert!(bent.patch(vec2(0.0, 200.0), [600, 300]) == flat.patch(vec2(0.0, 200.0), [600, 300]));
}

fn a_target_leaves_the_clip_and_the_glow_round_it_as_they_were(window: &mut TestWindow) {
    let place = area(0.0, 0.0, 200.0, 200.0);
    let picture = window.picture(|painter| {
        painter.fill(whole(painter), Colour::rgb([0, 0, 100]));
        painter.clipped(area(50.0, 50.0, 300.0, 100.0), |painter| {
            painter.additive(|painter| {
                let outer = painter.offscreen(uvec2(200, 200), Colour::BLACK, |painter| {
                    let inner = flag(painter, uvec2(20, 20));
                    painter.draw_target(inner, whole(painter), Colour::WHITE);
                });
                painter.draw_target(outer, place, Colour::WHITE);
                painter.fill(area(300.0, 0.0, 200.0, 200.0), Colour::rgb(RED));
            });
        });
    });
    assert_shows(&picture, 60.0, 60.0, [255, 0, 100]);
    assert_shows(&picture, 140.0, 60.0, [0, 255, 100]);
    assert_shows(&picture, 60.0, 140.0, BLUE);
    assert_shows(&picture, 320.0, 60.0, [255, 0, 100]);
    assert_shows(&picture, 40.0, 60.0, [0, 0, 100]);
}

fn a_grid_warps_a_target(window: &mut TestWindow) {
    // Its middle shows what is 40 pixels to the right, either by moving or by reading from there.
    for (moves, reads) in [(-40.0, 0.0), (0.0, 0.2)] {
        let picture = window.picture(|painter| {
            let (target, mut mesh) = (flag(painter, uvec2(200, 200)), Mesh::default());
            mesh.add_grid(uvec2(2, 2), |share| {
                let push = if share == Vec2::splat(0.5) { Vec2::X } else { Vec2::ZERO };
                let (position, uv) = (share * 200.0 + moves * push, share + reads * push);
                Vertex { position, uv, colour: Colour::WHITE }
            });
            painter.draw_mesh(&mesh, target.into());
        });
        assert_shows(&picture, 85.0, 90.0, GREEN);
        assert_shows(&picture, 85.0, 5.0, RED);
        assert_shows(&picture, 40.0, 90.0, RED);
        assert_shows(&picture, 85.0, 110.0, BLUE);
    }
}

fn a_mesh_as_large_as_the_window_shows_the_right_texels_without_cracks(window: &mut TestWindow) {
    let picture = window.picture(|painter| {
        let (target, mut mesh) = (flag(painter, uvec2(1920, 1080)), Mesh::default());
        // Turned upside down, so that its corners read from the far ends of the texture.
        mesh.add_rectangle(whole(painter), [Vec2::ONE, Vec2::ZERO], Colour::WHITE);
        painter.draw_mesh(&mesh, target.into());
    });
    for (corner, colour) in [(vec2(0.0, 0.0), BLUE), (vec2(0.0, 545.0), GREEN)] {
        assert!(picture.patch(corner, [955, 535]).iter().all(|&pixel| pixel == colour));
    }
    for (corner, colour) in [(vec2(965.0, 0.0), BLUE), (vec2(965.0, 545.0), RED)] {
        assert!(picture.patch(corner, [955, 535]).iter().all(|&pixel| pixel == colour));
    }
}

fn a_strip_blends_its_vertices_colours_and_shows_its_sprite(window: &mut TestWindow) {
    let strip = |top: f32, colours: [[u8; 3]; 3]| {
        let mut mesh = Mesh::default();
        mesh.add_strip([0.0, 0.5, 1.0].into_iter().zip(colours).map(|(along, colour)| {
            [0.0, 1.0].map(|across| Vertex {
                position: vec2(400.0 * along, top + 40.0 * across),
                uv: vec2(along, across),
                colour: Colour::rgb(colour),
            })
        }));
        mesh
    };
    let picture = window.picture(|painter| {
        painter.fill(whole(painter), Colour::BLACK);
        painter.draw_mesh(&strip(0.0, [RED, GREEN, BLUE]), MeshTexture::None);
        let dot = painter.shape(Shape::Dot, 64.0, Colour::WHITE);
        painter.draw_mesh(&strip(100.0, [GREEN; 3]), dot.into());
    });
    assert_shows(&picture, 100.0, 20.0, [127, 127, 0]);
    assert_shows(&picture, 350.0, 20.0, [0, 63, 191]);
    assert_shows(&picture, 100.0, 45.0, BLACK);
    assert_shows(&picture, 200.0, 120.0, GREEN);
    assert_shows(&picture, 10.0, 102.0, BLACK);
}
