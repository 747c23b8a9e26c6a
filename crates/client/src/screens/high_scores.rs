//! The best runs of each game, each of which opens its replay.

use super::{Backdrop, Next, Screen, Watch};
use crate::app::Frame;
use crate::menu::{Item, Menu, Picked, cycle, step_through};
use crate::paint::Painter;
use crate::ui::{Card, theme, words};
use anyhow::Result;
use std::path::{Path, PathBuf};
use wingmate_sim::{Difficulty, Tick, printable};
use wingmate_store::{Score, Standings};

#[derive(Clone, PartialEq)]
enum Action {
    Game,
    Difficulty,
    Table,
    Watch(usize),
}

struct Table {
    title: String,
    /// Why it stands apart from the game's own tables, if it does.
    remark: Option<&'static str>,
    /// Each with its replay, if that is still here.
    scores: Vec<(Score, Option<PathBuf>)>,
}

impl Table {
    /// `ours` is the hash of the game's rules as they are here.
    fn of(Standings { category, scores }: Standings, ours: Option<&str>, replays: &Path) -> Table {
        let team = words::players(category.players);
        let (title, remark) = match category.rules_hash.as_deref() {
            None => {
                (format!("{team}, 0.1.0"), Some("Wingmate 0.1.0 noted neither rules nor bots."))
            }
            hash if hash == ours => (team, None),
            Some(hash) => (
                format!("{team}, rules {hash:.6}"),
                Some("These were played under a host's rules, or another version's."),
            ),
        };
        let replay_of = |score: &Score| {
            let name = Path::new(score.replay.as_ref()?).file_name()?;
            Some(replays.join(name)).filter(|path| path.is_file())
        };
        let scores = scores.into_iter().map(|score| (score.clone(), replay_of(&score))).collect();
        Table { title, remark, scores }
    }
}

pub struct HighScores {
    games: Vec<String>,
    game: String,
    difficulty: Difficulty,
    /// The one that is shown comes first.
    tables: Vec<Table>,
    menu: Menu<Action>,
}

impl HighScores {
    pub fn new(game: &str, frame: &mut Frame) -> HighScores {
        let library = &frame.context.library;
        let (mut games, mut others) = (library.names(), library.0.games_with_scores());
        others.retain(|other| !games.contains(other));
        games.extend(others);
        let game = games.iter().find(|known| known.eq_ignore_ascii_case(game)).or(games.first());
        let mut screen = HighScores {
            game: game.cloned().unwrap_or_default(),
            games,
            difficulty: frame.settings.difficulty,
            tables: Vec::new(),
            menu: Menu::default(),
        };
        screen.load(frame);
        screen
    }

    fn load(&mut self, frame: &mut Frame) {
        let library = &frame.context.library;
        let pack = frame.attract.show(&self.game, library).ok();
        let ours = pack.and_then(|pack| pack.score_category(self.difficulty, 1).rules_hash);
        let all = library.0.standings(&self.game, self.difficulty, |why| frame.toasts.warn(why));
        let replays = library.0.replays();
        self.tables = all.into_iter().map(|it| Table::of(it, ours.as_deref(), &replays)).collect();
        self.tables.sort_by_key(|table| table.remark.is_some());
    }

    fn scores(&self) -> &[(Score, Option<PathBuf>)] {
        self.tables.first().map_or(&[], |table| &table.scores)
    }

    fn items(&self) -> Vec<Item<Action>> {
        let mut items = vec![
            Item::new(Action::Game, "Game").choice(words::capitalised(&printable(&self.game))),
            Item::difficulty(Action::Difficulty, self.difficulty),
        ];
        items.extend(self.tables.first().map(|table| {
            let item = Item::new(Action::Table, "Team").help(table.remark.unwrap_or_default());
            if self.tables.len() > 1 { item.choice(&table.title) } else { item.text(&table.title) }
        }));
        items.extend(self.scores().iter().enumerate().map(|(index, (score, replay))| {
            let names: String = printable(&score.names.join(", ")).chars().take(80).collect();
            let offer =
                if replay.is_some() { "Choose it to watch." } else { "Its replay is gone." };
            Item::new(Action::Watch(index), format!("{:\u{2007}>2}.  {names}", index + 1))
                .text(words::grouped(score.score))
                .help(format!("It lasted {}. {offer}", words::clock(Tick(score.ticks))))
                .enabled(replay.is_some())
        }));
        if self.tables.is_empty() {
            let help =
                "Finish a run from the start of the game, with no bots, and it will be here.";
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
            Some(Picked::Item(Action::Table, steps)) => {
                let shown = cycle(0, steps, self.tables.len());
                self.tables.rotate_left(shown);
            }
            Some(Picked::Item(Action::Watch(index), _)) => {
                if let Some((_, Some(replay))) = self.scores().get(index) {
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
