//! The title screen and game picker, over a game played by bots.

use super::{Metronome, Next, Play, Screen, hint};
use crate::app::{Context, Frame};
use crate::cli::PilotArgs;
use crate::input::Command;
use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::scene::{Layout, Scene, View, card, theme};
use anyhow::Result;
use glam::{Vec2, vec2};
use std::path::Path;
use wingmate_bot::Team;
use wingmate_content::Pack;
use wingmate_content::store::RunArgs;
use wingmate_sim::{Difficulty, Events, Setup, World, step};

const ROWS_SHOWN: usize = 5;

pub struct Title {
    games: Vec<String>,
    chosen: usize,
    difficulty: usize,
    /// The chosen game at play, or why it can't be.
    demo: Result<Demo, String>,
    ticks_shown: u32,
}

struct Demo {
    scene: Scene,
    world: World,
    events: Events,
    team: Team,
    metronome: Metronome,
}

impl Demo {
    fn of(game: &str, context: &Context) -> Result<Demo, String> {
        let pack = context
            .library
            .named(game)
            .and_then(|files| Ok(Pack::compile(files)?))
            .map_err(|e| format!("{e:#}"))?;
        Ok(Demo {
            world: World::new(&pack.rules, Setup::seeded(1)),
            scene: Scene::of(&pack),
            events: Events::default(),
            team: Team::of(2),
            metronome: Metronome::default(),
        })
    }

    /// Returns how many ticks it played.
    fn update(&mut self, frame: &mut Frame) -> u32 {
        self.scene.play_music(frame.speaker, &self.world, false);
        let rules = self.scene.rules.clone();
        let ticks = self.metronome.ticks_in(frame.elapsed, 1.0);
        self.scene.animate(&[], &self.world, frame.elapsed.as_ticks() as f32);
        for _ in 0..ticks {
            if self.world.ending.is_some() {
                self.world = World::new(&rules, Setup::seeded(self.world.setup.seed + 1));
            }
            let input = self.team.input(&self.world, &rules);
            step(&mut self.world, &rules, &input, &mut self.events);
            self.scene.animate(self.events.as_slice(), &self.world, 0.0);
        }
        ticks
    }
}

impl Title {
    pub fn new(context: &Context) -> Title {
        let games = context.library.names();
        let demo = Demo::of(&games[0], context);
        Title { games, chosen: 0, difficulty: Difficulty::Normal as usize, demo, ticks_shown: 0 }
    }

    fn choose(&mut self, steps: usize, context: &Context) {
        if self.games.len() > 1 {
            self.chosen = (self.chosen + steps) % self.games.len();
            self.demo = Demo::of(&self.games[self.chosen], context);
        }
    }

    fn draw_games(&self, painter: &mut Painter, top: Vec2, unit: f32) -> Vec2 {
        let first = self
            .chosen
            .saturating_sub(ROWS_SHOWN / 2)
            .min(self.games.len().saturating_sub(ROWS_SHOWN));
        let mut centre = top;
        for (index, name) in self.games.iter().enumerate().skip(first).take(ROWS_SHOWN) {
            let is_chosen = index == self.chosen;
            let row = Area::around(centre, vec2(380.0, 46.0) * unit);
            painter.panel(
                row,
                23.0 * unit,
                if is_chosen { theme::ACCENT } else { theme::PANEL.faded(0.85) },
            );
            let style = TextStyle::new(
                Face::Display,
                26.0 * unit,
                if is_chosen { theme::PANEL } else { theme::INK },
            );
            painter.text_within(&name.to_uppercase(), centre, 340.0 * unit, style.centred());
            centre.y += 54.0 * unit;
        }
        centre
    }
}

impl Screen for Title {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        for command in frame.commands {
            match command {
                Command::Up | Command::Down | Command::Left | Command::Right => {
                    frame.speaker.play("menu_move", 0.0)
                }
                Command::Confirm => frame.speaker.play("menu_pick", 0.0),
                _ => {}
            }
            match command {
                Command::Back => return Ok(Next::Close),
                Command::Up => self.choose(self.games.len() - 1, frame.context),
                Command::Down => self.choose(1, frame.context),
                Command::Left => self.difficulty = self.difficulty.saturating_sub(1),
                Command::Right => {
                    self.difficulty = (self.difficulty + 1).min(Difficulty::ALL.len() - 1)
                }
                Command::Confirm if self.demo.is_ok() => {
                    let run = RunArgs {
                        difficulty: Difficulty::ALL[self.difficulty],
                        ..RunArgs::default()
                    };
                    let play = Play::alone(
                        Path::new(&self.games[self.chosen]),
                        run,
                        PilotArgs::default(),
                        frame.context,
                    )?;
                    return Ok(Next::Open(Box::new(play)));
                }
                _ => {}
            }
        }
        self.ticks_shown += self.demo.as_mut().map_or(1, |demo| demo.update(frame));
        let is_time = frame.context.last_tick.is_some_and(|last| self.ticks_shown >= last.0);
        Ok(if is_time { Next::Close } else { Next::Stay })
    }

    fn draw(&mut self, painter: &mut Painter) {
        if let Ok(demo) = &mut self.demo {
            demo.scene.draw_backdrop(
                painter,
                View { world: &demo.world, share: demo.metronome.share, ours: &[] },
            );
        }
        let Layout { field: window, unit, .. } = Layout::whole(painter.size());
        painter.panel(window, 1.0, Colour::rgb([3, 4, 12]).faded(0.55));
        let at = |down: f32| window.at(0.5, 0.5) + Vec2::Y * down * unit;
        for (offset, colour) in [(5.0, theme::ACCENT.faded(0.55)), (0.0, theme::INK)] {
            painter.text(
                "WINGMATE",
                at(-220.0) + offset * unit,
                TextStyle::new(Face::Display, 124.0 * unit, colour).centred(),
            );
        }
        painter.text(
            "Nobody flies alone",
            at(-140.0),
            TextStyle::new(Face::Plain, 26.0 * unit, theme::ACCENT).centred(),
        );

        let below = self.draw_games(painter, at(-60.0), unit) + Vec2::Y * 6.0 * unit;
        for (index, level) in Difficulty::ALL.into_iter().enumerate() {
            let centre = below + Vec2::X * (index as f32 - 1.0) * 124.0 * unit;
            let colour = if index == self.difficulty { theme::GOLD } else { theme::DIM_INK };
            painter.text(
                &level.name().to_uppercase(),
                centre,
                TextStyle::new(Face::Bold, 20.0 * unit, colour).centred(),
            );
            if index == self.difficulty {
                painter.panel(
                    Area::around(centre + Vec2::Y * 18.0 * unit, vec2(80.0, 3.0) * unit),
                    2.0 * unit,
                    colour,
                );
            }
        }
        if let Err(problem) = &self.demo {
            let style = TextStyle::new(Face::Plain, 18.0 * unit, theme::DANGER).centred();
            painter.text_within(
                problem.lines().next().unwrap_or_default(),
                at(270.0),
                window.size.x * 0.9,
                style,
            );
        }
        let keys = [
            ("↑ ↓".into(), "game"),
            ("← →".into(), "difficulty"),
            hint(Command::Confirm, "play"),
            hint(Command::Mute, "mute"),
            hint(Command::Back, "quit"),
        ];
        card::draw_keys(painter, &keys, at(315.0), unit);
    }
}
