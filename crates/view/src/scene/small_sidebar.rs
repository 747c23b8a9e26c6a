//! The panel on a phone: a strip above the field, or a narrow column beside it.

use super::gauges::{self, GaugeGrid};
use super::sidebar::Panel;
use crate::paint::{Area, Face, Form, Painter};
use crate::ui::{Layout, text_format, theme};
use glam::{Vec2, vec2};
use wingmate_protocol::tidy_name;
use wingmate_sim::rules::Powers;
use wingmate_sim::{Player, Rules};

/// In units, as are the rest.
const CARD_HEIGHT: f32 = 42.0;
const GAP: f32 = 4.0;
/// Left clear for the menu's button.
const CORNER: f32 = 56.0;
const ITEMS_HEIGHT: f32 = 22.0;
/// Gauges are this much smaller than on a monitor.
const GAUGE_SCALE: f32 = 0.8;
const GAUGE_HEIGHT: f32 = gauges::ROW_HEIGHT * GAUGE_SCALE;
/// Of the party's gauges, in the strip.
const STRIP_COLUMNS: usize = 3;

/// The strip's rows of the party's gauges, and of each player's. They go by the rules alone, so
/// that the field holds still when a gauge comes or goes.
fn rows_in_strip(rules: &Rules) -> [usize; 2] {
    let personal = rules.panel.iter().filter(|gauge| gauge.is_personal).count();
    [(rules.panel.len() - personal).div_ceil(STRIP_COLUMNS), personal].map(|rows| rows.min(2))
}

/// How much the panel has to grow, at the field's cost, in pixels.
pub fn room_for_gauges(painter: &Painter, rules: &Rules) -> Vec2 {
    let rows =
        if painter.display.form == Form::Tall { rows_in_strip(rules).iter().sum() } else { 0 };
    Vec2::Y * (rows as f32 * GAUGE_HEIGHT * Layout::unit_for(painter)).round()
}

