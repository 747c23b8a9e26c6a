//! The list of replays in the data folder.

use super::Watch;
use super::stored_replays::StoredReplays;
use crate::frame::{Context, Frame};
use crate::input::{Command, Pointer, Targets};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::platform::{Pending, ReplayEntry, Request};
use crate::replay::{ReplayDetails, ReplayEnd};
use crate::scene::Scene;
use crate::screens::{Next, Screen, TickTimer, hint};
use crate::ui::{self, Card, Layout, Row, text_format, theme};
use anyhow::Result;
use glam::{Vec2, vec2};
use wingmate_content::{Pack, builtin_game, builtin_names};
use wingmate_sim::{Ending, Seat, printable};

const ROWS_SHOWN: usize = 8;
const PAGE: isize = ROWS_SHOWN as isize;
/// In units, as are the columns.
const ROW_SIZE: Vec2 = vec2(1020.0, 58.0);
const ROW_PITCH: f32 = 64.0;
const GAME_COLUMN: f32 = 22.0;
const PILOTS_COLUMN: f32 = 290.0;
const PILOTS_WIDTH: f32 = 450.0;
const LENGTH_COLUMN_END: f32 = 830.0;
const SCORE_COLUMN_END: f32 = 998.0;

pub struct Replays {
    stored: StoredReplays,
    /// Until the replays have been listed.
    listing: Option<Pending<Vec<ReplayEntry>>>,
    chosen: usize,
    first_shown: usize,
    /// A replay is open above, and taking it over makes more.
    is_stale: bool,
    targets: Targets<usize>,
    sky: Option<Scene>,
    tick_timer: TickTimer,
    ticks_shown: u32,
}

impl Replays {
    pub fn new(context: &Context) -> Replays {
        let first_game = builtin_names().find_map(|name| Pack::compile(builtin_game(name)?).ok());
        Replays {
            stored: StoredReplays::new(Vec::new(), &context.platform),
            listing: Some(context.platform.ask(Request::ListReplays)),
            chosen: 0,
            first_shown: 0,
            is_stale: false,
            targets: Targets::default(),
            sky: first_game.as_ref().map(Scene::of),
            tick_timer: TickTimer::default(),
            ticks_shown: 0,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.stored.entries.len().saturating_sub(1));
        let lowest = (self.chosen + 1).saturating_sub(ROWS_SHOWN);
        self.first_shown = self.first_shown.clamp(lowest, self.chosen);
    }

    fn move_by(&mut self, rows: isize) {
        self.choose(self.chosen.saturating_add_signed(rows));
    }

    fn refresh(&mut self, context: &Context) {
        if std::mem::take(&mut self.is_stale) {
            self.listing = Some(context.platform.ask(Request::ListReplays));
        }
        let Some(entries) = self.listing.as_ref().and_then(Pending::take) else { return };
        self.listing = None;
        let fresh = StoredReplays::new(entries, &context.platform);
        let old = std::mem::replace(&mut self.stored, fresh);
        let watched = old.entries.get(self.chosen).map(|entry| &entry.path);
        let index = self.stored.entries.iter().position(|entry| Some(&entry.path) == watched);
        self.choose(index.unwrap_or(0));
    }

    fn open(&mut self, frame: &mut Frame) -> Next {
        let Some(entry) = self.stored.entries.get(self.chosen) else { return Next::Stay };
        frame.speaker.play("menu_pick", 0.0);
        self.is_stale = true;
        let watch = Watch::open(entry.path.clone(), frame.context);
        self.stored.look_at(0, 0); // Leaves the processor to the replay.
        watch
    }

    /// True if a row was clicked.
    fn follow(&mut self, pointer: &Pointer) -> bool {
        if pointer.wheel != 0 {
            let last = self.stored.entries.len().saturating_sub(ROWS_SHOWN);
            let first = self.first_shown.saturating_add_signed(-pointer.wheel as isize).min(last);
            (self.chosen, self.first_shown) = (self.chosen - self.first_shown + first, first);
        }
        let clicked = self.targets.clicked(pointer);
        if let Some(index) = clicked.or(self.targets.hovered(pointer)) {
            self.choose(index);
        }
        clicked.is_some()
    }

