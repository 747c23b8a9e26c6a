//! What a look has besides its picture: a halo, a trail, its own fire, and layers that move.

use super::{Art, Colour};
use crate::reader::{Fields, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decoration {
    /// Its halo's size, beside its own.
    pub glow: f32,
    pub trail: Option<Trail>,
    pub fire: Option<Colour>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trail {
    pub ticks: f32,
    pub width: f32,
}

/// Lengths are in the field's pixels, angles in degrees, and times in ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub look: String,
    /// Of its pivot, from the centre of the whole.
    pub offset: [f32; 2],
    /// From its own centre.
    pub pivot: [f32; 2],
    pub spin: f32,
    pub sway: f32,
    pub bob: [f32; 2],
    pub pulse: f32,
    pub period: f32,
    pub delay: f32,
    pub is_mirrored: bool,
    pub is_under: bool,
    pub is_light: bool,
}

static PLAIN: Decoration = Decoration { glow: 0.0, trail: None, fire: None, layers: Vec::new() };

impl Art {
    pub fn decoration(&self, look: &str) -> &Decoration {
        self.decorations.get(look).unwrap_or(&PLAIN)
    }

    pub fn has_trails(&self) -> bool {
        self.decorations.values().any(|it| it.trail.is_some())
    }
}

/// A layer may name a look that is yet to be read, so each name is added to `mentions`.
pub(super) fn read<'a>(table: &Fields<'a>, mentions: &mut Vec<Value<'a>>) -> Option<Decoration> {
    let [glow, ticks, width] =
        ["glow", "trail", "trail_width"].map(|key| table.get(key).float().unwrap_or_default());
    let layers = table.get("layers").list().into_iter();
    let decoration = Decoration {
        glow,
        trail: (ticks > 0.0).then_some(Trail { ticks, width }),
        fire: table.get("fire").colour(),
        layers: layers.filter_map(|it| it.fields(|table| read_layer(table, mentions))?).collect(),
    };
    (decoration != PLAIN).then_some(decoration)
}

fn read_layer<'a>(table: &Fields<'a>, mentions: &mut Vec<Value<'a>>) -> Option<Layer> {
    let [offset, pivot, bob] = ["offset", "pivot", "bob"]
        .map(|key| table.get(key).numbers().map_or([0.0; 2], |it| it.0.map(|it| it.to_num())));
    let [spin, sway, pulse, period, delay] = ["spin", "sway", "pulse", "period", "delay"]
        .map(|key| table.get(key).float().unwrap_or_default());
    let [is_mirrored, is_under, is_light] =
        ["mirror", "under", "light"].map(|key| table.get(key).flag().unwrap_or_default());
    let mention = table.get("look");
    let look = mention.text()?.to_lowercase();
    mentions.push(mention);
    Some(Layer {
        look,
        offset,
        pivot,
        spin,
        sway,
        bob,
        pulse,
        period,
        delay,
        is_mirrored,
        is_under,
        is_light,
    })
}
