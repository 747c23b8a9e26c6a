//! `[scenery]`: what lies behind the action, and how things blow up.

use super::Art;
use super::look_names::read_look_name;
use crate::keys::{Kind, SCENERY};
use crate::reader::{Fields, Value};

static KEYS: Kind = Kind::Table(&SCENERY);
const USUAL_STARS: StarLayer = StarLayer { count: 300, speed: 0.3, brightness: 0.6 };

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
        Value::defaults(&KEYS, |table| read(table, None))
    }
}

/// The defaults name no look, and so need no `art`.
pub(super) fn read(table: &Fields, art: Option<&Art>) -> Scenery {
    let layers = table.get("stars").given().map(|layers| {
        layers.list().into_iter().filter_map(|layer| layer.fields(read_stars)).collect()
    });
    Scenery {
        star_layers: layers.unwrap_or_else(|| vec![USUAL_STARS]),
        backdrop_speed: table.get("backdrop_speed").float().unwrap_or_default(),
        fragments: table.get("fragments").whole().unwrap_or_default(),
        bangs: table.get("bangs").flag().unwrap_or_default(),
        pieces: table.get("pieces").whole().unwrap_or_default(),
        hit_look: art.and_then(|art| read_look_name(table.get("hit_look"), art)),
        death_look: art.and_then(|art| read_look_name(table.get("death_look"), art)),
        wreck_spin: table.get("wreck_spin").ticks().unwrap_or_default(),
        pixel_art: table.get("pixel_art").flag().unwrap_or_default(),
        caption: table.get("caption").text().unwrap_or_default().into(),
    }
}

fn read_stars(table: &Fields) -> StarLayer {
    StarLayer {
        count: table.get("count").whole().unwrap_or_default(),
        speed: table.get("speed").float().unwrap_or_default(),
        brightness: table.get("brightness").float().unwrap_or_default(),
    }
}
