//! Scenes: places that a camera flies through, behind the action.
//!
//! x is to the right, y is up, and z is the way that the camera flies. Times are in ticks, and
//! angles in radians.

mod layers;
mod read;
#[cfg(test)]
mod tests;

pub(super) use read::{is_scenes_file, read};

use super::{Colour, Image};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wingmate_sim::Rules;
use wingmate_sim::rules::Command;

/// A scene's picture is held at no more than this each way, so that a texture can hold it beside its
/// smaller copies.
const LARGEST_SIDE: u32 = 1000;

#[derive(Debug, Default)]
pub struct Scenes {
    /// By name, in lower case.
    pub(super) places: BTreeMap<String, Place>,
    /// Layers know them by their places in this list.
    pub pictures: Vec<ScenePicture>,
    files: Vec<SceneFile>,
}

#[derive(Debug)]
pub(super) struct SceneFile {
    pub path: String,
    scenes: Vec<String>,
    /// All that it names, even in a layer that no scene has, since it can't be read without them.
    pub pictures: BTreeSet<usize>,
}

impl Scenes {
    pub fn get(&self, name: &str) -> Option<&Place> {
        self.places.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }

    /// Those that hold a scene which is one of these rules' backdrops.
    pub(super) fn files_used(&self, rules: &Rules) -> Vec<&SceneFile> {
        let of_stages = rules.stages.iter().filter_map(|(_, stage)| stage.backdrop);
        let of_steps = rules.commands.iter().filter_map(|(_, command)| match *command.plain() {
            Command::Backdrop(look) => Some(look),
            _ => None,
        });
        let shown: BTreeSet<&String> =
            of_stages.chain(of_steps).map(|look| &rules.looks[look].0).collect();
        self.files.iter().filter(|file| file.scenes.iter().any(|it| shown.contains(it))).collect()
    }
}

#[derive(Debug)]
pub struct ScenePicture {
    pub image: Arc<Image>,
    /// An SVG's `currentColor`.
    pub colour: Colour,
    /// The pixels that it is held at, whatever the window's size.
    pub resolution: [u32; 2],
}

/// One scene.
#[derive(Debug)]
pub struct Place {
    pub layers: Vec<Arc<Layer>>,
    pub speed: f32,
    pub camera: Pose,
    pub opening: Pose,
    pub opening_time: f32,
    pub spin: f32,
    /// Its `every` is a length.
    pub winding: Option<Wave>,
    pub radius: Option<f32>,
    pub fog: Fog,
    pub sky: Option<Colour>,
    pub light: Colour,
    /// With the way toward it.
    pub sun: Option<(Colour, [f32; 3])>,
    /// With the time in which it strikes once.
    pub lightning: Option<(Colour, f32)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub height: f32,
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
    pub view: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub colour: Colour,
    pub from: f32,
    /// Further than `from`.
    pub to: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub by: f32,
    pub every: f32,
}

#[derive(Debug)]
pub struct Layer {
    pub form: Form,
    /// Never empty.
    pub pictures: Vec<usize>,
    /// Never empty.
    pub colours: Vec<Colour>,
    pub opacity: f32,
    pub adds: bool,
    pub is_lit: bool,
    pub is_mirrored: bool,
    pub drift: [f32; 3],
    pub pulse: Option<Wave>,
    pub needs_lightning: bool,
    pub level: i8,
    pub is_detail: bool,
    /// From its name, so that it is scattered alike in each scene, and unlike other layers.
    pub seed: u32,
}

#[derive(Debug)]
pub enum Form {
    Surface(Surface),
    Props(Props),
}

#[derive(Debug)]
pub struct Surface {
    /// At least two corners.
    pub profile: Vec<[f32; 2]>,
    pub tile: [f32; 2],
    pub relief: f32,
}

#[derive(Debug)]
pub struct Props {
    pub shape: Shape,
    pub size: [f32; 3],
    pub at: [f32; 3],
    pub every: Option<f32>,
    pub count: u32,
    pub step: [f32; 3],
    pub scatter: [f32; 3],
    pub chance: f32,
    pub vary: f32,
    pub turn: [f32; 3],
    pub askew: f32,
    pub spin: f32,
    pub rock: Option<Wave>,
    pub orbit: Option<Wave>,
    /// With its reach.
    pub lamp: Option<(Colour, f32)>,
    pub is_distant: bool,
}

#[derive(Debug)]
pub enum Shape {
    Sprite,
    Upright { slices: u32 },
    Flat { slices: u32 },
    Solid { sides: u32, outline: Vec<[f32; 2]>, top: Option<usize> },
}

impl Place {
    /// Some may come twice.
    pub fn pictures(&self) -> impl Iterator<Item = usize> {
        self.layers.iter().flat_map(|layer| {
            let top = match layer.form {
                Form::Props(Props { shape: Shape::Solid { top, .. }, .. }) => top,
                _ => None,
            };
            layer.pictures.iter().copied().chain(top)
        })
    }
}

impl Layer {
    /// 1 for the layer as it is written, and -1 for its mirror image.
    pub fn sides(&self) -> &'static [f32] {
        if self.is_mirrored { &[1.0, -1.0] } else { &[1.0] }
    }
}

impl Surface {
    /// Each straight part of its profile, with how many tiles lie across it.
    pub fn spans(&self) -> impl Iterator<Item = ([[f32; 2]; 2], u32)> {
        self.profile.windows(2).map(|ends| {
            let length = (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]);
            ([ends[0], ends[1]], (length / self.tile[0]).round().max(1.0) as u32)
        })
    }
}

impl Props {
    /// How far along z from its place any of one repeat may show, or shed light.
    pub fn reach(&self) -> f32 {
        let own = self.size.iter().sum::<f32>().max(self.lamp.map_or(0.0, |(_, reach)| reach));
        let row = self.step[2].abs() * (self.count - 1) as f32;
        own + row + self.scatter[2] + self.orbit.map_or(0.0, |orbit| orbit.by)
    }
}
