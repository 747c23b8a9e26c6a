//! What tells the people at this screen who they are, and what to press.

use super::Play;
use super::menus::Stage;
use crate::input::{Command, FlownShip, SIGNALS, labelled_for};
use crate::paint::{Area, Painter};
use crate::screens::{flying_hints, hint};
use crate::ui::{self, Layout, Row, theme};
use glam::{Vec2, vec2};
use wingmate_sim::{MAX_SEATS, Rules, Seat, TICKS_PER_SECOND};

/// Of a run, for which those who share a screen are shown their keys.
const KEYS_SHOWN_FOR: u32 = 7 * TICKS_PER_SECOND;

impl Play {
    /// For the panel. Several players' keys wouldn't fit there.
    pub(super) fn panel_hints(&self, rules: &Rules) -> Vec<(String, &'static str)> {
        let is_alone = self.connection.session.seats().len() == 1;
        let mut hints =
            self.own_ship(rules).filter(|_| is_alone).map(flying_hints).unwrap_or_default();
        hints.push(hint(Command::Pause, if self.is_watching() { "menu" } else { "pause" }));
        let signals = || (Command::labels(&SIGNALS.map(|it| it.0)), "help, here, thanks");
        hints.extend((self.can_signal() && is_alone).then(signals));
        hints.extend(self.solo.is_none().then(|| hint(Command::Chat, "chat")));
        hints
    }

    /// A row for each player, if several share the screen.
    pub(super) fn couch_keys(&self) -> Vec<Row> {
        let session = &self.connection.session;
        let shared = session.view().zip(self.rules()).filter(|_| session.seats().len() > 1);
        let Some(((world, _), rules)) = shared else { return Vec::new() };
        let row = |(player, &seat): (usize, &Seat)| {
            let ship = FlownShip::of(seat, world, rules, None);
            Row::OwnKeys(Some(seat), labelled_for(player, || flying_hints(ship)))
        };
        session.seats().iter().enumerate().map(row).collect()
    }

    /// Signals; and during a countdown, whose each ship is.
    pub(super) fn callouts(&self) -> [Option<String>; MAX_SEATS] {
        let session = &self.connection.session;
        Seat::ALL.map(|seat| match self.signals[seat.index()] {
            Some((word, _)) => Some(word.into()),
            None if session.countdown() == 0 => None,
            None if session.seats() == [seat] => Some("You".into()),
            None => Some(self.names[seat.index()].clone()),
        })
    }

    pub(super) fn draw_guidance(&self, painter: &mut Painter, layout: &Layout) {
        let session = &self.connection.session;
        let Some((world, _)) = session.view().filter(|_| self.stage == Stage::Flying) else {
            return;
        };
        if self.is_watching() {
            let action = if self.has_free_seat() { "take a seat" } else { "menu" };
            ui::draw_notice(painter, layout, "You are watching", hint(Command::Pause, action));
        } else if let Some((text, key)) = self.pause_request() {
            ui::draw_notice(painter, layout, &text, key);
        }
        let rows = if world.tick.0 < KEYS_SHOWN_FOR { self.couch_keys() } else { Vec::new() };
        let (unit, pitch) = (layout.unit, 28.0 * layout.unit);
        let size = vec2(layout.field.size.x.min(520.0 * unit), pitch * rows.len() as f32);
        let plate = Area::around(layout.field.at(0.5, 0.62), size);
        if !rows.is_empty() {
            painter.panel(plate.grown(6.0 * unit), 12.0 * unit, theme::PANEL.faded(0.6));
        }
        for (index, row) in (0u8..).zip(&rows) {
            let centre =
                plate.at(0.5, 0.0) + Vec2::Y * (pitch * (f32::from(index) + 0.5) + 8.0 * unit);
            row.draw(painter, centre, size.x - 24.0 * unit, unit);
        }
    }
}
