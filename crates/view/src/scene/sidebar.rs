//! The panel beside the field: scores, health, bombs, and whatever the screen has to add.

use super::drawable::DrawParams;
use super::gauges::{self, GaugeGrid};
use super::skin::Skin;
use super::sprite_cache::SpriteCache;
use super::{Names, WorldView};
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::{self, Layout, draw_bar, text_format, theme};
use glam::{Vec2, vec2};
use std::sync::Arc;
use wingmate_sim::rules::Powers;
use wingmate_sim::{MAX_SEATS, Player, Rules};
use wingmate_store::AttackHistory;

/// In units, as are the rest.
const HEADING_HEIGHT: f32 = 148.0;
/// With no gauges, and no line of powers' titles.
const CARD_HEIGHT: f32 = 86.0;
const BAR_HEIGHT: f32 = 18.0;
const CARD_GAP: f32 = 8.0;
const TITLES_HEIGHT: f32 = 20.0;
const ITEM_HEIGHT: f32 = 30.0;
const FIGURE_HEIGHT: f32 = 22.0;
const PADDING: f32 = 14.0;

/// What a screen adds to the panel.
#[derive(Default)]
pub struct Sidebar {
    pub names: Names,
    /// The best team score so far, on this difficulty.
    pub high_score: Option<u64>,
    /// For bosses' cards, if it is being kept.
    pub attacks: Option<Arc<AttackHistory>>,
    /// Such as the ping.
    pub figures: Vec<(&'static str, String)>,
    /// Each key, and what it does. They give way when the panel is full.
    pub hints: Vec<(String, &'static str)>,
    /// What is said over each ship.
    pub callouts: [Option<String>; MAX_SEATS],
}

pub struct Panel<'a> {
    pub layout: &'a Layout,
    pub view: WorldView<'a>,
    pub rules: &'a Rules,
    pub sprites: &'a SpriteCache,
    pub sidebar: &'a Sidebar,
    pub skin: Skin,
}

impl Panel<'_> {
    pub(super) fn style(&self, face: Face, height: f32, colour: Colour) -> TextStyle {
        TextStyle::new(face, height * self.layout.unit, colour)
    }

    /// The left and right ends of a line, so many units down.
    fn line(&self, down: f32) -> (Vec2, Vec2) {
        let (panel, unit) = (self.layout.panel, self.layout.unit);
        (
            panel.corner + vec2(PADDING, down) * unit,
            panel.at(1.0, 0.0) + vec2(-PADDING, down) * unit,
        )
    }

    fn width(&self) -> f32 {
        self.layout.panel.size.x - 2.0 * PADDING * self.layout.unit
    }

    pub fn draw(&self, painter: &mut Painter) {
        let (unit, world) = (self.layout.unit, self.view.world);
        self.draw_heading(painter);
        let bottom = self.layout.panel.size.y / unit;
        let cards: f32 = world.players.iter().map(|it| self.card_height(it) + CARD_GAP).sum();
        let taken =
            HEADING_HEIGHT + cards + CARD_GAP + FIGURE_HEIGHT * self.sidebar.figures.len() as f32;
        let spare = (bottom - taken) / gauges::ROW_HEIGHT;
        // Items may have up to half of what is left.
        let items = world.items.iter(self.rules).count() as f32 * ITEM_HEIGHT / gauges::ROW_HEIGHT;
        let (party, personal) = self.gauges_within((spare - items.min(spare / 2.0)) as usize);

        let mut down = HEADING_HEIGHT;
        if party.rows() > 0 {
            self.draw_gauges(painter, &party, self.line(down - 4.0).0, self.width(), unit);
            down += party.rows() as f32 * gauges::ROW_HEIGHT + CARD_GAP;
        }
        for (player, grid) in world.players.iter().zip(&personal) {
            down += self.draw_player(painter, down, player, grid) + CARD_GAP;
        }
        for (_, item) in world.items.iter(self.rules) {
            down += ITEM_HEIGHT;
            let (left, _) = self.line(down - 12.0);
            self.sprites
                .look(item.look, 0)
                .inspect(|look| look.draw_icon(painter, left + Vec2::X * 12.0 * unit, 28.0 * unit));
            painter.text_within(
                &item.title,
                left + Vec2::X * 36.0 * unit,
                self.width() * 0.8,
                self.style(Face::Plain, 18.0, self.skin.ink),
            );
        }
        for (name, value) in &self.sidebar.figures {
            down += FIGURE_HEIGHT;
            let (left, right) = self.line(down - 8.0);
            painter.text(
                &name.to_uppercase(),
                left,
                self.style(Face::Bold, 13.0, self.skin.dim_ink),
            );
            painter.text(value, right, self.style(Face::Bold, 17.0, self.skin.ink).right());
        }

        let hints = &self.sidebar.hints;
        let room =
            if painter.display.is_touched { 0 } else { ((bottom - down - 6.0) / 26.0) as usize };
        let fitting = &hints[..hints.len().min(room)];
        for (row, (key, action)) in fitting.iter().rev().enumerate() {
            let (left, right) = self.line(bottom - 12.0 - 26.0 * row as f32);
            ui::draw_key(painter, key, left, unit);
            painter.text(action, right, self.style(Face::Plain, 16.0, self.skin.dim_ink).right());
        }
    }

