//! `art/looks.toml`: how pictures are coloured and turned, and what lies behind them.

use super::{Art, Image};
use crate::reader::{Fields, Value};
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_sim::math::Fx;

/// Red, green and blue.
pub type Colour = [u8; 3];

#[derive(Clone, Debug)]
pub struct LookStyle {
    pub image: Arc<Image>,
    /// An SVG's `currentColor`, and the colour of the fragments when it is destroyed.
    pub colour: Option<Colour>,
    pub scale: f32,
    /// The picture's top points the way that it is going.
    pub turns: bool,
    /// Degrees a tick.
    pub spin: f32,
}

impl LookStyle {
    pub(super) fn plain(image: Arc<Image>) -> LookStyle {
        LookStyle { image, colour: None, scale: 1.0, turns: false, spin: 0.0 }
    }

    /// In the field's pixels.
    pub fn size(&self) -> [f32; 2] {
        self.image.size.map(|side| side as f32 * self.scale)
    }
}

#[derive(Clone, Debug)]
pub struct Scenery {
    pub star_layers: Vec<StarLayer>,
    /// How far a stage's backdrop moves in a tick.
    pub backdrop_speed: f32,
    /// How many pieces a kill bursts into.
    pub fragments: u32,
}

#[derive(Clone, Debug)]
pub struct StarLayer {
    pub count: u32,
    /// Pixels a tick, downward.
    pub speed: f32,
    pub brightness: f32,
}

impl Default for Scenery {
    fn default() -> Scenery {
        let stars = StarLayer { count: 300, speed: 0.3, brightness: 0.6 };
        Scenery { star_layers: vec![stars], backdrop_speed: 0.1, fragments: 200 }
    }
}

pub(super) fn read(root: Value, art: &mut Art) {
    root.fields(|file| {
        let pictures = art.looks.clone();
        for definition in file.get("looks").entries() {
            let style = definition.fields(|table| read_style(table, &pictures)).flatten();
            art.looks.extend(style.map(|style| (definition.key.to_lowercase(), style)));
        }
        file.get("scenery").fields(|table| read_scenery(table, &mut art.scenery));
    });
}

fn read_style(table: &Fields, pictures: &BTreeMap<String, LookStyle>) -> Option<LookStyle> {
    let colour = read_colour(table.get("color"));
    let scale = table.get("scale").number(0..=16).map_or(1.0, Fx::to_f32);
    let turns = table.get("turns").flag().unwrap_or(false);
    let spin = table.get("spin").rate(-180..=180).map_or(0.0, |spin| spin.to_num());
    let image = table.get("image");
    let name = image.text().unwrap_or(table.origin.key).to_lowercase();
    let Some(picture) = pictures.get(name.trim_end_matches(".svg").trim_end_matches(".png")) else {
        let known = pictures.keys().map(String::as_str);
        let mend = image.report.suggest(&name, known, &format!("draw art/{name}.svg"));
        return image.problem(format!("there is no picture called `{name}`"), mend);
    };
    Some(LookStyle { image: picture.image.clone(), colour, scale, turns, spin })
}

fn read_colour(value: Value) -> Option<Colour> {
    let mut colour = Colour::default();
    match hex::decode_to_slice(value.text()?.trim_start_matches('#'), &mut colour) {
        Ok(()) => Some(colour),
        Err(_) => {
            value.problem("this is not a colour", "write six hex digits, such as \"#ff8040\"")
        }
    }
}

fn read_scenery(table: &Fields, scenery: &mut Scenery) {
    if let Some(layers) = table.get("stars").given() {
        let layers = layers.items_up_to(8).into_iter().filter_map(|layer| {
            layer.fields(|table| StarLayer {
                count: table.require("count").count(0..=2000).unwrap_or(0),
                speed: table.get("speed").speed().map_or(0.0, Fx::to_f32),
                brightness: table.get("brightness").number(0..=1).map_or(1.0, Fx::to_f32),
            })
        });
        scenery.star_layers = layers.collect();
    }
    scenery.backdrop_speed =
        table.get("backdrop_speed").speed().map_or(scenery.backdrop_speed, Fx::to_f32);
    scenery.fragments = table.get("fragments").count(0..=2000).unwrap_or(scenery.fragments);
}
