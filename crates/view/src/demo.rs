//! A game played by bots, behind the menus and in the game picker.

use crate::paint::{Colour, Painter, Shape};
use crate::platform::{Pending, Platform};
use crate::scene::{Scene, WorldView};
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::tick_timer::TickTimer;
use crate::ui::Layout;
use glam::Vec2;
use std::sync::Arc;
use wingmate_bot::Team;
use wingmate_content::Pack;
use wingmate_protocol::Time;
use wingmate_sim::{Setup, Stepper, World};

/// Games open quietly, so the demo skips this much.
const SKIPPED_TICKS: u32 = 420;

/// What is drawn behind a screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    Own,
    /// A game played by bots.
    Demo,
    /// The same, as a picture in this place of `Layout::for_menus`, for each form.
    DemoWithin(&'static [[f32; 4]; 3]),
}

#[derive(Default)]
pub struct Demo {
    /// With the game's name.
    shown: Option<(String, Loading)>,
    /// A game that was the favourite, and couldn't be loaded.
    broken_favourite: Option<String>,
    is_finding_favourite: bool,
}

enum Loading {
    Asked(Pending<anyhow::Result<Pack>>),
    Done(Box<BotGame>),
    Failed(String),
}

struct BotGame {
    pack: Arc<Pack>,
    scene: Scene,
    world: World,
    stepper: Stepper,
    team: Team,
    tick_timer: TickTimer,
}

impl BotGame {
    fn of(pack: Arc<Pack>) -> BotGame {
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
}

impl Demo {
    /// Changes to `game`. Once that has loaded, it returns its pack or what is wrong with it.
    pub fn show(&mut self, game: &str, platform: &Platform) -> Option<Result<Arc<Pack>, String>> {
        self.is_finding_favourite = false;
        self.shown.take_if(|(shown, _)| shown != game);
        self.shown.get_or_insert_with(|| (game.into(), Loading::Asked(platform.load_game(game))));
        Some(self.loaded()?.map(|demo| demo.pack.clone()))
    }

    /// Shows the game that was played last, or the usual one if that has since gone.
    pub fn show_favourite(
        &mut self,
        settings: &Settings,
        platform: &Platform,
    ) -> Option<Result<Arc<Pack>, String>> {
        if self.broken_favourite.as_ref() != Some(&settings.game) {
            match self.show(&settings.game, platform)? {
                Ok(pack) => return Some(Ok(pack)),
                Err(_) => self.broken_favourite = Some(settings.game.clone()),
            }
        }
        self.show(&Settings::default().game, platform)
    }

    fn loaded(&mut self) -> Option<Result<&mut BotGame, String>> {
        let (_, loading) = self.shown.as_mut()?;
        if let Loading::Asked(pack) = loading {
            *loading = match pack.take()? {
                Ok(pack) => Loading::Done(BotGame::of(pack.into()).into()),
                Err(error) => Loading::Failed(format!("{error:#}")),
            };
        }
        match loading {
            Loading::Asked(_) => None,
            Loading::Done(demo) => Some(Ok(demo)),
            Loading::Failed(why) => Some(Err(why.clone())),
        }
    }

    pub fn update(
        &mut self,
        elapsed: Time,
        speaker: &mut Speaker,
        platform: &Platform,
        settings: &Settings,
    ) {
        if self.shown.is_none() || self.is_finding_favourite {
            self.is_finding_favourite = self.show_favourite(settings, platform).is_none();
        }
        let Some(Ok(demo)) = self.loaded() else { return };
        demo.scene.play_music(speaker, &demo.world, false);
        demo.scene.animate(&[], &demo.world, elapsed.as_ticks() as f32);
        for _ in 0..demo.tick_timer.ticks_in(elapsed, 1.0) {
            demo.step();
            demo.scene.animate(demo.stepper.events().as_slice(), &demo.world, 0.0);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, backdrop: Backdrop) {
        let Some(Ok(demo)) = self.loaded() else { return };
        let view = WorldView { world: &demo.world, share: demo.tick_timer.share, ours: &[] };
        match backdrop {
            Backdrop::Own => {}
            Backdrop::Demo => {
                demo.scene.draw_backdrop(painter, view);
                let window = Layout::whole(painter.size()).field;
                painter.fill(window, Colour::rgb([3, 4, 12]).faded(0.35));
            }
            Backdrop::DemoWithin(area) => {
                let layout = Layout::for_menus(painter);
                let glow = painter.shape(Shape::Glow, 256.0, Colour::WHITE);
                let glow = glow.part(Vec2::splat(0.25), Vec2::splat(0.75));
                let size = layout.field.size;
                painter.sprite(glow, size / 2.0, size, Colour::rgb([22, 40, 100]));
                demo.scene.draw_picture(
                    painter,
                    layout.place(painter.display.form.pick(*area)),
                    view,
                );
            }
        }
    }
}
