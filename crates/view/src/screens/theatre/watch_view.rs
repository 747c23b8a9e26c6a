//! Watching a replay: what is on the screen.

use super::buttons::Page;
use super::control_bar::ControlBar;
use super::input_display;
use super::timeline::Timeline;
use super::watch::Watch;
use crate::paint::{Area, Form, Painter};
use crate::replay::{ReplayEnd, ReplayPlayer};
use crate::scene::{Names, WorldView, draw_author_overlay, results_card};
use crate::ui::{Card, Layout, Row, text_format, theme};
use glam::vec2;
use wingmate_sim::{Rules, World};

impl Watch {
    pub(super) fn show(&mut self, painter: &mut Painter) {
        let (place, is_paused) = (self.playback.place(), self.playback.is_paused);
        // Copied out, so that loading goes on while the frame is drawn.
        let (mut sidebar, marks, length, loaded, end) = {
            let (player, loaded) = (&self.playback.player, self.replay.loaded());
            let (index, end) = (&loaded.index, loaded.end_at(player.tick()).cloned());
            (player.sidebar(index), index.marks().to_vec(), loaded.length(), index.end(), end)
        };
        if !self.is_bare && !self.shows_inputs {
            sidebar.figures.push(("replay", self.replay.verdict().into()));
            sidebar.figures.extend(self.replay.signer().map(|signer| ("signed by", signer)));
        }
        let ReplayPlayer { scene, playhead } = &mut self.playback.player;
        let world = &playhead.world;
        if is_paused && !self.shows_inputs {
            sidebar.figures.push(("tick", text_format::grouped(world.tick.0)));
        }
        if let Some(tick) = self.replay.header.taken_over_at.filter(|_| !self.shows_inputs) {
            sidebar.figures.push(("taken over at", text_format::clock(tick)));
        }

        let (control_bar, unit) = ControlBar::place_in(painter);
        let above_controls = vec2(painter.size().x, control_bar.corner.y + 4.0 * unit);
        let room = if self.is_bare { painter.size() } else { above_controls };
        let view = WorldView { world, share: self.playback.share, ours: &[] };
        let layout = scene.draw_within(painter, room, view, &sidebar);
        self.toast_area = Some(clear_of_panel(painter, &layout));
        if self.shows_inputs {
            input_display::draw(painter, &layout, world, &self.replay.rules);
        }
        if self.shows_overlay {
            draw_author_overlay(painter, &layout, world, &self.replay.rules);
        }
        if let Some(end) = end.filter(|_| self.end_seen.is_some()) {
            let card = closing_card(&end, world, &self.replay.rules, &sidebar.names);
            let signing = self.replay.signing_in_words().map(Row::Text);
            signing.into_iter().fold(card, Card::with).draw(painter, &layout);
        }
        if self.is_bare {
            return;
        }
        let stretch = (self.page == Page::Export).then(|| self.stretch.clone());
        let timeline = Timeline { length, loaded, place, marks: &marks, stretch };
        let row = self.row(&sidebar.names);
        self.control_bar.draw(painter, &timeline, &row);
    }
}

/// Beside the panel, or beneath it in a tall window.
fn clear_of_panel(painter: &Painter, layout: &Layout) -> Area {
    let window = painter.size();
    match painter.display.form {
        Form::Tall => Area::bounding([layout.field.corner.with_x(0.0), window]),
        Form::Wide | Form::Short => {
            Area { size: window.with_x(layout.panel.corner.x), ..Area::default() }
        }
    }
}

fn closing_card(end: &ReplayEnd, world: &World, rules: &Rules, names: &Names) -> Card {
    match end {
        ReplayEnd::Fault(fault) => Card::new("Bad replay", theme::DANGER)
            .with(Row::Text(format!("It can't be played on: {fault}."))),
        ReplayEnd::Unfinished => {
            results_card(world, rules, names).with(Row::Text("The recording stops here.".into()))
        }
        ReplayEnd::Finished => results_card(world, rules, names),
    }
}
