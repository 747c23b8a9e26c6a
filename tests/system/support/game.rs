//! A world that a test steps by hand.

use super::{builtin, files};
use std::sync::Arc;
use wingmate_content::{PackFiles, builtin_game, compile_rules, find_start};
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::*;

pub const ANA: Seat = Seat::FIRST;
pub const HEAD: &str = "format = 1\nname = 'test'\nplay = 'test'\n";

pub struct Game {
    pub rules: Arc<Rules>,
    pub world: World,
    /// Every event so far.
    pub events: Vec<Event>,
    next_input: TickInput,
    scratch: Events,
}

/// A stage of these steps that then goes on for an hour.
fn stage(steps: &str) -> String {
    let steps = if steps.is_empty() { String::new() } else { format!("{steps},") };
    format!("[stages.test]\nsteps = [{steps} {{ wait = '3600s' }}]")
}

impl Game {
    /// A pack of its own: `rules` follow the head of pack.toml.
    pub fn of(rules: &str, steps: &str) -> Game {
        Game::with_files(rules, steps, &[])
    }

    pub fn with_files(rules: &str, steps: &str, more: &[(&str, &str)]) -> Game {
        let (manifest, stage) = (format!("{HEAD}{rules}"), stage(steps));
        Game::compile(
            files(&[&[("pack.toml", &*manifest), ("stage.toml", &*stage)], more].concat()),
            "test",
        )
    }

    /// A built-in game's ship and actors, in a stage of these steps.
    pub fn within(game: &str, steps: &str) -> Game {
        let mut files = builtin_game(game).unwrap();
        files.insert("test.toml", stage(steps).into()).unwrap();
        Game::compile(files, "test")
    }

    pub fn builtin(game: &str) -> Game {
        Game::begin(builtin(game).rules.clone(), Setup::seeded(1))
    }

    pub fn compile(files: PackFiles, from: &str) -> Game {
        let rules = compile_rules(&files).unwrap_or_else(|problems| panic!("{problems}"));
        let start = find_start(&rules, from).unwrap();
        Game::begin(Arc::new(rules), Setup { start, ..Setup::seeded(1) })
    }

    /// Ana joins on the first tick.
    pub fn begin(rules: Arc<Rules>, setup: Setup) -> Game {
        let next_input = TickInput::from_iter([Change::Join(ANA)]);
        Game {
            world: World::new(&rules, setup),
            rules,
            events: Vec::new(),
            next_input,
            scratch: Events::default(),
        }
    }

    pub fn set_up(mut self, change: impl FnOnce(&mut Setup)) -> Game {
        change(&mut self.world.setup);
        self.world = World::new(&self.rules, self.world.setup);
        self
    }

    pub fn send(&mut self, change: Change) -> &mut Game {
        self.next_input.push(change);
        self
    }

    pub fn hold(&mut self, seat: Seat, (x, y): (i32, i32), buttons: Buttons) -> &mut Game {
        self.send(Change::Controls(seat, Controls { stick: Stick::toward(x, y), buttons }))
    }

    pub fn run(&mut self, ticks: u32) -> &mut Game {
        for _ in 0..ticks {
            step(
                &mut self.world,
                &self.rules,
                &std::mem::take(&mut self.next_input),
                &mut self.scratch,
            );
            self.events.extend(self.scratch.as_slice());
        }
        self
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Game) -> bool) -> u32 {
        (1..=100_000).find(|_| is_done(self.run(1))).expect("it never happened")
    }

    pub fn player(&self, seat: Seat) -> &Player {
        self.world.player(seat).unwrap()
    }

    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        self.world.players.iter_mut().find(|player| player.seat == seat).unwrap()
    }

    /// Puts a ship somewhere, with no safety left.
    pub fn place(&mut self, seat: Seat, x: i32, y: i32) -> &mut Game {
        let player = self.player_mut(seat);
        (player.position, player.safe_until) = (Vec2::whole(x, y), Tick(0));
        self
    }

    pub fn actors(&self, kind: &str) -> Vec<Actor> {
        self.world
            .actors
            .iter()
            .filter(|actor| self.rules.actors[actor.kind].name == kind)
            .copied()
            .collect()
    }

    pub fn bullets(&self) -> Vec<Bullet> {
        self.world.bullets.iter().collect()
    }

    pub fn count(&self, matching: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| matching(event)).count()
    }

    pub fn fired(&self) -> u32 {
        let fired = self.events.iter().map(|event| match *event {
            Event::ActorFired { bullets, .. } | Event::BulletFired { bullets } => bullets,
            _ => 0,
        });
        fired.sum()
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, (x, y): (f32, f32)) {
    let (actual_x, actual_y) = (actual.x.to_f32(), actual.y.to_f32());
    assert!(
        (actual_x - x).abs() < 0.02 && (actual_y - y).abs() < 0.02,
        "({actual_x}, {actual_y}) is not ({x}, {y})"
    );
}

#[track_caller]
pub fn assert_about(actual: Fx, expected: f32) {
    assert!((actual.to_f32() - expected).abs() < 0.02, "{} is not {expected}", actual.to_f32());
}
