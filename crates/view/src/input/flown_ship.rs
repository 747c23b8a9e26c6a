//! What the controls, and the hints about them, need to know of a player's ship.

use super::OfferPlace;
use crate::paint::{Area, point};
use glam::Vec2;
use wingmate_sim::math::Angle;
use wingmate_sim::rules::{Handling, Ship};
use wingmate_sim::{Rules, Seat, World};

#[derive(Clone, Copy, Default)]
pub struct FlownShip {
    pub handling: Handling,
    pub aims: bool,
    pub has_bomb: bool,
    pub(super) facing: Angle,
    /// Fire would answer a prompt, or dismiss a speech.
    pub(super) is_prompted: bool,
    /// In a prompt that is ready for their answer.
    pub(super) cursor: Option<OfferPlace>,
    /// In the window's points, once it has been drawn.
    pub(super) on_screen: Option<Vec2>,
}

impl FlownShip {
    pub fn as_written(ship: &Ship) -> FlownShip {
        let Ship { handling, aims, facing, .. } = *ship;
        FlownShip { handling, aims, has_bomb: ship.bomb.is_some(), facing, ..FlownShip::default() }
    }

    /// For when no game has been chosen.
    pub fn with_every_button() -> FlownShip {
        let speed = Default::default();
        let handling = Handling::Direct { speed, focus_speed: Some(speed) };
        FlownShip { handling, has_bomb: true, ..FlownShip::default() }
    }

    /// `drawn` is where the field is, in the window's points.
    pub fn of(seat: Seat, world: &World, rules: &Rules, drawn: Option<Area>) -> FlownShip {
        let Some(player) = world.player(seat) else {
            return FlownShip { aims: false, ..FlownShip::as_written(&rules.ship) };
        };
        let field = world.field(rules);
        let share = point(player.position - field.corner) / point(field.size);
        let cursor = world.choices().iter().find_map(|choice| {
            let ballot = choice.ballot(seat).filter(|it| !it.is_cast)?;
            let place = OfferPlace { chooser: choice.chooser, row: ballot.cursor };
            choice.takes_presses(world.tick).then_some(place)
        });
        FlownShip {
            cursor,
            handling: player.handling(rules),
            facing: player.stance.facing,
            is_prompted: world.cutscene.is_some() || !world.choices().is_empty(),
            on_screen: drawn.map(|area| area.at(share.x, share.y)),
            ..FlownShip::as_written(player.ship(rules))
        }
    }
}
