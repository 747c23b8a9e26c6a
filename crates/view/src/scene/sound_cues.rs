//! Which sounds and which music go with what happens.

use super::WorldView;
use crate::sound::Speaker;
use wingmate_content::sound::{BOSS_THEME, Sounds, USUAL_THEME};
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::rules::Handling;
use wingmate_sim::{Ending, Event, Rules, World};

/// What a script or the map asked for; or else the boss's theme while there is one, or the usual.
pub fn theme<'a>(world: &World, rules: &'a Rules, sounds: &Sounds) -> Option<&'a str> {
    match world.music {
        _ if world.ending == Some(Ending::Lost) => None,
        Some(music) => Some(&rules.texts[music]),
        None if sounds.has_theme(BOSS_THEME) && world.has_boss(rules) => Some(BOSS_THEME),
        None => Some(USUAL_THEME),
    }
}

/// Calls `play` with each cue of an event, and where it comes from.
fn of_event(event: Event, world: &World, rules: &Rules, mut play: impl FnMut(&str, Option<Vec2>)) {
    let (cue, at) = match event {
        Event::ShipFired { seat } => ("shot", world.player(seat).map(|player| player.position)),
        Event::ActorFired { at, .. } => ("enemy_shot", Some(at)),
        Event::ActorHit { at, .. } => ("hit", Some(at)),
        Event::Killed { kind, at, .. } => {
            let ships = world.players.iter().map(|player| player.ship(rules).half_size);
            let ship = ships.max().unwrap_or_default();
            let is_big = rules.actors[kind].shape.reach() > ship + ship * Fx::HALF;
            (if is_big { "big_kill" } else { "kill" }, Some(at))
        }
        Event::ShipHit { at, .. } => ("ship_hit", Some(at)),
        Event::ShipDown { at, .. } => {
            play("ship_down", Some(at));
            ("ship_down_after", Some(at))
        }
        Event::ShieldLost { at, .. } => ("shield", Some(at)),
        Event::Revived { at, .. } => ("revive", Some(at)),
        Event::Grazed { at, .. } => ("graze", Some(at)),
        Event::Bombed { at, .. } => ("bomb", Some(at)),
        Event::Collected { at, .. } => ("pickup", Some(at)),
        Event::Juggled { at } => ("juggle", Some(at)),
        Event::Switched { at, .. } => ("switch", Some(at)),
        Event::Opened { at, .. } => ("door", Some(at)),
        Event::PhaseEnded { .. } => ("phase", None),
        Event::Bonus { points: 1.., .. } => ("bonus", None),
        Event::WaveBegan(_) => ("wave", None),
        Event::Spoke => ("talk", None),
        Event::ItemGiven => ("item", None),
        Event::Travelled => ("teleport", None),
        Event::LaserLit { at } => ("laser_lit", Some(at)),
        Event::Deflected { at } => ("deflect", Some(at)),
        Event::Linked { at, .. } => ("link", Some(at)),
        Event::CursorMoved { .. } => ("cursor", None),
        Event::Chose { .. } => ("choose", None),
        Event::CheckpointSaved => ("checkpoint", None),
        Event::Continued => ("continue", None),
        Event::Sound(sound) => (rules.texts[sound].as_str(), None),
        _ => return,
    };
    play(cue, at);
}

pub fn play(speaker: &mut Speaker, events: &[Event], view: WorldView, rules: &Rules) {
    let (world, field) = (view.world, view.world.field(rules));
    let mut play = |cue: &str, at: Option<Vec2>| {
        let across =
            at.map_or(0.0, |at| 2.0 * (at - field.centre()).x.to_f32() / field.size.x.to_f32());
        speaker.play(cue, across);
    };
    // A teammate's cursor would be taken for our own.
    let is_heard =
        |event: &&Event| !matches!(event, Event::CursorMoved { seat } if !view.is_ours(*seat));
    events.iter().filter(is_heard).for_each(|&event| of_event(event, world, rules, &mut play));
    if world.ending.is_none() {
        let thrusting = world
            .players
            .iter()
            .filter(|player| matches!(player.handling(rules), Handling::Thrust { .. }))
            .filter(|player| player.is_alive() && player.controls.stick.vector().y < Fx::ZERO);
        thrusting.for_each(|player| play("thrust", Some(player.position)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use wingmate_bot::Team;
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::{Events, Setup, step};

    #[test]
    fn a_run_of_swarm_sounds_each_shot_kill_pickup_and_wave_and_two_for_a_death_over_a_theme() {
        let Pack { rules, sounds, .. } = Pack::compile(builtin_game("swarm").unwrap()).unwrap();
        let (mut world, mut events, mut team) =
            (World::new(&rules, Setup::seeded(1)), Events::default(), Team::of(2));
        let mut heard = BTreeSet::new();
        assert!(sounds.has_theme(theme(&world, &rules, &sounds).unwrap()));
        while world.ending.is_none() {
            // The bots let go of the controls in the end.
            let input =
                if world.tick.0 < 7200 { team.input(&world, &rules) } else { Default::default() };
            step(&mut world, &rules, &input, &mut events);
            for &event in events.as_slice() {
                of_event(event, &world, &rules, |cue, _| _ = heard.insert(cue.to_owned()));
            }
        }
        let wanted = ["shot", "kill", "pickup", "wave", "ship_down", "ship_down_after"];
        assert!(wanted.iter().all(|&cue| heard.contains(cue)), "{heard:?}");
        assert!(heard.iter().all(|cue| sounds.has_effect(cue)), "{heard:?}");
    }
}
