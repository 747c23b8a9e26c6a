//! The prompts that are open: where their boxes go, and who else is still choosing.

mod prompt_box;

use super::skin::Skin;
use super::sprite_cache::SpriteCache;
use super::{Names, WorldView};
use crate::input::{OfferPlace, Targets, clear_of_buttons};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::{Layout, text_format, theme};
use glam::{Vec2, vec2};
use prompt_box::PromptBox;
use wingmate_protocol::tidy_name;
use wingmate_sim::{Choice, Rules, Seat};

/// These are in units.
const BOX_WIDTHS: std::ops::Range<f32> = 250.0..520.0;
const MARGIN: Vec2 = vec2(10.0, 18.0);
const WAITING_HEIGHT: f32 = 32.0;

pub struct Prompts<'a> {
    pub layout: &'a Layout,
    /// What the field and the panel are in. Boxes that the field is too small for spread over it.
    pub room: Area,
    pub view: WorldView<'a>,
    pub rules: &'a Rules,
    pub sprites: &'a SpriteCache,
    pub names: &'a Names,
    pub skin: Skin,
}

/// One way to lay the boxes out.
#[derive(Clone, Copy)]
struct Attempt {
    is_in_field: bool,
    scale: f32,
    /// Only the offer at the cursor has its `about` shown, at the foot.
    is_brief: bool,
}

/// From the best. The last is used even if it doesn't fit.
const ATTEMPTS: [Attempt; 7] = [
    Attempt { is_in_field: true, scale: 1.0, is_brief: false },
    Attempt { is_in_field: true, scale: 0.85, is_brief: false },
    Attempt { is_in_field: false, scale: 0.85, is_brief: false },
    Attempt { is_in_field: false, scale: 0.85, is_brief: true },
    Attempt { is_in_field: false, scale: 0.72, is_brief: true },
    Attempt { is_in_field: false, scale: 0.6, is_brief: true },
    Attempt { is_in_field: false, scale: 0.5, is_brief: true },
];

impl Prompts<'_> {
    /// Returns the rows that can be clicked.
    pub fn draw(&self, painter: &mut Painter) -> Targets<OfferPlace> {
        let mut rows = Targets::default();
        let (ours, others): (Vec<&Choice>, Vec<&Choice>) = (self.view.world.choices().iter())
            .partition(|choice| choice.chooser.is_none_or(|seat| self.view.is_ours(seat)));
        let mut line = self.layout.field.at(0.5, 0.5);
        if !ours.is_empty() {
            painter.fill(self.layout.field, Colour::BLACK.faded(0.3));
            let boxes = self.arrange(painter, &ours);
            boxes.iter().for_each(|(it, corner)| it.draw(painter, *corner, &mut rows));
            let all =
                Area::bounding(boxes.iter().map(|(it, corner)| corner + it.size * vec2(0.5, 1.0)));
            line = all.at(0.5, 1.0) + Vec2::Y * 0.8 * WAITING_HEIGHT * self.layout.unit;
        }
        self.draw_waiting(painter, &others, line);
        rows
    }

    fn name_of(&self, seat: Seat) -> String {
        tidy_name(&self.names[seat.index()], seat)
    }

    /// Each box, with its corner. Each player here keeps a place, so none moves when another closes.
    fn arrange<'p>(&'p self, painter: &Painter, open: &[&'p Choice]) -> Vec<(PromptBox<'p>, Vec2)> {
        let is_vote = open.iter().any(|choice| choice.chooser.is_none());
        let seats = self.view.world.present().map(|player| player.seat);
        let seats: Vec<Seat> = seats.filter(|&seat| !is_vote && self.view.is_ours(seat)).collect();
        let places = seats.len().max(1);
        let mut boxes = Vec::new();
        for Attempt { is_in_field, scale, is_brief } in ATTEMPTS {
            let unit = scale * self.layout.unit;
            let mut region = if is_in_field { self.layout.field } else { self.room };
            if !self.view.ours.is_empty() {
                region = clear_of_buttons(painter, region);
            }
            region.size.y -= WAITING_HEIGHT * self.layout.unit;
            let abreast = (region.size.x / ((BOX_WIDTHS.start + 2.0 * MARGIN.x) * unit)) as usize;
            let rows = places.div_ceil(abreast.max(1));
            let grid = vec2(places.div_ceil(rows) as f32, rows as f32);
            let width = (region.size.x / grid.x - 2.0 * MARGIN.x * unit).min(BOX_WIDTHS.end * unit);
            let measured: Vec<_> = open
                .iter()
                .map(|it| PromptBox::new(painter, self, it, width, unit, is_brief))
                .collect();
            let height = measured.iter().map(|it| it.size.y).fold(0.0, f32::max);
            let pitch = vec2(width, height) + 2.0 * MARGIN * unit;
            let corner = region.at(0.5, 0.5) - pitch * grid / 2.0 + MARGIN * unit;
            let placed = measured.into_iter().zip(open).map(|(it, choice)| {
                let place = seats.iter().position(|&seat| Some(seat) == choice.chooser);
                let place = place.unwrap_or(0) as f32;
                (it, corner + pitch * vec2(place % grid.x, (place / grid.x).floor()))
            });
            boxes = placed.collect();
            if pitch.y * grid.y <= region.size.y {
                break;
            }
        }
        boxes
    }

    fn draw_waiting(&self, painter: &mut Painter, others: &[&Choice], centre: Vec2) {
        let names: Vec<String> =
            others.iter().filter_map(|choice| Some(self.name_of(choice.chooser?))).collect();
        let verb = match names.len() {
            0 => return,
            1 => "is",
            _ => "are",
        };
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let line = format!("{} {verb} still choosing", text_format::all_of(&names));
        let unit = self.layout.unit;
        let style = TextStyle::new(Face::Bold, 18.0 * unit, theme::INK).centred();
        let width = painter.text_width(&line, style).min(self.layout.field.size.x - 40.0 * unit);
        let plate = Area::around(centre, vec2(width + 30.0 * unit, 28.0 * unit));
        painter.panel(plate, plate.size.y, theme::PANEL.faded(0.9));
        painter.text_within(&line, centre, width + 1.0, style);
    }
}
