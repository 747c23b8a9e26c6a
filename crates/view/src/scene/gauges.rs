//! The counters and meters that a pack puts on the panel, and which of them there is room for.

use super::sidebar::Panel;
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::draw_bar;
use glam::{Vec2, vec2};
use wingmate_sim::rules::{Gauge, fill_in};
use wingmate_sim::{Player, Seat};

/// Of one gauge, in units.
pub const ROW_HEIGHT: f32 = 27.0;
const COLUMN_GAP: f32 = 12.0;

/// The party's gauges, or one player's.
pub struct GaugeGrid<'a> {
    gauges: Vec<&'a Gauge>,
    seat: Option<Seat>,
    columns: usize,
}

impl GaugeGrid<'_> {
    pub fn rows(&self) -> usize {
        self.gauges.len().div_ceil(self.columns)
    }

    /// It takes no more columns than it must, and then leaves out its last gauges.
    pub fn fit(&mut self, rows: usize, most_columns: usize) {
        self.columns = self.gauges.len().div_ceil(rows.max(1)).clamp(1, most_columns.max(1));
        self.gauges.truncate(rows * self.columns);
    }
}

impl<'a> Panel<'a> {
    /// Those whose conditions hold, in one column. With no `player`, the party's.
    pub(super) fn gauges_of(&self, player: Option<&Player>) -> GaugeGrid<'a> {
        let (seat, is_away) = (player.map(|it| it.seat), player.is_some_and(|it| !it.present));
        let is_shown = |gauge: &&Gauge| {
            gauge.is_personal == seat.is_some()
                && !is_away
                && self.view.world.holds(&gauge.condition, seat, self.rules)
        };
        GaugeGrid { gauges: self.rules.panel.iter().filter(is_shown).collect(), seat, columns: 1 }
    }

    /// The party's gauges and each player's, in no more than `rows` together. To fit, they go two
    /// abreast, and then teammates' give way, and then the last of the longest list.
    pub(super) fn gauges_within(&self, rows: usize) -> (GaugeGrid<'a>, Vec<GaugeGrid<'a>>) {
        let players = self.view.world.players.iter().map(Some);
        let mut grids: Vec<_> = players.chain([None]).map(|it| self.gauges_of(it)).collect();
        while grids.iter().map(GaugeGrid::rows).sum::<usize>() > rows {
            let readiness = |grid: &&mut GaugeGrid| {
                let is_a_teammates = grid.seat.is_some_and(|seat| !self.view.is_ours(seat));
                let can_pair = grid.columns == 1 && grid.rows() > 1;
                (can_pair, is_a_teammates, grid.rows(), grid.seat)
            };
            let filled = grids.iter_mut().filter(|grid| grid.rows() > 0);
            let Some(grid) = filled.max_by_key(readiness) else { break };
            grid.fit(grid.rows() - 1, 2);
        }
        (grids.pop().unwrap_or_else(|| self.gauges_of(None)), grids)
    }

    /// Downward from `corner`, with rows of [`ROW_HEIGHT`] times `unit`.
    pub(super) fn draw_gauges(
        &self,
        painter: &mut Painter,
        grid: &GaugeGrid,
        corner: Vec2,
        width: f32,
        unit: f32,
    ) {
        let pitch = vec2((width + COLUMN_GAP * unit) / grid.columns as f32, ROW_HEIGHT * unit);
        for (index, gauge) in grid.gauges.iter().enumerate() {
            let place = vec2((index % grid.columns) as f32, (index / grid.columns) as f32);
            let size = pitch - Vec2::X * COLUMN_GAP * unit;
            self.draw_gauge(painter, gauge, grid, Area { corner: corner + pitch * place, size });
        }
    }

    fn draw_gauge(&self, painter: &mut Painter, gauge: &Gauge, grid: &GaugeGrid, mut cell: Area) {
        let (unit, seat) = (cell.size.y / ROW_HEIGHT, grid.seat);
        let values = |exprs| self.view.world.values_of(exprs, seat, self.rules);
        if let Some(icon) = gauge.look.and_then(|look| self.sprites.look(look, 0)) {
            icon.draw_icon(painter, cell.corner + vec2(10.0, 12.0) * unit, 20.0 * unit);
            cell.corner.x += 26.0 * unit;
            cell.size.x -= 26.0 * unit;
        }
        // Those that are abreast share a line.
        let is_high = gauge.meter.is_some() || grid.columns > 1;
        let down = Vec2::Y * if is_high { 8.0 } else { 12.0 } * unit;
        let style = |height: f32, colour: Colour| TextStyle::new(Face::Bold, height * unit, colour);
        let (title, label) = (gauge.title.to_uppercase(), style(14.0, self.skin.dim_ink));
        let text = fill_in(&gauge.text.text, &mut values(&gauge.text.values).iter());
        // The figure matters more than its title.
        let most = cell.size.x - painter.text_width(&title, label).min(0.35 * cell.size.x);
        let figure = style(18.0, self.skin.ink).right();
        painter.text_within(&text, cell.at(1.0, 0.0) + down, most, figure);
        let taken = painter.text_width(&text, figure).min(most);
        if !title.is_empty() {
            painter.text_within(
                &title,
                cell.corner + down,
                cell.size.x - taken - 4.0 * unit,
                label,
            );
        }
        if let Some(share) = values(gauge.meter.as_slice()).first() {
            let corner = cell.corner + Vec2::Y * 18.0 * unit;
            let bar = Area { corner, size: vec2(cell.size.x, 5.0 * unit) };
            painter.panel(bar.grown(1.0), bar.size.y, self.skin.edge);
            draw_bar(
                painter,
                bar,
                share.to_num(),
                seat.map_or(self.skin.accent, |_| self.skin.score),
            );
        }
    }
}
