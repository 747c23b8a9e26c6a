//! Watching a replay, which is checked as it plays.

use super::{Metronome, Next, Screen, hint};
use crate::app::{Context, Frame};
use crate::input::Command;
use crate::paint::Painter;
use crate::scene::card::{Card, Row};
use crate::scene::{Names, Scene, Sidebar, View, theme};
use anyhow::{Context as _, Result, bail};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use wingmate_replay::{Playback, Stop};
use wingmate_sim::TICKS_PER_SECOND;

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// When skipping ahead: how many ticks between looks at the window, and how many of the last
/// ticks have their effects made, since older ones would have faded.
const SKIPPED_AT_ONCE: u32 = 600;
const EFFECT_TICKS: u32 = 120;

pub struct Watch {
    playback: Playback<BufReader<File>>,
    scene: Scene,
    stop: Option<Stop>,
    metronome: Metronome,
    speed: usize,
    is_paused: bool,
}

impl Watch {
    pub fn open(path: &Path, context: &Context) -> Result<Watch> {
        let opened = File::open(path)
            .map_err(Into::into)
            .and_then(|file| Playback::open(BufReader::new(file)));
        let playback = opened.with_context(|| format!("can't watch {}", path.display()))?;
        let media = context.library.art_for(&playback.rules.name, playback.header.pack);
        let scene = Scene::new(playback.rules.clone(), media.as_ref());
        Ok(Watch {
            playback,
            scene,
            stop: None,
            metronome: Metronome::default(),
            speed: NORMAL_SPEED,
            is_paused: false,
        })
    }

    fn names(&self) -> Names {
        self.playback
            .pilots
            .each_ref()
            .map(|pilot| pilot.as_ref().map_or(String::new(), |pilot| pilot.name.clone()))
    }

    fn fault(&self) -> Option<String> {
        match self.stop.as_ref()? {
            Stop::Finished | Stop::Unfinished => None,
            Stop::Diverged(tick) => Some(format!("it diverges at tick {tick}")),
            Stop::Damaged(error) => Some(error.to_string()),
        }
    }
}

impl Screen for Watch {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let mut ticks = 0;
        for command in frame.commands {
            match command {
                Command::Back | Command::Quit => return Ok(Next::Close),
                Command::Pause | Command::Confirm => self.is_paused = !self.is_paused,
                Command::Step => (self.is_paused, ticks) = (true, ticks + 1),
                Command::Left => self.speed = self.speed.saturating_sub(1),
                Command::Right => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                _ => {}
            }
        }
        let Context { last_tick, skips_to_last_tick: skips, .. } = *frame.context;
        let speed = if self.is_paused { 0.0 } else { SPEEDS[self.speed] };
        ticks +=
            if skips { SKIPPED_AT_ONCE } else { self.metronome.ticks_in(frame.elapsed, speed) };
        if !skips {
            self.scene.play_music(frame.speaker, &self.playback.world, self.is_paused);
        }
        let stepped_ticks = if skips || self.is_paused { 1.0 } else { 0.0 };
        self.scene.animate(
            &[],
            &self.playback.world,
            frame.elapsed.as_ticks() as f32 * speed * (1.0 - stepped_ticks),
        );
        for _ in 0..ticks {
            let ticks_left =
                last_tick.map_or(u32::MAX, |last| last.since(self.playback.world.tick));
            if self.stop.is_some() || ticks_left == 0 {
                return Ok(if last_tick.is_some() { Next::Close } else { Next::Stay });
            }
            self.stop = self.playback.advance().err();
            if self.stop.is_none() && !skips && speed <= 2.0 {
                self.scene.play_sounds(
                    frame.speaker,
                    self.playback.events.as_slice(),
                    &self.playback.world,
                );
            }
            if self.stop.is_none() && (!skips || ticks_left < EFFECT_TICKS) {
                self.scene.animate(
                    self.playback.events.as_slice(),
                    &self.playback.world,
                    stepped_ticks,
                );
            }
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let world = &self.playback.world;
        let seconds = world.tick.0 / TICKS_PER_SECOND;
        let speed =
            if self.is_paused { "paused".into() } else { format!("{}×", SPEEDS[self.speed]) };
        let sidebar = Sidebar {
            names: self.names(),
            high_score: None,
            figures: vec![
                ("replay", format!("{}:{:02}", seconds / 60, seconds % 60)),
                ("speed", speed),
            ],
            hints: vec![
                hint(Command::Pause, "pause"),
                ("← →".into(), "speed"),
                hint(Command::Step, "step"),
                hint(Command::Back, "leave"),
            ],
        };
        let share = if self.stop.is_some() || self.is_paused { 1.0 } else { self.metronome.share };
        let layout = self.scene.draw(painter, View { world, share, ours: &[] }, &sidebar);
        let card = match (self.fault(), &self.stop) {
            (Some(fault), _) => Card::new("Bad replay", theme::DANGER)
                .with(Row::Text(format!("It can't be played on: {fault}."))),
            (None, Some(Stop::Unfinished)) => Card::results(world, &sidebar.names)
                .with(Row::Text("The recording stops here.".into())),
            (None, Some(_)) => Card::results(world, &sidebar.names),
            (None, None) => return,
        };
        card.with(Row::Keys(vec![hint(Command::Back, "leave")])).draw(painter, &layout);
    }

    fn finish(&mut self) -> Result<()> {
        match self.fault() {
            Some(fault) => bail!("the replay can't be played to its end: {fault}"),
            None => Ok(()),
        }
    }
}
