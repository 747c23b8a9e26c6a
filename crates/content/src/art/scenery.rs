//! `[scenery]`: what lies behind the action, and how things blow up.

use super::{Art, no_picture};
use crate::reader::{Fields, Value};
use wingmate_sim::math::Fx;

#[derive(Clone, Debug)]
pub struct Scenery {
    pub star_layers: Vec<StarLayer>,
    /// How far a stage's backdrop moves in a tick.
    pub backdrop_speed: f32,
    /// How many specks a kill bursts into.
    pub fragments: u32,
    /// Whether a kill is a bang, with a flash and a shock wave.
    pub bangs: bool,
    /// The craft itself is cut into this many pieces each way, which drift apart.
    pub pieces: u32,
    /// Animated looks that are played once where a shot hits, and where anything dies.
    pub hit_look: Option<String>,
    pub death_look: Option<String>,
    /// Ticks for which a destroyed ship spins.
    pub wreck_spin: u32,
    /// The field is shown at a whole-number scale, and everything on whole pixels.
    pub pixel_art: bool,
    /// Goes under the game's picture in the picker.
    pub caption: String,
}

#[derive(Clone, Debug)]
pub struct StarLayer {
    pub count: u32,
    /// Pixels a tick, against the field's heading.
    pub speed: f32,
    pub brightness: f32,
}

impl Default for Scenery {
    fn default() -> Scenery {
        Scenery {
            star_layers: vec![StarLayer { count: 300, speed: 0.3, brightness: 0.6 }],
            backdrop_speed: 0.1,
            fragments: 200,
            bangs: true,
            pieces: 0,
            hit_look: None,
            death_look: None,
            wreck_spin: 0,
            pixel_art: false,
            caption: String::new(),
        }
    }
}

pub(super) fn read(table: &Fields, art: &Art) -> Scenery {
    let usual = Scenery::default();
    let layers = table.get("stars").given().map(|layers| {
        layers.items_up_to(8).into_iter().filter_map(|layer| layer.fields(read_stars)).collect()
    });
    Scenery {
        star_layers: layers.unwrap_or(usual.star_layers),
        backdrop_speed: table
            .get("backdrop_speed")
            .speed()
            .map_or(usual.backdrop_speed, Fx::to_f32),
        fragments: table.get("fragments").count(0..=2000).unwrap_or(usual.fragments),
        bangs: table.get("bangs").flag().unwrap_or(usual.bangs),
        pieces: table.get("pieces").count(0..=8).unwrap_or(usual.pieces),
        hit_look: read_look(table.get("hit_look"), art),
        death_look: read_look(table.get("death_look"), art),
        wreck_spin: table.get("wreck_spin").ticks(0).unwrap_or(usual.wreck_spin),
        pixel_art: table.get("pixel_art").flag().unwrap_or(usual.pixel_art),
        caption: table.get("caption").text().unwrap_or_default().into(),
    }
}

fn read_stars(table: &Fields) -> StarLayer {
    StarLayer {
        count: table.require("count").count(0..=2000).unwrap_or(0),
        speed: table.get("speed").speed().map_or(0.0, Fx::to_f32),
        brightness: table.get("brightness").number(0..=1).map_or(1.0, Fx::to_f32),
    }
}

fn read_look(value: Value, art: &Art) -> Option<String> {
    let name = value.text()?.to_lowercase();
    if art.look(&name).is_some() {
        return Some(name);
    }
    no_picture(value, &name, art.names())
}
