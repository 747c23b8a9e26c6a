//! What must hold of every world, whatever its hash.

use wingmate_sim::math::Vec2;
use wingmate_sim::{Player, Rules, World};

/// The first that doesn't, in words.
pub fn broken_rule(world: &World, rules: &Rules) -> Option<String> {
    // A script may put a ship anywhere, for as long as the players only watch.
    let is_free = |player: &&Player| {
        let is_watching = world.cutscene.is_some() || world.ending.is_some();
        player.is_alive() && !is_watching && !player.stance.is_gliding()
    };
    world.present().filter(is_free).find_map(|player| {
        let (at, map) = (player.position, world.map(rules));
        let fault = match map {
            Some(map) if at != at.min(map.size()).max(Vec2::ZERO) => format!("off {}", map.path),
            Some(map) if map.is_solid(map.cell_at(at)) => format!("in a wall of {}", map.path),
            None if !world.field(rules).holds(at, Vec2::ZERO) => "off the field".into(),
            _ => return None,
        };
        let (seat, x, y) = (player.seat.index() + 1, at.x.to_f32(), at.y.to_f32());
        Some(format!("the ship in seat {seat} is {fault}, at {x:.0}, {y:.0}"))
    })
}
