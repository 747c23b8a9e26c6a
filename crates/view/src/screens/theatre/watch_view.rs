//! Watching a replay: what is on the screen.

use super::buttons::Page;
use super::deck::Deck;
use super::inputs;
use super::timeline::Timeline;
use super::watch::Watch;
use crate::paint::Painter;
use crate::replay::{ReplayEnd, ReplayPlayer};
use crate::scene::{Names, View, results_card};
use crate::ui::{Card, Row, theme, words};
use glam::vec2;
use wingmate_sim::World;

impl Watch {
    pub(super) fn show(&mut self, painter: &mut Painter) {
        let (place, is_paused) = (self.transport.place(), self.transport.is_paused);
        // Copied out, so that loading goes on while the frame is drawn.
        let (mut sidebar, marks, length, loaded, end) = {
            let (player, loaded) = (&self.transport.player, self.replay.loaded());
            let (reel, end) = (&loaded.reel, loaded.end_at(player.tick()).cloned());
            (player.sidebar(reel), reel.marks().to_vec(), loaded.length(), reel.end(), end)
        };
        let ReplayPlayer { scene, playhead } = &mut self.transport.player;
        let world = &playhead.world;
        if is_paused && !self.shows_inputs {
            sidebar.figures.push(("tick", words::grouped(world.tick.0)));
        }
        if let Some(tick) = self.replay.header.taken_over_at.filter(|_| !self.shows_inputs) {
            sidebar.figures.push(("taken over at", words::clock(tick)));
        }

        let (deck, unit) = Deck::place_in(painter.size());
        let above_deck = vec2(painter.size().x, deck.corner.y + 4.0 * unit);
        let room = if self.is_bare { painter.size() } else { above_deck };
        let view = View { world, share: self.transport.share, ours: &[] };
        let layout = scene.draw_within(painter, room, view, &sidebar);
        if self.shows_inputs {
            inputs::draw(painter, &layout, world, &self.replay.rules);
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
    }
}

fn closing_card(end: &ReplayEnd, world: &World, names: &Names) -> Card {
    match end {
        ReplayEnd::Fault(fault) => Card::new("Bad replay", theme::DANGER)
            .with(Row::Text(format!("It can't be played on: {fault}."))),
        ReplayEnd::Unfinished => {
            results_card(world, names).with(Row::Text("The recording stops here.".into()))
        }
        ReplayEnd::Finished => results_card(world, names),
    }
}
