//! The ships of the players at this screen: choosing them, and which is flown.

use super::Play;
use super::menus::Action;
use crate::input::FlownShip;
use crate::menu::Item;
use crate::online::Disconnected;
use crate::screens::choosing;
use crate::settings::Settings;
use wingmate_content::find_ship;
use wingmate_protocol::SeatStatus;
use wingmate_sim::Rules;

impl Play {
    /// Of this player at the screen.
    fn own_status(&self, player: usize) -> Option<&SeatStatus> {
        let session = &self.connection.session;
        let seat = *session.seats().get(player)?;
        session.status().pilots.iter().find(|pilot| pilot.seat == seat)
    }

    pub(super) fn ship_item(&self, player: usize) -> Option<Item<Action>> {
        let pilot = self.own_status(player)?;
        let owner = (self.connection.session.seats().len() > 1).then_some(&*pilot.name);
        choosing::ship_item(Action::Ship(player), owner, self.rules()?, pilot.ship.as_ref()?)
    }

    pub(super) fn change_ship(&mut self, player: usize, steps: i32, settings: &mut Settings) {
        let next = self.own_status(player).and_then(|pilot| {
            Some((pilot.seat, choosing::step_ship(self.rules()?, pilot.ship.as_ref()?, steps)?))
        });
        if let Some((seat, name)) = next {
            self.connection.session.choose_ship(seat, &name);
            settings.choose_ship(player, name);
        }
    }

    pub(super) fn check_required_ship(&mut self) -> Result<(), Disconnected> {
        let Some(pack) = &self.connection.pack else { return Ok(()) };
        let found = self.required_ship.take().map(|name| find_ship(&pack.rules, &name));
        found.transpose().map(drop).map_err(|error| Disconnected(error.to_string()))
    }

    /// That of the first player at this screen, if anyone plays here.
    pub(super) fn own_ship(&self, rules: &Rules) -> Option<FlownShip> {
        let session = &self.connection.session;
        let seat = *session.seats().first()?;
        let flown = session.view().map(|(world, _)| FlownShip::of(seat, world, rules, None));
        Some(flown.unwrap_or(FlownShip::as_written(&rules.ship)))
    }
}
