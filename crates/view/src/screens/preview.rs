//! One pattern and a ship to fly against it, or one map and someone to walk it. Any change replays the flight so far, so the author
//! sees the same tick under the new file, rank or seed.

use super::{Next, Screen, TickTimer, hint};
use crate::frame::Frame;
use crate::input::{Command, Input, Mode};
use crate::paint::Painter;
use crate::platform::Reloads;
use crate::scene::{Scene, Sidebar, WorldView, draw_author_overlay};
use crate::ui::{self, text_format};
use anyhow::Result;
use wingmate_content::{Pack, bot_playtest};
use wingmate_sim::math::Real;
use wingmate_sim::{Cap, Change, Event, InputLog, Seat, Setup, Stepper, TickInput, World};

const SEAT: Seat = Seat::FIRST;

pub struct Preview {
    reloads: Reloads<(Pack, Setup)>,
    problems: Option<String>,
    scene: Scene,
    world: World,
    stepper: Stepper,
    inputs: InputLog,
    peak_bullets: u32,
    cap_reached: Option<Cap>,
    tick_timer: TickTimer,
    is_paused: bool,
    shows_overlay: bool,
}

impl Preview {
    pub fn new(
        (pack, setup): (Pack, Setup),
        reloads: Reloads<(Pack, Setup)>,
        rank: f32,
        seed: u64,
    ) -> Preview {
        Preview {
            reloads,
            problems: None,
            world: World::new(
                &pack.rules,
                Setup { seed, rank: Some(Real::from_num(rank)), ..setup },
            ),
            scene: Scene::of(&pack),
            stepper: Stepper::default(),
            inputs: InputLog::default(),
            peak_bullets: 0,
            cap_reached: None,
            tick_timer: TickTimer::default(),
            is_paused: false,
            shows_overlay: false,
        }
    }

    fn reload(&mut self, saved: Result<(Pack, Setup)>) {
        match saved {
            Ok((pack, setup)) => {
                (self.scene, self.problems) = (Scene::of(&pack), None);
                self.replay(Setup { start: setup.start, ..self.world.setup });
                tracing::info!("reloaded at tick {}", self.world.tick);
            }
            Err(error) => {
                tracing::warn!("not reloaded:\n{error:#}");
                self.problems = Some(format!("{error:#}"));
            }
        }
    }

    fn replay(&mut self, setup: Setup) {
        (self.world, self.peak_bullets, self.cap_reached) =
            (World::new(&self.scene.rules, setup), 0, None);
        std::mem::take(&mut self.inputs).iter().for_each(|input| self.step(&input));
    }

    fn step(&mut self, input: &TickInput) {
        self.stepper.step(&mut self.world, &self.scene.rules, input);
        self.inputs.push(input);
        self.peak_bullets = self.peak_bullets.max(self.world.bullets.count());
        for event in self.stepper.events().as_slice() {
            if let Event::CapReached(cap) = *event {
                self.cap_reached = Some(cap);
            }
        }
    }

    fn fly(&mut self, keys: &mut Input) {
        let controls = keys.take_controls(0);
        let change = match self.world.player(SEAT) {
            None => Some(Change::Join(SEAT)),
            Some(player) => {
                (player.controls != controls).then_some(Change::Controls(SEAT, controls))
            }
        };
        self.step(&change.into_iter().collect());
        self.scene.animate(self.stepper.events().as_slice(), &self.world, 1.0);
    }

    fn nudge_rank(&mut self, twentieths: i32) {
        let now: i32 = (self.world.rank(&self.scene.rules) * 20).round().to_num();
        self.replay(Setup {
            rank: Some(Real::from_num((now + twentieths).clamp(0, 20)) / 20),
            ..self.world.setup
        });
    }
}

impl Screen for Preview {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let mut ticks = 0;
        for command in frame.commands {
            match command {
                Command::Back => return Ok(Next::Close),
                Command::Pause => self.is_paused = !self.is_paused,
                Command::Step => (self.is_paused, ticks) = (true, ticks + 1),
                Command::Overlay => self.shows_overlay ^= true,
                Command::Less => self.nudge_rank(-1),
                Command::More => self.nudge_rank(1),
                Command::NewSeed => self.replay(Setup {
                    seed: self.world.setup.seed.wrapping_add(1),
                    ..self.world.setup
                }),
                Command::Restart => {
                    self.inputs = InputLog::default();
                    self.replay(self.world.setup);
                }
                _ => {}
            }
        }
        if let Some(saved) = self.reloads.received().last() {
            self.reload(saved);
        }
        let speed = if self.is_paused { 0.0 } else { 1.0 };
        ticks += if frame.context.skips_to_last_tick {
            600
        } else {
            self.tick_timer.ticks_in(frame.elapsed, speed)
        };
        for _ in 0..ticks {
            self.fly(frame.keys);
            if frame.context.last_tick.is_some_and(|last| self.world.tick >= last) {
                return Ok(Next::Close);
            }
        }
        Ok(Next::Stay)
    }

    fn title(&self) -> String {
        "Preview".into()
    }

    fn mode(&self) -> Mode {
        Mode::Flying
    }

    fn draw(&mut self, painter: &mut Painter) {
        let world = &self.world;
        let mut figures = vec![
            ("bullets", text_format::grouped(world.bullets.count())),
            ("peak", text_format::grouped(self.peak_bullets)),
            (if self.is_paused { "paused at tick" } else { "tick" }, world.tick.to_string()),
            ("rank", format!("{:.2}", world.rank(&self.scene.rules))),
            ("seed", world.setup.seed.to_string()),
            ("hits taken", world.player(SEAT).map_or(0, |player| player.hits).to_string()),
        ];
        figures.extend(
            self.cap_reached.map(|cap| ("cap reached", bot_playtest::explain(cap).0.into())),
        );
        let hints = vec![
            hint(Command::Pause, "pause"),
            hint(Command::Step, "one tick"),
            (format!("{}  {}", Command::Less.label(), Command::More.label()), "rank"),
            hint(Command::NewSeed, "next seed"),
            hint(Command::Restart, "restart"),
            hint(Command::Overlay, "scripts"),
            hint(Command::Back, "leave"),
        ];
        let view = WorldView {
            world,
            share: if self.is_paused { 1.0 } else { self.tick_timer.share },
            ours: &[SEAT],
        };
        let layout =
            self.scene.draw(painter, view, &Sidebar { figures, hints, ..Sidebar::default() });
        if self.shows_overlay {
            draw_author_overlay(painter, &layout, world, &self.scene.rules);
        }
        if let Some(problems) = &self.problems {
            ui::draw_problems(painter, &layout, problems);
        }
    }
}
