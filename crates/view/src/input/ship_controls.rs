//! Turns what is held and tapped on one device into a ship's controls for a tick.

use super::aim::SteadyAim;
use super::bindings::{Bindings, Scheme};
use super::command::Command;
use super::keys::Axis;
use super::source::Source;
use super::stick::Quantiser;
use glam::{Vec2, vec2};
use std::collections::{HashMap, HashSet};
use wingmate_sim::{Buttons, Controls, Stick};

#[derive(Default)]
pub struct HeldButtons {
    held: HashSet<Source>,
    /// Held since a menu took it, so that the button that closes a pause doesn't drop a bomb.
    spent: HashSet<Source>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: HashSet<Source>,
    /// Each from -1 to 1.
    axes: HashMap<Axis, f32>,
    quantiser: Quantiser,
    aim: SteadyAim,
}

impl HeldButtons {
    pub fn holds(&self, source: Source) -> bool {
        self.held.contains(&source)
    }

    pub fn hold(&mut self, source: Source) {
        self.held.insert(source);
    }

    pub fn tap(&mut self, source: Source) {
        self.tapped.insert(source);
    }

    pub fn spend(&mut self, source: Source) {
        self.spent.insert(source);
    }

    pub fn release(&mut self, source: Source) {
        self.held.remove(&source);
        self.spent.remove(&source);
    }

    pub fn tilt(&mut self, axis: Axis, value: f32) {
        self.axes.insert(axis, value);
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// The controls for one tick, with an aim whatever the ship.
    pub fn take_controls(
        &mut self,
        bindings: &Bindings,
        scheme: Scheme,
        dead_zone: f32,
    ) -> Controls {
        let sources = |command| bindings.sources(scheme, command).iter();
        let is_down = |source: &Source| self.held.contains(source) || self.tapped.contains(source);
        let button = |button: Buttons, command| {
            button.when(sources(command).any(|each| is_down(each) && !self.spent.contains(each)))
        };
        let pushed = |command| {
            i32::from(
                sources(command).any(|each| !matches!(each, Source::Tilt(..)) && is_down(each)),
            )
        };
        let tilted = |command| {
            let share = |source: &Source| match *source {
                Source::Tilt(axis, true) => self.axes.get(&axis).copied(),
                Source::Tilt(axis, false) => self.axes.get(&axis).map(|value| -value),
                _ => None,
            };
            sources(command).filter_map(share).fold(0.0, f32::max)
        };
        let digital = Stick::toward(
            pushed(Command::Right) - pushed(Command::Left),
            pushed(Command::Down) - pushed(Command::Up),
        );
        let tilt = vec2(
            tilted(Command::Right) - tilted(Command::Left),
            tilted(Command::Down) - tilted(Command::Up),
        );
        let buttons = button(Buttons::FIRE, Command::Fire)
            | button(Buttons::FOCUS, Command::Focus)
            | button(Buttons::BOMB, Command::Bomb);
        let analog = self.quantiser.follow(tilt, dead_zone);
        let way = |push: &dyn Fn(Command) -> f32| {
            use Command::{AimDown, AimLeft, AimRight, AimUp};
            vec2(push(AimRight) - push(AimLeft), push(AimDown) - push(AimUp))
        };
        let by_keys = way(&|command| pushed(command) as f32);
        let way = if by_keys == Vec2::ZERO { way(&tilted) } else { by_keys };
        let aim = self.aim.follow_stick(way, dead_zone);
        self.forget_taps();
        Controls { stick: if digital.is_centred() { analog } else { digital }.aiming(aim), buttons }
    }
}
