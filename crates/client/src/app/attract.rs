//! A game played by bots, behind the menus and in the game picker.

use super::Context;
use crate::paint::{Colour, Painter, Shape};
use crate::scene::{Scene, View};
use crate::screens::{Backdrop, Metronome};
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::ui::Layout;
use glam::Vec2;
use std::sync::Arc;
use wingmate_bot::Team;
use wingmate_content::Pack;
use wingmate_content::disk::Library;
use wingmate_protocol::Time;
use wingmate_sim::{Setup, Stepper, World};

/// Games open quietly, so the demo skips this much.
const SKIPPED_TICKS: u32 = 420;

#[derive(Default)]
pub struct Attract {
    /// A game's name, and the game at play or why it can't be.
    shown: Option<(String, Result<Demo, String>)>,
}

struct Demo {
    pack: Arc<Pack>,
    scene: Scene,
    world: World,
    stepper: Stepper,
    team: Team,
    metronome: Metronome,
}

impl Demo {
    fn of(game: &str, library: &Library) -> anyhow::Result<Demo> {
        let pack = Arc::new(Pack::compile(library.named(game)?)?);
        let mut demo = Demo {
            world: World::new(&pack.rules, Setup::seeded(1)),
            scene: Scene::of(&pack),
            stepper: Stepper::default(),
            team: Team::of(2),
            metronome: Metronome::default(),
            pack,
        };
        (0..SKIPPED_TICKS).for_each(|_| demo.step());
        Ok(demo)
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
}

impl Attract {
    /// Changes to `game`, and returns its pack or what is wrong with it.
    pub fn show(&mut self, game: &str, library: &Library) -> Result<Arc<Pack>, String> {
        self.shown.take_if(|(shown, _)| shown != game);
        let load = || (game.into(), Demo::of(game, library).map_err(|error| format!("{error:#}")));
        let (_, demo) = self.shown.get_or_insert_with(load);
        demo.as_ref().map(|demo| demo.pack.clone()).map_err(String::clone)
    }

    /// Shows the game that was played last, or the usual one if that has since gone.
    pub fn show_favourite(
        &mut self,
        settings: &Settings,
        library: &Library,
    ) -> Result<Arc<Pack>, String> {
        self.show(&settings.game, library)
            .or_else(|_| self.show(&Settings::default().game, library))
    }

    pub fn update(
        &mut self,
        elapsed: Time,
        speaker: &mut Speaker,
        context: &Context,
        settings: &Settings,
    ) {
        if self.shown.is_none() {
            let _ = self.show_favourite(settings, &context.library);
        }
        let Some((_, Ok(demo))) = &mut self.shown else { return };
        demo.scene.play_music(speaker, &demo.world, false);
        demo.scene.animate(&[], &demo.world, elapsed.as_ticks() as f32);
        for _ in 0..demo.metronome.ticks_in(elapsed, 1.0) {
            demo.step();
            demo.scene.animate(demo.stepper.events().as_slice(), &demo.world, 0.0);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, backdrop: Backdrop) {
        let Some((_, Ok(demo))) = &mut self.shown else { return };
        let view = View { world: &demo.world, share: demo.metronome.share, ours: &[] };
        match backdrop {
            Backdrop::Own => {}
            Backdrop::Demo => {
                demo.scene.draw_backdrop(painter, view);
                let window = Layout::whole(painter.size()).field;
                painter.fill(window, Colour::rgb([3, 4, 12]).faded(0.35));
            }
            Backdrop::DemoWithin(area) => {
                let layout = Layout::for_menus(painter.size());
                let glow = painter.shape(Shape::Glow, 256.0, Colour::WHITE);
                let glow = glow.part(Vec2::splat(0.25), Vec2::splat(0.75));
                let size = layout.field.size;
                painter.stamp(glow, size / 2.0, size, Colour::rgb([22, 40, 100]));
                demo.scene.draw_picture(painter, layout.place(area), view);
            }
        }
    }
}
