//! The pads that have been plugged in. Each keeps its place while it sleeps or is unplugged.

use anyhow::{Error, Result};
use sdl2::controller::GameController;
use sdl2::joystick::Guid;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

struct Pad {
    /// Pads of one model share it.
    model: Guid,
    name: String,
    controller: Option<GameController>,
}

#[derive(Default)]
pub struct Pads {
    pads: Vec<Pad>,
    systems: Option<(GameControllerSubsystem, JoystickSubsystem)>,
}

impl Pads {
    /// SDL announces the pads that are there already as if they had just been plugged in.
    pub fn open(sdl: &Sdl) -> Result<Pads> {
        let systems =
            (sdl.game_controller().map_err(Error::msg)?, sdl.joystick().map_err(Error::msg)?);
        Ok(Pads { pads: Vec::new(), systems: Some(systems) })
    }

    /// Returns its place: an empty one of its model, or else one that `is_awaited`, or a new one.
    pub fn plug_in(&mut self, index: u32, is_awaited: impl Fn(usize) -> bool) -> Option<usize> {
        let (controllers, joysticks) = self.systems.as_ref()?;
        let opened = controllers.open(index).and_then(|c| Ok((c, joysticks.device_guid(index)?)));
        let (controller, model) =
            opened.inspect_err(|error| tracing::warn!("a pad can't be used: {error}")).ok()?;
        if self.place_of(controller.instance_id()).is_some() {
            return None;
        }
        let empty = (0..self.pads.len()).filter(|&place| !self.is_connected(place));
        let fit = |&place: &usize| (self.pads[place].model == model, is_awaited(place));
        let place = empty.rev().filter(|place| fit(place) != (false, false)).max_by_key(fit);
        let pad = Pad { model, name: controller.name(), controller: Some(controller) };
        match place {
            Some(place) => self.pads[place] = pad,
            None => self.pads.push(pad),
        }
        Some(place.unwrap_or(self.pads.len() - 1))
    }

    pub fn unplug(&mut self, instance: u32) -> Option<usize> {
        self.place_of(instance).inspect(|&place| self.pads[place].controller = None)
    }

    /// All events but the one for plugging in name a pad by its instance.
    pub fn place_of(&self, instance: u32) -> Option<usize> {
        let is_it = |controller: &GameController| controller.instance_id() == instance;
        self.pads.iter().position(|pad| pad.controller.as_ref().is_some_and(is_it))
    }

    pub fn is_connected(&self, place: usize) -> bool {
        self.pads.get(place).is_some_and(|pad| pad.controller.is_some())
    }

    pub fn name(&self, place: usize) -> &str {
        self.pads.get(place).map_or("", |pad| &pad.name)
    }

    /// `strength` is from 0 to 1.
    pub fn rumble(&mut self, place: usize, strength: f32, millis: u32) {
        if let Some(controller) = self.pads.get_mut(place).and_then(|pad| pad.controller.as_mut()) {
            let level = (strength * f32::from(u16::MAX)) as u16;
            let _ = controller.set_rumble(level, level / 2, millis); // Not every pad has motors.
        }
    }
}
