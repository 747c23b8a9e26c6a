//! One prompt's box: its question, its offers, and the marks of those who are answering.

use super::Prompts;
use crate::input::{OfferPlace, Targets};
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::scene::drawable::Drawable;
use crate::ui::theme;
use glam::{Vec2, vec2};
use wingmate_sim::rules::fill_in;
use wingmate_sim::{Ballot, Choice, TICKS_PER_SECOND};

const PALE: Colour = Colour::rgb([196, 210, 255]);
const GREY: Colour = Colour::rgb([140, 148, 178]);
const MAX_TEXT_LINES: usize = 6;
const MAX_ABOUT_LINES: usize = 2;
/// In units, as are the rest.
const PADDING: f32 = 18.0;
const TEXT_HEIGHT: f32 = 28.0;
const OFFER_HEIGHT: f32 = 34.0;
const ABOUT_HEIGHT: f32 = 19.0;
const POINTER_WIDTH: f32 = 24.0;
const ICON_WIDTH: f32 = 36.0;
const MARK_WIDTH: f32 = 24.0;

pub struct PromptBox<'a> {
    prompts: &'a Prompts<'a>,
    choice: &'a Choice,
    pub size: Vec2,
    unit: f32,
    is_brief: bool,
    text: Vec<String>,
    offers: Vec<OfferRow<'a>>,
    /// What is kept clear at each end of an offer's row, in pixels.
    insets: [f32; 2],
}

struct OfferRow<'a> {
    text: String,
    about: Vec<String>,
    icon: Option<&'a Drawable>,
    is_enabled: bool,
}

/// All that is past the last line is joined to it, to be shrunk or cut short there.
fn wrap(painter: &Painter, text: &str, width: f32, style: TextStyle, most: usize) -> Vec<String> {
    let mut lines = painter.wrap(text, width, style);
    if lines.len() > most {
        let rest: Vec<&str> = lines[most - 1..].iter().map(|line| line.trim_end()).collect();
        lines[most - 1] = rest.join(" ");
        lines.truncate(most);
    }
    lines
}

fn text_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Plain, 23.0 * unit, Colour::WHITE)
}

fn about_style(unit: f32) -> TextStyle {
    TextStyle::new(Face::Plain, 17.0 * unit, PALE)
}

impl<'a> PromptBox<'a> {
    pub fn new(
        painter: &Painter,
        prompts: &'a Prompts<'a>,
        choice: &'a Choice,
        width: f32,
        unit: f32,
        is_brief: bool,
    ) -> PromptBox<'a> {
        let (prompt, inner) = (&prompts.rules.prompts[choice.prompt], width - 2.0 * PADDING * unit);
        let text = fill_in(&prompt.text.text, &mut choice.values.iter());
        let text = wrap(painter, &text, inner, text_style(unit), MAX_TEXT_LINES);
        let options = choice.offers.iter().map(|it| (it, &prompt.options[usize::from(it.option)]));
        let icon_of = |look: Option<_>| prompts.sprites.look(look?, 0);

        let has_icons = options.clone().any(|(_, option)| icon_of(option.look).is_some());
        let marks = if choice.ballots.len() > 1 { choice.ballots.len() } else { 0 };
        let insets = [
            (POINTER_WIDTH + if has_icons { ICON_WIDTH } else { 0.0 }) * unit,
            MARK_WIDTH * marks as f32 * unit,
        ];
        let about_width = if is_brief { inner } else { inner - insets[0] - insets[1] };
        let offers = options.map(|(offer, option)| {
            let mut values = offer.values.iter();
            let [text, about] =
                [&option.text, &option.about].map(|it| fill_in(&it.text, &mut values));
            let about = wrap(painter, &about, about_width, about_style(unit), MAX_ABOUT_LINES);
            OfferRow { text, about, icon: icon_of(option.look), is_enabled: offer.is_enabled }
        });
        let (offers, size) = (offers.collect(), Vec2::X * width);
        let mut made = PromptBox { prompts, choice, size, unit, is_brief, text, offers, insets };

