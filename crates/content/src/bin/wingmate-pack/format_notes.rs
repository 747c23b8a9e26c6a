//! What format 2 would mean for a pack of format 1.

use crate::manifest;
use wingmate_content::{Pack, compile_rules};

const GAINS: &str = "this pack has format 1, and plays as it always has. `format = 2` in pack.toml \
    would give it variables, formulas wherever a number goes, choices, lives and checkpoints, \
    several ships and modes, lasers, homing and aim";
const PICKUPS: &str = "in format 2, a pickup that appears on a ship runs its `when_touched` too";
const SCROLL: &str = "in format 2, the scroll carries the ship and its shots only with \
    `carried = true` in [ship]";

pub fn notes(Pack { files, rules, .. }: &Pack) -> Vec<String> {
    let mut actors = rules.actors.as_slice().iter();
    let has_such_pickups = actors.any(|it| it.pickup.is_some() && it.reactions.touched.is_some());
    let changes = [(true, GAINS), (has_such_pickups, PICKUPS), (rules.arena.scroll.0 != 0, SCROLL)];
    let changes = changes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.into());

    let mut moved = files.rules_only();
    let compiled = manifest::replace(&mut moved, "format", 2).map(|()| compile_rules(&moved));
    let problems = compiled.ok().and_then(Result::err).into_iter().flat_map(|problems| problems.0);
    changes.chain(problems.map(|problem| format!("in format 2, {problem}"))).collect()
}
