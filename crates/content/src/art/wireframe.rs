//! Wireframe models: outlines that are drawn as glowing lines instead of from a picture.

use super::Colour;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx, Random, Vec2};
use wingmate_sim::rules::{Between, Numbers};

#[derive(Clone, Debug)]
pub struct Wire {
    outline: Outline,
    scale: Fx,
    pub colour: Option<Colour>,
    /// Its top points the way that it is going.
    pub turns: bool,
    /// Degrees a tick, at most. Each thing that wears it has its own rate, either way round.
    pub spin: f32,
}

#[derive(Clone, Debug)]
enum Outline {
    Fixed(Vec<Vec2>),
    /// Corners evenly round a circle, each at a radius of its own.
    Lumpy {
        corners: u32,
        radii: Between<Fx>,
    },
}

impl Wire {
    pub(super) fn read(
        value: Value,
        scale: Fx,
        colour: Option<Colour>,
        turns: bool,
        spin: f32,
    ) -> Option<Wire> {
        let outline = if value.is_list() {
            let corners = value.list().into_iter().filter_map(Value::numbers);
            Outline::Fixed(corners.map(Numbers::pair).collect())
        } else {
            value.fields(read_lumpy)?
        };
        Some(Wire { outline, scale, colour, turns, spin })
    }

    /// The model, rotated, then scaled, then placed. The same `seed` gives the same lumps.
    pub fn corners(&self, seed: u64, facing: Angle, at: Vec2) -> impl Iterator<Item = Vec2> {
        let mut random = Random::seeded(seed).fork();
        let count = match self.outline {
            Outline::Fixed(ref corners) => corners.len() as u32,
            Outline::Lumpy { corners, .. } => corners,
        };
        (0..count).map(move |index| {
            let corner = match self.outline {
                Outline::Fixed(ref corners) => corners[index as usize],
                Outline::Lumpy { radii, .. } => {
                    Angle::of_turn(index, count).vector(random.between(radii.low, radii.high))
                }
            };
            at + facing.turn(corner) * self.scale
        })
    }
}

fn read_lumpy(table: &Fields) -> Outline {
    Outline::Lumpy {
        corners: table.get("corners").whole().unwrap_or(3),
        radii: table
            .get("radii")
            .numbers()
            .map(|radii| radii.range(Numbers::fx))
            .unwrap_or_default(),
    }
}
