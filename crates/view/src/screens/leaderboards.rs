//! A server's leaderboards. Any entry can be watched, or raced.

use super::{Backdrop, Next, Notice, Play, Screen, Watch};
use crate::frame::Frame;
use crate::menu::{Item, Menu, Picked, step_through};
use crate::online::BoardLink;
use crate::paint::Painter;
use crate::platform::Request;
use crate::ui::{Card, Row, text_format, theme};
use anyhow::Result;
use wingmate_protocol::{Board, BoardAnswer, BoardPage, BoardRequest, Entry, Fingerprint, Invite};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Game,
    Board,
    OwnBest,
    Entry(usize),
    NextPage,
    FirstPage,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Watch,
    Race,
}

pub struct Leaderboards {
    server: Invite,
    player: Option<Fingerprint>,
    /// `None` while another screen is in front, so that no connection idles.
    link: Option<BoardLink>,
    boards: Option<Vec<Board>>,
    /// The board on show, and the entry that its page follows.
    shown: Option<(u64, Option<u64>)>,
    page: Option<Box<BoardPage>>,
    menu: Menu<Action>,
    chosen: Option<(Entry, Menu<Use>)>,
    /// What the chosen entry's replay is being fetched for.
    fetching: Option<Use>,
}

fn names_in(entry: &Entry, with_tags: bool) -> String {
    let name = |(name, key): &(String, Fingerprint)| match with_tags {
        true => format!("{name} {}", key.tag()),
        false => name.clone(),
    };
    entry.players.iter().map(name).collect::<Vec<_>>().join(", ")
}

fn description(entry: &Entry) -> String {
    let (ending, length) =
        (if entry.is_won { "won in" } else { "lasted" }, text_format::clock(entry.ticks));
    format!("{} {ending} {length}, on {}.", names_in(entry, true), entry.began)
}

impl Leaderboards {
    pub fn open(server: Invite, frame: &Frame) -> Next {
        Next::after(frame.context.platform.ask(Request::ReadKey), |key, _| {
            let (link, boards, shown, page, menu, chosen, fetching) = Default::default();
            let player = key.ok().map(|key| key.fingerprint());
            Next::open(Leaderboards {
                server,
                player,
                link,
                boards,
                shown,
                page,
                menu,
                chosen,
                fetching,
            })
        })
    }

    fn boards(&self) -> &[Board] {
        self.boards.as_deref().unwrap_or_default()
    }

    fn board(&self) -> Option<&Board> {
        self.boards().iter().find(|board| Some(board.id) == self.shown.map(|(id, _)| id))
    }

    fn show(&mut self, board: Option<u64>, after: Option<u64>) {
        let wanted = board.map(|board| (board, after));
        self.page.take_if(|_| self.shown != wanted);
        self.shown = wanted;
        if let Some((link, board)) = self.link.as_ref().zip(board) {
            link.ask(BoardRequest::Page { board, after, player: self.player });
        }
    }

    fn show_first_of(&mut self, game: &str) {
        let of_game = self.boards().iter().find(|board| board.game == game);
        self.show(of_game.or(self.boards().first()).map(|board| board.id), None);
    }

