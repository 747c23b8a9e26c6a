//! Opens the pads that SDL finds, and runs their motors.

use anyhow::{Error, Result};
use sdl2::controller::GameController;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};
use std::collections::HashMap;
use wingmate_view::input::{InputEvent, PadId, Rumble};

pub struct Pads {
    open: HashMap<PadId, GameController>,
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Pads {
    /// SDL announces the pads that are there already as if they had just been plugged in.
    pub fn open(sdl: &Sdl) -> Result<Pads> {
        let controllers = sdl.game_controller().map_err(Error::msg)?;
        let joysticks = sdl.joystick().map_err(Error::msg)?;
        Ok(Pads { open: HashMap::new(), controllers, joysticks })
    }

    /// Only the event for plugging in names a pad by its `index`. All others give its instance.
    pub(super) fn plug_in(&mut self, index: u32) -> Option<InputEvent> {
        let opened = self
            .controllers
            .open(index)
            .and_then(|it| Ok((it, self.joysticks.device_guid(index)?)));
        let (controller, model) =
            opened.inspect_err(|error| tracing::warn!("a pad can't be used: {error}")).ok()?;
        let (id, name) = (PadId(controller.instance_id()), controller.name());
        self.open.insert(id, controller);
        Some(InputEvent::PadConnected { id, model: model.string(), name })
    }

    pub(super) fn unplug(&mut self, id: PadId) -> Option<InputEvent> {
        self.open.remove(&id).map(|_| InputEvent::PadDisconnected(id))
    }

    pub fn rumble(&mut self, Rumble { pad, strength, millis }: Rumble) {
        if let Some(controller) = self.open.get_mut(&pad) {
            let level = (strength * f32::from(u16::MAX)) as u16;
            let _ = controller.set_rumble(level, level / 2, millis); // Not every pad has motors.
        }
    }
}
