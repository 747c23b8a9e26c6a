//! The panel on a phone: a strip above the field, or a narrow column beside it.

use super::sidebar::Panel;
use crate::paint::{Area, Face, Form, Painter};
use crate::ui::{text_format, theme};
use glam::{Vec2, vec2};
use wingmate_protocol::tidy_name;
use wingmate_sim::Player;

/// In units, as are the rest.
const CARD_HEIGHT: f32 = 42.0;
const GAP: f32 = 4.0;
/// Left clear for the menu's button.
const CORNER: f32 = 56.0;

impl Panel<'_> {
    pub fn draw_small(&self, painter: &mut Painter) {
        let (panel, unit, world) = (self.layout.panel, self.layout.unit, self.view.world);
        let is_strip = painter.display.form == Form::Tall;
        let at = |share: f32, down: f32| panel.at(share, 0.0) + Vec2::Y * down * unit;
        let inset = Vec2::X * if is_strip { CORNER * unit } else { 0.0 };
        let width = if is_strip { (panel.size.x - inset.x) / 2.0 } else { panel.size.x };

        let score = self.style(Face::Display, 30.0, theme::GOLD).right();
        painter.text_within(&text_format::grouped(world.team_score()), at(1.0, 16.0), width, score);
        let dim = self.style(Face::Plain, 15.0, theme::DIM_INK);
        let figures = self.sidebar.figures.iter().map(|(name, value)| format!("{name} {value}"));
        let figures = figures.collect::<Vec<_>>().join("  ·  ");
        if is_strip {
            let title = self.style(Face::Display, 26.0, theme::ACCENT);
            painter.text_within(
                &self.rules.title.to_uppercase(),
                at(0.0, 16.0) + inset,
                width,
                title,
            );
            painter.text_within(&self.whereabouts(), at(0.0, 42.0) + inset, width, dim);
            painter.text_within(&figures, at(1.0, 42.0), width, dim.right());
        } else {
            painter.text_within(&self.whereabouts(), at(1.0, 40.0), width, dim.right());
            painter.text_within(&figures, at(1.0, 58.0), width, dim.right());
        }

        let count = world.players.len() as f32;
        let (mut corner, width, step) = match is_strip {
            true => {
                let pitch = (panel.size.x + GAP * unit) / count.max(2.0);
                (at(0.0, 56.0), pitch - GAP * unit, Vec2::X * pitch)
            }
            false => (at(0.0, 72.0), width, Vec2::Y * (CARD_HEIGHT + GAP) * unit),
        };
        for player in &world.players {
            self.draw_small_player(
                painter,
                Area { corner, size: vec2(width, CARD_HEIGHT * unit) },
                player,
            );
            corner += step;
        }
        let mut pen = if is_strip { at(0.0, 110.0) } else { corner + Vec2::Y * 10.0 * unit };
        for look in world.items.iter(self.rules).filter_map(|(_, it)| self.sprites.look(it.look, 0))
        {
            look.draw_icon(painter, pen + Vec2::X * 12.0 * unit, 22.0 * unit);
            pen.x += 24.0 * unit;
        }
    }

    fn draw_small_player(&self, painter: &mut Painter, card: Area, player: &Player) {
        let (unit, colour) = (self.layout.unit, self.draw_card(painter, card, player));
        let (left, width) = (card.corner + vec2(8.0, 11.0) * unit, card.size.x - 16.0 * unit);
        painter.icon(
            theme::seat_mark(player.seat),
            left + Vec2::X * 5.0 * unit,
            11.0 * unit,
            colour,
        );
        let name = tidy_name(&self.sidebar.names[player.seat.index()], player.seat);
        let style = self.style(Face::Bold, 15.0, colour);
        painter.text_within(&name, left + Vec2::X * 15.0 * unit, width - 15.0 * unit, style);
        let bar = Area { corner: left + Vec2::Y * 9.0 * unit, size: vec2(width, 5.0 * unit) };
        self.draw_health(painter, bar, player, colour);
        let beneath = left + Vec2::Y * 22.0 * unit;
        match player {
            _ if !player.present => {
                _ = painter.text("AWAY", beneath, self.style(Face::Bold, 12.0, theme::DIM_INK))
            }
            _ if player.is_down() => {
                _ = painter.text("DOWN", beneath, self.style(Face::Bold, 12.0, theme::DANGER))
            }
            _ => self.draw_stock(painter, beneath, 0.65 * unit, player, colour),
        }
    }
}