        let heading = made.text.len() + usize::from(prompt.speaker.is_some());
        let foot = made.offers.iter().map(|it| it.about.len()).max().filter(|_| is_brief);
        let rows: f32 = made.offers.iter().map(|offer| made.height_of(offer)).sum();
        let lines = heading as f32 * TEXT_HEIGHT + foot.unwrap_or(0) as f32 * ABOUT_HEIGHT;
        made.size.y = rows + (lines + 2.0 * PADDING) * unit;
        made
    }

    fn height_of(&self, offer: &OfferRow) -> f32 {
        let lines = if self.is_brief { 0 } else { offer.about.len() };
        (OFFER_HEIGHT + ABOUT_HEIGHT * lines as f32) * self.unit
    }

    /// The cursors of those at this screen.
    fn our_cursors(&self) -> impl Iterator<Item = usize> {
        let ours = self.choice.ballots.iter().filter(|it| self.prompts.view.is_ours(it.seat));
        ours.map(|ballot| ballot.cursor.into())
    }

    pub fn draw(&self, painter: &mut Painter, corner: Vec2, rows: &mut Targets<OfferPlace>) {
        let (unit, area) = (self.unit, Area { corner, size: self.size });
        let has_company = self.prompts.view.world.players.len() > 1;
        let chooser = self.choice.chooser.filter(|_| has_company);
        let edge = chooser.map_or(self.prompts.skin.speech_edge, theme::seat_colour);
        self.prompts.skin.draw_box(painter, area, edge, unit);
        if let Some(seat) = chooser {
            let (name, style) = (self.prompts.name_of(seat), self.tab_style());
            let width = painter.text_width(&name, style).min(area.size.x - 120.0 * unit);
            let left =
                self.draw_tab(painter, corner + Vec2::X * 12.0 * unit, width + 18.0 * unit, edge);
            painter.icon(
                theme::seat_mark(seat),
                left + Vec2::X * 6.0 * unit,
                12.0 * unit,
                style.colour,
            );
            painter.text_within(&name, left + Vec2::X * 18.0 * unit, width + 1.0, style);
        }
        self.draw_countdown(painter, area, edge);

        let inner = area.size.x - 2.0 * PADDING * unit;
        let mut pen = corner + vec2(PADDING, PADDING - 3.0) * unit;
        let speaker = self.prompts.rules.prompts[self.choice.prompt].speaker.iter();
        let speaker = speaker.map(|it| (it, TextStyle::new(Face::Bold, 19.0 * unit, theme::GOLD)));
        for (line, style) in speaker.chain(self.text.iter().map(|line| (line, text_style(unit)))) {
            let at = pen + Vec2::Y * TEXT_HEIGHT / 2.0 * unit;
            painter.text_within(line.trim_end(), at, inner, style);
            pen.y += TEXT_HEIGHT * unit;
        }
        pen.y += 7.0 * unit;
        for (index, offer) in self.offers.iter().enumerate() {
            let row = Area { corner: pen, size: vec2(inner, self.height_of(offer)) };
            self.draw_offer(painter, row, index, offer);
            rows.add(painter, OfferPlace { chooser: self.choice.chooser, row: index as u8 }, row);
            pen.y += row.size.y;
        }
        if let Some(cursor) = self.our_cursors().next().filter(|_| self.is_brief) {
            let first = pen + Vec2::Y * 12.0 * unit;
            self.draw_about(painter, &self.offers[cursor], first, inner);
        }
    }

    fn tab_style(&self) -> TextStyle {
        TextStyle::new(Face::Bold, 17.0 * self.unit, theme::PANEL)
    }

    /// A label on the box's top edge, for something so wide. Returns where that begins.
    fn draw_tab(&self, painter: &mut Painter, left: Vec2, width: f32, colour: Colour) -> Vec2 {
        let (unit, size) = (self.unit, vec2(width + 20.0 * self.unit, 24.0 * self.unit));
        painter.panel(Area { corner: left - Vec2::Y * 15.0 * unit, size }, size.y, colour);
        left + vec2(10.0, -3.0) * unit
    }

    fn draw_countdown(&self, painter: &mut Painter, area: Area, edge: Colour) {
        let Some(deadline) = self.choice.deadline else { return };
        let seconds = deadline.since(self.prompts.view.world.tick).div_ceil(TICKS_PER_SECOND);
        let (text, style) = (format!("{seconds} s"), self.tab_style());
        let width = painter.text_width(&text, style);
        let left = area.at(1.0, 0.0) - Vec2::X * (width + 32.0 * self.unit);
        let left =
            self.draw_tab(painter, left, width, if seconds <= 3 { theme::DANGER } else { edge });
        painter.text(&text, left, style);
    }

    fn draw_offer(&self, painter: &mut Painter, row: Area, index: usize, offer: &OfferRow) {
        let (unit, [left, right]) = (self.unit, self.insets);
        let ink = if offer.is_enabled { Colour::WHITE } else { GREY };
        let across = |pixels: f32| row.at(0.0, 0.5) + Vec2::X * pixels;
        if self.our_cursors().any(|cursor| cursor == index) {
            let lit = Area::around(row.at(0.5, 0.5), row.size + vec2(16.0, -2.0) * unit);
            let skin = &self.prompts.skin;
            let colour =
                if offer.is_enabled { skin.speech_cursor } else { skin.speech.toward(GREY, 0.2) };
            painter.panel(lit, 7.0 * unit, colour);
            painter.icon(Shape::Play, across(8.0 * unit), 15.0 * unit, ink);
        }
        if let Some(icon) = offer.icon {
            let tint = Colour::WHITE.faded(if offer.is_enabled { 1.0 } else { 0.4 });
            icon.draw_tinted_icon(
                painter,
                across((POINTER_WIDTH + 13.0) * unit),
                27.0 * unit,
                tint,
            );
        }
        let (pen, width) = (row.corner + vec2(left, 17.0 * unit), row.size.x - left - right);
        let lock = if offer.is_enabled { 0.0 } else { 21.0 * unit };
        if !offer.is_enabled {
            painter.icon(Shape::Lock, pen + Vec2::X * 7.0 * unit, 16.0 * unit, GREY);
        }
        let style = TextStyle::new(Face::Bold, 20.0 * unit, ink);
        painter.text_within(&offer.text, pen + Vec2::X * lock, width - lock, style);
        if !self.is_brief {
            self.draw_about(painter, offer, pen + Vec2::Y * 21.0 * unit, width);
        }
        // Each voter has a column.
        for (column, ballot) in self.choice.ballots.iter().enumerate() {
            if right > 0.0 && usize::from(ballot.cursor) == index {
                let from_left = row.size.x - right + (column as f32 + 0.6) * MARK_WIDTH * unit;
                self.draw_ballot(painter, ballot, across(from_left));
            }
        }
    }

    fn draw_about(&self, painter: &mut Painter, offer: &OfferRow, mut pen: Vec2, width: f32) {
        let colour = if offer.is_enabled { PALE } else { GREY };
        for line in &offer.about {
            painter.text_within(
                line.trim_end(),
                pen,
                width,
                TextStyle { colour, ..about_style(self.unit) },
            );
            pen.y += ABOUT_HEIGHT * self.unit;
        }
    }

    /// One that is cast is cut out of a disc.
    fn draw_ballot(&self, painter: &mut Painter, ballot: &Ballot, at: Vec2) {
        let (mut colour, side) = (theme::seat_colour(ballot.seat), 22.0 * self.unit);
        if ballot.is_cast {
            painter.panel(Area::around(at, Vec2::splat(side)), side, colour);
            colour = theme::PANEL;
        }
        painter.icon(theme::seat_mark(ballot.seat), at, 0.58 * side, colour);
    }
}