    /// The stage or the map, and the difficulty.
    pub(super) fn whereabouts(&self) -> String {
        let (world, rules) = (self.view.world, self.rules);
        let place = match (world.map(rules), rules.stages.as_slice()) {
            (Some(map), _) => map.title.clone(),
            (None, [_]) if world.wave > 0 => format!("Wave {}", world.wave),
            (None, _) => {
                rules.stages.get(world.stage).map(|stage| stage.title.clone()).unwrap_or_default()
            }
        };
        let mode =
            if world.setup.is_practice() { "practice" } else { world.setup.difficulty.name() };
        format!("{place}  ·  {mode}")
    }

    /// The game's logo, or else its title, from `left` on. `height` is of text, in units.
    pub(super) fn draw_title(&self, painter: &mut Painter, left: Vec2, width: f32, height: f32) {
        let Some(logo) = self.sprites.logo() else {
            let style = self.style(Face::Display, height, self.skin.accent);
            return painter.text_within(&self.rules.title.to_uppercase(), left, width, style);
        };
        let room = vec2(width, 1.12 * height * self.layout.unit) + 1.0;
        let scale = Vec2::splat((room / logo.size()).min_element().min(1.0));
        let at = left + Vec2::X * logo.size() * scale / 2.0;
        logo.draw(
            painter,
            DrawParams { scale, ..DrawParams::at(at, Vec2::ZERO, self.view.time()) },
        );
    }

    fn draw_heading(&self, painter: &mut Painter) {
        let (world, width) = (self.view.world, self.width());
        self.draw_title(painter, self.line(20.0).0, width, 36.0);
        painter.text_within(
            &self.whereabouts(),
            self.line(50.0).0,
            width,
            self.style(Face::Plain, 17.0, self.skin.dim_ink),
        );

        let ((left, right), label) =
            (self.line(88.0), self.style(Face::Bold, 13.0, self.skin.dim_ink));
        painter.text(if world.players.len() > 1 { "TEAM SCORE" } else { "SCORE" }, left, label);
        if let Some(best) = self.sidebar.high_score {
            painter.text(
                &format!("BEST {}", text_format::grouped(best.max(world.team_score()))),
                right,
                label.right(),
            );
        }
        painter.text_within(
            &text_format::grouped(world.team_score()),
            self.line(116.0).0,
            width,
            self.style(Face::Display, 38.0, self.skin.score),
        );
    }

    /// Returns the player's colour.
    pub(super) fn draw_card(&self, painter: &mut Painter, card: Area, player: &Player) -> Colour {
        let unit = self.layout.unit;
        let colour =
            if player.present { theme::seat_colour(player.seat) } else { self.skin.dim_ink };
        let is_ours = self.view.ours.contains(&player.seat) && self.view.world.players.len() > 1;
        painter.rim(
            card,
            10.0 * unit,
            if is_ours {
                self.skin.card.toward(colour, 0.8)
            } else {
                self.skin.card.toward(self.skin.edge, 0.45)
            },
        );
        let inside = Area::around(card.at(0.5, 0.5), card.size - 2.0 * unit.round().max(1.0));
        painter.panel(inside, 9.0 * unit, self.skin.card);
        colour
    }

    /// A ship that one hit destroys has none to show.
    fn has_health(&self, player: &Player) -> bool {
        player.full_health(self.rules) > 1
    }

    pub(super) fn draw_health(
        &self,
        painter: &mut Painter,
        bar: Area,
        player: &Player,
        colour: Colour,
    ) {
        if !self.has_health(player) {
            return;
        }
        let health = player.health as f32 / player.full_health(self.rules).max(1) as f32;
        draw_bar(painter, bar, health, if health <= 0.25 { theme::DANGER } else { colour });
    }