    fn draw_rows(&mut self, painter: &mut Painter, top_left: Vec2, unit: f32) {
        let label = TextStyle::new(Face::Bold, 14.0 * unit, theme::DIM_INK);
        for (name, across, style) in [
            ("GAME", GAME_COLUMN, label),
            ("PILOTS", PILOTS_COLUMN, label),
            ("LENGTH", LENGTH_COLUMN_END, label.right()),
            ("SCORE", SCORE_COLUMN_END, label.right()),
        ] {
            painter.text(name, top_left + vec2(across, -16.0) * unit, style);
        }
        let entries = &self.stored.entries;
        for (index, entry) in entries.iter().enumerate().skip(self.first_shown).take(ROWS_SHOWN) {
            let corner = top_left + Vec2::Y * (index - self.first_shown) as f32 * ROW_PITCH * unit;
            let area = Area { corner, size: ROW_SIZE * unit };
            if index == self.chosen {
                painter.panel(area.grown(2.0 * unit), 14.0 * unit, theme::ACCENT);
                painter.panel(area, 12.0 * unit, theme::PANEL.toward(theme::ACCENT, 0.14));
            } else {
                painter.panel(area, 12.0 * unit, theme::PANEL.faded(0.9));
            }
            self.draw_entry(&mut Line { painter, corner, unit }, entry);
            self.targets.add(painter, index, area);
        }
        let size = vec2(ROW_SIZE.x, ROW_PITCH * (ROWS_SHOWN - 1) as f32 + ROW_SIZE.y) * unit;
        let shown = self.first_shown..self.first_shown + ROWS_SHOWN;
        ui::draw_scroll_bar(painter, Area { corner: top_left, size }, shown, entries.len(), unit);
    }

    fn draw_entry(&self, line: &mut Line, entry: &ReplayEntry) {
        line.beneath(&entry.date, GAME_COLUMN, 250.0, theme::DIM_INK);
        let finding = self.stored.finding(entry);
        if let Some(Ok(details)) = finding {
            return line.details(details);
        }
        let name = printable(&entry.path.file_name().unwrap_or_default().to_string_lossy());
        let style = line.style(Face::Plain, 20.0, theme::DIM_INK);
        line.text(&name, vec2(GAME_COLUMN, 20.0), 600.0, style);
        if let Some(Err(why)) = finding {
            line.beneath(&format!("Unreadable: {why}"), PILOTS_COLUMN, 700.0, theme::DANGER);
        }
    }
}

/// Draws in one row, in units from its corner.
struct Line<'a> {
    painter: &'a mut Painter,
    corner: Vec2,
    unit: f32,
}

impl Line<'_> {
    fn style(&self, face: Face, height: f32, colour: Colour) -> TextStyle {
        TextStyle::new(face, height * self.unit, colour)
    }

    fn text(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) {
        // A pack's problems can run to pages.
        let start: String = text.lines().take(1).flat_map(str::chars).take(160).collect();
        self.painter.text_within(&start, self.corner + at * self.unit, width * self.unit, style);
    }

    fn beneath(&mut self, text: &str, across: f32, width: f32, colour: Colour) {
        self.text(text, vec2(across, 43.0), width, self.style(Face::Plain, 16.0, colour));
    }

    fn details(&mut self, details: &ReplayDetails) {
        let ReplayDetails { title, outline, result, .. } = details;
        let heading = self.style(Face::Display, 23.0, theme::INK);
        self.text(&title.to_uppercase(), vec2(GAME_COLUMN, 20.0), 250.0, heading);

        let pilots =
            Seat::all().filter_map(|seat| Some((seat, outline.names[seat.index()].as_ref()?)));
        let width = (PILOTS_WIDTH / pilots.clone().count().max(1) as f32).min(PILOTS_WIDTH / 2.0);
        let mut across = PILOTS_COLUMN;
        for (seat, name) in pilots {
            let style = self.style(Face::Bold, 18.0, theme::seat_colour(seat));
            let mark = self.corner + vec2(across + 6.0, 20.0) * self.unit;
            self.painter.icon(theme::seat_mark(seat), mark, 13.0 * self.unit, style.colour);
            self.text(name, vec2(across + 18.0, 20.0), width - 28.0, style);
            across += (self.painter.text_width(name, style) / self.unit + 38.0).min(width);
        }
        let (remark, colour) = remark(details);
        self.beneath(&remark, PILOTS_COLUMN, PILOTS_WIDTH, colour);

        let length = self.style(Face::Bold, 21.0, theme::INK).right();
        self.text(&text_format::clock(outline.length), vec2(LENGTH_COLUMN_END, 29.0), 85.0, length);
        let (score, colour) = result.map_or(("…".into(), theme::DIM_INK), |(score, _)| {
            (text_format::grouped(score), theme::GOLD)
        });
        let style = self.style(Face::Display, 24.0, colour).right();
        self.text(&score, vec2(SCORE_COLUMN_END, 29.0), 150.0, style);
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
        Some(details.setup.difficulty.name()),
        details.setup.is_practice().then_some("practice"),
        details.is_taken_over.then_some("taken over"),
        outcome,
    ];
    (parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "), colour)
}

