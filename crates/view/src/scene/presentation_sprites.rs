//! The pictures that aren't of things on the field: portraits, seals and the panel's art.

use super::drawable::Drawable;
use super::look_colours::colour_of_boss;
use super::sprite_cache::SpriteCache;
use super::sprite_slots::{Slots, sizes};
use crate::paint::Colour;
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use wingmate_content::art::Art;
use wingmate_sim::Rules;

/// A seal is large, faint and always turning, so it does with a quarter of the pixels.
pub const SEAL_DETAIL: f32 = 0.5;
/// In units. Each is as large as fits in its own.
pub const PORTRAIT_SIDE: f32 = 340.0;
const LOGO_SIZE: Vec2 = vec2(252.0, 40.0);

/// Each is a number among the [`Slots`].
pub struct PresentationSprites {
    /// Without a panel, it has none of the panel's art.
    pub has_panel: bool,
    /// By the speaker's name or the boss's title, in lower case.
    portraits: BTreeMap<String, usize>,
    seals: BTreeMap<String, usize>,
    background: Option<usize>,
    logo: Option<usize>,
}

/// Of a look with its layers at rest, in the field's pixels.
fn whole_size(name: &str, art: &Art) -> Vec2 {
    let size = |name| art.look(name).map_or(Vec2::ONE, |style| sizes(style, 1.0)[0]);
    let layers = art.decoration(name).layers.iter();
    let layers = layers
        .map(|it| size(&it.look) + 2.0 * (Vec2::from(it.offset) - Vec2::from(it.pivot)).abs());
    layers.fold(size(name), Vec2::max).max(Vec2::ONE)
}

impl PresentationSprites {
    pub fn new(
        slots: &mut Slots,
        rules: &Rules,
        art: &Art,
        layout: &Layout,
        window: Vec2,
    ) -> PresentationSprites {
        let (style, has_panel) = (&art.presentation, layout.has_panel());
        let mut add = |name: &str, colour, zoom| {
            art.look(name)?;
            slots.add(name, art.colours(name).next().map_or(colour, Colour::rgb), zoom, art)
        };
        let fitting =
            |name: &str, room: Vec2| (room * layout.unit / whole_size(name, art)).min_element();
        let (mut portraits, mut seals, mut speakers) =
            (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for kind in rules.actors.as_slice() {
            let Some(boss) = style.boss(&kind.name) else { continue };
            let colour = colour_of_boss(kind, boss, rules, art);
            let seal =
                boss.seal.as_ref().and_then(|seal| add(seal, colour, SEAL_DETAIL * layout.zoom));
            seals.extend(seal.map(|seal| (kind.name.clone(), seal)));
            let portrait = boss.portrait.as_ref().or(kind.look.map(|look| &rules.looks[look].0));
            speakers.extend(portrait.map(|look| (boss.title.to_lowercase(), look, colour)));
        }
        speakers.extend(style.portraits.iter().map(|(by, look)| (by.clone(), look, theme::INK)));
        for (speaker, look, colour) in speakers.into_iter().filter(|_| has_panel) {
            let portrait = add(look, colour, fitting(look, Vec2::splat(PORTRAIT_SIDE)));
            portraits.extend(portrait.map(|portrait| (speaker, portrait)));
        }
        let accent = style.skin.accent.map_or(theme::ACCENT, Colour::rgb);
        let [background, logo] =
            [&style.skin.background, &style.skin.logo].map(|it| it.as_ref().filter(|_| has_panel));
        let background = background
            .and_then(|name| add(name, accent, (window / whole_size(name, art)).max_element()));
        let logo = logo.and_then(|name| add(name, accent, fitting(name, LOGO_SIZE)));
        PresentationSprites { has_panel, portraits, seals, background, logo }
    }
}

impl SpriteCache {
    /// It fits a square of [`PORTRAIT_SIDE`].
    pub fn portrait(&self, speaker: &str) -> Option<&Drawable> {
        self.drawable(*self.presentation.portraits.get(&speaker.to_lowercase())?)
    }

    pub fn seal(&self, actor: &str) -> Option<&Drawable> {
        self.drawable(*self.presentation.seals.get(actor)?)
    }

    /// It covers the window.
    pub fn background(&self) -> Option<&Drawable> {
        self.drawable(self.presentation.background?)
    }

    pub fn logo(&self) -> Option<&Drawable> {
        self.drawable(self.presentation.logo?)
    }
}
