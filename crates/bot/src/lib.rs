//! A player that reads a [`World`] and returns one seat's controls. It fills empty seats, plays
//! behind the title screen, tries out packs, and drives tests and load.
//!
//! It knows no game by name: it goes by how the ship handles, and by the parts that actors are
//! made of. [`Bot`] plays a seat with some [`Skill`], and [`Team`] makes a whole tick's input.

mod aiming;
mod batches;
mod curves;
mod danger;
mod explorer;
mod goal;
mod lasers;
mod passage;
mod pickups;
mod point;
mod prompts;
mod routes;
mod scripts;
mod search;
mod seat_view;
mod skill;
mod strafe;
mod targets;
mod team;
mod terrain;
mod thrust;
mod walking;
mod wingmates;

pub use skill::Skill;
pub use team::Team;

use danger::Hazards;
use explorer::Explorer;
use passage::Passage;
use point::Scale;
use prompts::Answers;
use seat_view::SeatView;
use wingmate_sim::rules::Handling;
use wingmate_sim::{
    Buttons, Controls, MAX_SEATS, Rules, Seat, TICKS_PER_SECOND, Tick, World, current_weapon,
};

/// It leaves a speech up for this long, so that anyone watching can read it.
const READING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// A client's prediction goes back less far than this, so such a world is of another run.
const MOST_TICKS_BACK: u32 = 2 * TICKS_PER_SECOND;

/// Reuse one from tick to tick: it remembers what it has seen, tried and answered.
#[derive(Default)]
pub struct Bot {
    skill: Skill,
    keeps_apart: bool,
    is_curious: bool,
    last_tick: Tick,
    hazards: Hazards,
    explorer: Explorer,
    answers: [Answers; MAX_SEATS],
    passages: [Passage; MAX_SEATS],
}

impl Bot {
    pub fn with_skill(skill: Skill) -> Bot {
        Bot { skill, ..Bot::default() }
    }

    /// On a map it also tries what can't lead anywhere, such as signs and small talk.
    pub fn curious(self, is_curious: bool) -> Bot {
        Bot { is_curious, ..self }
    }

    pub fn controls(&mut self, world: &World, rules: &Rules, seat: Seat) -> Controls {
        let Some(player) = world.player(seat) else { return Controls::default() };
        if self.last_tick.since(world.tick) > MOST_TICKS_BACK {
            *self = Bot {
                keeps_apart: self.keeps_apart,
                ..Bot::with_skill(self.skill).curious(self.is_curious)
            };
        }
        self.last_tick = world.tick;
        let weapon = current_weapon(player, world, rules);
        let view = SeatView {
            world,
            rules,
            player,
            weapon: weapon.as_deref(),
            scale: Scale::of_field(world.arena(rules).size),
            flaws: self.skill.flaws(),
            keeps_apart: self.keeps_apart,
            is_curious: self.is_curious,
            passage: None,
        };
        if !world.choices().is_empty() {
            return self.answers[seat.index()].controls(view);
        }
        if let Some(scene) = world.cutscene {
            let has_read = scene.speech.is_some() && world.tick.since(scene.began) >= READING_TICKS;
            return Controls {
                buttons: view.tap(Buttons::FIRE).when(has_read && !scene.pressed.has(seat)),
                ..Controls::default()
            };
        }
        if !player.is_alive() {
            return Controls::default();
        }
        let passage = world.terrain(rules).and_then(|_| {
            let speed = view.scale.fx(view.speed());
            self.passages[seat.index()].ahead_of(view.ship(), speed, world, rules)
        });
        let view = SeatView { passage, ..view };
        let hazards = &mut self.hazards;
        let controls = match player.handling(rules) {
            Handling::Thrust { turn, acceleration, .. } => {
                thrust::fly(view, hazards, turn, acceleration)
            }
            _ if world.map.is_some() => self.explorer.play(view, hazards),
            _ if view.ship().aims => aiming::fly(view, hazards),
            Handling::Walk { .. } => walking::fight(view, hazards),
            _ => strafe::fly(view, hazards),
        };
        view.flaws.map_or(controls, |flaws| flaws.spoil(controls, player, world))
    }
}
