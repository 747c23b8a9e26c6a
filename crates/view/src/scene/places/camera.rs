//! Where a scene is seen from.
//!
//! A scene's points have their z counted from the camera, so that they stay exact however far it
//! has flown. In the camera's own view, x is right, y is up and z is depth.

use super::{Moment, ease, phase};
use crate::ui::Accessibility;
use glam::{FloatExt, Mat3, Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;
use wingmate_content::art::scenes::{Pose, Wave};

/// Nothing at less depth than this is drawn.
pub const NEAR: f32 = 10.0;
/// Shares of the angle of a bend that the camera turns and leans by.
const TURN_INTO_BENDS: f32 = 0.7;
const LEAN_INTO_BENDS: f32 = 0.25;

pub struct Camera {
    pub position: Vec3,
    /// How far it has flown.
    pub travel: f64,
    /// From its view to the scene.
    pub facing: Mat3,
    to_view: Mat3,
    /// Of the picture, in pixels.
    pub size: Vec2,
    /// Pixels for each unit across, at a depth of 1.
    focus: f32,
    /// The cosines and the sines of the angles from the view's middle to its side, and to its top.
    edges: [Vec2; 2],
    /// With its phase at the camera.
    winding: Option<(Wave, f32)>,
    /// How far the ground drops, for each square of the distance.
    droop: f32,
    /// The fog hides all that is further.
    pub range: f32,
}

impl Camera {
    pub fn of(Moment { place, age, .. }: Moment, size: Vec2) -> Camera {
        let arrived = ease(0.0, place.opening_time, age as f32);
        let now = |part: fn(&Pose) -> f32| part(&place.opening).lerp(part(&place.camera), arrived);
        let travel = f64::from(place.speed) * age;
        let winding = place.winding.map(|wave| (wave, phase(travel, wave.every)));
        let bend = winding.map_or(0.0, |(wave, at)| (wave.by * TAU / wave.every * at.cos()).atan());
        let rolling =
            (f64::from(place.spin) * age % f64::from(TAU)) as f32 + bend * LEAN_INTO_BENDS;
        // A picture that rolls can make a player feel as ill as one that shakes.
        let roll = now(|it| it.roll) + if Accessibility::current().shake { rolling } else { 0.0 };
        let facing = Mat3::from_rotation_y(now(|it| it.yaw) + bend * TURN_INTO_BENDS)
            * Mat3::from_rotation_x(now(|it| it.pitch))
            * Mat3::from_rotation_z(-roll);
        let focus = size.y / 2.0 / (now(|it| it.view) / 2.0).tan();
        Camera {
            position: Vec3::Y * now(|it| it.height),
            travel,
            facing,
            to_view: facing.transpose(),
            size,
            focus,
            edges: [size.x, size.y].map(|side| vec2(focus, side / 2.0).normalize()),
            winding,
            droop: place.radius.map_or(0.0, |radius| 0.5 / radius),
            range: place.fog.to,
        }
    }

    /// Where the scene's bends take a point.
    pub fn bent(&self, point: Vec3) -> Vec3 {
        let aside = |(wave, at): (Wave, f32)| {
            wave.by * ((at + point.z * TAU / wave.every).sin() - at.sin())
        };
        let drop = self.droop * (point.x * point.x + point.z * point.z);
        point + vec3(self.winding.map_or(0.0, aside), -drop, 0.0)
    }

    /// Of a point that has been bent.
    pub fn view_of(&self, point: Vec3) -> Vec3 {
        self.to_view * (point - self.position)
    }

    pub fn pixel_at(&self, view: Vec3) -> Vec2 {
        self.size / 2.0 + vec2(view.x, -view.y) * (self.focus / view.z.max(NEAR))
    }

    /// The sine of the angle above the horizon at which a pixel looks.
    pub fn rise_at(&self, pixel: Vec2) -> f32 {
        let offset = pixel - self.size / 2.0;
        (self.facing * vec3(offset.x, -offset.y, self.focus)).normalize().y
    }

    /// Whether any of a ball may be in the picture, fog aside.
    pub fn faces(&self, view: Vec3, radius: f32) -> bool {
        let beyond = |offset: f32, edge: Vec2| offset.abs() * edge.x - view.z * edge.y;
        view.z > -radius
            && beyond(view.x, self.edges[0]) < radius
            && beyond(view.y, self.edges[1]) < radius
    }

    pub fn sees(&self, view: Vec3, radius: f32) -> bool {
        self.faces(view, radius) && view.length() < self.range + radius
    }
}
