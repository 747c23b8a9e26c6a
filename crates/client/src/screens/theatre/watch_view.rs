//! Watching a replay: what is on the screen.

use super::buttons::Page;
use super::deck::Deck;
use super::inputs;
use super::timeline::Timeline;
use super::watch::{Notice, Watch};
use crate::film::{End, Projector};
use crate::paint::{Area, Face, Painter, TextStyle};
use crate::scene::{Names, View, results_card};
use crate::ui::{Card, Layout, Row, theme, words};
use glam::{Vec2, vec2};
use wingmate_sim::World;

const MAX_NOTICE_LINES: usize = 4;

impl Watch {
    pub(super) fn show(&mut self, painter: &mut Painter) {
        let (place, is_paused) = (self.transport.place(), self.transport.is_paused);
        // Copied out, so that loading goes on while the frame is drawn.
        let (mut sidebar, marks, length, loaded, end) = {
            let (projector, footage) = (&self.transport.projector, self.film.footage());
            let (reel, end) = (&footage.reel, footage.end_at(projector.tick()).cloned());
            (projector.sidebar(reel), reel.marks().to_vec(), footage.length(), reel.end(), end)
        };
        let Projector { scene, playhead } = &mut self.transport.projector;
        let world = &playhead.world;
        if is_paused && !self.shows_inputs {
            sidebar.figures.push(("tick", words::grouped(world.tick.0)));
        }
        if let Some(tick) = self.film.header.taken_over_at.filter(|_| !self.shows_inputs) {
            sidebar.figures.push(("taken over at", words::clock(tick)));
        }

        let (deck, unit) = Deck::place_in(painter.size());
        let above_deck = vec2(painter.size().x, deck.corner.y + 4.0 * unit);
        let room = if self.is_bare { painter.size() } else { above_deck };
        let view = View { world, share: self.transport.share, ours: &[] };
        let layout = scene.draw_within(painter, room, view, &sidebar);
        if self.shows_inputs {
            inputs::draw(painter, &layout, world, &self.film.rules);
        }
        if let Some(end) = end.filter(|_| self.end_seen.is_some()) {
            closing_card(&end, world, &sidebar.names).draw(painter, &layout);
        }
        if self.is_bare {
            return;
        }
        let stretch = (self.page == Page::Export).then(|| self.stretch.clone());
        let timeline = Timeline { length, loaded, place, marks: &marks, stretch };
        let row = self.row(&sidebar.names);
        self.deck.draw(painter, &timeline, &row);
        if let Some(notice) = &self.notice {
            draw_notice(painter, &layout, notice, unit);
        }
    }
}

fn closing_card(end: &End, world: &World, names: &Names) -> Card {
    match end {
        End::Fault(fault) => Card::new("Bad replay", theme::DANGER)
            .with(Row::Text(format!("It can't be played on: {fault}."))),
        End::Unfinished => {
            results_card(world, names).with(Row::Text("The recording stops here.".into()))
        }
        End::Finished => results_card(world, names),
    }
}

fn draw_notice(painter: &mut Painter, layout: &Layout, notice: &Notice, unit: f32) {
    let style = TextStyle::new(Face::Plain, 19.0 * unit, theme::INK).centred();
    let mut lines = painter.wrap(&notice.text, layout.field.size.x - 64.0 * unit, style);
    lines.truncate(MAX_NOTICE_LINES);
    let width = lines.iter().map(|line| painter.text_width(line, style)).fold(0.0, f32::max);
    let size = vec2(width + 36.0 * unit, (20.0 + 24.0 * lines.len() as f32) * unit);
    let centre = layout.field.at(0.5, 1.0) - Vec2::Y * (size.y / 2.0 + 16.0 * unit);
    let area = Area::around(centre, size);
    painter.panel(area.grown(2.0 * unit), 14.0 * unit, notice.colour.faded(0.7));
    painter.panel(area, 12.0 * unit, theme::PANEL);
    for (index, line) in lines.iter().enumerate() {
        let at = area.at(0.5, 0.0) + Vec2::Y * (22.0 + 24.0 * index as f32) * unit;
        painter.text(line.trim_end(), at, style);
    }
}
