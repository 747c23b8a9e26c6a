//! Where each of a layer's props is at a moment, and which way it is turned.

use super::camera::Camera;
use super::light::{opacity, shares_of};
use super::{Moment, chances, ease, phase};
use glam::{Mat3, Vec3};
use std::f32::consts::TAU;
use wingmate_content::art::scenes::{Layer, Props, Shape};

/// What drifts round within its scatter fades over this share of the way, at each end.
const FADING_SHARE: f32 = 0.3;

pub struct Prop<'a> {
    pub kind: &'a Props,
    pub at: Vec3,
    pub size: Vec3,
    /// 1, or -1 for a mirror image.
    pub side: f32,
    /// In radians: about its own axis, and to the right.
    pub spun: f32,
    pub lean: f32,
    pub picture: usize,
    pub tint: Vec3,
    pub opacity: f32,
    /// How much it has faded, whatever its layer's own opacity.
    pub presence: f32,
    /// From the camera.
    pub distance: f32,
}

impl Prop<'_> {
    pub fn bent(&self, point: Vec3, camera: &Camera) -> Vec3 {
        if self.kind.is_distant { point } else { camera.bent(point) }
    }

    pub fn is_seen(&self, camera: &Camera) -> bool {
        let view = camera.view_of(self.bent(self.at, camera));
        let stands = matches!(self.kind.shape, Shape::Upright { .. } | Shape::Solid { .. });
        let radius = self.size.length() * if stands { 1.0 } else { 0.6 };
        if self.kind.is_distant { camera.faces(view, radius) } else { camera.sees(view, radius) }
    }
}

/// A kind's `turn`, leaning further to the right.
pub fn tilt(kind: &Props, lean: f32) -> Mat3 {
    let [ahead, round, right] = kind.turn;
    Mat3::from_rotation_y(round)
        * Mat3::from_rotation_z(-right - lean)
        * Mat3::from_rotation_x(ahead)
}

/// All that may be within the fog, on one `side`.
pub fn each<'a>(
    layer: &Layer,
    kind: &'a Props,
    side: f32,
    moment: Moment,
    camera: &Camera,
    mut visit: impl FnMut(Prop<'a>),
) {
    let drifted = Vec3::from(layer.drift).as_dvec3() * moment.age;
    let first =
        f64::from(kind.at[2]) + drifted.z - if kind.is_distant { 0.0 } else { camera.travel };
    let (every, reach) =
        (f64::from(kind.every.unwrap_or(0.0)), f64::from(camera.range + kind.reach()));
    let repeats = match kind.every {
        Some(_) => {
            ((-reach - first) / every).ceil() as i64..=((reach - first) / every).floor() as i64
        }
        None => 0..=0,
    };
    // Each strike of lightning is somewhere new.
    let strike = moment.strike.filter(|_| layer.needs_lightning).map_or(0, |it| it.number as u32);
    let seed = layer.seed.wrapping_add_signed(side as i32).wrapping_add(strike << 2);
    let spun = (f64::from(kind.spin) * moment.age % f64::from(TAU)) as f32;
    for (repeat, number) in repeats.flat_map(|repeat| (0..kind.count).map(move |it| (repeat, it))) {
        let mut chance = chances(seed, repeat, number.into());
        if chance.f32() >= kind.chance {
            continue;
        }
        let mut at = Vec3::from(kind.at).with_z((first + repeat as f64 * every) as f32);
        at += Vec3::from(kind.step) * number as f32;
        let mut presence = 1.0;
        for (axis, scatter) in kind.scatter.into_iter().enumerate() {
            let mut share = 2.0 * chance.f32() - 1.0;
            if axis < 2 && scatter > 0.0 && layer.drift[axis] != 0.0 {
                let moved = f64::from(share) + drifted[axis] / f64::from(scatter);
                share = moved.rem_euclid(2.0) as f32 - 1.0;
                presence *= ease(1.0, 1.0 - FADING_SHARE, share.abs());
            }
            at[axis] += share * scatter;
        }
        if let Some(orbit) = kind.orbit {
            let start = chances(seed, repeat, -1).f32() + number as f32 / kind.count as f32;
            let round = Mat3::from_rotation_y(phase(moment.age, orbit.every) + TAU * start);
            at += tilt(kind, 0.0) * round * Vec3::X * orbit.by;
        }
        at.x *= side;
        let offset = chance.f32() * TAU;
        let opacity = presence * opacity(layer, moment, offset);
        let mut pick = |count: usize| chance.u32(..count as u32) as usize;
        visit(Prop {
            kind,
            at,
            side,
            picture: layer.pictures[pick(layer.pictures.len())],
            tint: shares_of(layer.colours[pick(layer.colours.len())]),
            size: Vec3::from(kind.size) * (1.0 - kind.vary * chance.f32()),
            spun: spun + kind.askew * (2.0 * chance.f32() - 1.0),
            lean: kind.rock.map_or(0.0, |it| it.by * (phase(moment.age, it.every) + offset).sin()),
            opacity,
            presence: opacity / layer.opacity.max(f32::EPSILON),
            distance: at.distance(camera.position),
        });
    }
}
