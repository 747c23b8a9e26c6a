//! The list of replays in the data folder.

use super::Watch;
use super::list_row::{COLUMNS, Columns, Line};
use super::stored_replays::StoredReplays;
use crate::frame::{Context, Frame};
use crate::input::{Command, Pointer, Targets};
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::platform::{Pending, ReplayEntry, Request};
use crate::screens::{Backdrop, Next, Screen, TickTimer, hint};
use crate::ui::{self, Card, Layout, Row, text_format, theme};
use anyhow::Result;
use glam::{Vec2, vec2};

pub struct Replays {
    stored: StoredReplays,
    /// Until the replays have been listed.
    listing: Option<Pending<Vec<ReplayEntry>>>,
    chosen: usize,
    first_shown: usize,
    /// As last drawn.
    rows_shown: usize,
    /// A replay is open above, and taking it over makes more.
    is_stale: bool,
    targets: Targets<usize>,
    tick_timer: TickTimer,
    ticks_shown: u32,
}

impl Replays {
    pub fn new(context: &Context) -> Replays {
        Replays {
            stored: StoredReplays::new(Vec::new(), &context.platform),
            listing: Some(context.platform.ask(Request::ListReplays)),
            chosen: 0,
            first_shown: 0,
            rows_shown: COLUMNS[0].rows,
            is_stale: false,
            targets: Targets::default(),
            tick_timer: TickTimer::default(),
            ticks_shown: 0,
        }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.stored.entries.len().saturating_sub(1));
        let lowest = (self.chosen + 1).saturating_sub(self.rows_shown);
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
        let rows = pointer.swiped_rows - pointer.wheel as isize;
        if rows != 0 {
            let last = self.stored.entries.len().saturating_sub(self.rows_shown);
            let first = self.first_shown.saturating_add_signed(rows).min(last);
            (self.chosen, self.first_shown) = (self.chosen - self.first_shown + first, first);
        }
        let clicked = self.targets.clicked(pointer);
        if let Some(index) = clicked.or(self.targets.hovered(pointer)) {
            self.choose(index);
        }
        clicked.is_some() && !pointer.is_sliding
    }

    fn draw_rows(&mut self, painter: &mut Painter, top_left: Vec2, unit: f32, columns: &Columns) {
        Line { painter, corner: top_left, unit, columns }.headings();
        let entries = &self.stored.entries;
        for (index, entry) in entries.iter().enumerate().skip(self.first_shown).take(columns.rows) {
            let corner =
                top_left + Vec2::Y * (index - self.first_shown) as f32 * columns.pitch() * unit;
            let area = Area { corner, size: columns.size * unit };
            if index == self.chosen {
                painter.panel(area.grown(2.0 * unit), 14.0 * unit, theme::ACCENT);
                painter.panel(area, 12.0 * unit, theme::PANEL.toward(theme::ACCENT, 0.14));
            } else {
                painter.panel(area, 12.0 * unit, theme::PANEL.faded(0.9));
            }
            Line { painter, corner, unit, columns }.entry(entry, self.stored.description(entry));
            self.targets.add(painter, index, area);
        }
        let size = (columns.size + Vec2::Y * columns.pitch() * (columns.rows - 1) as f32) * unit;
        let shown = self.first_shown..self.first_shown + columns.rows;
        ui::draw_scroll_bar(painter, Area { corner: top_left, size }, shown, entries.len(), unit);
    }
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
                Command::Left | Command::PageUp => self.move_by(-self.rows_shown.cast_signed()),
                Command::Right | Command::PageDown => self.move_by(self.rows_shown.cast_signed()),
                Command::First => self.choose(0),
                Command::Last => self.choose(usize::MAX),
                _ => {}
            }
        }
        if self.chosen != before {
            frame.speaker.play("menu_move", 0.0);
        }
        self.stored.look_at(self.first_shown, self.rows_shown);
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

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }

    fn draw(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter);
        let (window, unit) = (layout.field, layout.unit);
        painter.fill(window, Colour::rgb([3, 4, 12]).faded(0.7));
        let at = |across: f32, down: f32| window.at(0.5, 0.5) + vec2(across, down) * unit;
        let (form, count) = (painter.display.form, self.stored.entries.len());
        let columns = &form.pick(COLUMNS);
        self.rows_shown = columns.rows;
        self.choose(self.chosen);
        let left = -columns.size.x / 2.0;
        let [height, indent, heading_down, rows_down, keys_down] = form.pick([
            [52.0, 0.0, -305.0, -226.0, 318.0],
            [32.0, 44.0, -192.0, -140.0, 204.0],
            [36.0, 48.0, -330.0, -290.0, 346.0],
        ]);
        let heading = TextStyle::new(Face::Display, height * unit, theme::ACCENT);
        painter.text("REPLAYS", at(left + indent, heading_down), heading);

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
        painter.text(&format!("{place} of {total}"), at(-left, heading_down + 7.0), style);
        self.draw_rows(painter, at(left, rows_down), unit, columns);
        let watch = hint(Command::Confirm, "watch");
        let keys = [("↑ ↓".into(), "choose"), ("← →".into(), "page"), watch, back];
        ui::draw_keys(painter, &keys, at(0.0, keys_down), unit);
    }
}
