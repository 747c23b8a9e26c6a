//! One row of the list of replays.

use crate::paint::{Colour, Face, Painter, TextStyle};
use crate::platform::{ReplayDescription, ReplayEntry};
use crate::replay::{ReplayDetails, ReplayEnd};
use crate::ui::{text_format, theme};
use glam::{Vec2, vec2};
use wingmate_sim::{Ending, Seat, printable};

/// In units from a row's corner, as are the rest.
const GAME: Vec2 = vec2(22.0, 20.0);
const TO_SECOND_LINE: Vec2 = vec2(0.0, 23.0);

pub struct Columns {
    /// How many show at once.
    pub rows: usize,
    pub size: Vec2,
    game_width: f32,
    pilots: Vec2,
    pilots_width: f32,
    /// The right ends of these two.
    length: Vec2,
    score: Vec2,
}

/// For each form. In a tall window, the pilots are beneath the game.
#[rustfmt::skip]
pub const COLUMNS: [Columns; 3] = [
    Columns { rows: 8, size: vec2(1020.0, 58.0), game_width: 250.0, pilots: vec2(290.0, 20.0), pilots_width: 450.0, length: vec2(830.0, 29.0), score: vec2(998.0, 29.0) },
    Columns { rows: 5, size: vec2(760.0, 58.0), game_width: 190.0, pilots: vec2(220.0, 20.0), pilots_width: 300.0, length: vec2(590.0, 29.0), score: vec2(742.0, 29.0) },
    Columns { rows: 6, size: vec2(404.0, 98.0), game_width: 210.0, pilots: vec2(22.0, 63.0), pilots_width: 364.0, length: vec2(386.0, 45.0), score: vec2(386.0, 20.0) },
];

impl Columns {
    pub fn pitch(&self) -> f32 {
        self.size.y + 6.0
    }
}

pub struct Line<'a> {
    pub painter: &'a mut Painter,
    pub corner: Vec2,
    pub unit: f32,
    pub columns: &'a Columns,
}

impl Line<'_> {
    /// Above the first row, if its columns are side by side.
    pub fn headings(&mut self) {
        let Columns { pilots, length, score, .. } = *self.columns;
        let label = self.style(Face::Bold, 14.0, theme::DIM_INK);
        let headings = [
            ("GAME", GAME, label),
            ("PILOTS", pilots, label),
            ("LENGTH", length, label.right()),
            ("SCORE", score, label.right()),
        ];
        for (name, at, style) in headings.into_iter().filter(|_| pilots.y == GAME.y) {
            self.text(name, vec2(at.x, -16.0), 100.0, style);
        }
    }

    pub fn entry(&mut self, entry: &ReplayEntry, description: Option<&ReplayDescription>) {
        let Columns { size, game_width, pilots, .. } = *self.columns;
        self.beneath(&entry.date, GAME, game_width, theme::DIM_INK);
        if let Some(Ok(details)) = description {
            return self.details(details);
        }
        let name = printable(&entry.path.file_name().unwrap_or_default().to_string_lossy());
        self.text(
            &name,
            GAME,
            size.x - 2.0 * GAME.x,
            self.style(Face::Plain, 20.0, theme::DIM_INK),
        );
        if let Some(Err(why)) = description {
            self.beneath(
                &format!("Unreadable: {why}"),
                pilots,
                size.x - pilots.x - 30.0,
                theme::DANGER,
            );
        }
    }

    fn style(&self, face: Face, height: f32, colour: Colour) -> TextStyle {
        TextStyle::new(face, height * self.unit, colour)
    }

    fn text(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        // A pack's problems can run to pages.
        let start: String = text.lines().take(1).flat_map(str::chars).take(160).collect();
        self.painter.text_within(&start, self.corner + at * self.unit, width * self.unit, style);
    }

    fn beneath(&mut self, text: &str, first_line: Vec2, width: f32, colour: Colour) {
        self.text(text, first_line + TO_SECOND_LINE, width, self.style(Face::Plain, 16.0, colour));
    }

    fn details(&mut self, details: &ReplayDetails) {
        let ReplayDetails { title, outline, result, .. } = details;
        let columns = self.columns;
        let heading = self.style(Face::Display, 23.0, theme::INK);
        self.text(&title.to_uppercase(), GAME, columns.game_width, heading);

        let pilots =
            Seat::all().filter_map(|seat| Some((seat, outline.names[seat.index()].as_ref()?)));
        let width = (columns.pilots_width / pilots.clone().count().max(1) as f32)
            .min(columns.pilots_width / 2.0);
        let mut across = columns.pilots.x;
        for (seat, name) in pilots {
            let style = self.style(Face::Bold, 18.0, theme::seat_colour(seat));
            let mark = self.corner + vec2(across + 6.0, columns.pilots.y) * self.unit;
            self.painter.icon(theme::seat_mark(seat), mark, 13.0 * self.unit, style.colour);
            self.text(name, vec2(across + 18.0, columns.pilots.y), width - 28.0, style);
            across += (self.painter.text_width(name, style) / self.unit + 38.0).min(width);
        }
        let (remark, colour) = remark(details);
        self.beneath(&remark, columns.pilots, columns.pilots_width, colour);

        let length = self.style(Face::Bold, 21.0, theme::INK).right();
        self.text(&text_format::clock(outline.length), columns.length, 85.0, length);
        let (score, colour) = result.map_or(("…".into(), theme::DIM_INK), |(score, _)| {
            (text_format::grouped(score), theme::GOLD)
        });
        let style = self.style(Face::Display, 24.0, colour).right();
        self.text(&score, columns.score, 140.0, style);
    }
}

fn remark(details: &ReplayDetails) -> (String, Colour) {
    let (outcome, colour) = match (&details.outline.end, details.result.and_then(|(_, end)| end)) {
        (ReplayEnd::Fault(why), _) => return (text_format::sentence(why), theme::DANGER),
        (ReplayEnd::Unfinished, _) => (Some("unfinished"), theme::GOLD),
        (_, Some(Ending::Won)) => (Some("mission complete"), theme::DIM_INK),
        (_, Some(Ending::Lost)) => (Some("game over"), theme::DIM_INK),
        (_, None) => (None, theme::DIM_INK),
    };
    let parts = [
        details.mode.as_deref(),
        Some(details.setup.difficulty.name()),
        details.setup.is_practice().then_some("practice"),
        details.is_taken_over.then_some("taken over"),
        outcome,
    ];
    (parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "), colour)
}