impl Screen for Replays {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.refresh(frame.context);
        let before = self.chosen;
        let mut opens = self.follow(&frame.pointer);
        for command in frame.commands {
            match command {
                Command::Back | Command::Quit => return Ok(Next::Close),
                Command::Confirm => opens = true,
                Command::Up => self.move_by(-1),
                Command::Down => self.move_by(1),
                Command::Left | Command::PageUp => self.move_by(-PAGE),
                Command::Right | Command::PageDown => self.move_by(PAGE),
                Command::First => self.choose(0),
                Command::Last => self.choose(usize::MAX),
                _ => {}
            }
        }
        if self.chosen != before {
            frame.speaker.play("menu_move", 0.0);
        }
        self.stored.look_at(self.first_shown, ROWS_SHOWN);
        self.ticks_shown += self.tick_timer.ticks_in(frame.elapsed, 1.0);
        Ok(match frame.context.last_tick {
            Some(last) if self.ticks_shown >= last.0 => Next::Close,
            _ if opens => self.open(frame),
            _ => Next::Stay,
        })
    }

    fn title(&self) -> String {
        "Replays".into()
    }

    fn draw(&mut self, painter: &mut Painter) {
        if let Some(sky) = &mut self.sky {
            sky.draw_empty(painter);
        }
        let layout = Layout::for_menus(painter.size());
        let (window, unit) = (layout.field, layout.unit);
        painter.fill(window, Colour::rgb([3, 4, 12]).faded(0.45));
        let at = |across: f32, down: f32| window.at(0.5, 0.5) + vec2(across, down) * unit;
        let (left, count) = (-ROW_SIZE.x / 2.0, self.stored.entries.len());
        let heading = TextStyle::new(Face::Display, 52.0 * unit, theme::ACCENT);
        painter.text("REPLAYS", at(left, -305.0), heading);

        self.targets.clear();
        let back = hint(Command::Back, "back");
        if count == 0 && self.listing.is_some() {
            return;
        } else if count == 0 {
            let words = "Every run that you play is recorded, and will be waiting here.";
            let card = Card::new("No replays yet", theme::ACCENT).with(Row::Text(words.into()));
            return card.with(Row::Keys(vec![back])).draw(painter, &layout);
        }
        let [place, total] =
            [self.chosen + 1, count].map(|number| text_format::grouped(number as u64));
        let style = TextStyle::new(Face::Plain, 20.0 * unit, theme::DIM_INK).right();
        painter.text(&format!("{place} of {total}"), at(-left, -298.0), style);
        self.draw_rows(painter, at(left, -226.0), unit);
        let watch = hint(Command::Confirm, "watch");
        let keys = [("↑ ↓".into(), "choose"), ("← →".into(), "page"), watch, back];
        ui::draw_keys(painter, &keys, at(0.0, 318.0), unit);
    }
}
