//! The choice of a ship and of a mode, as the picker and the lobby offer it.

use crate::menu::{Item, cycle};
use crate::settings::Settings;
use wingmate_content::{find_mode, find_ship};
use wingmate_sim::rules::{GameMode, ShipChoice};
use wingmate_sim::{Rules, Setup};

/// Of a pack's own words about a ship or a mode.
const MOST_ABOUT_CHARS: usize = 300;

fn place_of_ship(rules: &Rules, name: &str) -> usize {
    find_ship(rules, name).unwrap_or(0).into()
}

fn place_of_mode(rules: &Rules, name: Option<&str>) -> usize {
    name.and_then(|name| find_mode(rules, name).ok()?).unwrap_or_default().index()
}

/// The first, if the game has none of that name.
pub fn named_ship<'r>(rules: &'r Rules, name: &str) -> Option<&'r ShipChoice> {
    rules.ship_choices.get(place_of_ship(rules, name))
}

/// Likewise.
pub fn named_mode<'r>(rules: &'r Rules, name: Option<&str>) -> Option<&'r GameMode> {
    rules.modes.as_slice().get(place_of_mode(rules, name))
}

/// Of a run of this game that is begun from the menus, but for its seed.
pub fn setup_of(settings: &Settings, rules: &Rules) -> Setup {
    let mode = find_mode(rules, &settings.mode).unwrap_or_default();
    Setup { difficulty: settings.difficulty, mode, ..Setup::default() }
}

/// The name of the ship that is `steps` on from this one.
pub fn step_ship(rules: &Rules, name: &str, steps: i32) -> Option<String> {
    let ships = &rules.ship_choices;
    Some(ships.get(cycle(place_of_ship(rules, name), steps, ships.len()))?.name.clone())
}

pub fn step_mode(rules: &Rules, name: Option<&str>, steps: i32) -> Option<String> {
    let modes = rules.modes.as_slice();
    Some(modes.get(cycle(place_of_mode(rules, name), steps, modes.len()))?.name.clone())
}

/// `None` unless there is a choice, as for the next. `owner` is for a screen that several share.
pub fn ship_item<A>(action: A, owner: Option<&str>, rules: &Rules, name: &str) -> Option<Item<A>> {
    let ship = named_ship(rules, name).filter(|_| rules.ship_choices.len() > 1)?;
    let label = owner.map_or("Ship".into(), |owner| format!("{owner}'s ship"));
    Some(Item::new(action, label).choice(&ship.title).help(shortened(&ship.about)))
}

pub fn mode_item<A>(action: A, rules: &Rules, name: Option<&str>) -> Option<Item<A>> {
    let mode = named_mode(rules, name).filter(|_| rules.modes.as_slice().len() > 1)?;
    Some(Item::new(action, "Mode").choice(&mode.title).help(shortened(&mode.about)))
}

pub fn shortened(about: &str) -> String {
    about.chars().take(MOST_ABOUT_CHARS).collect()
}
