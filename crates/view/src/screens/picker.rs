//! The game picker: each game at play, with its controls, and then the ways to play it.

use super::practice::{self, Practice};
use super::{Backdrop, Couch, HighScores, Next, Play, Screen, choosing, flying_hints};
use crate::frame::Frame;
use crate::input::FlownShip;
use crate::menu::{Item, Menu, Picked, ROW_HEIGHT, cycle, step_through};
use crate::paint::{Area, Face, Form, Painter, TextStyle};
use crate::platform::{Pending, Request, ScoreTable};
use crate::ui::{self, Layout, text_format, theme};
use anyhow::Result;
use glam::vec2;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::tidy_name;
use wingmate_sim::{Difficulty, MAX_SEATS, Seat, Setup};

/// For each form: left, top, width and height, in units from the middle of the window.
const PICTURE: [[f32; 4]; 3] =
    [[-110.0, -256.0, 610.0, 456.0], [0.0, -166.0, 380.0, 280.0], [-205.0, -292.0, 410.0, 216.0]];
const LIST: [[f32; 4]; 3] =
    [[-496.0, -242.0, 340.0, 508.0], [-370.0, -142.0, 330.0, 314.0], [-190.0, 6.0, 380.0, 314.0]];
/// Beneath the list's rows.
const BEST_HEIGHT: f32 = 68.0;
const MOST_CAPTION_CHARS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    /// Of this player at the screen.
    Ship(usize),
    Mode,
    Difficulty,
    Practise,
    Couch,
    Bots,
    Host,
    Scores,
}

pub struct Picker {
    games: Vec<String>,
    list: Menu<String>,
    /// Once a game has been picked.
    ways: Option<Menu<Action>>,
    /// The game under the cursor, or what is wrong with it.
    pack: Result<Arc<Pack>, String>,
    /// Its high score. It is read again once anything may have changed it.
    best: Option<(Setup, u64)>,
    /// The ship whose keys are shown.
    ship: FlownShip,
    scores: Option<Pending<Vec<ScoreTable>>>,
}

impl Picker {
    pub fn open(frame: &Frame) -> Next {
        Next::after(frame.context.platform.ask(Request::ListGames), |games, frame| {
            let last =
                games.iter().position(|game| game.eq_ignore_ascii_case(&frame.settings.game));
            Next::open(Picker {
                list: Menu::starting_at(last.unwrap_or(0)),
                games,
                ways: None,
                best: None,
                ship: FlownShip::default(),
                scores: None,
                pack: Err(String::new()),
            })
        })
    }

    /// False while the game under the cursor is loading.
    fn show_chosen(&mut self, frame: &mut Frame) -> bool {
        let (platform, level) = (&frame.context.platform, frame.settings.difficulty);
        let Some(game) = self.list.chosen() else { return true };
        let loaded = frame.demo.show(game, platform);
        let has_loaded = loaded.is_some();
        // While it loads, there is nothing to say of it.
        let pack = loaded.unwrap_or(Err(String::new()));
        let is_same = matches!((&pack, &self.pack), (Ok(new), Ok(old)) if Arc::ptr_eq(new, old));
        self.pack = pack;
        let Ok(pack) = &self.pack else { return has_loaded };
        let setup = choosing::setup_of(frame.settings, &pack.rules);
        let player = match self.ways.as_ref().and_then(Menu::chosen) {
            Some(&Action::Ship(player)) => player,
            _ => 0,
        };
        let ship = choosing::named_ship(&pack.rules, frame.settings.ship_of(player));
        let ship = ship.and_then(|choice| pack.rules.ships.get(choice.ship));
        self.ship = FlownShip::as_written(ship.unwrap_or(&pack.rules.ship));
        if !(is_same && self.best.is_some_and(|(known, _)| known == setup)) {
            (self.best, self.scores) = (Some((setup, 0)), Some(platform.read_scores(game, level)));
        }
        if let Some(tables) = self.scores.as_ref().and_then(Pending::take) {
            let category = pack.score_category(&setup, 1 + frame.keys.guests.len());
            self.best = Some((setup, ScoreTable::best(&tables, &category)));
        }
        true
    }

