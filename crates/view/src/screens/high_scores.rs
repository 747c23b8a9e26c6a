//! The best runs of each game, each of which opens its replay.

use super::{Backdrop, Leaderboards, Next, Play, Screen, Watch, choosing};
use crate::frame::Frame;
use crate::menu::{Item, Menu, Picked, cycle, step_through};
use crate::paint::Painter;
use crate::platform::{HighScore, Pending, Request, ScoreTable};
use crate::ui::{Card, text_format, theme};
use anyhow::Result;
use wingmate_protocol::Invite;
use wingmate_sim::{Difficulty, Rules, printable};

#[derive(Clone, PartialEq)]
enum Action {
    Game,
    Difficulty,
    Table,
    Watch(usize),
    Race,
    Online,
}

struct Table {
    title: String,
    /// Why it stands apart from the game's own tables, if it does.
    remark: Option<&'static str>,
    scores: Vec<HighScore>,
}

impl Table {
    /// `ours` is the hash of the game's rules as they are here, and those rules.
    fn of(table: ScoreTable, ours: Option<(&str, &Rules)>) -> Table {
        let ScoreTable { rules_hash, mode, players, scores } = table;
        let rules = ours.filter(|&(hash, _)| rules_hash.as_deref() == Some(hash)).map(|it| it.1);
        let known = rules.and_then(|rules| choosing::named_mode(rules, mode.as_deref()));
        let mode = known.map(|mode| mode.title.clone()).or(mode);
        let team = text_format::players(players);
        let team = mode.map_or(team.clone(), |mode| format!("{:.40}, {team}", printable(&mode)));
        let (title, remark) = match rules_hash.as_deref() {
            None => {
                (format!("{team}, 0.1.0"), Some("Wingmate 0.1.0 noted neither rules nor bots."))
            }
            _ if rules.is_some() => (team, None),
            Some(hash) => (
                format!("{team}, rules {hash:.6}"),
                Some("These were played under a host's rules, or another version's."),
            ),
        };
        Table { title, remark, scores }
    }
}

pub struct HighScores {
    games: Vec<String>,
    game: String,
    difficulty: Difficulty,
    /// The one that is shown comes first.
    tables: Vec<Table>,
    loading: Option<Pending<Vec<ScoreTable>>>,
    last_server: Option<Invite>,
    menu: Menu<Action>,
}

impl HighScores {
    pub fn open(game: String, frame: &Frame) -> Next {
        let others = frame.context.platform.ask(Request::ListGamesWithScores);
        let server = frame.context.platform.ask(Request::RecallServer);
        Next::after(frame.context.platform.ask(Request::ListGames), |mut games, _| {
            Next::after(others, move |mut others, _| {
                others.retain(|other| !games.contains(other));
                games.extend(others);
                Next::after(server, move |last_server, frame| {
                    Next::open(HighScores { last_server, ..HighScores::new(games, &game, frame) })
                })
            })
        })
    }

    fn new(games: Vec<String>, game: &str, frame: &mut Frame) -> HighScores {
        let game = games.iter().find(|known| known.eq_ignore_ascii_case(game)).or(games.first());
        let mut screen = HighScores {
            game: game.cloned().unwrap_or_default(),
            games,
            difficulty: frame.settings.difficulty,
            tables: Vec::new(),
            loading: None,
            last_server: None,
            menu: Menu::default(),
        };
        screen.load(frame);
        screen
    }

    fn load(&mut self, frame: &mut Frame) {
        self.loading = Some(frame.context.platform.read_scores(&self.game, self.difficulty));
        self.take_tables(frame);
    }

    /// Once both they and the game have loaded, since its own rules come first.
    fn take_tables(&mut self, frame: &mut Frame) -> Option<()> {
        let pack = frame.demo.show(&self.game, &frame.context.platform)?;
        let tables = self.loading.as_ref()?.take()?;
        let pack = pack.ok().map(|pack| (pack.rules_hash(), pack));
        let ours = pack.as_ref().map(|(hash, pack)| (&**hash, &*pack.rules));
        self.tables = tables.into_iter().map(|it| Table::of(it, ours)).collect();
        self.tables.sort_by_key(|table| table.remark.is_some());
        Some(())
    }

    fn scores(&self) -> &[HighScore] {
        self.tables.first().map_or(&[], |table| &table.scores)
    }

    fn items(&self) -> Vec<Item<Action>> {
        let mut items = vec![
            Item::new(Action::Game, "Game")
                .choice(text_format::capitalised(&printable(&self.game))),
            Item::difficulty(Action::Difficulty, self.difficulty),
        ];
        items.extend(self.tables.first().map(|table| {
            let item = Item::new(Action::Table, "Team").help(table.remark.unwrap_or_default());
            if self.tables.len() > 1 { item.choice(&table.title) } else { item.text(&table.title) }
        }));
        items.extend(self.scores().iter().enumerate().map(|(index, score)| {
            let names: String = printable(&score.names.join(", ")).chars().take(80).collect();
            let offer =
                if score.replay.is_some() { "Choose it to watch." } else { "Its replay is gone." };
            Item::new(Action::Watch(index), format!("{:\u{2007}>2}.  {names}", index + 1))
                .text(text_format::grouped(score.score))
                .help(format!("It lasted {}. {offer}", text_format::clock(score.length)))
                .enabled(score.replay.is_some())
        }));
        if self.tables.is_empty() {
            let help =
                "Finish a run from the start of the game, with no bots, and it will be here.";
            items.push(Item::new(Action::Watch(0), "No scores yet").help(help).enabled(false));
        }
        let race =
            Item::new(Action::Race, "Race the best").help("Fly beside its ghost, on its seed.");
        items.extend(self.scores().first().map(|best| race.enabled(best.replay.is_some())));
        let online = Item::new(Action::Online, "Leaderboards");
        items.extend(self.last_server.as_ref().map(|server| online.text(server.address())));
        items.push(Item::back("Back"));
        items
    }
}

impl Screen for HighScores {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.take_tables(frame);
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
                if let Some(replay) = self.scores().get(index).and_then(|it| it.replay.clone()) {
                    return Ok(Watch::open(replay, frame.context));
                }
            }
            Some(Picked::Item(Action::Race, _)) => {
                if let Some(path) = self.scores().first().and_then(|it| it.replay.clone()) {
                    return Ok(Play::race_once_open(frame.context.platform.open_replay(path)));
                }
            }
            Some(Picked::Item(Action::Online, _)) => {
                return Ok(self
                    .last_server
                    .clone()
                    .map_or(Next::Stay, |it| Leaderboards::open(it, frame)));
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
