//! Merges all of a player's devices into their ship's controls.

use super::{Device, FlownShip, Input, Mode};
use crate::paint::Painter;
use wingmate_sim::{Buttons, Controls};

impl Input {
    pub(super) fn ship_of(&self, device: Device) -> Option<&FlownShip> {
        self.ships.get(self.player_of(device)?)
    }

    pub(super) fn can_point_at_offers(&self) -> bool {
        self.ship_of(Device::Keyboard).is_some_and(|ship| ship.cursor.is_some())
    }

    /// Call it before taking each tick's controls.
    pub fn follow(&mut self, player: usize, ship: FlownShip) {
        self.ships[player] = ship;
    }

    /// One player's controls for one tick. While a menu is open, ships are let go of.
    pub fn take_controls(&mut self, player: usize) -> Controls {
        if self.mode != Mode::Flying {
            return Controls::default();
        }
        let ship = self.ships[player];
        let Controls { mut stick, mut buttons } =
            if player == 0 { self.touch.flight.take_controls(&ship) } else { Controls::default() };
        let mut aim = stick.aim();
        let is_theirs = |device: &Device| self.player_of(*device) == Some(player);
        let has_mouse = is_theirs(&Device::Keyboard);
        let devices: Vec<Device> = self.held.keys().copied().filter(is_theirs).collect();
        for device in devices {
            let held = self.held.entry(device).or_default();
            let own = held.take_controls(&self.bindings, device.scheme(), self.dead_zone);
            (buttons, aim) = (buttons | own.buttons, aim.or(own.stick.aim()));
            if stick.is_centred() {
                stick = own.stick;
            }
        }
        if has_mouse && let Some(controls) = self.offer_picker.take_controls(ship.cursor) {
            return controls;
        }
        if !ship.aims {
            return Controls { stick: stick.aiming(None), buttons };
        }
        buttons = buttons | Buttons::FIRE.when(aim.is_some() && !ship.is_prompted);
        match (has_mouse, aim) {
            (true, Some(_)) => self.mouse.give_way(),
            (true, None) => aim = ship.on_screen.and_then(|at| self.mouse.aim_from(at)),
            (false, _) => {}
        }
        Controls { stick: stick.aiming(aim), buttons }
    }

    /// What lies over every screen: the touch controls, and the mouse's crosshair.
    pub fn draw(&mut self, painter: &mut Painter, is_flying: bool, can_go_back: bool) {
        self.touch.draw(painter, is_flying, can_go_back);
        let aims = self.ship_of(Device::Keyboard).is_some_and(|ship| ship.aims);
        if is_flying && (aims || self.can_point_at_offers()) && self.mouse.is_in_use {
            self.mouse.draw_crosshair(painter);
        }
    }
}
