//! Words over ships: what their players signal, and how to revive a wreck.

use super::field::Field;
use super::{Sidebar, point};
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::theme;
use glam::{Vec2, vec2};
use wingmate_protocol::tidy_name;
use wingmate_sim::Player;

/// In units.
const BUBBLE_HEIGHT: f32 = 26.0;
const ARROW_PITCH: f32 = 26.0;
const MOST_ARROWS: u8 = 4;

pub struct Bubble {
    text: String,
    plate: Area,
    colour: Colour,
}

fn text_style(colour: Colour, unit: f32) -> TextStyle {
    TextStyle::new(Face::Bold, 17.0 * unit, colour.toward(Colour::WHITE, 0.5)).centred()
}

impl Bubble {
    pub fn draw_plate(&self, painter: &mut Painter, unit: f32) {
        let Bubble { plate, colour, .. } = *self;
        painter.panel(plate, plate.size.y, theme::PANEL.faded(0.7));
        painter.outline(plate, plate.size.y, 1.5 * unit, colour.faded(0.8));
    }

    pub fn draw_text(&self, painter: &mut Painter, unit: f32) {
        let (centre, width) = (self.plate.at(0.5, 0.5), self.plate.size.x);
        painter.shadowed_text(&self.text, centre, width, text_style(self.colour, unit));
    }
}

impl Field<'_> {
    pub(super) fn bubbles(&self, painter: &Painter, sidebar: &Sidebar) -> Vec<Bubble> {
        let mut bubbles = Vec::new();
        for player in self.view.world.present() {
            let advice = self.can_be_revived(player).then(|| self.advice(player, sidebar));
            let lines =
                advice.flatten().into_iter().chain(sidebar.callouts[player.seat.index()].clone());
            for (row, text) in (0u8..).zip(lines) {
                bubbles.push(self.bubble(painter, player, text, row.into()));
            }
        }
        bubbles
    }

    pub(super) fn draw_ways_to_wrecks(&self, painter: &mut Painter) {
        for wreck in self.view.world.present().filter(|it| self.can_be_revived(it)) {
            self.own_rescuers().for_each(|rescuer| self.draw_way(painter, rescuer, wreck));
        }
    }

    fn can_be_revived(&self, player: &Player) -> bool {
        let world = self.view.world;
        player.is_down()
            && world.lost_in.is_none()
            && world.cutscene.is_none()
            && world.ending.is_none()
    }

    fn own_rescuers(&self) -> impl Iterator<Item = &Player> {
        self.view.world.present().filter(|it| it.is_alive() && self.view.ours.contains(&it.seat))
    }

    /// For someone who plays at this screen.
    fn advice(&self, wreck: &Player, sidebar: &Sidebar) -> Option<String> {
        if let Some(rescuer) = self.own_rescuers().next() {
            let name = tidy_name(&sidebar.names[wreck.seat.index()], wreck.seat);
            let verb = if self.walks(rescuer) { "Walk" } else { "Fly" };
            return Some(format!("{verb} here to revive {name}"));
        }
        let has_hope = self.view.world.present().any(Player::is_alive);
        (has_hope && self.view.ours.contains(&wreck.seat))
            .then(|| "A teammate can revive you".into())
    }

    /// Above the ship, but within the field.
    fn bubble(&self, painter: &Painter, player: &Player, text: String, row: f32) -> Bubble {
        let (unit, colour) = (self.layout.unit, theme::seat_colour(player.seat));
        let width = painter.text_width(&text, text_style(colour, unit));
        let size = vec2(width + 22.0 * unit, BUBBLE_HEIGHT * unit);
        let half_ship = player.ship(self.rules).half_size.to_f32() * self.layout.zoom;
        let rise = half_ship + (row + 0.9) * (BUBBLE_HEIGHT + 3.0) * unit;
        let (at, field) = (self.beside(player, player.position), self.layout.field);
        let is_at_top = at.y - rise - size.y < field.corner.y;
        let centre = at + Vec2::Y * if is_at_top { rise } else { -rise };
        let centre = centre.min(field.at(1.0, 1.0) - size / 2.0).max(field.corner + size / 2.0);
        Bubble { text, plate: Area::around(centre, size), colour }
    }

    /// Arrowheads that lead from a ship toward a wreck. They are flat and faint, unlike bullets.
    fn draw_way(&self, painter: &mut Painter, rescuer: &Player, wreck: &Player) {
        let (unit, zoom) = (self.layout.unit, self.layout.zoom);
        let offset = self.view.world.field(self.rules).offset(rescuer.position, wreck.position);
        let (way, length) = (point(offset) * zoom).normalize_and_length();
        let from = rescuer.ship(self.rules).half_size.to_f32() * zoom + 12.0 * unit;
        let to = length - self.reach_to_revive(wreck).to_f32() * zoom;
        let arrow = painter.shape(Shape::Triangle, 14.0 * unit, Colour::WHITE);
        for step in (0..MOST_ARROWS).map(|it| f32::from(it) + (self.view.time() / 30.0).fract()) {
            let (along, share) = (from + step * ARROW_PITCH * unit, step / f32::from(MOST_ARROWS));
            if along < to {
                let at = self.beside(rescuer, rescuer.position) + way * along;
                let colour = theme::seat_colour(wreck.seat).faded(0.7 * (1.0 - share));
                painter.sprite_rotated(arrow, at, vec2(14.0, 8.0) * unit, way, colour);
            }
        }
    }
}