    fn choose_game(&mut self, frame: &mut Frame) -> Next {
        let items =
            self.games.iter().map(|game| Item::new(game.clone(), text_format::capitalised(game)));
        let picked = self.list.update(items.chain([Item::back("Back")]).collect(), frame);
        self.show_chosen(frame);
        match picked {
            Some(Picked::Back) => return Next::Close,
            Some(Picked::Item(..)) => {
                self.ways = Some(Menu::default());
                return self.await_picked(frame).unwrap_or(Next::Stay);
            }
            _ => {}
        }
        Next::Stay
    }

    /// `None` once the picked game has loaded. One that is broken is no longer picked.
    fn await_picked(&mut self, frame: &mut Frame) -> Option<Next> {
        let game = self.list.chosen()?.clone();
        if !self.show_chosen(frame) {
            return Some(Next::Wait(Box::new(move |frame| {
                frame.demo.show(&game, &frame.context.platform).map(|_| Next::Stay)
            })));
        }
        match self.pack {
            Ok(_) => frame.settings.game = game,
            Err(_) => self.ways = None,
        }
        None
    }

    fn choose_way(&mut self, frame: &mut Frame) -> Next {
        let (Some(ways), Ok(pack)) = (&mut self.ways, &self.pack) else { return Next::Stay };
        let (rules, settings, guests) = (&pack.rules, &*frame.settings, frame.keys.guests.len());
        let free_seats = MAX_SEATS - 1 - guests;
        let bots = usize::from(settings.bots).min(free_seats);
        let mut items = vec![Item::new(Action::Play, "Play")];
        items.extend(Seat::all().take(1 + guests).filter_map(|seat| {
            let (player, name) = (seat.index(), tidy_name(settings.name_of(seat.index()), seat));
            let owner = (guests > 0).then_some(&*name);
            choosing::ship_item(Action::Ship(player), owner, rules, settings.ship_of(player))
        }));
        items.extend(choosing::mode_item(Action::Mode, rules, Some(&settings.mode)));
        items.extend([
            Item::difficulty(Action::Difficulty, frame.settings.difficulty),
            Item::new(Action::Practise, "Practice"),
            Item::new(Action::Couch, "Players here")
                .text((1 + frame.keys.guests.len()).to_string()),
            Item::new(Action::Bots, "Bots")
                .choice(bots.to_string())
                .help("They fly beside you. A run with bots stays off the high scores."),
            Item::new(Action::Host, "Host online"),
            Item::new(Action::Scores, "High scores"),
            Item::back("Other games"),
        ]);
        items.retain(|item| match item.action() {
            Some(Action::Practise) => practice::is_offered(rules, Some(&settings.mode)),
            Some(Action::Bots) => free_seats > 0,
            Some(Action::Host) => !frame.context.is_in_browser,
            _ => true,
        });
        let (action, steps) = match ways.update(items, frame) {
            Some(Picked::Item(action, steps)) => (action, steps),
            picked => {
                self.ways.take_if(|_| picked.is_some());
                return Next::Stay;
            }
        };
        match action {
            Action::Play => Next::open_or_explain(Play::here(pack, None, frame), "Can't play"),
            Action::Ship(player) => {
                let ship = choosing::step_ship(rules, frame.settings.ship_of(player), steps);
                frame.settings.choose_ship(player, ship.unwrap_or_default());
                Next::Stay
            }
            Action::Mode => {
                let mode = choosing::step_mode(rules, Some(&frame.settings.mode), steps);
                frame.settings.mode = mode.unwrap_or_default();
                Next::Stay
            }
            Action::Difficulty => {
                let level = &mut frame.settings.difficulty;
                *level = step_through(&Difficulty::ALL, level, steps).unwrap_or(*level);
                Next::Stay
            }
            Action::Practise => Next::open(Practice::of(pack.clone(), &frame.settings.mode)),
            Action::Couch => Next::open(Couch::new(frame.keys)),
            Action::Bots => {
                frame.settings.bots = cycle(bots, steps, free_seats + 1) as u8;
                Next::Stay
            }
            Action::Host => Play::host_here(pack.clone(), frame),
            Action::Scores => HighScores::open(pack.rules.name.clone(), frame),
        }
    }

