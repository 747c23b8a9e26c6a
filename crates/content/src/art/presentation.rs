//! `[visuals]`, `[bosses]`, `[portraits]` and `[skin]`: how a game is presented, beyond its looks.

use super::look_names::read_look_name;
use super::{Art, Colour, STYLES_FILE};
use crate::problem::Report;
use crate::reader::{Fields, Value};
use std::collections::{BTreeMap, HashMap};
use wingmate_sim::Rules;

/// Of bosses, and of other speakers.
const MAX_PORTRAITS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Visuals {
    pub bloom: f32,
    /// How far shock waves bend the picture.
    pub bend: f32,
    pub fire: Option<Colour>,
    /// Whether bullets appear and are cleared in a puff.
    pub flourish: bool,
}

#[derive(Debug)]
pub struct BossStyle {
    pub title: String,
    pub subtitle: String,
    pub portrait: Option<String>,
    pub colour: Option<Colour>,
    pub seal: Option<String>,
    /// How far the scenery darkens during an attack.
    pub dim: f32,
    pub entrance_ticks: f32,
    pub death_ticks: f32,
    line: usize,
}

#[derive(Debug, Default)]
pub struct SkinStyle {
    pub background: Option<String>,
    pub logo: Option<String>,
    pub accent: Option<Colour>,
    pub ink: Option<Colour>,
    pub dim_ink: Option<Colour>,
    pub score: Option<Colour>,
    pub card: Option<Colour>,
    pub edge: Option<Colour>,
    pub speech: Option<Colour>,
}

#[derive(Debug, Default)]
pub struct Presentation {
    pub visuals: Visuals,
    /// By the actor's name, in lower case.
    pub bosses: BTreeMap<String, BossStyle>,
    /// Looks, by the speaker's name, in lower case.
    pub portraits: BTreeMap<String, String>,
    pub skin: SkinStyle,
}

impl Presentation {
    pub(super) fn read(file: &Fields, art: &Art) -> Presentation {
        let mut line_ends = HashMap::new();
        let bosses = portrayed(file.get("bosses")).filter_map(|boss| {
            let line = boss.line(&mut line_ends);
            boss.name().zip(boss.fields(|table| read_boss(table, line, art)))
        });
        let portraits = portrayed(file.get("portraits"))
            .filter_map(|look| Some((look.key.to_lowercase(), read_look_name(look, art)?)));
        Presentation {
            visuals: file.get("visuals").fields_or_none(read_visuals),
            bosses: bosses.collect(),
            portraits: portraits.collect(),
            skin: file.get("skin").fields_or_none(|table| read_skin(table, art)),
        }
    }

    pub fn boss(&self, actor: &str) -> Option<&BossStyle> {
        if self.bosses.is_empty() { None } else { self.bosses.get(&actor.to_lowercase()) }
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = &String> {
        let of_bosses = self.bosses.values().flat_map(|boss| [&boss.portrait, &boss.seal]);
        let optional = of_bosses.chain([&self.skin.background, &self.skin.logo]);
        optional.flatten().chain(self.portraits.values())
    }

    pub(crate) fn check_bosses(&self, rules: &Rules, warnings: &Report) {
        let actors = || rules.actors.as_slice().iter().map(|kind| kind.name.as_str());
        for (name, boss) in &self.bosses {
            if actors().all(|actor| actor.to_lowercase() != *name) {
                let mend = warnings.suggest(name, actors(), "define it under `actors`");
                warnings.on_line(
                    STYLES_FILE,
                    boss.line,
                    format!("there is no actor `{name}`"),
                    mend,
                );
            }
        }
    }
}

fn portrayed(table: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let entries = table.entries();
    if entries.len() > MAX_PORTRAITS {
        let cause = format!("`{}` has {} entries", table.key, entries.len());
        table.complain(cause, format!("keep to {MAX_PORTRAITS}"));
    }
    entries.into_iter().take(MAX_PORTRAITS)
}

fn read_visuals(table: &Fields) -> Visuals {
    let [bloom, bend] = ["bloom", "bend"].map(|key| table.get(key).float().unwrap_or_default());
    let flourish = table.get("flourish").flag().unwrap_or_default();
    Visuals { bloom, bend, fire: table.get("fire").colour(), flourish }
}

fn read_boss(table: &Fields, line: usize, art: &Art) -> BossStyle {
    let [title, subtitle] =
        ["title", "subtitle"].map(|key| table.get(key).text().unwrap_or_default().into());
    let [portrait, seal] = ["portrait", "seal"].map(|key| read_look_name(table.get(key), art));
    let [dim, entrance_ticks, death_ticks] =
        ["dim", "entrance", "death"].map(|key| table.get(key).float().unwrap_or_default());
    let colour = table.get("color").colour();
    BossStyle { title, subtitle, portrait, colour, seal, dim, entrance_ticks, death_ticks, line }
}

fn read_skin(table: &Fields, art: &Art) -> SkinStyle {
    let [background, logo] = ["background", "logo"].map(|key| read_look_name(table.get(key), art));
    let [accent, ink, dim_ink, score, card, edge, speech] =
        ["accent", "ink", "dim_ink", "score", "card", "edge", "speech"]
            .map(|key| table.get(key).colour());
    SkinStyle { background, logo, accent, ink, dim_ink, score, card, edge, speech }
}
