//! The best runs of each game, each of which opens its replay.

use super::{Backdrop, Next, Screen, Watch};
use crate::app::Frame;
use crate::menu::{Item, Menu, Picked, step_through};
use crate::paint::Painter;
use crate::ui::{Card, theme, words};
use anyhow::Result;
use std::path::{Path, PathBuf};
use wingmate_content::store::Score;
use wingmate_sim::{Difficulty, Tick, printable};

#[derive(Clone, PartialEq)]
enum Action {
    Game,
    Difficulty,
    Watch(usize),
}

pub struct HighScores {
    games: Vec<String>,
    game: String,
    difficulty: Difficulty,
    /// Each with its replay, if that is still here.
    scores: Vec<(Score, Option<PathBuf>)>,
    menu: Menu<Action>,
}

impl HighScores {
    pub fn new(game: &str, frame: &mut Frame) -> HighScores {
        let games = frame.context.library.names();
        let game = games.iter().find(|known| known.eq_ignore_ascii_case(game)).or(games.first());
        let mut screen = HighScores {
            game: game.cloned().unwrap_or_default(),
            games,
            difficulty: frame.settings.difficulty,
            scores: Vec::new(),
            menu: Menu::default(),
        };
        screen.load(frame);
        screen
    }

    fn load(&mut self, frame: &mut Frame) {
        let library = &frame.context.library;
        let best = library.0.scores(&self.game, self.difficulty).best(|why| frame.toasts.warn(why));
        let replay_of = |score: &Score| {
            let name = Path::new(score.replay.as_ref()?).file_name()?;
            Some(library.0.replays().join(name)).filter(|path| path.is_file())
        };
        self.scores = best.into_iter().map(|score| (score.clone(), replay_of(&score))).collect();
        let _ = frame.attract.show(&self.game, library);
    }

    fn items(&self) -> Vec<Item<Action>> {
        let mut items = vec![
            Item::new(Action::Game, "Game").choice(words::capitalised(&self.game)),
            Item::difficulty(Action::Difficulty, self.difficulty),
        ];
        items.extend(self.scores.iter().enumerate().map(|(index, (score, replay))| {
            let names: String = printable(&score.names.join(", ")).chars().take(80).collect();
            let offer =
                if replay.is_some() { "Choose it to watch." } else { "Its replay is gone." };
            Item::new(Action::Watch(index), format!("{:\u{2007}>2}.  {names}", index + 1))
                .text(words::grouped(score.score))
                .help(format!("It lasted {}. {offer}", words::clock(Tick(score.ticks))))
                .enabled(replay.is_some())
        }));
        if self.scores.is_empty() {
            let help = "Finish a run from the start of the game, and it will be here.";
            items.push(Item::new(Action::Watch(0), "No scores yet").help(help).enabled(false));
        }
        items.push(Item::back("Back"));
        items
    }
}

impl Screen for HighScores {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        match self.menu.update(self.items(), frame) {
            Some(Picked::Item(Action::Game, steps)) => {
                self.game = step_through(&self.games, &self.game, steps).unwrap_or_default();
                self.load(frame);
            }
            Some(Picked::Item(Action::Difficulty, steps)) => {
                self.difficulty =
                    step_through(&Difficulty::ALL, &self.difficulty, steps).unwrap_or_default();
                self.load(frame);
            }
            Some(Picked::Item(Action::Watch(index), _)) => {
                if let Some((_, Some(replay))) = self.scores.get(index) {
                    let watch = Watch::open(replay, frame.context);
                    return Ok(Next::open_or_explain(watch, "Can't watch"));
                }
            }
            Some(_) => return Ok(Next::Close),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.menu.draw_in(painter, Card::new("High scores", theme::GOLD));
    }

    fn title(&self) -> String {
        "High scores".into()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
