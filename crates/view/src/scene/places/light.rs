//! The light that falls on a scene: from all round, from its sun, its lamps and its lightning.

use super::camera::Camera;
use super::props::Prop;
use super::{Moment, chances, ease, phase};
use glam::{U8Vec3, Vec3};
use wingmate_content::art::Colour;
use wingmate_content::art::scenes::{Layer, Place};

const MAX_LAMPS: usize = 24;
/// A strike swells for the first of these, and has died away by the second.
const STRIKE_TICKS: [f32; 2] = [5.0, 50.0];

/// Of lightning.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub number: i64,
    /// From 0 to 1.
    pub strength: f32,
}

impl Strike {
    /// Each comes in the first half of its turn, so that no two are within a second.
    pub fn at(place: &Place, age: f64) -> Option<Strike> {
        let every = f64::from(place.lightning?.1);
        let (number, [peak, end]) = ((age / every) as i64, STRIKE_TICKS);
        let since = (age % every - chances(0, number, 0).f64() * every / 2.0) as f32;
        let strength = ease(0.0, peak, since) * ease(end, peak, since).powi(2);
        (strength > 0.0).then_some(Strike { number, strength })
    }
}

struct Lamp {
    at: Vec3,
    colour: Vec3,
    reach: f32,
}

pub struct Light {
    ambient: Vec3,
    /// Its colour, and the way toward it.
    sun: (Vec3, Vec3),
    lamps: Vec<Lamp>,
}

pub fn shares_of(colour: Colour) -> Vec3 {
    U8Vec3::from(colour).as_vec3() / 255.0
}

/// Of a layer at this moment. `offset`, in radians, keeps its props from pulsing as one.
pub fn opacity(layer: &Layer, Moment { age, strike, .. }: Moment, offset: f32) -> f32 {
    let lost = layer.pulse.map_or(0.0, |it| it.by * (1.0 + (phase(age, it.every) + offset).sin()));
    let strike = strike.filter(|_| layer.needs_lightning);
    layer.opacity * (1.0 - lost / 2.0) * strike.map_or(1.0, |strike| strike.strength)
}

impl Light {
    pub fn of(Moment { place, strike, .. }: Moment) -> Light {
        let lightning = strike.zip(place.lightning);
        let lightning = lightning.map(|(strike, (colour, _))| shares_of(colour) * strike.strength);
        let sun = |(colour, from)| (shares_of(colour), Vec3::from(from).normalize_or_zero());
        Light {
            ambient: shares_of(place.light) + lightning.unwrap_or_default(),
            sun: place.sun.map(sun).unwrap_or_default(),
            lamps: Vec::new(),
        }
    }

    pub fn add_lamp_of(&mut self, prop: &Prop, camera: &Camera) {
        let Some((colour, reach)) = prop.kind.lamp else { return };
        if camera.sees(camera.view_of(prop.bent(prop.at, camera)), reach) {
            self.lamps.push(Lamp { at: prop.at, colour: shares_of(colour) * prop.presence, reach });
        }
    }

    /// The furthest that are kept are dimmed, so that none comes on all at once.
    pub fn keep_nearest_lamps(&mut self, camera: &Camera) {
        let distance = |lamp: &Lamp| lamp.at.distance(camera.position);
        self.lamps.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(limit) = self.lamps.get(MAX_LAMPS).map(distance) else { return };
        self.lamps.truncate(MAX_LAMPS);
        for lamp in &mut self.lamps {
            lamp.colour *= ease(limit + 1.0, 0.8 * limit, distance(lamp));
        }
    }

    /// On a face whose `normal` is 1 long.
    pub fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let (sun, toward_sun) = self.sun;
        let mut light = self.ambient + sun * normal.dot(toward_sun).max(0.0);
        for lamp in &self.lamps {
            let nearness = 1.0 - lamp.at.distance_squared(point) / (lamp.reach * lamp.reach);
            if nearness > 0.0 {
                light += lamp.colour * (nearness * nearness);
            }
        }
        light
    }
}