impl Panel<'_> {
    pub fn draw_small(&self, painter: &mut Painter) {
        let (panel, unit, world) = (self.layout.panel, self.layout.unit, self.view.world);
        let is_strip = painter.display.form == Form::Tall;
        let at = |share: f32, down: f32| panel.at(share, 0.0) + Vec2::Y * down * unit;
        let inset = Vec2::X * if is_strip { CORNER * unit } else { 0.0 };
        let width = if is_strip { (panel.size.x - inset.x) / 2.0 } else { panel.size.x };

        let score = self.style(Face::Display, 30.0, self.skin.score).right();
        painter.text_within(&text_format::grouped(world.team_score()), at(1.0, 16.0), width, score);
        let dim = self.style(Face::Plain, 15.0, self.skin.dim_ink);
        let figures = self.sidebar.figures.iter().map(|(name, value)| format!("{name} {value}"));
        let figures = figures.collect::<Vec<_>>().join("  ·  ");
        if is_strip {
            self.draw_title(painter, at(0.0, 16.0) + inset, width, 26.0);
            painter.text_within(&self.whereabouts(), at(0.0, 42.0) + inset, width, dim);
            painter.text_within(&figures, at(1.0, 42.0), width, dim.right());
        } else {
            painter.text_within(&self.whereabouts(), at(1.0, 40.0), width, dim.right());
            painter.text_within(&figures, at(1.0, 58.0), width, dim.right());
        }

        let items = if is_strip { self.draw_strip(painter) } else { self.draw_column(painter) };
        self.draw_items(painter, items);
    }

    /// Cards side by side, over the party's gauges. Returns where the items go.
    fn draw_strip(&self, painter: &mut Painter) -> Vec2 {
        let (panel, unit, players) =
            (self.layout.panel, self.layout.unit, &self.view.world.players);
        let [party_rows, personal_rows] = rows_in_strip(self.rules);
        let pitch = (panel.size.x + GAP * unit) / (players.len() as f32).max(2.0);
        let size =
            vec2(pitch - GAP * unit, (CARD_HEIGHT + personal_rows as f32 * GAUGE_HEIGHT) * unit);
        let mut pen = panel.corner + Vec2::Y * 56.0 * unit;
        for (place, player) in players.iter().enumerate() {
            let mut grid = self.gauges_of(Some(player));
            grid.fit(personal_rows, if players.len() > 2 { 1 } else { 2 });
            let card = Area { corner: pen + Vec2::X * pitch * place as f32, size };
            self.draw_small_player(painter, card, player, &grid);
        }
        pen.y += size.y;
        let mut party = self.gauges_of(None);
        party.fit(party_rows, STRIP_COLUMNS);
        let (corner, width) = (pen + vec2(8.0, GAP) * unit, panel.size.x - 16.0 * unit);
        self.draw_gauges(painter, &party, corner, width, GAUGE_SCALE * unit);
        pen + Vec2::Y * (party_rows as f32 * GAUGE_HEIGHT + 12.0) * unit
    }

    /// The party's gauges, over the cards. Returns where the items go.
    fn draw_column(&self, painter: &mut Painter) -> Vec2 {
        let (panel, unit, players) =
            (self.layout.panel, self.layout.unit, &self.view.world.players);
        let mut pen = panel.corner + Vec2::Y * 72.0 * unit;
        let taken = players.len() as f32 * (CARD_HEIGHT + GAP) + ITEMS_HEIGHT;
        let spare = (panel.at(0.0, 1.0).y - pen.y) / unit - taken;
        let (party, personal) = self.gauges_within((spare / GAUGE_HEIGHT) as usize);
        let (corner, width) = (pen + vec2(8.0, -2.0) * unit, panel.size.x - 16.0 * unit);
        self.draw_gauges(painter, &party, corner, width, GAUGE_SCALE * unit);
        pen.y += party.rows() as f32 * GAUGE_HEIGHT * unit;
        for (player, grid) in players.iter().zip(&personal) {
            let size = vec2(panel.size.x, (CARD_HEIGHT + grid.rows() as f32 * GAUGE_HEIGHT) * unit);
            self.draw_small_player(painter, Area { corner: pen, size }, player, grid);
            pen.y += size.y + GAP * unit;
        }
        pen + Vec2::Y * 10.0 * unit
    }

    fn draw_items(&self, painter: &mut Painter, mut pen: Vec2) {
        let (unit, items) = (self.layout.unit, self.view.world.items);
        for look in items.iter(self.rules).filter_map(|(_, it)| self.sprites.look(it.look, 0)) {
            look.draw_icon(painter, pen + Vec2::X * 12.0 * unit, ITEMS_HEIGHT * unit);
            pen.x += 24.0 * unit;
        }
        self.draw_titles(
            painter,
            items,
            pen + Vec2::X * 6.0 * unit,
            self.layout.panel.at(1.0, 0.0).x,
        );
    }

    /// Of the powers that have no picture, if there is room before `end`.
    fn draw_titles(&self, painter: &mut Painter, powers: Powers, pen: Vec2, end: f32) {
        let titles = self.titles_of(powers);
        if !titles.is_empty() && end - pen.x > 20.0 * self.layout.unit {
            painter.text_within(
                &titles,
                pen,
                end - pen.x,
                self.style(Face::Plain, 13.0, self.skin.ink),
            );
        }
    }

    fn draw_small_player(
        &self,
        painter: &mut Painter,
        card: Area,
        player: &Player,
        grid: &GaugeGrid,
    ) {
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
                _ = painter.text("AWAY", beneath, self.style(Face::Bold, 12.0, self.skin.dim_ink))
            }
            _ if player.is_down() => {
                _ = painter.text("DOWN", beneath, self.style(Face::Bold, 12.0, theme::DANGER))
            }
            _ => {
                let pen = self.draw_stock(painter, beneath, 0.65 * unit, player, colour);
                self.draw_titles(painter, player.powers, pen, left.x + width);
            }
        }
        let corner = vec2(left.x, card.corner.y + (CARD_HEIGHT - 2.0) * unit);
        self.draw_gauges(painter, grid, corner, width, GAUGE_SCALE * unit);
    }
}
