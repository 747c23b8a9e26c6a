//! What one seat's bot is looking at, and the questions that every kind of play asks of it.

use crate::passage::Passage;
use crate::point::{Point, Scale};
use crate::skill::Flaws;
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::rules::{Handling, Ship, Weapon};
use wingmate_sim::{Actor, Buttons, Player, Rules, World};

/// A beam hits at once, which is as good as this many pixels a tick.
const BEAM_SPEED: f32 = 1000.0;

#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub world: &'a World,
    pub rules: &'a Rules,
    pub player: &'a Player,
    pub weapon: Option<&'a Weapon>,
    pub scale: Scale,
    /// An expert has none.
    pub flaws: Option<&'a Flaws>,
    /// It stays out of the range at which ships link.
    pub keeps_apart: bool,
    pub is_curious: bool,
    /// While terrain is going by.
    pub passage: Option<&'a Passage>,
}

impl<'a> SeatView<'a> {
    /// Some habits are kept out of format 1, so that bots play those packs as they always have.
    pub fn is_format_1(&self) -> bool {
        !self.rules.has_extras
    }

    /// Whether it plans courses of many legs. That takes an expert, in a ship with no inertia, in the open.
    pub fn searches(&self) -> bool {
        !self.is_format_1()
            && self.flaws.is_none()
            && matches!(self.player.handling(self.rules), Handling::Direct { .. })
            && self.world.walls(self.rules).is_none()
    }

    pub fn ship(&self) -> &'a Ship {
        self.player.ship(self.rules)
    }

    pub fn field_size(&self) -> Point {
        self.scale.point(self.world.arena(self.rules).size)
    }

    /// From the field's corner.
    pub fn here(&self) -> Point {
        self.scale.point(self.player.position - self.world.view)
    }

    pub fn way_to(&self, at: Vec2) -> Point {
        self.scale.point(self.world.field(self.rules).offset(self.player.position, at))
    }

    pub fn radius_of(&self, actor: &Actor) -> f32 {
        self.scale.radius(self.rules.actors[actor.kind].shape)
    }

    /// About the most that the ship can count on, and more than zero.
    pub fn speed(&self) -> f32 {
        let speed = match self.player.handling(self.rules) {
            Handling::Direct { speed, .. } => speed.x.min(speed.y),
            Handling::Walk { speed } => speed,
            Handling::Slide { acceleration, .. } => acceleration * Fx::whole(8),
            Handling::Thrust { top_speed, .. } => top_speed * Fx::HALF,
        };
        self.scale.length(speed).max(0.25)
    }

    /// Added to where it takes hazards to be.
    pub fn misjudgement(&self) -> Point {
        self.flaws.map(|flaws| flaws.misjudgement(self.player, self.world)).unwrap_or_default()
    }

    pub fn is_target(&self, actor: &Actor) -> bool {
        actor.is_vulnerable(self.rules)
    }

    pub fn targets(self) -> impl Iterator<Item = &'a Actor> + Clone {
        self.world.actors.iter().filter(move |actor| self.is_target(actor))
    }

    pub fn living(self) -> impl Iterator<Item = &'a Player> + Clone {
        self.world.players.iter().filter(|player| player.is_alive())
    }

    /// Its place among those present, from 0, and how many they are.
    pub fn place_in_team(&self) -> (f32, f32) {
        let place = self.world.present().position(|other| other.seat == self.player.seat);
        (place.unwrap_or(0) as f32, self.world.present().count() as f32)
    }

    /// How far right of the team's middle its place is.
    pub fn places_from_middle(&self) -> f32 {
        let (place, team) = self.place_in_team();
        place - (team - 1.0) / 2.0
    }

    pub fn shot_speed(&self) -> Option<f32> {
        let weapon = self.weapon?;
        Some(if weapon.beam.is_some() { BEAM_SPEED } else { self.scale.length(weapon.speed) })
    }

    /// How far a shot gets from its muzzle.
    pub fn range(&self) -> Option<f32> {
        let weapon = self.weapon?;
        let flight = self.scale.length(weapon.speed) * weapon.life as f32;
        Some(weapon.beam.map_or(flight, |length| self.scale.length(length)))
    }

    /// How far from the ship's centre it can hurt anything.
    pub fn reach(&self) -> f32 {
        let beyond = |weapon: &Weapon| {
            let muzzle = weapon.muzzles.first().map_or(Fx::ZERO, |muzzle| -muzzle.offset.y);
            self.scale.length(muzzle + weapon.shape.reach())
        };
        self.range().unwrap_or(0.0) + self.weapon.map_or(0.0, beyond)
    }

    /// The button, unless it is down already: so it is pressed every other tick.
    pub fn tap(&self, button: Buttons) -> Buttons {
        button.without(self.player.controls.buttons)
    }

    /// The buttons that fire, however this weapon wants them.
    pub fn trigger(&self) -> Buttons {
        match self.weapon {
            Some(weapon) if weapon.per_press => {
                self.tap(Buttons::FIRE).when(self.player.reload.ticks() == 0)
            }
            _ => Buttons::FIRE,
        }
    }
}
