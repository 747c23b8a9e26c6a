//! The faces of one prop.

use super::faces::{Corner, FacePainter, Material};
use super::props::{Prop, tilt};
use glam::{Affine3A, Mat3, Vec2, Vec3, uvec2, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use wingmate_content::art::scenes::{Layer, Shape};

/// A solid with more sides than this is lit as if it were round, and has one picture round it.
const MOST_FACETS: u32 = 8;
/// A picture is cut into cells of about this share of the fog's distance, to carry light and fog.
const CELL: f32 = 0.15;
const MOST_CUTS: f32 = 6.0;
/// The brightness of the deepest slice, and of the one that is next to the front.
const SLICE_SHADES: [f32; 2] = [0.35, 0.55];

pub fn draw(faces: &mut FacePainter, layer: &Layer, prop: &Prop) {
    let &Prop { kind, size, picture, tint, opacity, .. } = prop;
    let material = Material { layer, tint, opacity, is_distant: kind.is_distant };
    let mirror = Mat3::from_diagonal(vec3(prop.side, 1.0, 1.0));
    let (turned, spun) = (mirror * tilt(kind, prop.lean), Mat3::from_rotation_z(-prop.spun));
    let (axes, middle, slices) = match kind.shape {
        Shape::Sprite => (faces.camera.facing * turned * spun, prop.at, 1),
        Shape::Upright { slices } => {
            (turned * spun, prop.at + turned.y_axis * size.y / 2.0, slices)
        }
        Shape::Flat { slices } => {
            (turned * Mat3::from_rotation_x(FRAC_PI_2) * spun, prop.at, slices)
        }
        Shape::Solid { sides, ref outline, top } => {
            let axes = turned * Mat3::from_rotation_y(prop.spun);
            let place = Affine3A::from_mat3_translation(axes, prop.at);
            let solid = Solid { place, size, sides, outline, picture, top };
            return solid.draw(faces, &material);
        }
    };
    for slice in (0..slices).rev() {
        let (depth, [darkest, lightest]) =
            (slice as f32 / (slices - 1).max(1) as f32, SLICE_SHADES);
        let shade = if slice == 0 { 1.0 } else { lightest + (darkest - lightest) * depth };
        let place = Affine3A::from_mat3_translation(axes, middle + axes.z_axis * size.z * depth);
        let material = Material { tint: tint * shade, ..material };
        draw_picture(faces, &material, picture, place, size.truncate());
    }
}

/// It lies about the origin of `place`, and is lit from the side that its z leads away from.
fn draw_picture(
    faces: &mut FacePainter,
    material: &Material,
    picture: usize,
    place: Affine3A,
    size: Vec2,
) {
    let cuts = (size / (CELL * faces.camera.range)).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_CUTS));
    let (normal, cells) = (place.transform_vector3(Vec3::NEG_Z), cuts.as_uvec2());
    for cell in (0..cells.element_product()).map(|it| uvec2(it % cells.x, it / cells.x)) {
        if !faces.afford(0) {
            return;
        }
        let face = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| {
            let uv = (cell + uvec2(x, y)).as_vec2() / cuts;
            let point = place.transform_point3((vec2(uv.x - 0.5, 0.5 - uv.y) * size).extend(0.0));
            faces.corner(material, point, normal).showing(uv)
        });
        faces.draw(material.layer, picture, face);
    }
}

/// An outline that is turned about the y of its `place`.
struct Solid<'a> {
    place: Affine3A,
    size: Vec3,
    sides: u32,
    outline: &'a [[f32; 2]],
    picture: usize,
    top: Option<usize>,
}

impl Solid<'_> {
    fn draw(&self, faces: &mut FacePainter, material: &Material) {
        let rings = self.outline.len() - 1;
        if !faces.afford(self.sides * rings as u32) {
            return;
        }
        let all = (0..rings).flat_map(|ring| (0..self.sides).map(move |side| (ring, side)));
        // A mirror image's corners go round the other way.
        let handedness = self.place.matrix3.determinant();
        let is_facing = |[a, b, c, d]: &[Corner; 4]| {
            (c.view - a.view).cross(d.view - b.view).dot(a.view) * handedness > 0.0
        };
        let mut facing: Vec<[Corner; 4]> = all
            .map(|(ring, side)| self.face(faces, material, ring, side))
            .filter(is_facing)
            .collect();
        let distance = |[a, _, c, _]: &[Corner; 4]| (a.view + c.view).length_squared();
        facing.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        facing.into_iter().for_each(|face| faces.draw(material.layer, self.picture, face));

        let [width, height] = self.outline[rings];
        let lid = self.place
            * Affine3A::from_translation(Vec3::Y * height * self.size.y)
            * Affine3A::from_rotation_x(FRAC_PI_2);
        let is_under_camera = lid.inverse().transform_point3(faces.camera.position).z < 0.0;
        if let Some(top) = self.top.filter(|_| is_under_camera) {
            draw_picture(faces, material, top, lid, vec2(self.size.x, self.size.z) * width);
        }
    }

    fn face(
        &self,
        faces: &FacePainter,
        material: &Material,
        ring: usize,
        side: u32,
    ) -> [Corner; 4] {
        let (sides, is_round) = (self.sides as f32, self.sides > MOST_FACETS);
        // Its size is measured between its faces, not its edges, so that four sides make a box.
        let to_edge = if is_round { 0.5 } else { 0.5 / (PI / sides).cos() };
        let outward = |side: f32| Vec2::from_angle(TAU * (side - 0.5) / sides - FRAC_PI_2);
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
            let ([width, height], edge) = (self.outline[ring + up], (side + right) as f32);
            let flat = outward(edge) * width * to_edge;
            let point = vec3(flat.x, height, flat.y) * self.size;

            let (out, [below, above], u) = if is_round {
                let around =
                    [(ring + up).saturating_sub(1), (ring + up + 1).min(self.outline.len() - 1)];
                (outward(edge), around, edge / sides)
            } else {
                (outward(side as f32 + 0.5), [ring, ring + 1], right as f32)
            };
            let rise = (Vec2::from(self.outline[above]) - Vec2::from(self.outline[below]))
                * vec2(self.size.x / 2.0, self.size.y);
            let normal = vec3(out.x * rise.y, -rise.x, out.y * rise.y).normalize_or(Vec3::Y);
            let (point, normal) =
                (self.place.transform_point3(point), self.place.transform_vector3(normal));
            faces.corner(material, point, normal).showing(vec2(u, 1.0 - height))
        })
    }
}
