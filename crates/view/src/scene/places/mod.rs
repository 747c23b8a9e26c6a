//! Draws a pack's scenes: places that a camera flies through. They are projected here, into plain
//! triangles, and what is furthest is drawn first. A frame depends only on the scene and its age.

mod camera;
mod canvas;
mod faces;
mod light;
mod pictures;
mod props;
mod shapes;
mod software;
mod surfaces;
#[cfg(test)]
mod tests;

pub use light::Strike;
pub use pictures::Pictures;

use crate::paint::{Area, Blend, Colour, LAYER_WORK, Mesh, Painter, Quality, Target};
use camera::Camera;
use canvas::{Canvas, GpuCanvas, Paint, Point};
use faces::FacePainter;
use glam::{UVec2, Vec2, Vec3, uvec2};
use light::{Light, shares_of};
use props::Prop;
use software::SoftwareCanvas;
use wingmate_content::art::scenes::{Form, Layer, Place, Surface};

/// The brightest that a scene can be, as a share of white, so that no bullet is lost in it.
const BRIGHTEST: f32 = 0.8;

/// The pixels to draw for a `field` of this size.
fn resolution(painter: &Painter, field: Vec2) -> UVec2 {
    let widths =
        if painter.draws_slowly() { [200.0, 300.0, 400.0] } else { [400.0, 640.0, 1600.0] };
    let width: f32 = painter.quality.pick(widths);
    let scale = width / (field.element_product() * 4.0 / 3.0).sqrt();
    (field * scale.min(1.0)).round().as_uvec2().max(UVec2::ONE)
}

/// A scene, so many ticks after it began.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub place: &'a Place,
    pub age: f64,
    pub strike: Option<Strike>,
}

enum Piece<'a> {
    /// With the side that it is on.
    Surface(&'a Surface, f32),
    Prop(Prop<'a>),
}

/// Fills `field` with a scene, over which `next` may have partly faded in.
pub fn draw(
    painter: &mut Painter,
    field: Area,
    (moment, opacity): (Moment, f32),
    next: Option<(Moment, f32)>,
    pictures: &Pictures,
) {
    let size = resolution(painter, field.size);
    let mut target = picture_of(painter, moment, size, pictures);
    if let Some((next, share)) = next {
        // They are blended before they are stretched, while there are fewer pixels.
        let (first, next) = (target, picture_of(painter, next, size, pictures));
        target = painter.offscreen(size, Colour::BLACK, |painter| {
            let whole = Area { corner: Vec2::ZERO, size: painter.size() };
            painter.draw_target(first, whole, Colour::WHITE);
            painter.draw_target(next, whole, Colour::WHITE.faded(share));
        });
    }
    painter.draw_target(target, field, Colour::WHITE.faded(opacity));
}

fn picture_of(painter: &mut Painter, moment: Moment, size: UVec2, pictures: &Pictures) -> Target {
    let (fog, is_software, quality) =
        (moment.place.fog.colour, painter.is_software(), painter.quality);
    let camera = Camera::of(moment, size.as_vec2());
    let draw_on = |canvas: &mut dyn Canvas| {
        let (light, pieces) = gather(moment, &camera, quality);
        draw_sky(canvas, moment.place, &camera);
        // That costs a GPU a second coat.
        let tints_with_fog = is_software || quality == Quality::High;
        let faces =
            &mut FacePainter::new(canvas, moment.place, &camera, &light, pictures, tints_with_fog);
        for (layer, piece) in pieces {
            match piece {
                Piece::Surface(surface, side) => {
                    surfaces::draw(faces, layer, surface, side, moment)
                }
                Piece::Prop(prop) => shapes::draw(faces, layer, &prop),
            }
        }
    };
    if is_software {
        let mut canvas = SoftwareCanvas::new(size, shares_of(fog));
        draw_on(&mut canvas);
        return painter.target_showing(canvas.finish(BRIGHTEST));
    }
    painter.offscreen(size, Colour::rgb(fog), |painter| {
        painter.budgeted(LAYER_WORK, |painter| {
            draw_on(&mut GpuCanvas { painter, mesh: Mesh::default() })
        });
        painter.set_blend(Blend::Alpha);
        let whole = Area { corner: Vec2::ZERO, size: camera.size };
        painter.fill(whole, Colour::BLACK.faded(1.0 - BRIGHTEST));
    })
}

/// All that may be seen, in the order to draw it.
fn gather<'a>(
    moment: Moment<'a>,
    camera: &Camera,
    quality: Quality,
) -> (Light, Vec<(&'a Layer, Piece<'a>)>) {
    let (mut light, mut pieces) = (Light::of(moment), Vec::new());
    let is_shown = |layer: &&Layer| {
        (quality != Quality::Low || !layer.is_detail)
            && (moment.strike.is_some() || !layer.needs_lightning)
    };
    for layer in moment.place.layers.iter().map(|it| &**it).filter(is_shown) {
        for &side in layer.sides() {
            match &layer.form {
                Form::Surface(surface) => pieces.push((layer, Piece::Surface(surface, side))),
                Form::Props(props) => props::each(layer, props, side, moment, camera, |prop| {
                    light.add_lamp_of(&prop, camera);
                    if prop.is_seen(camera) {
                        pieces.push((layer, Piece::Prop(prop)));
                    }
                }),
            }
        }
    }
    light.keep_nearest_lamps(camera);
    // Within a level, surfaces come first, and keep their order.
    let distance = |piece: &Piece| match piece {
        Piece::Surface(..) => f32::INFINITY,
        Piece::Prop(prop) => prop.distance,
    };
    pieces.sort_by(|(a, of_a), (b, of_b)| {
        a.level.cmp(&b.level).then(distance(of_b).total_cmp(&distance(of_a)))
    });
    (light, pieces)
}

/// Over the fog's colour, wherever the camera sees above the horizon.
fn draw_sky(canvas: &mut dyn Canvas, place: &Place, camera: &Camera) {
    const CELLS: UVec2 = uvec2(8, 16);
    let Some(sky) = place.sky else { return };
    for cell in (0..CELLS.element_product()).map(|it| uvec2(it % CELLS.x, it / CELLS.x)) {
        let points = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|corner| {
            let position = (cell + UVec2::from(corner)).as_vec2() / CELLS.as_vec2() * camera.size;
            let rise = (camera.rise_at(position) * 3.0).clamp(0.0, 1.0);
            let colour = shares_of(sky).extend(rise * (2.0 - rise));
            Point { position, uv: Vec2::ZERO, colour, fog: 0.0 }
        });
        if points.iter().any(|it| it.colour.w > 0.0) {
            canvas.draw(&points, Paint { picture: None, fog: Vec3::ZERO, adds: false });
        }
    }
}

/// From 0 to 1 as `value` goes from `low` to `high`, gently at both ends.
pub fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Where in its round, in radians, something is that comes round `every` so often.
fn phase(elapsed: f64, every: f32) -> f32 {
    (elapsed / f64::from(every)).fract() as f32 * std::f32::consts::TAU
}

/// The same numbers give the same chances on every frame, so no tile or prop has to be stored.
fn chances(seed: u32, row: i64, column: i64) -> fastrand::Rng {
    let mixed = (row.wrapping_mul(0x1F12_3BB5_159A_55E5)
        ^ column.wrapping_mul(0x2545_F491_4F6C_DD1D))
    .wrapping_add(i64::from(seed) << 20);
    fastrand::Rng::with_seed(mixed.cast_unsigned())
}
