//! The colours that a pack gives its looks and its bosses.

use crate::paint::Colour;
use crate::ui::theme;
use wingmate_content::art::{Art, BossStyle};
use wingmate_sim::Rules;
use wingmate_sim::rules::{ActorKind, LookId};

/// Never empty.
pub fn colours_of(name: &str, art: &Art) -> Vec<Colour> {
    let colours: Vec<Colour> = art.colours(name).map(Colour::rgb).collect();
    if colours.is_empty() { vec![theme::DANGER] } else { colours }
}

/// Scattered, so that those spawned in a row don't go through the colours in order.
pub fn pick<T>(options: &[T], seed: u32) -> Option<&T> {
    options.get((seed.wrapping_mul(0x9E37_79B9) >> 16) as usize % options.len().max(1))
}

/// The colour of a look's fragments.
pub fn colour_of(look: Option<LookId>, seed: u32, rules: &Rules, art: &Art) -> Colour {
    let colours = colours_of(look.map_or("", |look| &rules.looks[look].0), art);
    pick(&colours, seed).copied().unwrap_or(theme::DANGER)
}

pub fn colour_of_boss(kind: &ActorKind, style: &BossStyle, rules: &Rules, art: &Art) -> Colour {
    style.colour.map_or_else(|| colour_of(kind.look, 0, rules, art), Colour::rgb)
}
