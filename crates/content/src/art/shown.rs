//! Which looks a game can show, and the files that those need.

use super::{Art, LookStyle, STYLES_FILE};
use std::collections::BTreeMap;
use wingmate_sim::rules::LookId;
use wingmate_sim::{Rules, Seat};

impl Art {
    pub(super) fn looks_shown(&self, rules: &Rules) -> BTreeMap<String, &LookStyle> {
        let by_seat = players_looks(rules).into_iter().flat_map(move |look| {
            Seat::all().map(move |seat| seat_look(&rules.looks[look].0, seat))
        });
        let named = (rules.looks.iter().map(|(_, look)| &look.0))
            .chain(&self.scenery.hit_look)
            .chain(&self.scenery.death_look)
            .chain(self.presentation.looks());
        let with_layers = |name: String| {
            self.decoration(&name).layers.iter().map(|it| it.look.clone()).chain([name])
        };
        let shown = named.cloned().chain(by_seat).flat_map(with_layers);
        let shown = shown.filter(|name| self.wire(name).is_none());
        shown.filter_map(|name| self.look(&name).map(|look| (name, look))).collect()
    }

    /// The paths of all that a game of these rules can show, and of all that `looks.toml`
    /// and the files of its scenes name.
    pub(crate) fn files_used<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a str> {
        let pictures = self.looks_shown(rules).into_values().map(|look| &look.image);
        let of_maps = rules.maps.iter().flat_map(|(_, map)| self.maps.images_of(&map.path));
        let scene_files = self.scenes.files_used(rules);
        let of_scenes = scene_files.clone().into_iter().flat_map(|file| &file.pictures);
        let paths = pictures
            .chain(&self.restyled)
            .chain(of_scenes.map(|&number| &self.scenes.pictures[number].image))
            .flat_map(|it| it.linked.iter().chain([&it.path]))
            .map(String::as_str);
        paths
            .chain(of_maps)
            .chain(scene_files.into_iter().map(|file| file.path.as_str()))
            .chain([STYLES_FILE])
    }
}

/// Those of ships, their shots and their sidearms, which are drawn in each seat's colour.
pub fn players_looks(rules: &Rules) -> Vec<LookId> {
    let shots = rules.weapons.iter().map(|(_, weapon)| weapon.look);
    let sidearms = rules.powers.iter().filter_map(|(_, power)| Some(power.sidearms.as_ref()?.look));
    let mut looks: Vec<LookId> =
        shots.chain(sidearms).chain(rules.all_ships().map(|ship| ship.look)).collect();
    looks.sort_by_key(|look| look.0);
    looks.dedup();
    looks
}

/// Only an SVG can be recoloured, so a pack may draw a player's look for each seat, under this name.
pub fn seat_look(name: &str, seat: Seat) -> String {
    format!("{name}_{}", seat.index() + 1)
}
