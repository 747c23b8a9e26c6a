//! The game that is shown behind the menus and in the game picker.

use crate::bot_game::BotGame;
use crate::paint::Painter;
use crate::platform::{Pending, Platform};
use crate::settings::Settings;
use crate::sound::Speaker;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::Time;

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
        if let Some(Ok(demo)) = self.loaded() {
            demo.update(elapsed, speaker);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, backdrop: Backdrop) {
        let Some(Ok(demo)) = self.loaded() else { return };
        match backdrop {
            Backdrop::Own => {}
            Backdrop::Demo => demo.draw_behind(painter),
            Backdrop::DemoWithin(places) => demo.draw_within(painter, places),
        }
    }
}
