//! A game played by bots, to show what it is.

use crate::paint::{Colour, Painter, Shape};
use crate::scene::{Scene, WorldView};
use crate::sound::Speaker;
use crate::tick_timer::TickTimer;
use crate::ui::Layout;
use glam::Vec2;
use std::sync::Arc;
use wingmate_bot::Team;
use wingmate_content::Pack;
use wingmate_protocol::Time;
use wingmate_sim::{Setup, Stepper, World};

/// Games open quietly, so it skips this much.
const SKIPPED_TICKS: u32 = 420;

pub struct BotGame {
    pub pack: Arc<Pack>,
    pub scene: Scene,
    world: World,
    stepper: Stepper,
    team: Team,
    tick_timer: TickTimer,
}

impl BotGame {
    pub fn of(pack: Arc<Pack>) -> BotGame {
        let mut demo = BotGame {
            world: World::new(&pack.rules, Setup::seeded(1)),
            scene: Scene::of(&pack),
            stepper: Stepper::default(),
            team: Team::of(2),
            tick_timer: TickTimer::default(),
            pack,
        };
        (0..SKIPPED_TICKS).for_each(|_| demo.step());
        demo
    }

    fn step(&mut self) {
        let rules = &self.pack.rules;
        if self.world.ending.is_some() {
            self.world = World::new(rules, Setup::seeded(self.world.setup.seed + 1));
            self.team = Team::of(2);
        }
        let input = self.team.input(&self.world, rules);
        self.stepper.step(&mut self.world, rules, &input);
    }

    pub fn update(&mut self, elapsed: Time, speaker: &mut Speaker) {
        self.scene.play_music(speaker, &self.world, false);
        self.scene.animate(&[], &self.world, elapsed.as_ticks() as f32);
        for _ in 0..self.tick_timer.ticks_in(elapsed, 1.0) {
            self.step();
            self.scene.animate(self.stepper.events().as_slice(), &self.world, 0.0);
        }
    }

    /// Dimmed, and filling the window.
    pub fn draw_behind(&mut self, painter: &mut Painter) {
        let view = WorldView { world: &self.world, share: self.tick_timer.share, ours: &[] };
        self.scene.draw_backdrop(painter, view);
        painter.fill(Layout::whole(painter.size()).field, Colour::rgb([3, 4, 12]).faded(0.35));
    }

    /// As a picture in this place of `Layout::for_menus`, for each form, over a glow that fills the window.
    pub fn draw_within(&mut self, painter: &mut Painter, places: &[[f32; 4]; 3]) {
        let view = WorldView { world: &self.world, share: self.tick_timer.share, ours: &[] };
        let layout = Layout::for_menus(painter);
        let glow = painter.shape(Shape::Glow, 256.0, Colour::WHITE);
        let (glow, size) = (glow.part(Vec2::splat(0.25), Vec2::splat(0.75)), layout.field.size);
        painter.sprite(glow, size / 2.0, size, Colour::rgb([22, 40, 100]));
        self.scene.draw_picture(painter, layout.place(painter.display.form.pick(*places)), view);
    }
}
