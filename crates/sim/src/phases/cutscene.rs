//! Dismissing a speech, or skipping any other command of a cutscene.

use crate::input::Buttons;
use crate::math::Vec2;
use crate::time::TICKS_PER_SECOND;
use crate::world::{CutsceneRole, Stance, World};

/// Presses this early in a command were meant for whatever came before it.
const DEAF_TICKS: u32 = 10;
/// How long the first to press waits for the others.
const PATIENCE_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub fn take_presses(world: &mut World) {
    if world.cutscene.is_none() || !world.choices().is_empty() {
        return;
    }
    let Some(scene) = &mut world.cutscene else { return };
    for player in &mut world.players {
        let has_pressed = core::mem::take(&mut player.pressed).has(Buttons::FIRE);
        if has_pressed && world.tick.since(scene.began) >= DEAF_TICKS {
            scene.pressed.add(player.seat);
            scene.deadline.get_or_insert(world.tick.plus(PATIENCE_TICKS));
        }
    }
    let all_pressed =
        world.players.iter().all(|player| !player.present || scene.pressed.has(player.seat));
    if all_pressed || scene.deadline.is_some_and(|deadline| deadline <= world.tick) {
        world.runners.iter_mut().for_each(|runner| runner.skip_if_lead());
        world.players.iter_mut().for_each(|player| {
            player.was_placed |= arrive(&mut player.position, &mut player.stance);
        });
        world
            .actors
            .iter_mut()
            .for_each(|actor| _ = arrive(&mut actor.position, &mut actor.stance));
    }
}

/// A move that is skipped still takes effect. True if there was one.
fn arrive(position: &mut Vec2, stance: &mut Stance) -> bool {
    let glide = stance.glide.take_if(|glide| matches!(glide.cutscene_role, CutsceneRole::Lead(_)));
    glide.inspect(|glide| *position = glide.to).is_some()
}
