//! Shows a world: its field, its effects and the panel beside it. Nothing here affects play.

pub mod card;
mod effects;
mod field;
mod ground;
mod headlines;
mod layout;
mod panel;
mod particles;
mod sky;
pub mod theme;
mod wardrobe;

pub use layout::Layout;
pub use panel::Sidebar;

use crate::paint::Painter;
use effects::Effects;
use glam::{Vec2, vec2};
use std::sync::Arc;
use wardrobe::Wardrobe;
use wingmate_content::art::Art;
use wingmate_sim::{Event, MAX_SEATS, Rules, Seat, Setup, World};

pub struct Scene {
    pub rules: Arc<Rules>,
    art: Arc<Art>,
    wardrobe: Option<Wardrobe>,
    effects: Effects,
}

/// One frame's look at a world.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    /// How much of the last tick's motion to show, from 0 to 1.
    pub share: f32,
    /// The seats that are flown from this screen.
    pub ours: &'a [Seat],
}

pub type Names = [String; MAX_SEATS];

fn point(vector: wingmate_sim::math::Vec2) -> Vec2 {
    vec2(vector.x.to_f32(), vector.y.to_f32())
}

impl View<'_> {
    /// Ticks since the run began, as shown.
    fn time(&self) -> f32 {
        self.world.tick.0 as f32 + self.share - 1.0
    }

    /// Where to show something that has just moved by `velocity`.
    fn place(
        &self,
        position: wingmate_sim::math::Vec2,
        velocity: wingmate_sim::math::Vec2,
    ) -> Vec2 {
        point(position) - point(velocity) * (1.0 - self.share)
    }
}

impl Scene {
    pub fn new(rules: Arc<Rules>, art: Arc<Art>) -> Scene {
        Scene { rules, art, wardrobe: None, effects: Effects::default() }
    }

    /// Starts the effects of `events`, and moves all effects on by `ticks`.
    pub fn animate(&mut self, events: &[Event], world: &World, ticks: f32) {
        self.effects.advance(ticks);
        for &event in events {
            self.effects.start(event, world, &self.rules, &self.art);
        }
    }

    /// The field and its panel.
    pub fn draw(&mut self, painter: &mut Painter, view: View, sidebar: &Sidebar) -> Layout {
        let layout = Layout::beside_panel(painter.size(), point(self.rules.arena.size));
        panel::draw_frame(painter, &layout);
        self.draw_field(painter, &layout, view);
        headlines::draw(painter, &layout, view, &self.rules);
        panel::draw(painter, &layout, view, &self.rules, sidebar);
        layout
    }

    /// The field alone, filling the window, as a background.
    pub fn draw_backdrop(&mut self, painter: &mut Painter, view: View) {
        self.draw_field(
            painter,
            &Layout::filling(painter.size(), point(self.rules.arena.size)),
            view,
        );
    }

    /// The game's sky, filling the window, for before a run.
    pub fn draw_empty(&mut self, painter: &mut Painter) -> Layout {
        let world = World::new(&self.rules, Setup::default());
        self.draw_backdrop(painter, View { world: &world, share: 1.0, ours: &[] });
        Layout::whole(painter.size())
    }

    fn draw_field(&mut self, painter: &mut Painter, layout: &Layout, view: View) {
        self.wardrobe.take_if(|wardrobe| {
            (wardrobe.edition, wardrobe.zoom) != (painter.atlas_edition(), layout.zoom)
        });
        let wardrobe = self
            .wardrobe
            .get_or_insert_with(|| Wardrobe::new(painter, &self.rules, &self.art, layout.zoom));
        let shaken = layout.shifted(self.effects.shake());
        painter.clipped(layout.field, |painter| {
            sky::draw(painter, layout, view, &self.rules, &self.art.scenery, wardrobe);
            field::Field {
                layout: &shaken,
                view,
                rules: &self.rules,
                wardrobe,
                effects: &self.effects,
            }
            .draw(painter);
        });
    }
}