    fn draw_game(&self, painter: &mut Painter, layout: &Layout) {
        let (unit, form) = (layout.unit, painter.display.form);
        let place @ [left, top, width, height] = form.pick(PICTURE);
        let (picture, at) =
            (layout.place(place), |down: f32| layout.at(vec2(left + width / 2.0, down)));
        let [title_height, title_gap, caption_gap] =
            form.pick([[44.0, 42.0, 34.0], [32.0, 28.0, 20.0], [36.0, 34.0, 16.0]]);
        let (text_height, pitch, caption_lines) =
            if form == Form::Wide { (19.0, 25.0, 2) } else { (16.0, 19.0, 3) };
        let body = TextStyle::new(Face::Plain, text_height * unit, theme::INK).centred();
        let (text, first_line, most_lines, style) = match &self.pack {
            Ok(pack) => {
                let about = self.ways.as_ref().map(Menu::help).filter(|about| !about.is_empty());
                (
                    about.unwrap_or(&pack.art.scenery.caption),
                    top + height + caption_gap,
                    caption_lines,
                    body,
                )
            }
            Err(problem) => (
                problem.as_str(),
                top + 56.0,
                (height / 32.0) as usize,
                TextStyle { colour: theme::DANGER, ..body },
            ),
        };
        let lines = painter.wrap(
            &text.chars().take(MOST_CAPTION_CHARS).collect::<String>(),
            picture.size.x,
            style,
        );
        for (row, line) in lines.iter().take(most_lines).enumerate() {
            painter.text(line.trim_end(), at(first_line + pitch * row as f32), style);
        }
        let Ok(pack) = &self.pack else { return };
        let title = TextStyle::new(Face::Display, title_height * unit, theme::INK).centred();
        painter.text_within(
            &pack.rules.title.to_uppercase(),
            at(top - title_gap),
            picture.size.x,
            title,
        );
        ui::draw_keys(
            painter,
            &flying_hints(self.ship),
            at(form.pick([306.0, 204.0, 348.0])),
            unit,
        );
    }
}

impl Screen for Picker {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let next = match self.ways {
            Some(_) => self.await_picked(frame).unwrap_or_else(|| self.choose_way(frame)),
            None => self.choose_game(frame),
        };
        self.best.take_if(|_| !matches!(next, Next::Stay));
        Ok(next)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let layout = Layout::for_menus(painter);
        let (unit, form) = (layout.unit, painter.display.form);
        let place @ [left, top, width, height] = form.pick(LIST);
        let (list, at) =
            (layout.place(place), |down: f32| layout.at(vec2(left + width / 2.0, down)));
        let heading = if self.ways.is_some() { "GET READY" } else { "CHOOSE A GAME" };
        let style = TextStyle::new(Face::Display, 30.0 * unit, theme::ACCENT).centred();
        // In a tall window the game's own name is the heading.
        if let Some(down) = form.pick([Some(-298.0), Some(-190.0), None]) {
            painter.text(heading, at(down), style);
        }
        ui::draw_plate(painter, list.grown(14.0 * unit), theme::EDGE, unit);
        let count = ((height - BEST_HEIGHT) / ROW_HEIGHT).floor();
        let rows = Area { size: vec2(list.size.x, count * ROW_HEIGHT * unit), ..list };
        let hints = match &mut self.ways {
            Some(ways) => {
                ways.draw(painter, rows, unit);
                ways.hints()
            }
            None => {
                self.list.draw(painter, rows, unit);
                self.list.hints()
            }
        };
        if let Some((setup, best)) = self.best.filter(|_| self.pack.is_ok()) {
            let label = TextStyle::new(Face::Bold, 14.0 * unit, theme::DIM_INK).centred();
            painter.text(
                &format!("BEST ON {}", setup.difficulty.name().to_uppercase()),
                at(top + height - 48.0),
                label,
            );
            let figure = TextStyle::new(Face::Display, 34.0 * unit, theme::GOLD).centred();
            painter.text_within(
                &text_format::grouped(best),
                at(top + height - 20.0),
                list.size.x,
                figure,
            );
        }
        if let Some(down) = form.pick([Some(306.0), Some(204.0), None]) {
            ui::draw_keys(painter, &hints, at(down), unit);
        }
        self.draw_game(painter, &layout);
    }

    fn title(&self) -> String {
        match (&self.ways, &self.pack) {
            (Some(_), Ok(pack)) => format!("Get ready for {}", pack.rules.title),
            _ => "Choose a game".into(),
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::DemoWithin(&PICTURE)
    }
}