    /// Spare lives, bombs and the powers that have pictures, from `left` on. Returns where they end.
    pub(super) fn draw_stock(
        &self,
        painter: &mut Painter,
        left: Vec2,
        unit: f32,
        player: &Player,
        colour: Colour,
    ) -> Vec2 {
        let mut pen = left + Vec2::X * 8.0 * unit;
        if player.spare_lives() > 0 {
            painter.icon(Shape::Heart, pen, 16.0 * unit, colour);
            let style = TextStyle::new(Face::Bold, 17.0 * unit, self.skin.ink);
            let lives = format!("×{}", player.spare_lives());
            pen.x += painter.text(&lives, pen + Vec2::X * 10.0 * unit, style) + 26.0 * unit;
        }
        for _ in 0..player.bombs.min(9) {
            painter.icon(Shape::Bomb, pen, 16.0 * unit, colour);
            pen.x += 19.0 * unit;
        }
        for look in player
            .powers
            .iter(self.rules)
            .filter_map(|(_, power)| self.sprites.look(power.look, 0))
            .take(5)
        {
            look.draw_icon(painter, pen + Vec2::X * 3.0 * unit, 28.0 * unit);
            pen.x += 28.0 * unit;
        }
        pen - Vec2::X * 8.0 * unit
    }

    /// Of those that have no picture.
    pub(super) fn titles_of(&self, powers: Powers) -> String {
        let unseen =
            powers.iter(self.rules).filter(|(_, it)| self.sprites.look(it.look, 0).is_none());
        unseen.map(|(_, power)| power.title.as_str()).collect::<Vec<_>>().join(" · ")
    }

    /// Without its gauges.
    fn card_height(&self, player: &Player) -> f32 {
        let has_titles = !self.titles_of(player.powers).is_empty();
        self.plain_card_height(player) + if has_titles { TITLES_HEIGHT } else { 0.0 }
    }

    fn plain_card_height(&self, player: &Player) -> f32 {
        CARD_HEIGHT - if self.has_health(player) { 0.0 } else { BAR_HEIGHT }
    }

    /// Returns its height.
    fn draw_player(
        &self,
        painter: &mut Painter,
        top: f32,
        player: &Player,
        grid: &GaugeGrid,
    ) -> f32 {
        let height = self.card_height(player) + grid.rows() as f32 * gauges::ROW_HEIGHT;
        let (unit, rules, width) = (self.layout.unit, self.rules, self.width());
        let card = Area {
            corner: self.layout.panel.corner + Vec2::Y * top * unit,
            size: vec2(self.layout.panel.size.x, height * unit),
        };
        let colour = self.draw_card(painter, card, player);
        let (left, right) = self.line(top + 20.0);
        painter.icon(
            theme::seat_mark(player.seat),
            left + Vec2::X * 7.0 * unit,
            15.0 * unit,
            colour,
        );
        let name =
            wingmate_protocol::tidy_name(&self.sidebar.names[player.seat.index()], player.seat);
        painter.text_within(
            &name,
            left + Vec2::X * 22.0 * unit,
            width * 0.48,
            self.style(Face::Bold, 19.0, colour),
        );
        painter.text_within(
            &text_format::grouped(player.score),
            right,
            width * 0.42,
            self.style(Face::Bold, 19.0, self.skin.ink).right(),
        );

        let bar = Area { corner: self.line(top + 38.0).0, size: vec2(width, 10.0 * unit) };
        self.draw_health(painter, bar, player, colour);

        let foot = top + self.plain_card_height(player);
        let (left, right) = self.line(foot - 20.0);
        self.draw_stock(painter, left, unit, player, colour);
        let (note, note_colour) = match player {
            _ if !player.present => ("AWAY".into(), self.skin.dim_ink),
            _ if player.is_down() => ("DOWN".into(), theme::DANGER),
            _ if player.ship(rules).graze.is_some() => {
                (format!("GRAZE {}", text_format::grouped(player.grazes)), self.skin.dim_ink)
            }
            _ => (format!("KILLS {}", text_format::grouped(player.kills)), self.skin.dim_ink),
        };
        painter.text(&note, right, self.style(Face::Bold, 13.0, note_colour).right());

        let (titles, style) =
            (self.titles_of(player.powers), self.style(Face::Plain, 16.0, self.skin.ink));
        if !titles.is_empty() {
            painter.text_within(&titles, self.line(foot + 2.0).0, width, style);
        }
        self.draw_gauges(
            painter,
            grid,
            self.line(top + self.card_height(player) - 6.0).0,
            width,
            unit,
        );
        height
    }
}