    fn receive(&mut self, frame: &mut Frame) -> Result<Next> {
        let platform = &frame.context.platform;
        let link = self.link.get_or_insert_with(|| BoardLink::open(self.server.clone(), platform));
        match link.receive()? {
            Some(BoardAnswer::List(boards)) => {
                if self.boards.replace(boards).is_none() {
                    self.menu = Menu::default();
                }
                self.fetching = None;
                match self.shown.filter(|_| self.board().is_some()) {
                    Some((board, after)) => self.show(Some(board), after),
                    None => self.show_first_of(&frame.settings.game),
                }
            }
            Some(BoardAnswer::Page(page))
                if self.board().is_some_and(|it| it.id == page.board.id) =>
            {
                self.page = Some(page);
            }
            Some(BoardAnswer::Replay(bytes)) => {
                let Some(purpose) = self.fetching.take() else { return Ok(Next::Stay) };
                self.chosen = None;
                let replay =
                    platform.ask(|reply| Request::OpenReceivedReplay(bytes.into_vec(), reply));
                return Ok(match purpose {
                    Use::Watch => Watch::once_open(replay),
                    Use::Race => Play::race_once_open(replay),
                });
            }
            Some(BoardAnswer::Missing) => {
                (self.chosen, self.fetching) = (None, None);
                frame.toasts.tell("That is no longer on the boards.");
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn items(&self) -> Vec<Item<Action>> {
        let Some(board) = self.board() else { return vec![Item::back("Back")] };
        let title = text_format::capitalised(&board.title_among(self.boards()));
        let teams = text_format::counted(
            self.page.as_ref().map_or(board.teams, |it| it.board.teams),
            "team",
        );
        let mut items = vec![
            Item::new(Action::Game, "Game").choice(text_format::capitalised(&board.game)),
            Item::new(Action::Board, "Board").choice(title).help(format!("It has {teams}.")),
        ];
        if let Some(page) = &self.page {
            let row = |action, entry: &Entry, names: String| {
                Item::new(
                    action,
                    format!("{:\u{2007}>2}.  {names}", text_format::grouped(entry.place)),
                )
                .text(text_format::grouped(entry.score))
                .help(description(entry))
            };
            let players = || page.entries.iter().flat_map(|entry| &entry.players);
            let has_namesake = |(name, key): &(String, Fingerprint)| {
                players().any(|(other, others_key)| other == name && others_key != key)
            };
            items.extend(
                page.best.iter().map(|best| row(Action::OwnBest, best, "Your best".into())),
            );
            items.extend(page.entries.iter().enumerate().map(|(index, entry)| {
                row(
                    Action::Entry(index),
                    entry,
                    names_in(entry, entry.players.iter().any(has_namesake)),
                )
            }));
            items.extend(page.has_more.then(|| Item::new(Action::NextPage, "Next page")));
        }
        let is_further_down = self.shown.is_some_and(|(_, after)| after.is_some());
        items.extend(is_further_down.then(|| Item::new(Action::FirstPage, "First page")));
        items.push(Item::back("Back"));
        items
    }

    fn perform(&mut self, action: Action, steps: i32) -> Option<()> {
        let (board, page) = (self.board()?.clone(), self.page.as_deref());
        match action {
            Action::Game => {
                let mut games: Vec<String> =
                    self.boards().iter().map(|it| it.game.clone()).collect();
                games.dedup();
                self.show_first_of(&step_through(&games, &board.game, steps)?);
            }
            Action::Board => {
                let of_game = self.boards().iter().filter(|other| other.game == board.game);
                self.show(
                    step_through(&Vec::from_iter(of_game.map(|it| it.id)), &board.id, steps),
                    None,
                );
            }
            Action::OwnBest => self.chosen = Some((page?.best.clone()?, Menu::default())),
            Action::Entry(index) => {
                self.chosen = Some((page?.entries.get(index)?.clone(), Menu::default()))
            }
            Action::NextPage | Action::FirstPage => {
                let after = page?.entries.last().filter(|_| action == Action::NextPage);
                self.show(Some(board.id), after.map(|entry| entry.id));
                self.menu.go_to(&Action::Board);
            }
        }
        Some(())
    }

    fn listen(&mut self, frame: &mut Frame) -> Next {
        let Some((entry, menu)) = &mut self.chosen else {
            match self.menu.update(self.items(), frame) {
                Some(Picked::Item(action, steps)) => _ = self.perform(action, steps),
                Some(_) => return Next::Close,
                None => {}
            }
            return Next::Stay;
        };
        let uses = [
            Item::new(Use::Watch, "Watch"),
            Item::new(Use::Race, "Race its ghost")
                .help("Offline, on its seed. Such a run isn't ranked."),
        ];
        let uses = uses.into_iter().filter(|_| self.fetching.is_none());
        match menu.update(uses.chain([Item::back("Back")]).collect(), frame) {
            Some(Picked::Item(purpose, _)) => {
                self.link.iter().for_each(|link| link.ask(BoardRequest::Replay(entry.id)));
                self.fetching = Some(purpose);
            }
            // The replay that is on its way goes with the link, or it would be taken for the next.
            Some(_) if self.fetching.take().is_some() => (self.chosen, self.link) = (None, None),
            Some(_) => self.chosen = None,
            None => {}
        }
        Next::Stay
    }

    fn card(&self) -> Card {
        let text = match (&self.chosen, &self.boards) {
            (Some(_), _) if self.fetching.is_some() => "Fetching the replay.".into(),
            (Some((entry, _)), _) => description(entry),
            (None, None) => format!("Asking {} for its boards.", self.server.address()),
            (None, Some(boards)) if boards.is_empty() => {
                "No run has been ranked here yet. Play one in a room, with no bots.".into()
            }
            _ => return Card::new("Leaderboards", theme::GOLD),
        };
        Card::new(&self.title(), theme::GOLD).with(Row::Text(text))
    }
}

impl Screen for Leaderboards {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let next = match self.receive(frame) {
            Ok(Next::Stay) => self.listen(frame),
            Ok(next) => next,
            Err(error) => Next::Replace(Box::new(Notice::new("Can't show the boards", &error))),
        };
        self.link.take_if(|_| !matches!(next, Next::Stay));
        Ok(next)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let card = self.card();
        match &mut self.chosen {
            Some((_, menu)) => menu.draw_in(painter, card),
            None => self.menu.draw_in(painter, card),
        }
    }

    fn title(&self) -> String {
        match (&self.chosen, &self.page) {
            (Some((entry, _)), _) => format!("Number {}", text_format::grouped(entry.place)),
            (None, Some(page)) => format!("Leaderboards ({})", page.board.teams),
            (None, None) => "Leaderboards".into(),
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
